//! The three layers, forwards and backwards. Every seat goes through the same weights.

use meeplekit_core::{Features, Input, MAX_PLAYERS, Playbook, Rng, cpu};

use crate::layer::{Layer, Row};

/// The first layer's outputs: twelve AVX2 registers, which leaves four for the work.
pub const WIDE: usize = 96;
/// The second layer's outputs.
pub const NARROW: usize = 32;
/// The last layer's, which [`crate::forecast`] reads.
pub const OUTPUTS: usize = 4;

/// The lengths of the three parts of the first layer's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub shared: usize,
    pub own: usize,
    /// The mean of the rivals' rows: as long as `own`, or not read at all.
    pub rivals: usize,
}

impl Shape {
    pub fn of<G: Playbook>(game: &G) -> Self {
        let mut features = Features::default();
        game.features(&game.start(), &mut features);
        let own = features.seats[0].places();
        Self {
            shared: features.shared.places(),
            own,
            rivals: own * usize::from(G::READS_RIVALS),
        }
    }

    pub fn len(self) -> usize {
        self.shared + self.own + self.rivals
    }
}

/// The features of one position, wherever they are kept.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub players: usize,
    pub shared: &'a [Input],
    pub seats: [&'a [Input]; MAX_PLAYERS],
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn new(features: &'a Features, players: usize) -> Self {
        Self {
            players,
            shared: features.shared.kept(),
            seats: features.seats.each_ref().map(|seat| seat.kept()),
        }
    }

    /// The weight of each rival in their mean.
    #[inline(always)]
    pub fn rival_share(&self) -> f32 {
        1.0 / (self.players - 1).max(1) as f32
    }
}

/// What each layer gave for each seat.
pub struct Activations {
    wide: [Row<WIDE>; MAX_PLAYERS],
    narrow: [Row<NARROW>; MAX_PLAYERS],
    pub outputs: Outputs,
}

/// The last layer's outputs by seat, or their errors.
pub type Outputs = [Row<OUTPUTS>; MAX_PLAYERS];

impl Activations {
    pub const ZERO: Self = Self {
        wide: [Row::ZERO; _],
        narrow: [Row::ZERO; _],
        outputs: [Row::ZERO; _],
    };
}

/// The weights, or any other number for each weight, such as its gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Shape,
    pub first: Layer<WIDE>,
    pub second: Layer<NARROW>,
    pub last: Layer<OUTPUTS>,
}

impl Model {
    pub fn zero(shape: Shape) -> Self {
        Self {
            shape,
            first: Layer::zero(shape.len()),
            second: Layer::zero(WIDE),
            last: Layer::zero(NARROW),
        }
    }

    /// Small random weights, which expect about no more points for anybody.
    pub fn random(shape: Shape, rng: &mut Rng) -> Self {
        let mut model = Self::zero(shape);
        model.first.randomise(0.05, rng);
        model.second.randomise(0.2, rng);
        model.last.randomise(0.05, rng);
        model
    }

    /// Every number, a row at a time.
    #[inline(always)]
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let first = self.first.0.iter_mut().map(|row| &mut row.0[..]);
        let second = self.second.0.iter_mut().map(|row| &mut row.0[..]);
        let last = self.last.0.iter_mut().map(|row| &mut row.0[..]);
        first.chain(second).chain(last)
    }

    /// Works out the seats that are `due`, and leaves the others as they are.
    #[inline(never)]
    pub fn forward(&self, sight: &Sight, due: [bool; MAX_PLAYERS], out: &mut Activations) {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let (shape, seats) = (self.shape, &sight.seats[..sight.players]);
                let shared = self.first.gather(self.first.biases(), 0, sight.shared);
                for seat in (0..sight.players).filter(|&seat| due[seat]) {
                    out.wide[seat] = self.first.gather(&shared, shape.shared, seats[seat]);
                }
                if shape.rivals > 0 && sight.players > 1 {
                    // A seat's part in its rivals' sums is the same for each, so it is made once.
                    for (rival, inputs) in seats.iter().enumerate() {
                        let first = shape.shared + shape.own;
                        let part = self.first.gather(&Row::ZERO, first, inputs);
                        for seat in (0..sight.players).filter(|&seat| due[seat] && seat != rival) {
                            out.wide[seat].add(sight.rival_share(), &part);
                        }
                    }
                }
                for seat in (0..sight.players).filter(|&seat| due[seat]) {
                    out.wide[seat].rectify();
                    out.narrow[seat] = self.second.forward(&out.wide[seat]);
                    out.narrow[seat].rectify();
                    out.outputs[seat] = self.last.forward(&out.narrow[seat]);
                }
            },
        );
    }

    /// Adds to `gradient` for these `errors` of the outputs of a forward pass.
    #[inline(never)]
    pub fn backward(
        &self,
        sight: &Sight,
        pass: &Activations,
        errors: &Outputs,
        gradient: &mut Self,
    ) {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let (shape, players) = (self.shape, sight.players);
                let (mut wide, mut total) = ([Row::ZERO; MAX_PLAYERS], Row::ZERO);
                for seat in 0..players {
                    let (last, second) = (&mut gradient.last, &mut gradient.second);
                    let narrow = self.last.backward(&pass.narrow[seat], &errors[seat], last);
                    wide[seat] = self.second.backward(&pass.wide[seat], &narrow, second);
                    total.add(1.0, &wide[seat]);
                }
                let first = &mut gradient.first;
                first.biases_mut().add(1.0, &total);
                first.scatter(0, sight.shared, &total);
                for (seat, inputs) in sight.seats[..players].iter().enumerate() {
                    first.scatter(shape.shared, inputs, &wide[seat]);
                    if shape.rivals > 0 && players > 1 {
                        let mut others = Row::ZERO;
                        for other in (0..players).filter(|&other| other != seat) {
                            others.add(sight.rival_share(), &wide[other]);
                        }
                        first.scatter(shape.shared + shape.own, inputs, &others);
                    }
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_outputs() {
        let (shared, own, rivals) = (2, 3, 3);
        let model = Model::random(
            Shape {
                shared,
                own,
                rivals,
            },
            &mut Rng::new(1),
        );
        let input = |place, value| [Input { place, value }];
        let rows = [input(1, 3.0), input(0, 5.0), input(2, -4.0), input(0, 2.0)];
        let sight = Sight {
            players: 3,
            shared: &rows[0],
            seats: [&rows[1], &rows[2], &rows[3], &[]],
        };
        let errors = [1.0, -2.0, 0.5, 0.0].map(|error| Row([error, 1.0, 0.0, -error]));
        let (mut pass, mut gradient) = (Activations::ZERO, Model::zero(model.shape));
        model.forward(&sight, [true; _], &mut pass);
        model.backward(&sight, &pass, &errors, &mut gradient);

        let mut loss = |row: usize, nudge: f32| -> f32 {
            let mut model = model.clone();
            model
                .rows_mut()
                .nth(row)
                .unwrap()
                .iter_mut()
                .for_each(|weight| *weight += nudge);
            model.forward(&sight, [true; _], &mut pass);
            let term = |at: usize| {
                pass.outputs[at / OUTPUTS].0[at % OUTPUTS] * errors[at / OUTPUTS].0[at % OUTPUTS]
            };
            (0..sight.players * OUTPUTS).map(term).sum()
        };
        for (row, slopes) in gradient.rows_mut().enumerate() {
            let (slope, measured) = (
                slopes.iter().sum::<f32>(),
                (loss(row, 1e-5) - loss(row, -1e-5)) / 2e-5,
            );
            assert!(
                (slope - measured).abs() < 5e-3,
                "row {row}: {slope}, {measured}"
            );
        }
    }
}
