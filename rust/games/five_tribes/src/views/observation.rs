//! A player's view as a flat run of small integers. Seats are counted on from the viewer's.

use meeplekit_core::{Player, Slice, Writer};

use crate::board::{COLOURS, COLUMNS, Colour, ROWS, TILES, Tile, TileSet};
use crate::pieces::components::{CARD_KINDS, GOODS, Piece, ROW_CARDS, SLOT_COSTS, TILE_KINDS};
use crate::pieces::djinns::{DJINNS, Djinns};
use crate::pieces::lanes::spread_into;
use crate::position::Phase;
use crate::{FiveTribes, Position};

impl FiveTribes {
    /// The slices, in the order in which [`Position::observe`] writes them.
    pub(crate) fn slices(&self) -> Vec<Slice> {
        let (players, markers) = (self.players, self.markers());
        let planes = |count| vec![count, ROWS, COLUMNS];
        vec![
            ("tiles", planes(TILE_KINDS)),
            ("meeples", planes(COLOURS)),
            ("owners", planes(players)),
            ("pieces", planes(2)),
            ("turn_tiles", planes(4)),
            ("holdings", vec![players, 5]),
            ("cards", vec![players, CARD_KINDS]),
            ("djinns", vec![players, DJINNS]),
            ("hidden_cards", vec![CARD_KINDS]),
            ("row", vec![ROW_CARDS, CARD_KINDS]),
            ("card_piles", vec![2, CARD_KINDS]),
            ("djinn_piles", vec![3, DJINNS]),
            ("bag", vec![COLOURS]),
            ("phase", vec![Phase::ALL.len()]),
            ("player", vec![players]),
            ("tracks", vec![2, markers, players]),
            ("paid_slots", vec![SLOT_COSTS.len() - 1]),
            ("hand", vec![COLOURS]),
            ("tribe", vec![COLOURS]),
            ("opponent", vec![players]),
            ("sold", vec![GOODS]),
            ("turn_djinns", vec![4, DJINNS]),
            ("counters", vec![5]),
        ]
    }
}

impl Position {
    /// Writes what `viewer` knows into zeroed `out`.
    #[inline(always)]
    pub(crate) fn observe(&self, game: &FiveTribes, viewer: Player, out: &mut [i16]) {
        let (players, supply, turn) = (game.players, &self.supply, &self.turn);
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
        for tile in [self.hand_at(), self.came_from(), self.end(), turn.target] {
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

        out.one_hot(Phase::ALL.len(), Some(self.phase as usize));
        out.one_hot(
            players,
            self.phase.has_player().then(|| relative(self.player())),
        );
        for track in [self.bid_order, self.turn_order] {
            out.one_hots(game.markers(), players, track.iter().map(relative));
        }
        for slot in 1..SLOT_COSTS.len() {
            out.counts(&[self.paid_slots >> slot & 1]);
        }

        out.counts(&turn.hand.pile.counts());
        out.one_hot(
            COLOURS,
            self.has_tribe().then_some(turn.hand.colour.index()),
        );
        out.one_hot(
            players,
            turn.opponent.map(|opponent| relative(opponent.into())),
        );
        out.counts(&turn.sold.counts()[..GOODS]);
        let own_offer = turn.hidden_offer.when(viewer == self.player());
        for djinns in [turn.used, turn.pending, turn.offer, own_offer] {
            write_djinns(&mut out, djinns);
        }
        out.places(1)[0] = self.round as i16;
        let hidden_offer = turn.hidden_offer.len() as u8;
        out.counts(&[
            self.last_round.into(),
            turn.collected,
            turn.draws,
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
