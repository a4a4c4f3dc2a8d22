//! A player's view as a flat run of small integers. Seats are counted on from the viewer's.

use std::iter::repeat_n;

use meeplekit_core::{Extent, Player, Slice, Writer, cpu};

use crate::board::{COLOURS, COLUMNS, Colour, ROWS, TILES, Tile};
use crate::pieces::cards::Cards;
use crate::pieces::components::{
    CARD_COUNTS, CARD_KINDS, CARDS, GOODS, MEEPLES, MEEPLES_A_TILE, Piece, ROW_CARDS, SLOT_COSTS,
    TILE_KINDS,
};
use crate::pieces::djinns::DJINNS;
use crate::pieces::position::MAX_ROUND;
use crate::pieces::seat::MAX_GOLD;
use crate::pieces::turn::Phase;
use crate::rules::options::markers_each;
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
        let pieces = Piece::ALL.map(|piece| Extent::up_to(piece.in_box()).typically(4));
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
    /// Writes what `viewer` knows.
    #[inline]
    pub(crate) fn observe(&self, game: &FiveTribes, viewer: Player, out: &mut [i16]) {
        cpu::dispatch_on(
            game,
            self,
            out,
            #[inline(always)]
            // With the players as a constant, so is the place of every store.
            move |cpu, game, position, out| match game.players {
                2 => position.write::<2>(viewer, Writer::new(cpu, out)),
                3 => position.write::<3>(viewer, Writer::new(cpu, out)),
                _ => position.write::<4>(viewer, Writer::new(cpu, out)),
            },
        );
    }

    #[inline(always)]
    fn write<const PLAYERS: usize>(&self, viewer: Player, mut out: Writer) {
        let (supply, out) = (&self.supply, &mut out);
        let seats = || (0..PLAYERS).map(|seats| &self.seats[(viewer + seats) % PLAYERS]);
        let relative = |player: Player| (player + PLAYERS - viewer) % PLAYERS;
        let markers = PLAYERS * markers_each(PLAYERS);

        for tiles in self.sultanate.kinds {
            out.bits(TILES, tiles.bits().into());
        }
        for colour in Colour::ALL {
            out.counts(self.board.counts_of(colour));
        }
        for seat in seats() {
            out.bits(TILES, seat.tiles.bits().into());
        }
        for piece in Piece::ALL {
            out.digits(TILES, self.sultanate.pieces(piece).digits().map(u64::from));
        }
        for tile in [self.hand_at(), self.came_from(), self.end(), self.target()] {
            out.one_hot(TILES, tile.map(Tile::index));
        }

        for seat in seats() {
            out.number(seat.gold as i16);
            out.counts(&[seat.viziers, seat.elders, seat.camels]);
            out.number(seat.hidden.len() as i16);
        }
        for seat in seats() {
            out.counts(&seat.known_cards());
        }
        for seat in seats() {
            out.bits(DJINNS, seat.djinns.0.into());
        }
        write_cards(out, CARD_KINDS, self.seats[viewer].hidden);

        for first in (0..ROW_CARDS).step_by(3) {
            let card = |place| supply.row.one_hot(first + place) << (CARD_KINDS * place);
            out.bits(3 * CARD_KINDS, card(0) | card(1) | card(2));
        }
        out.counts(&supply.discards.0);
        out.counts(&self.unseen_cards().0);
        for djinns in [
            supply.djinn_row,
            supply.djinn_discards,
            self.unseen_djinns(),
        ] {
            out.bits(DJINNS, djinns.0.into());
        }
        out.counts(&self.bag.counts());

        // A set of players, a bit each, as counted from the viewer.
        let turned = |set: u64| (set | set << PLAYERS) >> viewer;
        out.one_hot(Phase::ALL.len(), Some(self.phase() as usize));
        out.bits(
            PLAYERS,
            turned(u64::from(self.phase().has_player()) << self.player()),
        );
        for track in [self.bid_order, self.turn_order] {
            let mut rows = 0;
            for marker in 0..markers {
                rows |=
                    (turned(track.one_hot(marker)) & ((1 << PLAYERS) - 1)) << (marker * PLAYERS);
            }
            out.bits(markers * PLAYERS, rows);
        }
        out.bits(SLOT_COSTS.len() - 1, u64::from(self.paid_slots.bits()) >> 1);

        out.counts(&self.hand().counts());
        out.one_hot(COLOURS, self.tribe().map(Colour::index));
        out.one_hot(PLAYERS, self.opponent().map(relative));
        write_cards(out, GOODS, self.sold());
        let own_offer = self.hidden_offer().when(viewer == self.player());
        for djinns in [self.used(), self.pending(), self.offer(), own_offer] {
            out.bits(DJINNS, djinns.0.into());
        }
        out.number(self.round as i16);
        out.counts(&[self.last_round.into(), self.collected(), self.draws()]);
        out.number(self.hidden_offer().len() as i16);
        debug_assert!(out.is_done());
    }
}

/// The copies of the first `kinds` kinds, in a hand that is mostly empty.
#[inline(always)]
fn write_cards(out: &mut Writer, kinds: usize, cards: Cards) {
    match cards.is_empty() {
        true => out.bits(kinds, 0),
        false => out.counts(&cards.counts()[..kinds]),
    }
}
