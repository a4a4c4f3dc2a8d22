//! Where a guest can walk, on a bare set of open cells.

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

/// The cells that share an edge with each cell.
static NEIGHBOURS: [CellSet; 64] = {
    let (mut table, mut cell) = ([0; 64], 0);
    while cell < 64 {
        table[cell] = beside(only(cell), false);
        cell += 1;
    }
    table
};

/// A path under way.
#[derive(Clone, Copy, Default)]
struct Walk {
    /// The cells stepped on, a byte each from the low end, and then bytes of -1.
    row: u128,
    /// The open cells that it has not visited.
    open: CellSet,
    at: Cell,
}

impl Walk {
    #[inline(always)]
    fn next(&self) -> CellSet {
        NEIGHBOURS[self.at % 64] & self.open
    }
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
    let mut walks = vec![Walk {
        row: u128::MAX,
        open: open & !only(cell),
        at: cell,
    }];
    let (mut rows, mut longer) = (Vec::new(), Vec::new());
    for step in 0..steps {
        let count: usize = walks
            .iter()
            .map(|walk| walk.next().count_ones() as usize)
            .sum();
        let start = rows.len();
        rows.resize(start + count * steps + size_of::<u128>(), 0);
        if step + 1 < steps {
            longer.resize(count + 1, Walk::default());
            extend::<true>(&walks, step, steps, &mut rows[start..], &mut longer);
            longer.pop();
            std::mem::swap(&mut walks, &mut longer);
        } else {
            extend::<false>(&walks, step, steps, &mut rows[start..], &mut []);
        }
        rows.truncate(start + count * steps);
    }
    rows
}

/// Writes each walk with one more step into `rows` and, if `KEEP`, into `longer`.
///
/// All four directions are written, rows as whole `u128`s, and what was not wanted is overwritten
/// by the next: that needs a little spare room in both outputs, but no branch.
#[inline(always)]
fn extend<const KEEP: bool>(
    walks: &[Walk],
    step: usize,
    width: usize,
    rows: &mut [i8],
    longer: &mut [Walk],
) {
    let (mut count, unit) = (0, 1u128 << (8 * step));
    let unit = [unit as u64, (unit >> 64) as u64];
    for walk in walks {
        let next = walk.next();
        for direction in [-8, -1, 1, 8] {
            let at = walk.at.wrapping_add_signed(direction) % 64;
            let [low, high] = unit.map(|half| u128::from(half * (at as u64 ^ 0xff)));
            let row = walk.row ^ (low | high << 64);
            rows[count * width..][..size_of::<u128>()]
                .copy_from_slice(&row.to_le_bytes().map(u8::cast_signed));
            if KEEP {
                longer[count] = Walk {
                    row,
                    open: walk.open ^ only(at),
                    at,
                };
            }
            count += (next >> at & 1) as usize;
        }
    }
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
