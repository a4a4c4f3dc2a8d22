//! Inputs and weights as the integer loops take them.

use meeplekit_core::features::{Row, SLOTS};

use super::layer::{Block, flat};

/// An input of 1, so that inputs reach 8. With a power of two, many products would end in a half,
/// and all be rounded one way.
pub const ONE: f32 = 4000.0;

/// Some slots of a row, as bits.
pub type SlotSet = [u64; SLOTS / 64];

/// Rounds a number of under 2^22 to the nearest whole one, as one addition on any CPU.
#[inline(always)]
pub fn rounded(number: f32) -> i32 {
    const NO_FRACTION: f32 = 12_582_912.0;
    (number + NO_FRACTION).to_bits() as i32 - NO_FRACTION.to_bits() as i32
}

/// A row of inputs, rounded.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Held {
    pub values: [i16; SLOTS],
    /// Their absolute values.
    pub sizes: [u16; SLOTS],
    pub places: [u16; SLOTS],
    /// The slots that are not 0.
    pub filled: SlotSet,
}

/// How a row differs from the one before.
pub struct Changes {
    pub slots: SlotSet,
    /// Whether no input had to be cut down to fit.
    pub is_in_range: bool,
}

impl Held {
    pub const EMPTY: Self = Self {
        values: [0; _],
        sizes: [0; _],
        places: [0; _],
        filled: [0; _],
    };

    /// Those of `slots` that are not 0.
    #[inline(always)]
    pub fn terms(&self, slots: &SlotSet, row: &Row) -> Terms<'_> {
        Terms {
            held: self,
            slots: std::array::from_fn(|word| slots[word] & self.filled[word]),
            words: row.slots().0.len().div_ceil(64),
        }
    }
}

/// Some inputs of a row.
pub struct Terms<'a> {
    held: &'a Held,
    slots: SlotSet,
    /// Those of the set that the row reaches.
    words: usize,
}

impl Terms<'_> {
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.slots.iter().map(|word| word.count_ones()).sum()
    }

    /// Gives `visit` each one's value, and `N` blocks of its weights from the `first` on. Returns
    /// the sum of their sizes, each times its row's largest weight.
    #[inline(always)]
    pub fn each<const N: usize>(
        &self,
        rows: &Rows,
        first: usize,
        mut visit: impl FnMut(i16, &[Block<i16>; N]),
    ) -> i64 {
        assert!(first + N <= rows.width && rows.blocks.len() == rows.largest.len() * rows.width);
        let (blocks, largest) = (rows.blocks[first..].as_ptr(), &rows.largest[..]);
        let (row_bytes, mut bound) = (rows.width * size_of::<Block<i16>>(), 0);
        for word in 0..self.words.min(self.slots.len()) {
            let mut bits = self.slots[word];
            while bits != 0 {
                let slot = 64 * word + bits.trailing_zeros() as usize;
                let place = usize::from(self.held.places[slot]);
                bound += i64::from(self.held.sizes[slot]) * i64::from(largest[place]);
                // SAFETY: `place` has just been found to be a row, and each has those blocks.
                let row = unsafe { &*blocks.byte_add(place * row_bytes).cast() };
                visit(self.held.values[slot], row);
                bits &= bits - 1;
            }
        }
        bound
    }
}

/// The first layer's weights, by the place of their input.
pub struct Rows {
    /// The blocks in a row.
    pub width: usize,
    pub blocks: Vec<Block<i16>>,
    /// The largest size of a weight in each row.
    pub largest: Vec<u16>,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            blocks: Vec::new(),
            largest: Vec::new(),
        }
    }

    pub fn push(&mut self, row: impl Iterator<Item = Block<i16>>) {
        let start = self.blocks.len();
        self.blocks.extend(row);
        let sizes = flat(&self.blocks[start..])
            .iter()
            .map(|it| it.unsigned_abs());
        self.largest.push(sizes.max().unwrap_or(0));
    }
}
