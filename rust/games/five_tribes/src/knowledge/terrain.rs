//! What the tiles offer, whoever lands on them.

use meeplekit_core::cpu::Cpu;

use super::lanes::{LANES, Lanes};
use crate::Position;
use crate::board::{Colour, TILES, Tile, TileSet};
use crate::pieces::components::{Piece, TILE_VALUES};

/// It is worked out once for all players. Numbers are by tile.
pub struct Terrain<'a> {
    pub cpu: Cpu,
    position: &'a Position,
    pub points: Lanes,
    /// The palaces and the palms.
    pub pieces: [Lanes; 2],
    /// The blue tiles that builders count there.
    pub blue: Lanes,
    /// The tiles without a camel whose meeples are of one tribe, and those with no meeple.
    open: TileSet,
    empty: TileSet,
}

impl<'a> Terrain<'a> {
    #[inline(always)]
    pub fn of(cpu: Cpu, position: &'a Position) -> Self {
        let (board, sultanate) = (&position.board, &position.sultanate);
        let (mut points, mut pieces) = (Lanes::all(cpu, 0), [Lanes::all(cpu, 0); 2]);
        for (tiles, value) in sultanate.kinds.into_iter().zip(TILE_VALUES) {
            points = points + (Lanes::on(cpu, tiles) & Lanes::all(cpu, value.into()));
        }
        for (piece, count) in Piece::ALL.into_iter().zip(&mut pieces) {
            for digit in sultanate.pieces(piece).digits().into_iter().rev() {
                // A mask is -1.
                *count = *count + *count - Lanes::on(cpu, TileSet::from_bits(digit));
            }
        }
        let (mut occupied, mut mixed) = (TileSet::EMPTY, TileSet::EMPTY);
        for colour in Colour::ALL {
            mixed |= occupied & board.holding(colour);
            occupied |= board.holding(colour);
        }
        let mut blue = [0; LANES];
        for (tile, blue) in blue[..TILES].iter_mut().enumerate() {
            *blue = position.blue_around(Tile::new(tile)) as u8;
        }
        Self {
            cpu,
            position,
            points,
            pieces,
            blue: Lanes::of_bytes(cpu, blue),
            open: !(mixed | position.claimed()),
            empty: !occupied,
        }
    }

    /// `number` on every tile.
    #[inline(always)]
    pub fn all(&self, number: i16) -> Lanes {
        Lanes::all(self.cpu, number)
    }

    /// `number` on these tiles, and 0 on the others.
    #[inline(always)]
    pub fn on(&self, tiles: TileSet, number: i16) -> Lanes {
        Lanes::on(self.cpu, tiles) & self.all(number)
    }

    /// The meeples that a landing with this tribe collects.
    #[inline(always)]
    pub fn collected(&self, colour: Colour) -> Lanes {
        let counts = Lanes::of_bytes(self.cpu, *self.position.board.padded_counts(colour));
        counts.max(self.all(1)) + self.all(1)
    }

    /// The tiles that a landing with this tribe would win.
    #[inline(always)]
    pub fn winnable(&self, colour: Colour) -> TileSet {
        self.open & (self.position.board.holding(colour) | self.empty)
    }
}
