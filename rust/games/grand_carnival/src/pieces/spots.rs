//! The places where a guest can be, and sets of them.

use std::ops::BitOrAssign;

use meeplekit_core::bits::ones;

use crate::kernels::cells::{CellSet, cell_name};
use crate::pieces::numbers::NUMBERS;
use crate::pieces::reading::MOST_PIECES;

/// Where a guest can be: a cell from 0 to 63, an entrance or the big top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub u8);

impl Spot {
    /// The entrance on the left.
    pub const LEFT_ENTRANCE: Self = Self(64);
    /// The entrance on the right.
    pub const RIGHT_ENTRANCE: Self = Self(65);
    /// The big top.
    pub const BIG_TOP: Self = Self(66);

    /// "c4", "left entrance" or "big top".
    pub fn name(self) -> String {
        match self {
            Self::LEFT_ENTRANCE => "left entrance".to_owned(),
            Self::RIGHT_ENTRANCE => "right entrance".to_owned(),
            Self::BIG_TOP => "big top".to_owned(),
            Self(cell) => cell_name(cell.into()),
        }
    }

    /// Whether it is a cell.
    #[inline]
    pub(crate) fn is_on_board(self) -> bool {
        self.0 < Self::LEFT_ENTRANCE.0
    }

    /// Its cell as a set; empty if it is off the board.
    #[inline]
    pub(crate) fn cell(self) -> CellSet {
        CellSet(u64::from(self.is_on_board()) << (self.0 & 63))
    }

    /// Its entrance as a set; empty unless it is one.
    #[inline]
    pub(crate) fn entrance(self) -> Entrances {
        Entrances::new(self == Self::LEFT_ENTRANCE, self == Self::RIGHT_ENTRANCE)
    }

    /// Of an entrance: 0 for the left one, and 1 for the right.
    #[inline]
    pub(crate) fn side(self) -> usize {
        usize::from(self.0 & 1)
    }
}

/// A set of entrances: bit 0 for the left one, and bit 1 for the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entrances(pub u8);

impl Entrances {
    pub const NAMES: [&'static str; 2] = ["left", "right"];
    pub const BOTH: Self = Self::new(true, true);

    #[inline]
    pub const fn new(left: bool, right: bool) -> Self {
        Self(left as u8 | (right as u8) << 1)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Those that are also in `other`.
    #[inline]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        ones(self.0).map(|side| Spot(Spot::LEFT_ENTRANCE.0 + side as u8))
    }

    pub fn names(self) -> Vec<&'static str> {
        ones(self.0).map(|side| Self::NAMES[side]).collect()
    }
}

/// Some of a fairground's guests.
#[derive(Clone, Copy, Default)]
pub(crate) struct Starts {
    pub cells: CellSet,
    pub entrances: Entrances,
}

impl Starts {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.cells.is_empty() & self.entrances.is_empty()
    }

    pub fn contains(self, spot: Spot) -> bool {
        self.cells.meets(spot.cell()) || !self.entrances.among(spot.entrance()).is_empty()
    }

    pub fn insert(&mut self, spot: Spot) {
        self.cells |= spot.cell();
        self.entrances.0 |= spot.entrance().0;
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let on_board = self.cells.iter().map(|cell| Spot(cell as u8));
        on_board.chain(self.entrances.iter())
    }
}

/// The places where a move can end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ends {
    pub cells: CellSet,
    pub big_top: bool,
}

impl Ends {
    pub fn contains(self, spot: Spot) -> bool {
        self.cells.meets(spot.cell()) || self.big_top && spot == Spot::BIG_TOP
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.cells.is_empty() && !self.big_top
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let big_top = self.big_top.then_some(Spot::BIG_TOP);
        self.cells
            .iter()
            .map(|cell| Spot(cell as u8))
            .chain(big_top)
    }
}

impl BitOrAssign for Ends {
    fn bitor_assign(&mut self, other: Self) {
        self.cells |= other.cells;
        self.big_top |= other.big_top;
    }
}

/// The places that a guest passes in one move, from its start to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// Room for the start, the highest number and a step for each barker.
    spots: [Spot; (1 + NUMBERS + MOST_PIECES) as usize],
    len: u8,
}

impl Route {
    pub(crate) fn starting_at(start: Spot) -> Self {
        Self {
            spots: [start; _],
            len: 1,
        }
    }

    /// This route with one more step.
    pub(crate) fn then(mut self, next: Spot) -> Self {
        self.spots[usize::from(self.len)] = next;
        self.len += 1;
        self
    }

    pub(crate) fn spots(&self) -> &[Spot] {
        &self.spots[..self.len.into()]
    }

    pub(crate) fn end(&self) -> Spot {
        self.spots[usize::from(self.len) - 1]
    }
}
