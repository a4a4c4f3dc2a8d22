//! The 8x8 cells of a fairground, and sets of them as 64-bit boards.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use meeplekit_core::bits::{Ones, ones};
use meeplekit_core::quoted;

/// A cell: `8 * row + column`, with row 0 at the big top's side. a8 is 0 and h1 is 63.
pub type Cell = usize;

/// A set of cells: bit `n` stands for cell `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct CellSet(pub u64);

impl CellSet {
    /// No cell.
    pub const EMPTY: Self = Self(0);
    /// Every cell.
    pub const ALL: Self = Self(u64::MAX);
    /// The leftmost column.
    pub const FILE_A: Self = Self(0x0101_0101_0101_0101);
    /// The rightmost column.
    pub const FILE_H: Self = Self(Self::FILE_A.0 << 7);
    /// The row beside the big top.
    pub const RANK_8: Self = Self(0xff);
    /// The row beside the entrances.
    pub const RANK_1: Self = Self(Self::RANK_8.0 << 56);
    /// Ranks 5 to 8.
    pub const TOP_HALF: Self = Self(0xffff_ffff);

    /// The set of one cell.
    #[inline]
    pub const fn of(cell: Cell) -> Self {
        Self(1 << (cell & 63))
    }

    /// This set if `condition` holds, or else the empty one. It costs no branch.
    #[inline]
    pub const fn when(self, condition: bool) -> Self {
        Self(self.0 & (condition as u64).wrapping_neg())
    }

    /// How many cells there are.
    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there is one or more.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether `cell` is here.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.meets(Self::of(cell))
    }

    /// Whether the two sets share a cell.
    #[inline]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The set of the first cell in reading order; empty if this is.
    #[inline]
    pub const fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The first cell in reading order, of a set that has one.
    #[inline]
    pub const fn first_cell(self) -> Cell {
        self.0.trailing_zeros() as Cell
    }

    /// The cells, in reading order.
    #[inline]
    pub fn iter(self) -> Ones {
        ones(self.0)
    }

    /// The cells that share an edge with one of these, or also a corner if `diagonal`.
    #[inline]
    pub const fn beside(self, diagonal: bool) -> Self {
        let across = (self.0 & !Self::FILE_H.0) << 1 | (self.0 & !Self::FILE_A.0) >> 1;
        let band = self.0 | Self(across).when(diagonal).0;
        Self(across | band << 8 | band >> 8)
    }

    /// The cells' names, in reading order.
    pub fn names(self) -> Vec<String> {
        self.iter().map(cell_name).collect()
    }
}

macro_rules! set_operator {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident) => {
        impl $Trait for CellSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $Assign for CellSet {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);
set_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for CellSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The ways in which the cells of a board are joined into pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Joints {
    /// The cells whose piece also covers the cell to their right.
    pub right: CellSet,
    /// The cells whose piece also covers the cell below.
    pub down: CellSet,
}

impl Joints {
    /// The joints within one piece.
    #[inline]
    pub fn within(CellSet(piece): CellSet) -> Self {
        Self {
            right: CellSet(piece & piece >> 1 & !CellSet::FILE_H.0),
            down: CellSet(piece & piece >> 8),
        }
    }

    /// `cells`, and those that are joined to one of them.
    #[inline]
    pub fn grow(self, CellSet(cells): CellSet) -> CellSet {
        let (right, down) = (self.right.0, self.down.0);
        let across = (cells & right) << 1 | cells >> 1 & right;
        CellSet(cells | across | (cells & down) << 8 | cells >> 8 & down)
    }
}

/// The name of a cell, as on a chessboard.
pub fn cell_name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + (cell % 8) as u8), 8 - cell / 8)
}

/// Reads a cell's name, in either letter case.
pub fn parse_cell(name: &str) -> Result<Cell, String> {
    match name.trim().to_ascii_lowercase().as_bytes() {
        &[file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
            Ok(usize::from(8 * (b'8' - rank) + file - b'a'))
        }
        _ => Err(format!(
            "{} is not a cell: cells are a1 to h8",
            quoted(name)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip() {
        assert_eq!([0, 34, 63].map(cell_name), ["a8", "c4", "h1"]);
        assert!((0..64).all(|cell| parse_cell(&cell_name(cell)) == Ok(cell)));
    }

    #[test]
    fn neighbours_do_not_wrap_round_the_edges() {
        for (a, b) in (0..64usize).flat_map(|a| (0..64usize).map(move |b| (a, b))) {
            let (rows, columns) = ((a / 8).abs_diff(b / 8), (a % 8).abs_diff(b % 8));
            assert_eq!(
                CellSet::of(a).beside(false).contains(b),
                rows + columns == 1
            );
            assert_eq!(
                CellSet::of(a).beside(true).contains(b),
                rows.max(columns) == 1
            );
        }
    }
}
