//! Hashing a position. The fields are packed into few words, and those that the others imply are
//! left out.

use std::hash::{Hash, Hasher};

use meeplekit_core::packing::pair;

use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::Tile;
use crate::pieces::position::{Phase, Position};
use crate::pieces::spots::Spot;

impl Hash for Position {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for ground in &self.fairgrounds {
            ground.hash(hasher);
        }
        hasher.write(&self.railyard.pile);
        hasher.write(&self.railyard.discards);
        hasher.write(&self.offer.counts);
        let held = match self.phase {
            Phase::Rotate(Tile(held))
            | Phase::Lay(Tile(held))
            | Phase::Orient(Shape(held))
            | Phase::Place(Orientation(held))
            | Phase::Walk(Spot(held)) => held,
            _ => 0,
        };
        let step = [
            self.phase.index() as u8,
            held,
            self.round,
            self.turn,
            self.number,
            self.guest_supply,
            self.barker_supply,
            self.railyard.shown,
        ];
        let shared = u64::from(self.railyard.face_up) << 16 | u64::from(self.tricks.cards);
        hasher.write_u128(pair(u64::from_le_bytes(step), shared));
    }
}

impl Hash for Fairground {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [low, high] = self.empty_slots.to_le_bytes();
        let small = [
            low,
            high,
            self.entrances.0,
            self.big_top,
            self.numbers_left.0,
            self.claimed,
            self.closed,
            0,
        ];
        hasher.write_u128(pair(self.walkways.0, u64::from_le_bytes(small)));
        if self.empty_slots != u16::MAX {
            hasher.write_u128(pair(self.built.0, self.tickets.0));
            hasher.write_u128(pair(self.joined_right.0, self.joined_down.0));
            hasher.write_u128(pair(self.guests.0, self.barkers.0));
        }
    }
}
