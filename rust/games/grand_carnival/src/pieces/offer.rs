//! The attractions that can still be taken.

use crate::kernels::shapes::{SHAPES, Shape, ShapeSet};

/// The attractions on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offer {
    /// The copies of each shape.
    pub counts: [u8; SHAPES],
    /// The shapes that have any.
    pub shapes: ShapeSet,
}

impl Offer {
    pub fn add(&mut self, shape: Shape, copies: u8) {
        self.counts[shape.index()] += copies;
        self.shapes.set(shape, self.counts[shape.index()] > 0);
    }

    #[inline]
    pub fn take(&mut self, shape: Shape) {
        self.counts[shape.index()] -= 1;
        self.shapes.set(shape, self.counts[shape.index()] > 0);
    }
}

/// The sum of the counts of the shapes of one size.
#[inline(always)]
pub(crate) fn of_size(counts: &[u8; SHAPES], size: u8) -> usize {
    // The shapes are in the order of their sizes.
    let [first, end] = [size - 1, size].map(|size| ShapeSet::up_to(size).0.count_ones() as usize);
    counts[first..end]
        .iter()
        .map(|&copies| usize::from(copies))
        .sum()
}
