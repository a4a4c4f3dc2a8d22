//! A linear layer, as plain loops that compile to vector instructions on any CPU.
//!
//! Each output is summed in the order of the inputs, and no multiply is fused with an add. So the
//! width of the vectors cannot change an answer.

// Each loop walks several rows of lanes in step, which an index shows best.
#![allow(clippy::needless_range_loop)]

use meeplekit_core::{Input, Rng};

/// A number for each of `N` outputs. Aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub struct Row<const N: usize>(pub [f32; N]);

impl<const N: usize> Row<N> {
    pub const ZERO: Self = Self([0.0; N]);

    /// Adds `factor` times `other`.
    #[inline(always)]
    pub fn add(&mut self, factor: f32, other: &Self) {
        for lane in 0..N {
            self.0[lane] += factor * other.0[lane];
        }
    }

    /// ReLU.
    #[inline(always)]
    pub fn rectify(&mut self) {
        for lane in 0..N {
            self.0[lane] = self.0[lane].max(0.0);
        }
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 4];
        for first in 0..N / 4 {
            for lane in 0..4 {
                sums[lane] += self.0[4 * first + lane] * other.0[4 * first + lane];
            }
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

/// The weights from some inputs to `N` outputs: a row for each input, and then the biases.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer<const N: usize>(pub Vec<Row<N>>);

impl<const N: usize> Layer<N> {
    pub fn zero(inputs: usize) -> Self {
        Self(vec![Row::ZERO; inputs + 1])
    }

    /// Draws each weight from `-bound..bound`.
    pub fn randomise(&mut self, bound: f32, rng: &mut Rng) {
        let inputs = self.inputs();
        for weight in self.0[..inputs].iter_mut().flat_map(|row| &mut row.0) {
            *weight = bound * (2.0 * rng.unit() - 1.0) as f32;
        }
    }

    #[inline(always)]
    pub fn inputs(&self) -> usize {
        self.0.len() - 1
    }

    #[inline(always)]
    pub fn biases(&self) -> &Row<N> {
        &self.0[self.inputs()]
    }

    #[inline(always)]
    pub fn biases_mut(&mut self) -> &mut Row<N> {
        let inputs = self.inputs();
        &mut self.0[inputs]
    }

    /// `start`, plus what `inputs` give, their places counted from `first`.
    #[inline(always)]
    pub fn gather(&self, start: &Row<N>, first: usize, inputs: &[Input]) -> Row<N> {
        let (mut sums, rows) = (*start, &self.0[first..]);
        for input in inputs {
            sums.add(input.value, &rows[input.place as usize]);
        }
        sums
    }

    /// As a gradient: takes in the `errors` of the sums that [`Layer::gather`] made.
    #[inline(always)]
    pub fn scatter(&mut self, first: usize, inputs: &[Input], errors: &Row<N>) {
        let (errors, rows) = (*errors, &mut self.0[first..]);
        for input in inputs {
            rows[input.place as usize].add(input.value, &errors);
        }
    }

    #[inline(always)]
    pub fn forward<const M: usize>(&self, inputs: &Row<M>) -> Row<N> {
        let mut sums = *self.biases();
        let rows = &self.0[..M];
        for input in 0..M {
            sums.add(inputs.0[input], &rows[input]);
        }
        sums
    }

    /// Adds to `gradient` for the `errors` of the outputs, and gives the errors of the rectified
    /// `inputs`.
    #[inline(always)]
    pub fn backward<const M: usize>(
        &self,
        inputs: &Row<M>,
        errors: &Row<N>,
        gradient: &mut Self,
    ) -> Row<M> {
        let (mut passed, errors) = (Row::ZERO, *errors);
        let (rows, slopes) = (&self.0[..M], &mut gradient.0[..M]);
        // Most inputs are 0. They are listed first, as a branch on each would be mispredicted.
        let (mut active, mut len) = ([0; M], 0);
        for input in 0..M {
            active[len] = input;
            len += usize::from(inputs.0[input] > 0.0);
        }
        for &input in &active[..len] {
            slopes[input].add(inputs.0[input], &errors);
            passed.0[input] = rows[input].dot(&errors);
        }
        gradient.biases_mut().add(1.0, &errors);
        passed
    }
}
