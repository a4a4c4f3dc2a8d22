//! Where a guest can walk, on a bare set of open cells.

use std::sync::LazyLock;

use meeplekit_core::bits::ones;
use meeplekit_core::{Result, cpu, memory};

use crate::kernels::cells::{Cell, CellSet};

/// The longest move of the game: the number 5, with all 8 barkers.
pub const MAX_PATH: usize = 13;

/// `from`, and the cells within `steps` steps of it over `open`.
#[inline]
pub(crate) fn flood(from: CellSet, open: CellSet, steps: u8, diagonal: bool) -> CellSet {
    (0..steps).fold(from, |reached, _| {
        reached | (reached.beside(diagonal) & open)
    })
}

/// The cells within `steps` steps of `cell` over `open`. The start need not be open and is left out.
#[inline]
pub fn reachable(cell: Cell, open: CellSet, steps: u8, diagonal: bool) -> CellSet {
    flood(CellSet::of(cell), open, steps, diagonal) & !CellSet::of(cell)
}

/// The cells that a path steps on, and then -1. It is copied whole, being one vector register.
type Row = [i8; 16];

/// How many of a path's last steps come from a table rather than from search.
const TAIL: usize = 3;
/// The most paths of 1 to [`TAIL`] steps from one cell: 4 + 12 + 36.
const MOST_TAILS: usize = 52;

/// The most steps at which room for every conceivable path costs less than counting them.
const FEW_STEPS: usize = 5;

/// The short paths from one cell of an open board.
struct Tails {
    /// The cells that each needs open. After the last comes every cell, which no walk has open.
    needs: [CellSet; MOST_TAILS],
    rows: [[i8; TAIL + 1]; 64],
}

impl Tails {
    fn new(cell: Cell) -> Self {
        let mut tails = Self {
            needs: [CellSet::ALL; MOST_TAILS],
            rows: [[-1; TAIL + 1]; 64],
        };
        let mut count = 0;
        each_path(cell, CellSet::ALL, TAIL, |row, length, _, open| {
            if length > 0 {
                tails.needs[count] = !open ^ CellSet::of(cell);
                tails.rows[count].copy_from_slice(&row[..=TAIL]);
                count += 1;
            }
        });
        tails
    }

    /// Those that stay on `open`, as bits.
    #[inline]
    fn within(&self, open: CellSet) -> u64 {
        let mut fitting = 0;
        for (tail, needs) in self.needs.iter().enumerate() {
            fitting |= u64::from(!needs.meets(!open)) << tail;
        }
        fitting
    }
}

static TAILS: LazyLock<Vec<Tails>> = LazyLock::new(|| (0..64).map(Tails::new).collect());

/// Visits each path of 0 to `steps` steps, depth first, with its row, its length, its end and the
/// open cells that it has not visited.
#[inline(always)]
fn each_path(
    cell: Cell,
    open: CellSet,
    steps: usize,
    mut visit: impl FnMut(&Row, usize, Cell, CellSet),
) {
    let (mut row, mut untried) = ([-1; 16], [CellSet::EMPTY; 16]);
    let (mut at, mut open, mut length) = (cell, open & !CellSet::of(cell), 0);
    loop {
        visit(&row, length, at, open);
        untried[length] = if length < steps {
            CellSet::of(at).beside(false) & open
        } else {
            CellSet::EMPTY
        };
        while untried[length].is_empty() {
            if length == 0 {
                return;
            }
            length -= 1;
            open |= CellSet::of(std::mem::replace(&mut row[length], -1) as Cell);
        }
        at = untried[length].first_cell();
        untried[length] ^= CellSet::of(at);
        open ^= CellSet::of(at);
        row[length] = at as i8;
        length += 1;
    }
}

/// Each path of 1 to `steps` steps from `cell` over `open` that revisits no cell, ascending.
///
/// A path is a row of `steps` bytes: the cells stepped on, padded with -1.
///
/// # Panics
/// If `steps` is above [`MAX_PATH`].
pub fn guest_paths(cell: Cell, open: CellSet, steps: usize) -> Result<Vec<i8>> {
    assert!(steps <= MAX_PATH);
    cpu::dispatch(
        #[inline(always)]
        |_| list_paths(cell, open, steps),
    )
}

#[inline(always)]
fn list_paths(cell: Cell, open: CellSet, steps: usize) -> Result<Vec<i8>> {
    let (tails, with_tails) = (TAILS.as_slice(), steps.checked_sub(TAIL));
    let searched = with_tails.unwrap_or(steps);

    // Short paths are few, with three ways on from each step after the first. Longer ones are
    // counted first, which is cheap and saves growing a buffer of up to megabytes.
    let mut count = 0;
    if steps <= FEW_STEPS {
        count = 2 * (3usize.pow(steps as u32) - 1);
    } else {
        each_path(
            cell,
            open,
            searched,
            #[inline(always)]
            |_, length, at, open| {
                count += usize::from(length > 0);
                if length == searched {
                    count += tails[at].within(open).count_ones() as usize;
                }
            },
        );
    }

    // Rows are copied at a fixed width, and the next overwrites what was too much.
    let (mut rows, mut end) = (memory::filled(0, count * steps + size_of::<Row>())?, 0);
    each_path(
        cell,
        open,
        searched,
        #[inline(always)]
        |&row, length, at, open| {
            rows[end..][..row.len()].copy_from_slice(&row);
            end += steps * usize::from(length > 0);
            if Some(length) == with_tails {
                let tails = &tails[at];
                for tail in ones(tails.within(open)).map(|tail| &tails.rows[tail]) {
                    let out = &mut rows[end..][..row.len()];
                    out.copy_from_slice(&row);
                    out[length..][..tail.len()].copy_from_slice(tail);
                    end += steps;
                }
            }
        },
    );
    rows.truncate(end);
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_from_a_corner() {
        let rows = guest_paths(0, CellSet::ALL, 2).unwrap();
        assert_eq!(rows, [1, -1, 1, 2, 1, 9, 8, -1, 8, 9, 8, 16]);
    }

    #[test]
    fn the_table_gives_what_search_does() {
        let open = CellSet(0xdf7f_f6ff_bbff_efdb);
        for (cell, steps) in (0..64).zip((0..=8).cycle()) {
            let mut searched: Vec<i8> = Vec::new();
            each_path(cell, open, steps, |row, _, _, _| {
                searched.extend(&row[..steps])
            });
            assert_eq!(guest_paths(cell, open, steps).unwrap(), searched[steps..]);
        }
    }
}
