//! The slots of the turn-order track, and the bids for them.

use meeplekit_core::bits::ones;
use meeplekit_core::listed;

use crate::pieces::components::SLOT_COSTS;

const SLOTS: usize = SLOT_COSTS.len();
/// The slot that costs nothing.
pub const ZERO: usize = 0;

/// A set of slots, a bit each, the cheapest lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slots(u8);

impl Slots {
    /// No slot.
    pub const NONE: Self = Self(0);
    /// The slots that cost gold.
    pub const PAID: Self = Self((1 << SLOTS) - 1).without(Self::of(ZERO));

    /// The set of one slot.
    #[inline]
    pub const fn of(slot: usize) -> Self {
        Self(1 << slot)
    }

    /// The slots that this much gold pays for.
    #[inline]
    pub fn within(gold: u16) -> Self {
        const DEAREST: usize = SLOT_COSTS[SLOTS - 1] as usize;
        const BY_GOLD: [Slots; DEAREST + 1] = listed!(DEAREST + 1, |gold| {
            let mut slots = 0;
            while slots < SLOTS && SLOT_COSTS[slots] as usize <= gold {
                slots += 1;
            }
            Slots((1 << slots) - 1)
        });
        BY_GOLD[usize::from(gold).min(DEAREST)]
    }

    /// The slots of both sets.
    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The set without the slots of `other`.
    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The set with `slot` added if `condition` holds.
    #[inline]
    pub const fn with_if(self, slot: usize, condition: bool) -> Self {
        Self(self.0 | (condition as u8) << slot)
    }

    /// Whether `slot` is here.
    #[inline]
    pub const fn contains(self, slot: usize) -> bool {
        self.0 >> slot & 1 == 1
    }

    /// How many slots there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many of the slots cost more than `slot`.
    #[inline]
    pub const fn dearer_than(self, slot: usize) -> usize {
        Self(self.0 >> slot >> 1).len()
    }

    /// The slots, cheapest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        ones(self.0)
    }

    /// The set as bits.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }
}

/// A slot, and the fakirs given to Kumarbi, each of which lowers its price by one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid {
    pub slot: u8,
    pub fakirs: u8,
}

impl Bid {
    /// Each slot at its price; then each slot with one fakir and more, until it is free.
    pub const ALL: [Self; SLOTS * (SLOTS + 1) / 2] = {
        let mut all = [Self { slot: 0, fakirs: 0 }; _];
        let mut each = 0;
        while each < SLOTS * SLOTS {
            let (slot, fakirs) = ((each / SLOTS) as u8, (each % SLOTS) as u8);
            if fakirs <= slot {
                all[Self { slot, fakirs }.index()] = Self { slot, fakirs };
            }
            each += 1;
        }
        all
    };

    /// The bid's place in [`Bid::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        let (slot, fakirs) = (self.slot as usize, self.fakirs as usize);
        match fakirs {
            0 => slot,
            _ => SLOTS + slot * (slot - 1) / 2 + fakirs - 1,
        }
    }

    /// The figure printed on the slot.
    #[inline]
    pub const fn printed(self) -> u16 {
        SLOT_COSTS[self.slot as usize]
    }

    /// The gold to pay.
    #[inline]
    pub const fn price(self) -> u16 {
        SLOT_COSTS[(self.slot - self.fakirs) as usize]
    }
}
