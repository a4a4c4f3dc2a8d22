//! Where shapes fit: the kernel behind both `placements` and the game's own building moves.
//!
//! An orientation's *mask* is the set of cells on which its first cell, the anchor, can go. It is
//! the AND of the free cells shifted by each other cell's offset from the anchor. The tables hold
//! one orientation a lane, so that under `cpu::dispatch` the compiler does four or eight at once.

use std::hint::black_box;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Result, Watch, cpu, invalid, memory};

use crate::kernels::cells::{CellSet, Joints};
use crate::kernels::shapes::{MAX_SIZE, ORIENTATIONS, Orientation, Shape, ShapeSet};

/// The most placements that one call lists: 800 MB.
pub const MAX_PLACEMENTS: usize = 100_000_000;
/// The most orientations that one shape has.
const PER_SHAPE: usize = 8;
/// The orientations, padded with lanes that fit nowhere so that any shape's eight can be read.
const LANES: usize = 96;
/// The lanes of the shapes of up to four cells.
const SMALL: usize = Shape(ShapeSet::up_to(4).0.count_ones() as u8)
    .first_orientation()
    .index();

#[repr(align(64))]
struct Lanes {
    /// From the anchor to each other cell; 0 for the cells that a small shape lacks.
    offsets: [[u64; LANES]; MAX_SIZE - 1],
    /// The anchors at which the orientation lies wholly on the board.
    on_board: [u64; LANES],
    /// The orientation's shape, as a set.
    shape: [u64; LANES],
}

static TABLE: Lanes = {
    let mut table = Lanes {
        offsets: [[0; LANES]; MAX_SIZE - 1],
        on_board: [0; LANES],
        shape: [0; LANES],
    };
    let mut lane = 0;
    while lane < ORIENTATIONS {
        let orientation = Orientation(lane as u8);
        let anchor = orientation.cells().0.trailing_zeros();
        let (mut rest, mut other) = (orientation.cells().0 ^ 1 << anchor, 0);
        let (mut last_row, mut last_column) = (0, anchor);
        while rest != 0 {
            let cell = rest.trailing_zeros();
            table.offsets[other][lane] = (cell - anchor) as u64;
            last_row = cell / 8;
            if cell % 8 > last_column {
                last_column = cell % 8;
            }
            (rest, other) = (rest & (rest - 1), other + 1);
        }
        let mut corner = 0;
        while corner < 64 {
            if corner / 8 + last_row < 8 && corner % 8 + last_column < 8 {
                table.on_board[lane] |= 1 << (corner + anchor);
            }
            corner += 1;
        }
        table.shape[lane] = 1 << orientation.shape().index();
        lane += 1;
    }
    table
};

#[inline(always)]
fn lane_mask(lane: usize, CellSet(free): CellSet) -> u64 {
    let shifted = |other: usize| free >> (TABLE.offsets[other][lane] & 63);
    TABLE.on_board[lane] & free & shifted(0) & shifted(1) & shifted(2) & shifted(3)
}

/// The anchors at which one orientation fits on `free`.
#[inline]
pub fn mask(orientation: Orientation, free: CellSet) -> CellSet {
    CellSet(lane_mask(orientation.index(), free))
}

/// Writes the mask of every orientation of every shape.
#[inline]
fn all_masks(free: CellSet, masks: &mut [CellSet; ORIENTATIONS]) {
    for (lane, mask) in masks.iter_mut().enumerate() {
        *mask = CellSet(lane_mask(lane, free));
    }
}

/// The masks of one shape's orientations, and empty ones after them.
#[inline(always)]
fn shape_masks(shape: Shape, free: CellSet) -> [u64; PER_SHAPE] {
    let first = shape.first_orientation().index().min(LANES - PER_SHAPE);
    let mut masks = [0; PER_SHAPE];
    for (lane, mask) in (first..).zip(&mut masks) {
        let own = TABLE.shape[lane] == 1 << shape.index();
        *mask = lane_mask(lane, free) & u64::from(own).wrapping_neg();
    }
    masks
}

/// Which of a shape's orientations fit on `free`, as bits counted from its first.
#[inline]
pub fn fitting_orientations(shape: Shape, free: CellSet) -> u64 {
    let masks = shape_masks(shape, free);
    (0..PER_SHAPE).fold(0, |fitting, lane| {
        fitting | u64::from(masks[lane] != 0) << lane
    })
}

/// Which of the `wanted` shapes fit on `free` in some orientation.
#[inline(always)]
pub fn fitting_shapes(wanted: ShapeSet, free: CellSet) -> ShapeSet {
    let mut fitting = fitting_small_shapes(free);
    // The pentominoes are most of the work, and each of them contains a tetromino.
    if (wanted & ShapeSet::sized(5)).any() && (fitting & ShapeSet::sized(4)).any() {
        fitting.0 |= fitting_pentominoes(free).0;
    }
    fitting & wanted
}

/// The shapes of up to four cells that fit. A few patterns of neighbours find all orientations of a
/// shape at once, at half the cost of the lanes.
#[inline(always)]
fn fitting_small_shapes(CellSet(free): CellSet) -> ShapeSet {
    // The free cells that have a free neighbour on each side.
    let pairs = Joints::within(CellSet(free));
    let (right, down) = (pairs.right.0, pairs.down.0);
    let (left, up) = (right << 1, down << 8);
    let (across, along) = (left | right, up | down);
    // The middle cells of three in a row, and of three in a column.
    let (in_row, in_column) = (left & right, up & down);
    let (row_ends, column_ends) = (in_row << 1 | in_row >> 1, in_column << 8 | in_column >> 8);

    let (i1, i2, i3, v3) = (free, right | down, in_row | in_column, across & along);
    let i4 = in_row & in_row >> 1 | in_column & in_column >> 8;
    let l4 = row_ends & along | column_ends & across;
    let o4 = right & right >> 8;
    let t4 = in_row & along | in_column & across;
    let z4 =
        right & (up & down >> 1 | down & up >> 1) | down & (left & right >> 8 | right & left >> 8);

    let mut fitting = 0;
    for places in [z4, t4, o4, l4, i4, v3, i3, i2, i1] {
        fitting = 2 * fitting + u32::from(places != 0);
    }
    ShapeSet(fitting)
}

#[inline(always)]
fn fitting_pentominoes(free: CellSet) -> ShapeSet {
    let mut fitting = 0;
    for lane in SMALL..SMALL + 64 {
        fitting |= TABLE.shape[lane] & u64::from(lane_mask(lane, free) != 0).wrapping_neg();
    }
    ShapeSet(fitting as u32)
}

/// How many ways there are to lay `shape` on `free`.
#[inline]
pub fn count_placements(shape: Shape, free: CellSet) -> usize {
    shape_masks(shape, free)
        .iter()
        .map(|mask| mask.count_ones() as usize)
        .sum()
}

/// Appends the cells of each way to lay `shape` on `free`, by orientation and then by anchor.
/// They are bare words, as numpy takes them.
#[inline(always)]
fn push_placements(shape: Shape, free: CellSet, out: &mut Vec<u64>) {
    let masks = shape_masks(shape, free);
    out.reserve(masks.iter().map(|mask| mask.count_ones() as usize).sum());
    for (lane, mask) in (0..shape.orientation_count()).zip(masks) {
        let at_origin = Orientation(shape.first_orientation().0 + lane).at(0).0;
        let mut anchors = mask;
        // A range has an exact length, which spares `extend` a capacity check for each item.
        out.extend((0..mask.count_ones()).map(|_| {
            let anchor = anchors.trailing_zeros();
            anchors &= anchors - 1;
            at_origin.wrapping_shl(anchor)
        }));
    }
}

/// The placements of one shape on each of many sets of free cells.
pub struct ManyPlacements {
    /// All the placements, set after set.
    pub cells: Vec<u64>,
    /// Where each set's placements begin, and where the last end.
    pub offsets: Vec<i64>,
}

/// [`push_placements`] for each of `sets`. Refuses a result past [`MAX_PLACEMENTS`].
pub fn placements_many(shape: Shape, sets: &[u64], watch: Watch) -> Result<ManyPlacements> {
    let (mut offsets, mut total) = (memory::reserved(sets.len() + 1)?, 0);
    offsets.push(0);
    for_each_set(
        sets,
        watch,
        #[inline(always)]
        |free| {
            total += count_placements(shape, free);
            offsets.push(total as i64);
        },
    )?;
    if total > MAX_PLACEMENTS {
        return Err(invalid!(
            "free has {total} placements, but one call lists {MAX_PLACEMENTS} at most: split the array"
        ));
    }
    let mut cells = memory::reserved(total)?;
    for_each_set(
        sets,
        watch,
        #[inline(always)]
        |free| push_placements(shape, free, &mut cells),
    )?;
    Ok(ManyPlacements { cells, offsets })
}

/// The cell set of each way to lay `shape` on `free`.
pub fn placements(shape: Shape, free: CellSet) -> Vec<u64> {
    let mut found = Vec::new();
    cpu::dispatch(
        #[inline(always)]
        |_| push_placements(shape, free, &mut found),
    );
    found
}

/// For the speed gate: works out the masks of all orientations on each of `sets`, `times` over, on
/// that CPU path. Gives the number of placements on the last.
pub fn repeat_all_masks(cpu: Cpu, sets: &[u64], times: usize) -> u64 {
    let mut masks = [CellSet::EMPTY; ORIENTATIONS];
    cpu.run(
        #[inline(always)]
        |_| {
            for _ in 0..times {
                for &free in sets {
                    all_masks(CellSet(black_box(free)), &mut masks);
                    black_box(&mut masks);
                }
            }
        },
    );
    masks.iter().map(|mask| u64::from(mask.len())).sum()
}

/// Does `work`, which must be inlined, on each of `sets`, on the CPU path in use.
#[inline(always)]
fn for_each_set(sets: &[u64], watch: Watch, mut work: impl FnMut(CellSet)) -> Result<()> {
    const SETS_PER_LOOK: usize = 4096;
    for sets in sets.chunks(SETS_PER_LOOK) {
        watch()?;
        cpu::dispatch(
            #[inline(always)]
            |_| {
                for &free in sets {
                    work(CellSet(free));
                }
            },
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_open_board_has_3577_placements() {
        let mut masks = [CellSet::EMPTY; ORIENTATIONS];
        all_masks(CellSet::ALL, &mut masks);
        assert_eq!(
            masks.iter().map(|mask| u32::from(mask.len())).sum::<u32>(),
            3577
        );
        let count = |name| count_placements(Shape::parse(name).unwrap(), CellSet::ALL);
        assert_eq!(["x5", "i5", "p5"].map(count), [36, 64, 336]);
    }

    #[test]
    fn a_shape_fits_exactly_when_it_has_a_placement() {
        let mut free: u64 = 1;
        for round in 0..6000 {
            free = free.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            // Thin boards leave out the small shapes, and full ones let in the large.
            let (one, other) = (free.rotate_left(23), free.rotate_left(41));
            let sparse = CellSet([free & one & other, free & one, free & (one | other)][round % 3]);
            let fitting = fitting_shapes(ShapeSet::up_to(5), sparse);
            for shape in Shape::all() {
                assert_eq!(fitting.contains(shape), count_placements(shape, sparse) > 0);
            }
        }
    }
}
