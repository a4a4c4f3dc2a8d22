//! The first two layers in integers.
//!
//! Each unit of the first layer has a scale of its own, set by the root mean square of its weights.
//! Its sum takes 16 bits, and is bounded by the inputs' sizes, each times its largest weight. Where
//! such a bound or an input's range is passed there is no answer, and the floats serve.

use std::array::from_fn;

use super::columns::{Columns, rival_share};
use super::integers::{ONE, Rows, rounded};
use super::layer::{Block, LANES, Layer, flat};
use super::model::{Model, OUTPUTS};

/// How far an output may be from the float network's.
const TOLERANCE: f32 = 0.02;
/// The inputs of 1 with typical weights that a row's sums have room for: twice what play reaches.
const ROOM: f32 = 150.0;
/// A weight's steps to one of a sum.
const FINE: f32 = 32768.0 / ONE;
/// The second layer's largest weight, unless it has very many inputs.
const LARGEST_SECOND: i32 = 4095;

pub struct Quantised {
    pub players: usize,
    /// A seat's rows hold its own weights and then, if rivals are read, those that it has in
    /// their sums.
    pub shared: Rows,
    pub seat: Rows,
    pub first_biases: Vec<Block<i16>>,
    /// For each block of outputs, a block for each pair of inputs.
    pub second: Vec<Block<[i16; 2]>>,
    /// The sum of its inputs up to which it cannot overflow.
    pub most_second_inputs: i32,
    /// What one in a sum of the second layer stands for.
    pub second_steps: Vec<Block<f32>>,
    pub second_biases: Vec<Block<f32>>,
    /// The last layer is small, and stays in floats: a row and a bias for each output.
    pub last: [(Vec<Block<f32>>, f32); OUTPUTS],
}

/// A row with `number` for each of so many outputs.
fn blocks<T: Default>(
    outputs: usize,
    number: impl Fn(usize) -> T,
) -> impl Iterator<Item = Block<T>> {
    let lane = move |output| {
        if output < outputs {
            number(output)
        } else {
            T::default()
        }
    };
    (0..outputs)
        .step_by(LANES)
        .map(move |first| Block(from_fn(|at| lane(first + at))))
}

/// What one in each unit's sum stands for. The bias counts as a weight.
fn first_steps(layer: &Layer) -> Vec<f32> {
    let rows = || (0..=layer.inputs).map(|input| flat(layer.row(input)));
    // The floor keeps every quotient finite.
    let mut scales = vec![1e-24_f32; layer.outputs];
    for row in rows() {
        (scales.iter_mut().zip(row)).for_each(|(squares, weight)| *squares += weight * weight);
    }
    (scales.iter_mut()).for_each(|squares| *squares = (*squares / layer.inputs as f32).sqrt());
    let largest = |row: &[f32]| {
        let sizes = row
            .iter()
            .zip(&scales)
            .map(|(weight, scale)| weight.abs() / scale);
        sizes.fold(1e-6, f32::max)
    };
    let (sum, most) = rows()
        .map(largest)
        .fold((0.0, 0.0), |(sum, most), it| (sum + it, it.max(most)));
    let range = (ROOM * sum / layer.inputs as f32).max(1.001 * FINE * most);
    scales
        .iter()
        .map(|scale| scale * range / f32::from(i16::MAX))
        .collect()
}

/// For each output, the step at which its largest weight, for inputs in `units`, comes to `largest`.
fn second_steps(layer: &Layer, units: &[f32], largest: i32) -> Vec<f32> {
    let step = |output| {
        let sizes = units
            .iter()
            .enumerate()
            .map(|(at, unit)| layer.weight(at, output).abs() * unit);
        sizes.fold(1e-24, f32::max) / largest as f32
    };
    (0..layer.outputs).map(step).collect()
}

impl Quantised {
    /// `None` if rounding could move an output by more than the [`TOLERANCE`].
    pub fn new(model: &Model, columns: &Columns, players: usize) -> Option<Self> {
        let Model {
            first,
            second,
            last,
        } = model;
        let largest = LARGEST_SECOND.min((1 << 19) / first.outputs as i32);
        let units = first_steps(first);
        let steps = second_steps(second, &units, largest);
        if rounding_error(model, &units, &steps) > TOLERANCE {
            return None;
        }
        let row = |input: usize, factor: f32| {
            let units = &units;
            blocks(first.outputs, move |at| {
                rounded(first.weight(input, at) * factor / units[at]) as i16
            })
        };
        let reads_rivals = columns.layout.reads_rivals && players > 1;
        let [of_shared, of_own, of_rivals] = &columns.of;
        let mut shared = Rows::new(first.width());
        let mut seat = Rows::new(first.width() << usize::from(reads_rivals));
        for &column in of_shared {
            shared.push(row(column.into(), FINE));
        }
        for (place, &column) in of_own.iter().enumerate() {
            let as_rival = || row(of_rivals[place].into(), FINE * rival_share(players));
            seat.push(
                row(column.into(), FINE).chain(reads_rivals.then(as_rival).into_iter().flatten()),
            );
        }
        let weight =
            |input: usize, output: usize| match input < second.inputs && output < second.outputs {
                true => rounded(second.weight(input, output) * units[input] / steps[output]) as i16,
                false => 0,
            };
        let pairs = first.width() * LANES / 2;
        let of_pair = |at: usize| {
            let (input, first) = (2 * (at % pairs), at / pairs * LANES);
            Block(from_fn(|lane| {
                [input, input + 1].map(|input| weight(input, first + lane))
            }))
        };
        Some(Self {
            players,
            shared,
            seat,
            first_biases: row(first.inputs, 1.0).collect(),
            second: (0..second.width() * pairs).map(of_pair).collect(),
            most_second_inputs: i32::MAX / largest,
            second_steps: blocks(second.outputs, |at| steps[at]).collect(),
            second_biases: second.biases().to_vec(),
            last: from_fn(|output| {
                let weights = blocks(last.inputs, |input| last.weight(input, output));
                (weights.collect(), last.weight(last.inputs, output))
            }),
        })
    }
}

/// About the most that rounding moves an output. The errors of the units are taken to be
/// independent, and each to reach the output by all paths at once, or by six deviations of their sum.
fn rounding_error(model: &Model, units: &[f32], second_steps: &[f32]) -> f32 {
    /// The standard deviation of a rounding to whole numbers.
    const ROUNDING: f32 = 0.29;
    /// The terms in a sum of the first layer, and a large sum, in its `units`.
    const TERMS: f32 = 150.0;
    const ACTIVE: f32 = 3000.0;
    let (second, last) = (&model.second, &model.last);
    let gain = |unit| (0..OUTPUTS).fold(0.0, |most, at| last.weight(unit, at).abs().max(most));
    let gains: Vec<f32> = (0..second.outputs).map(gain).collect();
    let of_first = units.iter().enumerate().map(|(input, unit)| {
        let paths =
            (gains.iter().enumerate()).map(|(at, gain)| second.weight(input, at).abs() * gain);
        let (sum, squares) = paths.fold((0.0, 0.0), |(sum, squares), it| {
            (sum + it, squares + it * it)
        });
        TERMS.sqrt() * unit * f32::min(sum, 6.0 * f32::sqrt(squares))
    });
    let spread = ACTIVE * (units.len() as f32).sqrt();
    let of_second = (gains.iter().zip(second_steps)).map(|(gain, step)| gain * step * spread);
    ROUNDING
        * of_first
            .chain(of_second)
            .map(|error| error * error)
            .sum::<f32>()
            .sqrt()
}
