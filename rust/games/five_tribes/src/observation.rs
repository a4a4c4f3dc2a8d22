//! A player's view as a flat run of small integers. Seats are counted on from the viewer's.

use meeplekit_core::{Player, Slice};

use crate::board::{COLOURS, COLUMNS, Colour, ROWS, TILES, Tile, TileSet};
use crate::components::{CARD_KINDS, GOODS, Piece, ROW_CARDS, SLOT_COSTS, TILE_KINDS};
use crate::djinns::{DJINNS, Djinns};
use crate::lanes::spread_into;
use crate::position::Phase;
use crate::{FiveTribes, Position};

/// The slices, in the order in which [`Position::observe`] writes them.
pub fn layout(game: &FiveTribes) -> Vec<Slice> {
    let (players, markers) = (game.players, game.markers());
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

/// The part of a zeroed observation that is yet to be written.
struct Writer<'a>(&'a mut [i16]);

impl<'a> Writer<'a> {
    #[inline(always)]
    fn next(&mut self, len: usize) -> &'a mut [i16] {
        let (next, rest) = std::mem::take(&mut self.0).split_at_mut(len);
        self.0 = rest;
        next
    }

    #[inline(always)]
    fn counts(&mut self, counts: &[u8]) {
        for (out, &count) in self.next(counts.len()).iter_mut().zip(counts) {
            *out = count.into();
        }
    }

    #[inline(always)]
    fn tiles(&mut self, tiles: TileSet) {
        spread_into(&[tiles.bits()], self.next(TILES));
    }

    #[inline(always)]
    fn djinns(&mut self, djinns: Djinns) {
        spread_into(&[djinns.0], self.next(DJINNS));
    }

    #[inline(always)]
    fn one_hot(&mut self, len: usize, index: Option<usize>) {
        let out = self.next(len);
        if let Some(index) = index {
            out[index] = 1;
        }
    }

    /// A row of `width` for each of `rows` items; those past the last item stay zero.
    #[inline(always)]
    fn one_hots(&mut self, rows: usize, width: usize, items: impl Iterator<Item = usize>) {
        let out = self.next(rows * width);
        for (row, item) in items.enumerate() {
            out[row * width + item] = 1;
        }
    }
}

impl Position {
    /// Writes what `viewer` knows into zeroed `out`.
    #[inline(always)]
    pub(crate) fn observe(&self, game: &FiveTribes, viewer: Player, out: &mut [i16]) {
        let (players, supply, turn) = (game.players, &self.supply, &self.turn);
        let seats = || (0..players).map(|seats| &self.seats[game.seat_after(viewer, seats)]);
        let relative = |player: Player| game.seat_after(player, players - viewer);
        let mut out = Writer(out);

        for tiles in self.sultanate.kinds {
            out.tiles(tiles);
        }
        for colour in Colour::ALL {
            out.counts(self.board.counts_of(colour));
        }
        for seat in seats() {
            out.tiles(seat.tiles);
        }
        for piece in Piece::ALL {
            spread_into(&self.sultanate.pieces(piece).digits(), out.next(TILES));
        }
        for tile in [self.hand_at(), self.came_from(), self.end(), turn.target] {
            out.one_hot(TILES, tile.map(Tile::index));
        }

        for seat in seats() {
            out.next(1)[0] = seat.gold as i16;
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
            out.djinns(seat.djinns);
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
            out.djinns(djinns);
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
            out.djinns(djinns);
        }
        out.next(1)[0] = self.round as i16;
        let hidden_offer = turn.hidden_offer.len() as u8;
        out.counts(&[
            self.last_round.into(),
            turn.collected,
            turn.draws,
            hidden_offer,
        ]);
        debug_assert!(out.0.is_empty());
    }
}
