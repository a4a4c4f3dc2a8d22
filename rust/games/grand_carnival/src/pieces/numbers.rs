//! The five numbers on a player's board, of which each turn covers one.

use meeplekit_core::bits::ones;

/// How many numbers a player has, and so how many turns a round.
pub(crate) const NUMBERS: u8 = 5;

/// A set of the numbers 1 to 5: bit `n - 1` stands for `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbers(pub u8);

impl Numbers {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::up_to(NUMBERS);

    /// The numbers from 1 to `highest`.
    #[inline]
    pub const fn up_to(highest: u8) -> Self {
        Self((1 << highest) - 1)
    }

    #[inline]
    pub fn contains(self, number: u8) -> bool {
        self.0 >> (number - 1) & 1 == 1
    }

    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The lowest number of a set that has one.
    #[inline]
    pub fn lowest(self) -> u8 {
        self.0.trailing_zeros() as u8 + 1
    }

    #[inline]
    pub fn without(self, number: u8) -> Self {
        Self(self.0 & !(1 << (number - 1)))
    }

    /// Those that are `lowest` or higher.
    #[inline]
    pub fn at_least(self, lowest: u8) -> Self {
        Self(self.0 & !Self::up_to(lowest - 1).0)
    }

    /// The numbers, ascending.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u8> {
        ones(self.0).map(|bit| bit as u8 + 1)
    }

    /// Those of the numbers for which `keep` holds.
    #[inline(always)]
    pub fn filter(self, mut keep: impl FnMut(u8) -> bool) -> Self {
        let mut kept = Self::NONE;
        for number in self.iter() {
            kept.0 |= u8::from(keep(number)) << (number - 1);
        }
        kept
    }
}
