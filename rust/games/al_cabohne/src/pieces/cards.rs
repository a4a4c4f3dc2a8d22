//! The ways in which cards lie: sorted into piles, shuffled, or kept as coins.
//!
//! Playouts spend their time here, so changes are made without branches where they can be.

use std::ops::{BitAnd, BitOr, Not};

use meeplekit_core::bits::ones;
use meeplekit_core::{Draw, Rng, counts};

use crate::pieces::components::{Bean, FIELD_PRICE, KINDS};

/// How many cards there are of each bean.
pub type Counts = [u8; KINDS];

/// The counts of some cards.
pub fn tally(cards: impl IntoIterator<Item = Bean>) -> Counts {
    let mut counts = [0; KINDS];
    cards
        .into_iter()
        .for_each(|bean| counts[bean as usize] += 1);
    counts
}

/// The cards that `counts` counts, sorted.
pub fn sorted(counts: Counts) -> impl Iterator<Item = Bean> {
    counts::items(counts).map(Bean::at)
}

/// A set of kinds, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Beans(pub u8);

impl Beans {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << KINDS) - 1);

    #[inline]
    pub fn of(bean: Bean) -> Self {
        Self(1 << bean as u8)
    }

    /// This set if `condition` holds, or else the empty one.
    #[inline]
    pub fn when(self, condition: bool) -> Self {
        Self(self.0 & u8::from(condition).wrapping_neg())
    }

    #[inline]
    pub fn has(self, bean: Bean) -> bool {
        self.0 >> bean as u8 & 1 == 1
    }

    #[inline]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// The first bean of a set that has one.
    #[inline]
    pub fn first(self) -> Bean {
        Bean::at(self.0.trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Bean> {
        ones(self.0).map(Bean::at)
    }
}

impl BitAnd for Beans {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Beans {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Beans {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

/// At most one pile of each bean: a player's fields, the bosses' fields, or the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Piles {
    counts: Counts,
    /// The beans whose count is not 0.
    beans: Beans,
}

impl Piles {
    pub fn new(counts: Counts) -> Self {
        let mut piles = Self::default();
        for bean in Bean::ALL {
            piles.add(bean, counts[bean as usize]);
        }
        piles
    }

    #[inline]
    pub fn counts(&self) -> Counts {
        self.counts
    }

    #[inline]
    pub fn beans(&self) -> Beans {
        self.beans
    }

    #[inline]
    pub fn count(&self, bean: Bean) -> u8 {
        self.counts[bean as usize]
    }

    #[inline]
    pub fn total(&self) -> u8 {
        self.counts.iter().sum()
    }

    /// Adds some cards, or none.
    #[inline]
    pub fn add(&mut self, bean: Bean, cards: u8) {
        self.counts[bean as usize] += cards;
        self.beans = self.beans | Beans::of(bean).when(cards > 0);
    }

    /// Adds cards to a pile that is there, or none to any.
    #[inline]
    pub fn top_up(&mut self, bean: Bean, cards: u8) {
        debug_assert!(cards == 0 || self.beans.has(bean));
        self.counts[bean as usize] += cards;
    }

    /// Removes one card, which is there.
    #[inline]
    pub fn remove(&mut self, bean: Bean) {
        self.counts[bean as usize] -= 1;
        self.beans.0 ^= Beans::of(bean).when(self.count(bean) == 0).0;
    }

    /// Removes a whole pile, and gives its size.
    #[inline]
    pub fn take(&mut self, bean: Bean) -> u8 {
        self.beans.0 &= !Beans::of(bean).0;
        std::mem::take(&mut self.counts[bean as usize])
    }

    /// The coins that all the piles would pay.
    #[inline]
    pub fn harvest_value(&self) -> u8 {
        let value = |&bean: &Bean| bean.harvest_value(self.count(bean));
        Bean::ALL.iter().map(value).sum()
    }
}

/// Shuffled cards: a count in each byte, and no order that could leak.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Deck(u64);

impl Deck {
    pub fn new(counts: Counts) -> Self {
        let mut bytes = [0; 8];
        bytes[..KINDS].copy_from_slice(&counts);
        Self(u64::from_le_bytes(bytes))
    }

    #[inline]
    pub fn counts(self) -> Counts {
        let [counts @ .., _] = self.0.to_le_bytes();
        counts
    }

    /// A deck of one card.
    #[inline]
    pub fn of(bean: Bean) -> Self {
        Self(1 << (8 * bean as u8))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u8 {
        (self.0.wrapping_mul(u64::from_le_bytes([1; 8])) >> 56) as u8
    }

    #[inline]
    pub fn add(&mut self, bean: Bean, cards: u8) {
        self.0 += u64::from(cards) << (8 * bean as u8);
    }

    /// Removes one card, which is there.
    #[inline]
    pub fn remove(&mut self, bean: Bean) {
        self.0 -= 1 << (8 * bean as u8);
    }

    /// The chance node of a deck that is not empty.
    #[inline]
    pub fn draw(self) -> Draw {
        Draw::new(0, &self.0.to_le_bytes())
    }

    /// Takes a random card from a deck that is not empty.
    #[inline]
    pub fn deal(&mut self, rng: &mut Rng) -> Bean {
        let bean = Bean::at(self.draw().pick(KINDS, rng.next_u64()).into());
        self.remove(bean);
        bean
    }

    /// All the cards, in a random order.
    pub fn shuffled(mut self, rng: &mut Rng) -> impl Iterator<Item = Bean> {
        (0..self.len()).map(move |_| self.deal(rng))
    }
}

/// The beans of a player's latest four coins, which would pay for the third field.
///
/// Each nibble is a bean plus one, or 0 for no coin, and the lowest is the latest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LastCoins(u16);

impl LastCoins {
    /// Adds up to four coins.
    #[inline]
    pub fn push(&mut self, bean: Bean, coins: u8) {
        let earned = (bean as u32 + 1) * 0x1111;
        self.0 = ((u32::from(self.0) << 16 | earned) >> (16 - 4 * coins)) as u16;
    }

    /// Whether there are four.
    #[inline]
    pub fn is_full(self) -> bool {
        self.0 >= 0x1000
    }

    /// Each coin's bean plus one, or 0 for no coin, the latest first.
    #[inline]
    pub fn codes(self) -> [u8; FIELD_PRICE as usize] {
        [0, 4, 8, 12].map(|shift| (self.0 >> shift & 15) as u8)
    }

    /// The beans, the latest first.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Bean> {
        let coin = move |age| usize::from(self.0 >> (4 * age) & 15).checked_sub(1);
        (0..FIELD_PRICE).filter_map(coin).map(Bean::at)
    }
}
