//! AdamW (Loshchilov and Hutter, 2019), with a running mean of the weights that it goes through.

use meeplekit_core::cpu;

use crate::model::Model;

/// How much of the gradient's mean, and of its mean square, each step keeps.
const MEMORY: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-6;
/// Draws the weights of features that play seldom meets towards 0.
const WEIGHT_DECAY: f32 = 0.1;
/// Added to each gradient, so that no moment sinks to the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;
/// The steps over which the rate rises from 0, while the moments mean little.
const WARM_UP: f32 = 200.0;

pub struct Adam {
    /// The sum over the batch so far. A step clears it.
    pub gradient: Model,
    moments: [Model; 2],
    /// The part of each moment that is still its start value, 0.
    unfilled: [f32; 2],
    pub steps: u64,
}

impl Adam {
    pub fn new(model: &Model) -> Self {
        let zero = || Model::zero(model.shape);
        Self {
            gradient: zero(),
            moments: [zero(), zero()],
            unfilled: [1.0; 2],
            steps: 0,
        }
    }

    /// Moves `model` against the gradient of a batch of so many samples.
    pub fn step(&mut self, model: &mut Model, samples: usize, rate: f32) {
        self.steps += 1;
        self.unfilled = [0, 1].map(|at| (self.unfilled[at] * MEMORY[at]).max(FLOOR));
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let stride = rate * (1.0 - self.unfilled[1]).sqrt() / (1.0 - self.unfilled[0]);
        let (kept, share) = (1.0 - rate * WEIGHT_DECAY, 1.0 / samples as f32);
        let [means, squares] = &mut self.moments;
        let rows = model.rows_mut().zip(self.gradient.rows_mut());
        let rows = rows.zip(means.rows_mut().zip(squares.rows_mut()));
        cpu::dispatch(
            #[inline(always)]
            |_| {
                for ((weights, slopes), (means, squares)) in rows {
                    let moments = means.iter_mut().zip(squares);
                    for ((weight, slope), (mean, square)) in
                        weights.iter_mut().zip(slopes).zip(moments)
                    {
                        let slope = std::mem::take(slope) * share + FLOOR;
                        *mean += (1.0 - MEMORY[0]) * (slope - *mean);
                        *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
                        *weight = kept * *weight - stride * *mean / (square.sqrt() + EPSILON);
                    }
                }
            },
        );
    }
}
