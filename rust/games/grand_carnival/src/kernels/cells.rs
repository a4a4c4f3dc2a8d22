//! The 8x8 cells of a fairground, and sets of them as 64-bit boards.

use meeplekit_core::bits::ones;
use meeplekit_core::quoted;

/// A cell: `8 * row + column`, with row 0 at the big top's side. a8 is 0 and h1 is 63.
pub type Cell = usize;

/// A set of cells: bit `n` stands for cell `n`.
pub type CellSet = u64;

/// The leftmost column.
pub const FILE_A: CellSet = 0x0101_0101_0101_0101;
/// The rightmost column.
pub const FILE_H: CellSet = FILE_A << 7;
/// The row beside the big top.
pub const RANK_8: CellSet = 0xff;
/// The row beside the entrances.
pub const RANK_1: CellSet = RANK_8 << 56;
/// Ranks 5 to 8.
pub const TOP_HALF: CellSet = 0xffff_ffff;

/// The set of one cell.
#[inline(always)]
pub const fn only(cell: Cell) -> CellSet {
    1 << (cell & 63)
}

/// The set of the first cell of `set`, in reading order; empty if `set` is.
#[inline(always)]
pub const fn first_of(set: CellSet) -> CellSet {
    set & set.wrapping_neg()
}

/// The cells to the left and right of those in `set`.
#[inline(always)]
const fn sideways(set: CellSet) -> CellSet {
    (set & !FILE_H) << 1 | (set & !FILE_A) >> 1
}

/// The cells that share an edge with one in `set`, or also a corner if `diagonal`.
#[inline(always)]
pub const fn beside(set: CellSet, diagonal: bool) -> CellSet {
    let across = sideways(set);
    let band = set | (across & (diagonal as u64).wrapping_neg());
    across | band << 8 | band >> 8
}

/// The name of a cell, as on a chessboard.
pub fn cell_name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + (cell % 8) as u8), 8 - cell / 8)
}

/// The names of the cells of a set, in the order of their numbers.
pub fn cell_names(set: CellSet) -> Vec<String> {
    ones(set).map(cell_name).collect()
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
            assert_eq!(beside(only(a), false) & only(b) != 0, rows + columns == 1);
            assert_eq!(beside(only(a), true) & only(b) != 0, rows.max(columns) == 1);
        }
    }
}
