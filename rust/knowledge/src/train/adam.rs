//! AdamW (Loshchilov and Hutter, 2019).

use meeplekit_core::cpu;

use crate::network::model::Model;

/// β1 and β2: how much of the gradient's mean, and of its mean square, each step keeps.
const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-6;
/// Draws the weights of features that play seldom meets towards 0.
const WEIGHT_DECAY: f32 = 0.1;
/// Added to each gradient, so that no moment sinks to the subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

pub struct Adam {
    /// The sum over the batch so far. A step clears it.
    pub gradient: Model,
    pub moments: [Model; 2],
    pub steps: u64,
}

impl Adam {
    pub fn new(model: &Model) -> Self {
        let zero = || Model::zero(model.first.inputs, model.sizes());
        Self {
            gradient: zero(),
            moments: [zero(), zero()],
            steps: 0,
        }
    }

    /// Moves `model` against the gradient of a batch of so many samples.
    pub fn step(&mut self, model: &mut Model, samples: usize, rate: f32) {
        self.steps += 1;
        let filled = BETAS.map(|beta| 1.0 - libm::powf(beta, self.steps as f32));
        let stride = rate * filled[1].sqrt() / filled[0];
        let (kept, share) = (1.0 - rate * WEIGHT_DECAY, 1.0 / samples as f32);
        let [means, squares] = self.moments.each_mut().map(Model::layers_mut);
        let layers = model
            .layers_mut()
            .into_iter()
            .zip(self.gradient.layers_mut());
        for ((weights, slopes), (means, squares)) in layers.zip(means.into_iter().zip(squares)) {
            let blocks = weights.numbers_mut().zip(slopes.numbers_mut());
            let blocks = blocks.zip(means.numbers_mut().zip(squares.numbers_mut()));
            cpu::dispatch(
                #[inline(always)]
                |_| {
                    for ((weights, slopes), (means, squares)) in blocks {
                        let moments = means.iter_mut().zip(squares);
                        for ((weight, slope), (mean, square)) in
                            weights.iter_mut().zip(slopes).zip(moments)
                        {
                            let slope = std::mem::take(slope) * share + FLOOR;
                            *mean += (1.0 - BETAS[0]) * (slope - *mean);
                            *square += (1.0 - BETAS[1]) * (slope * slope - *square);
                            *weight = kept * *weight - stride * *mean / (square.sqrt() + EPSILON);
                        }
                    }
                },
            );
        }
    }
}
