//! Hashing a position. The fields are packed into few words, and those that the others imply are
//! left out.

use std::hash::{Hash, Hasher};

use meeplekit_core::packing::{pair, quad};

use crate::Position;
use crate::board::{Colour, TileSet};
use crate::pieces::components::Piece;
use crate::pieces::position::Supply;
use crate::pieces::seat::Seat;

impl Hash for Position {
    // The patterns name every field, so that a new one cannot be forgotten. The turn and the power
    // go in as the facts that a view lists.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            board,
            liftable: _,
            bag: _,
            sultanate,
            supply,
            seats,
            turn: _,
            power: _,
            used,
            bid_order,
            turn_order,
            paid_slots,
            round,
            last_round,
            player,
            drawing: _,
        } = self;
        for colour in Colour::ALL {
            let counts = board.counts_of(colour);
            state.write(&counts[..16]);
            state.write(&counts[counts.len() - 16..]);
        }
        for kinds in sultanate.kinds.map(TileSet::bits).as_chunks().0 {
            state.write_u128(quad(*kinds));
        }
        for piece in Piece::ALL {
            state.write_u128(quad(sultanate.pieces(piece).digits()));
        }

        for &Seat {
            cards,
            hidden,
            djinns,
            tiles,
            gold,
            viziers,
            elders,
            camels: _,
        } in seats
        {
            state.write_u128(pair(cards.bits(), hidden.bits()));
            let meeples = u32::from(viziers) | u32::from(elders) << 8;
            state.write_u128(quad([djinns.0, tiles.bits(), gold.into(), meeples]));
        }

        let Supply {
            row,
            deck: _,
            discards,
            djinn_row,
            djinn_deck: _,
            djinn_discards,
        } = supply;
        let [a, b, rest @ ..] = discards.0;
        state.write_u128(pair(row.bits(), u64::from_le_bytes(rest)));
        let tracks = u32::from(bid_order.bits()) | u32::from(turn_order.bits()) << 16;
        let counters = u32::from(*round) << 16 | u32::from_le_bytes([a, b, 0, 0]);
        state.write_u128(quad([djinn_row.0, djinn_discards.0, tracks, counters]));

        let djinns = [*used, self.pending(), self.offer(), self.hidden_offer()];
        state.write_u128(quad(djinns.map(|djinns| djinns.0)));
        let [y, w, g, b, r] = self.hand().counts();
        state.write_u128(u128::from_le_bytes([
            y,
            w,
            g,
            b,
            r,
            self.hand_at().unwrap_or_default().index() as u8,
            self.heading().map_or(u8::MAX, |heading| heading as u8),
            self.end().unwrap_or_default().index() as u8,
            self.tribe().unwrap_or_default() as u8,
            self.target().map_or(u8::MAX, |tile| tile.index() as u8),
            self.opponent().map_or(u8::MAX, |opponent| opponent as u8),
            self.collected(),
            self.draws(),
            paid_slots.bits(),
            self.phase() as u8,
            *player,
        ]));
        state.write_u128(pair(self.sold().bits(), u64::from(*last_round)));
    }
}
