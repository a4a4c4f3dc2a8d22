//! A player's view as a flat run of small integers. Seats are counted on from the viewer's.

use std::iter::repeat_n;

use meeplekit_core::{Extent, Player, Slice, Writer};

use crate::board::{COLOURS, COLUMNS, Colour, ROWS, TILES, Tile, TileSet};
use crate::pieces::components::{
    CARD_COUNTS, CARD_KINDS, CARDS, GOODS, MEEPLES, MEEPLES_A_TILE, Piece, ROW_CARDS, SLOT_COSTS,
    TILE_KINDS,
};
use crate::pieces::djinns::{DJINNS, Djinns};
use crate::pieces::lanes::spread_into;
use crate::pieces::position::MAX_ROUND;
use crate::pieces::seat::MAX_GOLD;
use crate::pieces::turn::Phase;
use crate::rules::powers::SIBITTIS_DRAWS;
use crate::{FiveTribes, Position};

impl FiveTribes {
    /// The slices, in the order in which [`Position::observe`] writes them.
    pub(crate) fn slices(&self) -> Vec<Slice> {
        let (players, markers) = (self.players, self.markers());
        let planes = |count| [count, ROWS, COLUMNS];
        let on_tiles = |extent| repeat_n(extent, TILES);
        let meeples = MEEPLES.counts().map(Extent::up_to);
        let in_a_pile = meeples.map(|extent| extent.typically(3));
        let pieces = Piece::ALL.map(|piece| Extent::up_to(piece.in_box()).typically(2));
        let cards = CARD_COUNTS.map(Extent::up_to);
        let in_a_hand = cards.map(|extent| extent.typically(4));
        let holdings = [
            Extent::up_to(MAX_GOLD).typically(150),
            meeples[Colour::Vizier.index()].typically(12),
            meeples[Colour::Elder.index()].typically(12),
            Extent::up_to(self.camels()),
            Extent::up_to(CARDS).typically(4),
        ];
        let counters = [
            Extent::up_to(MAX_ROUND).typically(12),
            Extent::FLAG,
            meeples[Colour::Elder.index()].typically(6),
            Extent::up_to(MEEPLES_A_TILE.max(SIBITTIS_DRAWS)),
            Extent::up_to(SIBITTIS_DRAWS),
        ];
        vec![
            Slice::flags("tiles", &planes(TILE_KINDS)),
            Slice::counts(
                "meeples",
                &planes(COLOURS),
                in_a_pile.into_iter().flat_map(on_tiles),
            ),
            Slice::flags("owners", &planes(players)),
            Slice::counts("pieces", &planes(2), pieces.into_iter().flat_map(on_tiles)),
            Slice::flags("turn_tiles", &planes(4)),
            Slice::counts("holdings", &[players, 5], holdings),
            Slice::counts("cards", &[players, CARD_KINDS], in_a_hand),
            Slice::flags("djinns", &[players, DJINNS]),
            Slice::counts(
                "hidden_cards",
                &[CARD_KINDS],
                cards.map(|it| it.typically(2)),
            ),
            Slice::flags("row", &[ROW_CARDS, CARD_KINDS]),
            Slice::counts("card_piles", &[2, CARD_KINDS], cards),
            Slice::flags("djinn_piles", &[3, DJINNS]),
            Slice::counts("bag", &[COLOURS], meeples),
            Slice::flags("phase", &[Phase::ALL.len()]),
            Slice::flags("player", &[players]),
            Slice::flags("tracks", &[2, markers, players]),
            Slice::flags("paid_slots", &[SLOT_COSTS.len() - 1]),
            Slice::counts("hand", &[COLOURS], in_a_pile),
            Slice::flags("tribe", &[COLOURS]),
            Slice::flags("opponent", &[players]),
            Slice::counts(
                "sold",
                &[GOODS],
                cards[..GOODS].iter().map(|it| it.typically(1)),
            ),
            Slice::flags("turn_djinns", &[4, DJINNS]),
            Slice::counts("counters", &[5], counters),
        ]
    }
}

impl Position {
    /// Writes what `viewer` knows into zeroed `out`.
    #[inline(always)]
    pub(crate) fn observe(&self, game: &FiveTribes, viewer: Player, out: &mut [i16]) {
        let (players, supply) = (game.players, &self.supply);
        let seats = || (0..players).map(|seats| &self.seats[game.seat_after(viewer, seats)]);
        let relative = |player: Player| game.seat_after(player, players - viewer);
        let mut out = Writer::new(out);

        for tiles in self.sultanate.kinds {
            write_tiles(&mut out, tiles);
        }
        for colour in Colour::ALL {
            out.counts(self.board.counts_of(colour));
        }
        for seat in seats() {
            write_tiles(&mut out, seat.tiles);
        }
        for piece in Piece::ALL {
            spread_into(&self.sultanate.pieces(piece).digits(), out.places(TILES));
        }
        for tile in [self.hand_at(), self.came_from(), self.end(), self.target()] {
            out.one_hot(TILES, tile.map(Tile::index));
        }

        for seat in seats() {
            out.places(1)[0] = seat.gold as i16;
            out.counts(&[
                seat.viziers,
                seat.elders,
                seat.camels,
                seat.hidden.len() as u8,
            ]);
        }
        for seat in seats() {
            out.counts(&seat.known_cards());
        }
        for seat in seats() {
            write_djinns(&mut out, seat.djinns);
        }
        out.counts(&self.seats[viewer].hidden.counts());

        out.one_hots(ROW_CARDS, CARD_KINDS, supply.row.iter());
        out.counts(&supply.discards.0);
        out.counts(&self.unseen_cards().0);
        for djinns in [
            supply.djinn_row,
            supply.djinn_discards,
            self.unseen_djinns(),
        ] {
            write_djinns(&mut out, djinns);
        }
        out.counts(&self.bag.counts());

        out.one_hot(Phase::ALL.len(), Some(self.phase() as usize));
        out.one_hot(
            players,
            self.phase().has_player().then(|| relative(self.player())),
        );
        for track in [self.bid_order, self.turn_order] {
            out.one_hots(game.markers(), players, track.iter().map(relative));
        }
        for slot in 1..SLOT_COSTS.len() {
            out.counts(&[self.paid_slots.contains(slot).into()]);
        }

        out.counts(&self.hand().counts());
        out.one_hot(COLOURS, self.tribe().map(Colour::index));
        out.one_hot(players, self.opponent().map(relative));
        out.counts(&self.sold().counts()[..GOODS]);
        let own_offer = self.hidden_offer().when(viewer == self.player());
        for djinns in [self.used(), self.pending(), self.offer(), own_offer] {
            write_djinns(&mut out, djinns);
        }
        out.places(1)[0] = self.round as i16;
        let hidden_offer = self.hidden_offer().len() as u8;
        out.counts(&[
            self.last_round.into(),
            self.collected(),
            self.draws(),
            hidden_offer,
        ]);
        debug_assert!(out.is_done());
    }
}

#[inline(always)]
fn write_tiles(out: &mut Writer, tiles: TileSet) {
    spread_into(&[tiles.bits()], out.places(TILES));
}

#[inline(always)]
fn write_djinns(out: &mut Writer, djinns: Djinns) {
    spread_into(&[djinns.0], out.places(DJINNS));
}
