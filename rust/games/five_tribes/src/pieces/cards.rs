//! Resource cards in a hand and in a pile.

use meeplekit_core::counts;

use crate::pieces::components::{CARD_KINDS, Card, FAKIR, GOODS, SET_VALUES};

/// The most copies of a good, and so the most sets in a hand.
const SETS: usize = 6;
const ONE_SET: u64 = (1 << GOODS) - 1;
/// The first good's bit in each set.
const EACH_SET: u64 = ((1 << (GOODS * SETS)) - 1) / ONE_SET;
const FAKIR_SHIFT: usize = 56;

/// A hand of cards, kept as it would be laid out for scoring.
///
/// The goods are sets of nine bits, each good in the earliest sets that lack it; as a set's worth
/// grows faster than its size, no other split is worth more. The top byte counts the fakirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    /// No card.
    pub const NONE: Self = Self(0);

    /// A hand of that many fakirs.
    #[inline]
    pub fn of_fakirs(fakirs: usize) -> Self {
        Self((fakirs as u64) << FAKIR_SHIFT)
    }

    /// The hand with these counts, none more than the box holds.
    pub fn from_counts(counts: [u8; CARD_KINDS]) -> Self {
        counts::items(counts).fold(Self::NONE, Self::with)
    }

    /// A word that tells this hand from any other.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The copies of each kind.
    #[inline(always)]
    pub fn counts(self) -> [u8; CARD_KINDS] {
        let mut counts = [0; CARD_KINDS];
        for (card, count) in counts.iter_mut().enumerate() {
            *count = self.count(card) as u8;
        }
        counts
    }

    /// The copies of one kind.
    #[inline]
    pub fn count(self, card: Card) -> usize {
        match card {
            FAKIR => self.fakirs(),
            good => (self.0 & EACH_SET << good).count_ones() as usize,
        }
    }

    /// How many fakirs there are.
    #[inline]
    pub fn fakirs(self) -> usize {
        (self.0 >> FAKIR_SHIFT) as usize
    }

    /// The kinds of goods that are here, a bit each.
    #[inline]
    pub fn goods(self) -> u64 {
        self.0 & ONE_SET
    }

    /// The goods that can follow those `sold`, a bit each. A sale runs through the kinds in order,
    /// so that there is one way to sell any part of a hand.
    #[inline]
    pub fn sellable_after(self, sold: Self) -> u64 {
        let latest = (sold.goods() | 1).ilog2();
        self.goods() & u64::MAX << latest
    }

    /// How many cards there are.
    #[inline]
    pub fn len(self) -> usize {
        (self.0 << (64 - FAKIR_SHIFT)).count_ones() as usize + self.fakirs()
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The hand with one more card.
    #[inline]
    pub fn with(self, card: Card) -> Self {
        let with_good = self.0 | (self.0 & EACH_SET << card) << GOODS | 1 << card;
        let with_fakir = self.0 + (1 << FAKIR_SHIFT);
        Self(std::hint::select_unpredictable(
            card == FAKIR,
            with_fakir,
            with_good,
        ))
    }

    /// The hand with one fewer of a good that it holds.
    #[inline]
    pub fn without_good(self, good: Card) -> Self {
        let copies = self.0 & EACH_SET << good;
        Self(self.0 ^ copies | copies >> GOODS)
    }

    /// The hand with fewer fakirs.
    #[inline]
    pub fn without_fakirs(self, fakirs: usize) -> Self {
        Self(self.0 - Self::of_fakirs(fakirs).0)
    }

    /// The size of a set, 0 being the largest.
    #[inline]
    pub fn set_size(self, set: usize) -> usize {
        (self.0 >> (GOODS * set) & ONE_SET).count_ones() as usize
    }

    /// What one more of this good adds to the worth of the sets.
    #[inline]
    pub fn gain(self, good: Card) -> u8 {
        let size = self.set_size(self.count(good).min(SETS - 1)).min(GOODS - 1);
        SET_VALUES[size + 1] - SET_VALUES[size]
    }

    /// The worth of the sets, with `wilds` more goods of any kind, which fill the largest first.
    #[inline]
    pub fn worth(self, mut wilds: usize) -> i32 {
        let mut worth = 0;
        for set in 0..SETS {
            let size = self.set_size(set);
            let filled = (size + wilds).min(GOODS);
            wilds -= filled - size;
            worth += i32::from(SET_VALUES[filled]);
        }
        worth
    }
}

/// A pile of cards, as the copies of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardPile(pub [u8; CARD_KINDS]);

impl CardPile {
    /// Whether there is no card.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds a hand's cards.
    #[inline(always)]
    pub fn add(&mut self, cards: Cards) {
        for (count, more) in self.0.iter_mut().zip(cards.counts()) {
            *count += more;
        }
    }
}
