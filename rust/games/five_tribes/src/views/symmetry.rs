//! The sultanate's mirror images. No rule tells left from right, or top from bottom.

use meeplekit_core::{Action, Result, Slice, Symmetric, invalid};

use crate::board::{Board, COLUMNS, Heading, ROWS, TILES, Tile, TileSet};
use crate::pieces::components::Piece;
use crate::pieces::sultanate::Sultanate;
use crate::pieces::turn::{Claim, Collected, Power, Turn};
use crate::rules::actions::Move;
use crate::{FiveTribes, Position};

#[derive(Clone, Copy)]
struct Mirror {
    left_right: bool,
    top_bottom: bool,
}

impl Mirror {
    /// The one at that place in [`Symmetric::SYMMETRIES`].
    fn new(symmetry: usize) -> Self {
        Self {
            left_right: symmetry % 2 == 1,
            top_bottom: symmetry >= 2,
        }
    }

    fn tile(self, tile: Tile) -> Tile {
        let along = |flipped, at: usize, len: usize| if flipped { len - 1 - at } else { at };
        let row = along(self.top_bottom, tile.row(), ROWS);
        Tile::new(row * COLUMNS + along(self.left_right, tile.column(), COLUMNS))
    }

    fn tiles(self, tiles: TileSet) -> TileSet {
        tiles.into_iter().map(|tile| self.tile(tile)).collect()
    }

    fn heading(self, heading: Heading) -> Heading {
        match heading {
            Heading::Left | Heading::Right if self.left_right => heading.opposite(),
            Heading::Up | Heading::Down if self.top_bottom => heading.opposite(),
            _ => heading,
        }
    }

    fn sultanate(self, sultanate: &Sultanate) -> Sultanate {
        let mut image = Sultanate::EMPTY;
        image.kinds = sultanate.kinds.map(|tiles| self.tiles(tiles));
        for piece in Piece::ALL {
            for tile in sultanate.built() {
                let count = sultanate.pieces(piece).at(tile);
                (0..count).for_each(|_| image.place(piece, self.tile(tile)));
            }
        }
        image
    }

    /// The turn that goes with the mirrored board, `image`.
    fn turn(self, mut turn: Turn, image: &Board) -> Turn {
        match &mut turn {
            Turn::Sowing { drops, hand } => {
                (hand.at, hand.end) = (self.tile(hand.at), self.tile(hand.end));
                hand.heading = hand.heading.map(|heading| self.heading(heading));
                *drops = hand.drops(image);
            }
            Turn::Claiming(Claim { tile, end, .. }) => {
                (*tile, *end) = (self.tile(*tile), self.tile(*end));
            }
            Turn::Landing { start: tile, .. }
            | Turn::Builders(Collected { end: tile, .. })
            | Turn::Assassins(Collected { end: tile, .. })
            | Turn::TileAction { end: tile } => *tile = self.tile(*tile),
            _ => {}
        }
        turn
    }
}

impl Symmetric for FiveTribes {
    const SYMMETRIES: &[&str] = &["identity", "left_right", "top_bottom", "half_turn"];

    fn map_position(&self, symmetry: usize, position: &Position) -> Result<Position> {
        if symmetry != 0 && position.turn == Turn::Setup {
            return Err(invalid!(
                "the set-up has no mirror image, as it fills the tiles in a fixed order"
            ));
        }
        let (mirror, mut image) = (Mirror::new(symmetry), *position);
        for tile in Tile::ALL {
            let pile = position.board.pile(tile);
            image.board.set_pile(mirror.tile(tile), pile);
        }
        image.liftable = mirror.tiles(position.liftable);
        image.sultanate = mirror.sultanate(&position.sultanate);
        for seat in &mut image.seats {
            seat.tiles = mirror.tiles(seat.tiles);
        }
        image.turn = mirror.turn(position.turn, &image.board);
        if let Some(Power::Filling { tile, .. } | Power::SecondKillOn { tile, .. }) =
            &mut image.power
        {
            *tile = mirror.tile(*tile);
        }
        Ok(image)
    }

    fn map_action(&self, symmetry: usize, action: Action) -> Action {
        let mirror = Mirror::new(symmetry);
        let image = match Move::of(action) {
            Move::Lift(tile) => Move::Lift(mirror.tile(tile)),
            Move::Land(tribe, tile) => Move::Land(tribe, mirror.tile(tile)),
            Move::Drop(heading, tribe) => Move::Drop(mirror.heading(heading), tribe),
            Move::Kill(tribe, tile) => Move::Kill(tribe, mirror.tile(tile)),
            Move::Target(tile) => Move::Target(mirror.tile(tile)),
            other => other,
        };
        image.id()
    }

    fn map_place(&self, symmetry: usize, slice: &Slice, place: usize) -> usize {
        if !matches!(slice.shape[..], [_, ROWS, COLUMNS]) {
            return place;
        }
        let (plane, tile) = (place / TILES, Tile::new(place % TILES));
        plane * TILES + Mirror::new(symmetry).tile(tile).index()
    }
}
