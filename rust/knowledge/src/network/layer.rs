//! A linear layer in floats, as plain loops that compile to vector instructions on any CPU.
//!
//! Each output is summed in the order of the inputs, and no multiply is fused with an add. So the
//! width of the vectors cannot change an answer.

// Each loop walks several rows of lanes in step, which an index shows best.
#![allow(clippy::needless_range_loop)]

use meeplekit_core::{Rng, cpu};

/// The outputs in a [`Block`].
pub const LANES: usize = 32;
/// The blocks that are summed at once: twelve AVX2 registers, which leaves four for the work.
const BLOCKS_AT_ONCE: usize = 3;

/// A number for each of some outputs. A row is whole blocks, with zeros past its last output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct Block<T>(pub [T; LANES]);

/// A row as one run of numbers, over which a loop compiles to whole vectors.
#[inline(always)]
pub fn flat<T>(row: &[Block<T>]) -> &[T] {
    const { assert!(size_of::<Block<T>>() == LANES * size_of::<T>()) };
    // SAFETY: a block is its lanes, with no padding.
    unsafe { std::slice::from_raw_parts(row.as_ptr().cast(), row.len() * LANES) }
}

impl Block<f32> {
    #[inline(always)]
    fn add(&mut self, factor: f32, other: &Self) {
        for lane in 0..LANES {
            self.0[lane] += factor * other.0[lane];
        }
    }
}

/// Adds `factor` times `other`.
#[inline(always)]
pub fn add(row: &mut [Block<f32>], factor: f32, other: &[Block<f32>]) {
    for (block, other) in row.iter_mut().zip(other) {
        block.add(factor, other);
    }
}

#[inline(always)]
pub fn dot(row: &[Block<f32>], other: &[Block<f32>]) -> f32 {
    let mut sums = [0.0; 8];
    for (block, other) in row.iter().zip(other) {
        for (a, b) in block
            .0
            .as_chunks::<8>()
            .0
            .iter()
            .zip(other.0.as_chunks::<8>().0)
        {
            for lane in 0..8 {
                sums[lane] += a[lane] * b[lane];
            }
        }
    }
    // Seeing the pairs below, the compiler would do all of the above two lanes at a time.
    let sums = std::hint::black_box(sums);
    let half: [f32; 4] = std::array::from_fn(|lane| sums[lane] + sums[lane + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}

/// An input that is not 0.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// Its place among the layer's inputs; and, if it is a seat's, its place as a rival's.
    pub columns: [u16; 2],
    pub value: f32,
}

/// The weights from some inputs to some outputs: a row for each input, and then the biases.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub inputs: usize,
    pub outputs: usize,
    blocks: Vec<Block<f32>>,
}

impl Layer {
    pub fn zero(inputs: usize, outputs: usize) -> Self {
        let blocks = vec![Block::default(); (inputs + 1) * outputs.div_ceil(LANES)];
        Self {
            inputs,
            outputs,
            blocks,
        }
    }

    /// This layer with another number of inputs, and perhaps more outputs. New weights are 0.
    pub fn resized(&self, inputs: usize, outputs: usize) -> Self {
        let (mut resized, kept) = (Self::zero(inputs, outputs), self.inputs.min(inputs));
        for (from, to) in (0..kept).zip(0..).chain([(self.inputs, inputs)]) {
            resized.row_mut(to)[..self.width()].copy_from_slice(self.row(from));
        }
        resized
    }

    /// Draws the weights of the outputs from `first` on from `-bound..bound`.
    pub fn randomise(&mut self, first: usize, bound: f32, rng: &mut Rng) {
        for input in 0..self.inputs {
            for output in first..self.outputs {
                *self.weight_mut(input, output) = bound * (2.0 * rng.unit() - 1.0) as f32;
            }
        }
    }

    /// The blocks in a row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.outputs.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn row(&self, input: usize) -> &[Block<f32>] {
        &self.blocks[input * self.width()..][..self.width()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, input: usize) -> &mut [Block<f32>] {
        let width = self.width();
        &mut self.blocks[input * width..][..width]
    }

    #[inline(always)]
    pub fn biases(&self) -> &[Block<f32>] {
        self.row(self.inputs)
    }

    /// The input after the last stands for the bias.
    #[inline]
    pub fn weight(&self, input: usize, output: usize) -> f32 {
        self.row(input)[output / LANES].0[output % LANES]
    }

    #[inline]
    pub fn weight_mut(&mut self, input: usize, output: usize) -> &mut f32 {
        &mut self.row_mut(input)[output / LANES].0[output % LANES]
    }

    /// Every weight and bias, a block at a time.
    #[inline(always)]
    pub fn numbers_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let firsts = (0..self.outputs).step_by(LANES).cycle();
        let outputs = self.outputs;
        (self.blocks.iter_mut().zip(firsts))
            .map(move |(block, first)| &mut block.0[..LANES.min(outputs - first)])
    }

    /// Adds to `sums` what `inputs` give, at the first or the second of their columns.
    #[inline(never)]
    pub fn gather(&self, inputs: &[Input], side: usize, sums: &mut [Block<f32>]) {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                for (chunk, sums) in sums.chunks_mut(BLOCKS_AT_ONCE).enumerate() {
                    let blocks = &self.blocks[chunk * BLOCKS_AT_ONCE..];
                    let rows = (inputs.iter()).map(|input| {
                        let first = usize::from(input.columns[side & 1]) * self.width();
                        (input.value, &blocks[first..])
                    });
                    match sums.len() {
                        1 => gather::<1>(rows, sums),
                        2 => gather::<2>(rows, sums),
                        _ => gather::<BLOCKS_AT_ONCE>(rows, sums),
                    }
                }
            },
        );
    }

    /// As a gradient: takes in the `errors` of the sums that [`Layer::gather`] made.
    #[inline(never)]
    pub fn scatter(&mut self, inputs: &[Input], side: usize, errors: &[Block<f32>]) {
        cpu::dispatch_on(
            self,
            inputs,
            errors,
            #[inline(always)]
            |_, layer, inputs, errors| {
                for input in inputs {
                    let row = layer.row_mut(input.columns[side & 1].into());
                    add(row, input.value, errors);
                }
            },
        );
    }

    /// Adds to `gradient` for the `errors` of the outputs, and gives the errors of the `inputs`.
    #[inline(always)]
    pub fn backward(
        &self,
        inputs: &[Input],
        errors: &[Block<f32>],
        gradient: &mut Self,
        passed: &mut [Block<f32>],
    ) {
        gradient.scatter(inputs, 0, errors);
        add(gradient.row_mut(self.inputs), 1.0, errors);
        passed.fill(Block::default());
        for input in inputs.iter().map(|input| usize::from(input.columns[0])) {
            passed[input / LANES].0[input % LANES] = dot(self.row(input), errors);
        }
    }
}

#[inline(always)]
fn gather<'a, const N: usize>(
    rows: impl Iterator<Item = (f32, &'a [Block<f32>])>,
    out: &mut [Block<f32>],
) {
    let mut sums: [Block<f32>; N] = std::array::from_fn(|block| out[block]);
    for (factor, row) in rows {
        let row = &row[..N];
        for block in 0..N {
            sums[block].add(factor, &row[block]);
        }
    }
    out.copy_from_slice(&sums);
}
