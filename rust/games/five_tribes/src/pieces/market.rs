//! The two kinds of market, and the places in the row that they sell.

/// The pairs of places that a large market sells, so ordered that a shorter row has a prefix.
#[rustfmt::skip]
pub const PAIRS: [[u8; 2]; 15] = [
    [0, 1],
    [0, 2], [1, 2],
    [0, 3], [1, 3], [2, 3],
    [0, 4], [1, 4], [2, 4], [3, 4],
    [0, 5], [1, 5], [2, 5], [3, 5], [4, 5],
];

/// A market's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Market {
    /// One card out of the first three, for 3 gold.
    Small,
    /// Two cards out of the first six, for 6 gold.
    Large,
}

impl Market {
    /// The gold that a purchase costs.
    #[inline]
    pub const fn price(self) -> u16 {
        match self {
            Self::Small => 3,
            Self::Large => 6,
        }
    }

    /// What it sells from a row of so many cards. A last card is sold alone, at the full price.
    #[inline]
    pub const fn wares(self, row: usize) -> Wares {
        const SMALL: [Wares; 7] = meeplekit_core::listed!(7, |row| Wares::one_of(min(row, 3)));
        const LARGE: [Wares; 7] = meeplekit_core::listed!(7, |row| match row {
            0 | 1 => Wares::one_of(row),
            _ => Wares::two_of(row),
        });
        const BOTH: &[[Wares; 7]; 2] = &[SMALL, LARGE];
        BOTH[self as usize][min(row, 6)]
    }
}

#[inline]
const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

/// A choice of purchases: a bit for each of the first three places, then for each of [`PAIRS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wares(u32);

impl Wares {
    /// The places that are sold singly.
    pub const SINGLES: [u8; 3] = [0, 1, 2];

    const fn one_of(cards: usize) -> Self {
        Self((1 << cards) - 1)
    }

    const fn two_of(cards: usize) -> Self {
        let pairs = cards * (cards - 1) / 2;
        Self(((1 << pairs) - 1) << Self::SINGLES.len())
    }

    /// The choice if `condition` holds, else none.
    #[inline]
    pub const fn when(self, condition: bool) -> Self {
        Self(self.0 * condition as u32)
    }

    /// Whether nothing is for sale.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The single cards, a bit for each place.
    #[inline]
    pub const fn singles(self) -> u64 {
        self.0 as u64 & ((1 << Self::SINGLES.len()) - 1)
    }

    /// The pairs, a bit for each of [`PAIRS`].
    #[inline]
    pub const fn pairs(self) -> u64 {
        self.0 as u64 >> Self::SINGLES.len()
    }
}
