//! The three layers in floats, forwards and backwards. Every seat goes through the same weights.

use std::array::from_fn;

use meeplekit_core::{MAX_PLAYERS, Result, Rng, cpu, invalid};

use super::columns::{Inputs, rival_share};
use super::layer::{Block, Input, LANES, Layer, add};

/// The last layer's outputs, which `forecast` reads.
pub const OUTPUTS: usize = 4;
/// Those of each seat, or their errors.
pub type Outputs = [[f32; OUTPUTS]; MAX_PLAYERS];

/// The sizes of the two hidden layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes(pub usize, pub usize);

impl Sizes {
    /// Those of a new network, which were set by hand.
    pub const USUAL: Self = Self(96, 32);
    /// The largest, whose file takes 16 MB.
    pub const LARGEST: Self = Self(2048, 256);

    pub(crate) fn checked(self) -> Result<Self> {
        let (Self(first, second), Self(most_first, most_second)) = (self, Self::LARGEST);
        match (1..=most_first).contains(&first) && (1..=most_second).contains(&second) {
            true => Ok(self),
            false => Err(invalid!(
                "layers must be 1 to {most_first} and 1 to {most_second}, not {first} and {second}"
            )),
        }
    }
}

/// The weights, or any other number for each weight, such as its gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub first: Layer,
    pub second: Layer,
    pub last: Layer,
}

/// What each layer gave for each seat, and room to work in.
pub struct Pass {
    /// The outputs of the two hidden layers that are not 0.
    active: [[Vec<Input>; 2]; MAX_PLAYERS],
    pub outputs: Outputs,
    wide: [Vec<Block<f32>>; MAX_PLAYERS],
    spare: Vec<Block<f32>>,
    narrow: Vec<Block<f32>>,
}

impl Pass {
    pub fn new(model: &Model) -> Self {
        let row = |layer: &Layer| vec![Block::default(); layer.width()];
        Self {
            active: Default::default(),
            outputs: Default::default(),
            wide: from_fn(|_| row(&model.first)),
            spare: row(&model.first),
            narrow: row(&model.second),
        }
    }
}

/// ReLU, as a list. It is written and then counted, as a branch would often be mispredicted.
#[inline(always)]
fn rectify(sums: &[Block<f32>], active: &mut Vec<Input>) {
    let input = |column, value| Input {
        columns: [column; 2],
        value,
    };
    active.resize(sums.len() * LANES, input(0, 0.0));
    let mut len = 0;
    for (first, block) in (0..).step_by(LANES).zip(sums) {
        for (column, value) in (first..).zip(block.0) {
            active[len] = input(column, value);
            len += usize::from(value > 0.0);
        }
    }
    active.truncate(len);
}

impl Model {
    pub fn zero(inputs: usize, Sizes(wide, narrow): Sizes) -> Self {
        Self {
            first: Layer::zero(inputs, wide),
            second: Layer::zero(wide, narrow),
            last: Layer::zero(narrow, OUTPUTS),
        }
    }

    /// Small random weights, which expect about no more points for anybody.
    pub fn random(inputs: usize, sizes: Sizes, rng: &mut Rng) -> Self {
        let mut model = Self::zero(inputs, Sizes(0, 0)).widened(sizes, rng);
        model.last.randomise(0, 0.05, rng);
        model
    }

    /// This model with larger layers and the same answers: nothing reads a new unit yet.
    pub fn widened(&self, Sizes(wide, narrow): Sizes, rng: &mut Rng) -> Self {
        let mut model = Self {
            first: self.first.resized(self.first.inputs, wide),
            second: self.second.resized(wide, narrow),
            last: self.last.resized(narrow, OUTPUTS),
        };
        model.first.randomise(self.first.outputs, 0.05, rng);
        let bound = 2.0 / (wide as f32).sqrt();
        model.second.randomise(self.second.outputs, bound, rng);
        model
    }

    pub fn sizes(&self) -> Sizes {
        Sizes(self.first.outputs, self.second.outputs)
    }

    pub fn layers_mut(&mut self) -> [&mut Layer; 3] {
        [&mut self.first, &mut self.second, &mut self.last]
    }

    #[inline(never)]
    pub fn forward(&self, inputs: &Inputs, pass: &mut Pass) {
        let (first, players) = (&self.first, inputs.players);
        pass.spare.copy_from_slice(first.biases());
        first.gather(inputs.shared(), 0, &mut pass.spare);
        for (seat, wide) in pass.wide[..players].iter_mut().enumerate() {
            wide.copy_from_slice(&pass.spare);
            first.gather(inputs.seat(seat), 0, wide);
        }
        // A seat's part in its rivals' sums is the same for each, so it is made once.
        for rival in (0..players).filter(|_| inputs.reads_rivals) {
            pass.spare.fill(Block::default());
            first.gather(inputs.seat(rival), 1, &mut pass.spare);
            for seat in (0..players).filter(|&seat| seat != rival) {
                add(&mut pass.wide[seat], rival_share(players), &pass.spare);
            }
        }
        for (seat, [wide, narrow]) in pass.active[..players].iter_mut().enumerate() {
            rectify(&pass.wide[seat], wide);
            pass.narrow.copy_from_slice(self.second.biases());
            self.second.gather(wide, 0, &mut pass.narrow);
            rectify(&pass.narrow, narrow);
            let mut outputs = [self.last.biases()[0]];
            self.last.gather(narrow, 0, &mut outputs);
            pass.outputs[seat].copy_from_slice(&outputs[0].0[..OUTPUTS]);
        }
    }

    /// Adds to `gradient` for these `errors` of the outputs of a forward pass.
    #[inline(never)]
    pub fn backward(
        &self,
        inputs: &Inputs,
        pass: &mut Pass,
        errors: &Outputs,
        gradient: &mut Self,
    ) {
        let (
            players,
            Self {
                first,
                second,
                last,
            },
        ) = (inputs.players, gradient);
        cpu::dispatch(
            #[inline(always)]
            |_| {
                pass.spare.fill(Block::default());
                for (seat, [wide, narrow]) in pass.active[..players].iter().enumerate() {
                    let mut of_outputs = [Block::default()];
                    of_outputs[0].0[..OUTPUTS].copy_from_slice(&errors[seat]);
                    (self.last).backward(narrow, &of_outputs, last, &mut pass.narrow);
                    (self.second).backward(wide, &pass.narrow, second, &mut pass.wide[seat]);
                    add(&mut pass.spare, 1.0, &pass.wide[seat]);
                }
            },
        );
        add(first.row_mut(first.inputs), 1.0, &pass.spare);
        first.scatter(inputs.shared(), 0, &pass.spare);
        for seat in 0..players {
            first.scatter(inputs.seat(seat), 0, &pass.wide[seat]);
            if inputs.reads_rivals {
                pass.spare.fill(Block::default());
                for other in (0..players).filter(|&other| other != seat) {
                    add(&mut pass.spare, rival_share(players), &pass.wide[other]);
                }
                first.scatter(inputs.seat(seat), 1, &pass.spare);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use meeplekit_core::features::{Features, Layout};
    use meeplekit_core::inputs;

    use super::*;
    use crate::network::columns::Columns;

    inputs! { mod row; NUMBERS: {a, b}; LATER: since 2; }

    #[test]
    fn the_gradient_is_the_slope_of_the_outputs() {
        static LAYOUT: Layout = Layout {
            versions: 1..=2,
            shared: row::GROUPS,
            own: row::GROUPS,
            reads_rivals: true,
        };
        let (columns, mut features) = (Columns::new(&LAYOUT), Features::new(&LAYOUT));
        features.shared.numbers(row::NUMBERS, [0.0, 3.0]);
        for (seat, value) in features.seats.iter_mut().zip([5.0, -4.0, 2.0]) {
            seat.numbers(row::NUMBERS, [value, 1.0]);
            seat.numbers(row::LATER, [value - 2.0]);
        }
        let inputs = Inputs::new(&features, &columns, 3);
        let model = Model::random(columns.count(), Sizes(130, 40), &mut Rng::new(1));
        let errors = [1.0, -2.0, 0.5, 0.0].map(|error| [error, 1.0, 0.0, -error]);
        let (mut pass, mut gradient) = (Pass::new(&model), Model::zero(9, model.sizes()));
        model.forward(&inputs, &mut pass);
        model.backward(&inputs, &mut pass, &errors, &mut gradient);

        for (layer, slopes) in gradient.layers_mut().into_iter().enumerate() {
            for (block, slopes) in slopes.numbers_mut().enumerate().step_by(3) {
                let mut loss = |nudge: f32| -> f32 {
                    let mut model = model.clone();
                    let weights = model.layers_mut().into_iter().nth(layer).unwrap();
                    let weights = weights.numbers_mut().nth(block).unwrap();
                    weights.iter_mut().for_each(|weight| *weight += nudge);
                    model.forward(&inputs, &mut pass);
                    let terms = pass.outputs[..3].as_flattened().iter();
                    terms.zip(errors.as_flattened()).map(|(a, b)| a * b).sum()
                };
                // A step to one side may cross a kink of ReLU, and a short one drown in rounding.
                let measured =
                    [5e-4, -5e-4, 1e-4, -1e-4].map(|step| (loss(step) - loss(0.0)) / step);
                let slope: f32 = slopes.iter().sum();
                let is_close = measured
                    .iter()
                    .any(|measured| (slope - measured).abs() < 5e-3);
                assert!(is_close, "{layer}, {block}: {slope}, {measured:?}");
            }
        }
    }
}
