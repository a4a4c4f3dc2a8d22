//! A position as a network reads it: long rows of numbers, of which only those that are not 0 are
//! kept.

use arrayvec::ArrayVec;

use crate::MAX_PLAYERS;

/// The most inputs of one row that are not 0. Play reaches about half as many; a made-up position
/// with more loses its last ones.
const CAPACITY: usize = 256;

/// One number of a row, of about -1 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Input {
    /// Where it stands. Inputs with one place add up.
    pub place: u32,
    /// The number.
    pub value: f32,
}

/// A row, written from left to right.
#[derive(Debug, Default)]
pub struct Inputs {
    kept: ArrayVec<Input, CAPACITY>,
    places: usize,
}

/// All that a network reads of a position.
#[derive(Debug, Default)]
pub struct Features {
    /// What belongs to no player.
    pub shared: Inputs,
    /// What belongs to each, in one layout.
    pub seats: [Inputs; MAX_PLAYERS],
}

impl Features {
    /// Empties every row.
    #[inline]
    pub fn clear(&mut self) {
        for row in std::iter::once(&mut self.shared).chain(&mut self.seats) {
            row.kept.clear();
            row.places = 0;
        }
    }
}

impl Inputs {
    /// The inputs that are not 0.
    #[inline]
    pub fn kept(&self) -> &[Input] {
        &self.kept
    }

    /// The length of the row so far.
    #[inline]
    pub fn places(&self) -> usize {
        self.places
    }

    /// Appends `len` zeros for [`Inputs::add`] to fill, and gives the place of the first.
    #[inline]
    pub fn block(&mut self, len: usize) -> usize {
        self.places += len;
        self.places - len
    }

    /// Adds to the number at a place in a block.
    #[inline]
    pub fn add(&mut self, place: usize, value: f32) {
        debug_assert!(place < self.places && value.is_finite());
        let (len, place) = (self.kept.len(), place as u32);
        if len < CAPACITY {
            // Written and then counted, as a branch on the value would often be mispredicted.
            // SAFETY: the place `len` is within the capacity, and is written before it is counted.
            unsafe {
                self.kept
                    .as_mut_ptr()
                    .add(len)
                    .write(Input { place, value });
                self.kept.set_len(len + usize::from(value != 0.0));
            }
        }
    }

    /// Appends some numbers.
    #[inline]
    pub fn numbers<const N: usize>(&mut self, values: [f32; N]) {
        self.by_case(0, 1, values);
    }

    /// Appends `cases` runs of numbers: `values` for this `case`, and zeros for the others. The
    /// last case stands for all from there on.
    #[inline(always)]
    pub fn by_case<const N: usize>(&mut self, case: usize, cases: usize, values: [f32; N]) {
        let first = self.block(cases * N) + case.min(cases - 1) * N;
        for (place, value) in (first..).zip(values) {
            self.add(place, value);
        }
    }

    /// Appends a 1 for this `case` among zeros for the others.
    #[inline]
    pub fn one_hot(&mut self, case: usize, cases: usize) {
        self.by_case(case, cases, [1.0]);
    }

    /// Appends `len` numbers: `value` for each bit that is set, and 0 for the others.
    #[inline]
    pub fn set(&mut self, bits: u64, len: usize, value: f32) {
        let first = self.block(len);
        for bit in crate::bits::ones(bits) {
            self.add(first + bit, value);
        }
    }
}
