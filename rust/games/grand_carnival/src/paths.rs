//! Where a guest can walk, on a bare set of open cells.

use meeplekit_core::bits::ones;

use crate::cells::{Cell, CellSet, beside, only};

/// The longest move of the game: the number 5, with all 8 barkers.
pub const MAX_PATH: usize = 13;

/// `from`, and the cells within `steps` steps of it over `open`.
#[inline(always)]
pub(crate) fn flood(from: CellSet, open: CellSet, steps: u8, diagonal: bool) -> CellSet {
    (0..steps).fold(from, |reached, _| {
        reached | (beside(reached, diagonal) & open)
    })
}

/// The cells within `steps` steps of `cell` over `open`. The start need not be open and is left out.
#[inline(always)]
pub fn reachable(cell: Cell, open: CellSet, steps: u8, diagonal: bool) -> CellSet {
    flood(only(cell), open, steps, diagonal) & !only(cell)
}

/// A path under way.
#[derive(Clone, Copy)]
struct Walk {
    /// The cells stepped on, a byte each from the low end, and then bytes of -1.
    row: u128,
    /// The open cells that it has not visited.
    open: CellSet,
    /// Those of them that it can step to next.
    next: CellSet,
}

/// Each path of 1 to `steps` steps from `cell` over `open` that revisits no cell, shortest first.
///
/// A path is a row of `steps` bytes: the cells stepped on, padded with -1.
///
/// # Panics
/// If `steps` is above [`MAX_PATH`].
#[inline(always)]
pub fn guest_paths(cell: Cell, open: CellSet, steps: usize) -> Vec<i8> {
    assert!(steps <= MAX_PATH);
    let open = open & !only(cell);
    let mut walks = vec![Walk {
        row: u128::MAX,
        open,
        next: beside(only(cell), false) & open,
    }];
    let mut rows = Vec::new();
    let mut end = 0;
    for step in 0..steps {
        let count: usize = walks
            .iter()
            .map(|walk| walk.next.count_ones() as usize)
            .sum();
        let is_last = step + 1 == steps;
        let mut longer = Vec::with_capacity(if is_last { 0 } else { count });
        // Each row is stored as a whole `u128`, and the next one overwrites what is too much.
        rows.resize(end + count * steps + size_of::<u128>(), 0);
        let unit = 1u128 << (8 * step);
        for walk in &walks {
            for to in ones(walk.next) {
                let row = walk.row ^ (unit * u128::from(!(to as u8)));
                rows[end..][..size_of::<u128>()]
                    .copy_from_slice(&row.to_le_bytes().map(u8::cast_signed));
                end += steps;
                if !is_last {
                    let open = walk.open ^ only(to);
                    longer.push(Walk {
                        row,
                        open,
                        next: beside(only(to), false) & open,
                    });
                }
            }
        }
        walks = longer;
    }
    rows.truncate(end);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_from_a_corner() {
        let rows = guest_paths(0, CellSet::MAX, 2);
        assert_eq!(rows, [1, -1, 8, -1, 1, 2, 1, 9, 8, 9, 8, 16]);
    }
}
