//! The first two layers in integers, with the first one's sums carried from position to position.
//!
//! Integer sums are exact, so adding only what changed gives the same bits as starting afresh. Each
//! unit has a scale of its own, set by its largest weight. A sum is bounded by that weight times
//! the sum of the inputs' sizes, their *mass*. Where that bound or an input's range is passed, there
//! is no answer, and the floats serve.

// Each loop walks several rows of lanes in step, which an index shows best.
#![allow(clippy::needless_range_loop)]

use std::array::from_fn;

use meeplekit_core::MAX_PLAYERS;
use meeplekit_core::cpu::{self, Cpu};
use meeplekit_core::features::{Features, Row, SLOTS};

use super::columns::{Columns, rival_share};
use super::kernels::{Term, add_rows, stored_lane, term, without_zeros};
use super::layer::{Block, LANES, Layer, dot, flat};
use super::model::{Model, OUTPUTS, Outputs};

/// How far an output may be from the float network's.
pub const TOLERANCE: f32 = 0.005;

/// An input of 1. Inputs reach just under 8, so that the difference of two fits 16 bits.
const ONE: i32 = 2048;
const LARGEST_INPUT: i32 = (1 << 14) - 1;
/// A unit's largest weight.
const LARGEST_WEIGHT: i32 = 4095;
/// A first layer's sum loses so many bits, after which 16 hold 32 times its largest weight.
const SHIFT: u32 = 13;
const HALF: i32 = 1 << (SHIFT - 1);
const MOST_MASS: i32 = (i32::MAX - HALF) / LARGEST_WEIGHT - ONE;

pub struct Quantised {
    players: usize,
    /// The first layer's rows by place. A seat's hold its own weights and then, if rivals are
    /// read, those that it has in their sums.
    shared: Vec<Block<i16>>,
    seat: Vec<Block<i16>>,
    reads_rivals: bool,
    first_biases: Vec<Block<i32>>,
    second: Vec<Block<i16>>,
    most_second_mass: i32,
    /// What one in a sum of the second layer stands for.
    second_steps: Vec<Block<f32>>,
    second_biases: Vec<Block<f32>>,
    /// The last layer is small, and stays in floats: a row and a bias for each output.
    last: [(Vec<Block<f32>>, f32); OUTPUTS],
}

/// Rounds a number of under 2^22 to the nearest whole one, as one addition on any CPU.
#[inline(always)]
fn rounded(number: f32) -> i32 {
    const NO_FRACTION: f32 = 12_582_912.0;
    (number + NO_FRACTION).to_bits() as i32 - NO_FRACTION.to_bits() as i32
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

/// Appends the weights from one input, times `factor`, in the `steps` of their outputs.
fn push_row(table: &mut Vec<Block<i16>>, layer: &Layer, input: usize, factor: f32, steps: &[f32]) {
    let weight = |output| rounded(layer.weight(input, output) * factor / steps[output]) as i16;
    let stored = |block: Block<i16>| Block(from_fn(|lane| block.0[stored_lane(lane)]));
    table.extend(blocks(layer.outputs, weight).map(stored));
}

/// For each output, the step at which the largest of its weights, times their inputs' `factors`,
/// comes to `largest`.
fn steps(layer: &Layer, factors: &[f32], largest: i32) -> Vec<f32> {
    // The floor keeps every quotient finite.
    let mut most = vec![1e-12_f32; layer.outputs];
    for (input, factor) in factors.iter().enumerate() {
        for (output, most) in most.iter_mut().enumerate() {
            *most = most.max((layer.weight(input, output) * factor).abs());
        }
    }
    most.iter().map(|most| most / largest as f32).collect()
}

impl Quantised {
    /// `None` if rounding could move an output by more than the [`TOLERANCE`].
    pub fn new(model: &Model, columns: &Columns, players: usize) -> Option<Self> {
        let Model {
            first,
            second,
            last,
        } = model;
        let first_steps = steps(first, &vec![1.0; first.inputs + 1], LARGEST_WEIGHT);
        let unit = |step: &f32| step * (1 << SHIFT) as f32 / ONE as f32;
        let units: Vec<_> = first_steps.iter().map(unit).collect();
        // A wider layer has more mass, so its weights must be smaller.
        let largest = LARGEST_WEIGHT.min((1 << 19) / first.outputs as i32);
        let second_steps = steps(second, &units, largest);
        if rounding_error(model, &units, &second_steps) > TOLERANCE {
            return None;
        }
        let reads_rivals = columns.layout.reads_rivals && players > 1;
        let [of_shared, of_own, of_rivals] = &columns.of;
        let (mut shared, mut seat, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
        for &column in of_shared {
            push_row(&mut shared, first, column.into(), 1.0, &first_steps);
        }
        for (place, &column) in of_own.iter().enumerate() {
            push_row(&mut seat, first, column.into(), 1.0, &first_steps);
            if reads_rivals {
                let share = rival_share(players);
                push_row(
                    &mut seat,
                    first,
                    of_rivals[place].into(),
                    share,
                    &first_steps,
                );
            }
        }
        for (input, &unit) in units.iter().enumerate() {
            push_row(&mut hidden, second, input, unit, &second_steps);
        }
        let bias =
            |at| (first.weight(first.inputs, at) / first_steps[at] * ONE as f32) as i32 + HALF;
        Some(Self {
            players,
            shared,
            seat,
            reads_rivals,
            first_biases: blocks(first.outputs, bias).collect(),
            second: hidden,
            most_second_mass: i32::MAX / largest,
            second_steps: blocks(second.outputs, |at| second_steps[at]).collect(),
            second_biases: second.biases().to_vec(),
            last: from_fn(|output| {
                let weights = blocks(last.inputs, |input| last.weight(input, output));
                (weights.collect(), last.weight(last.inputs, output))
            }),
        })
    }

    /// The outputs for `features`, of which only the new rows are read; `None` if a sum might
    /// overflow.
    #[inline(never)]
    pub fn forward(&self, features: &mut Features, carried: &mut Carried) -> Option<Outputs> {
        cpu::dispatch_on(
            self,
            features,
            carried,
            #[inline(always)]
            |cpu, network, features, carried| network.forward_on(cpu, features, carried),
        )
    }

    #[inline(always)]
    fn forward_on(
        &self,
        cpu: Cpu,
        features: &mut Features,
        carried: &mut Carried,
    ) -> Option<Outputs> {
        let (players, mut changed) = (self.players, 0);
        // The shared row comes last.
        for (index, part) in carried.parts.iter_mut().enumerate() {
            let (row, table) = match index < players {
                true => (&mut features.seats[index], &self.seat),
                false => (&mut features.shared, &self.shared),
            };
            if std::mem::take(&mut row.is_new) {
                changed |= u32::from(part.follow(cpu, row, table, &mut carried.terms)) << index;
            }
        }
        let mut outputs = Some(Outputs::default());
        for seat in 0..players {
            let read = if self.reads_rivals {
                !0
            } else {
                1 << seat | 1 << players
            };
            if changed & read != 0 || !carried.has_begun {
                carried.outputs[seat] = self.seat_outputs(cpu, seat, carried);
            }
            match (&mut outputs, carried.outputs[seat]) {
                (Some(outputs), Some(own)) => outputs[seat] = own,
                _ => outputs = None,
            }
        }
        carried.has_begun = true;
        outputs
    }

    #[inline(always)]
    fn seat_outputs(&self, cpu: Cpu, seat: usize, carried: &mut Carried) -> Option<[f32; OUTPUTS]> {
        let (width, parts) = (self.first_biases.len(), &carried.parts);
        let (own, shared) = (&parts[seat], &parts[self.players]);
        let rivals = &parts[..self.players * usize::from(self.reads_rivals)];
        let rivals = || {
            (rivals.iter().enumerate())
                .filter(|it| it.0 != seat)
                .map(|it| it.1)
        };
        // Rivals count by their mean, which is no more than their most.
        let most = rivals().fold(0, |most, rival| rival.mass.max(most));
        if shared.mass + own.mass + most > MOST_MASS {
            return None;
        }
        let len = width * LANES;
        let (total, terms) = (&mut carried.total[..len], &mut carried.terms[..len]);
        let (biases, shared, own) = (
            flat(&self.first_biases),
            flat(&shared.sums),
            flat(&own.sums),
        );
        for (total, ((bias, shared), own)) in
            total.iter_mut().zip(biases.iter().zip(shared).zip(own))
        {
            *total = bias + shared + own;
        }
        for rival in rivals() {
            let more = flat(&rival.sums[width..]);
            total
                .iter_mut()
                .zip(more)
                .for_each(|(total, more)| *total += more);
        }
        let (mut mass, mut bits) = (0, 0);
        for unit in 0..len {
            let active = total[unit].max(0) >> SHIFT;
            (mass, bits) = (mass + active, bits | active);
            terms[unit] = term(unit as u32, active);
        }
        if mass > self.most_second_mass || bits > i16::MAX.into() {
            return None;
        }
        carried.narrow.fill(Block::default());
        add_rows(
            cpu,
            &self.second,
            without_zeros(cpu, terms),
            &mut carried.narrow,
        );
        for (block, active) in carried.active.iter_mut().enumerate() {
            let (steps, biases) = (self.second_steps[block].0, self.second_biases[block].0);
            let sums = carried.narrow[block].0;
            active.0 = from_fn(|lane| {
                let sum = sums[lane] as f32 * steps[lane] + biases[lane];
                if sum > 0.0 { sum } else { 0.0 }
            });
        }
        let mut outputs = [0.0; OUTPUTS];
        for (output, (weights, bias)) in outputs.iter_mut().zip(&self.last) {
            *output = bias + dot(&carried.active, weights);
        }
        Some(outputs)
    }
}

/// About the most that rounding moves an output. The errors of the units are taken to be
/// independent, and each to reach the output by all paths at once.
fn rounding_error(model: &Model, units: &[f32], second_steps: &[f32]) -> f32 {
    /// In `units`: a typical error of a first layer's sum, and a typical sum.
    const FIRST_ERROR: f32 = 0.8;
    const ACTIVE: f32 = 2048.0;
    /// The standard deviation of a rounding to whole numbers.
    const ROUNDING: f32 = 0.29;
    let (second, last) = (&model.second, &model.last);
    let gain = |unit| (0..OUTPUTS).fold(0.0, |most, at| last.weight(unit, at).abs().max(most));
    let gains: Vec<f32> = (0..second.outputs).map(gain).collect();
    let of_first = units.iter().enumerate().map(|(input, unit)| {
        let paths =
            (gains.iter().enumerate()).map(|(at, gain)| second.weight(input, at).abs() * gain);
        FIRST_ERROR * unit * paths.sum::<f32>()
    });
    let spread = ROUNDING * ACTIVE * (units.len() as f32).sqrt();
    let of_second = (gains.iter().zip(second_steps)).map(|(gain, step)| gain * step * spread);
    of_first
        .chain(of_second)
        .map(|error| error * error)
        .sum::<f32>()
        .sqrt()
}

/// What is carried from one position to the next.
pub struct Carried {
    /// Each seat's, and then the shared row's.
    parts: Vec<Part>,
    outputs: [Option<[f32; OUTPUTS]>; MAX_PLAYERS],
    has_begun: bool,
    /// The rest is room to work in.
    terms: Vec<Term>,
    total: Vec<i32>,
    narrow: Vec<Block<i32>>,
    active: Vec<Block<f32>>,
}

impl Carried {
    /// For rows of zeros.
    pub fn new(network: &Quantised) -> Self {
        let width = network.first_biases.len();
        let part = |index| {
            let is_read_twice = network.reads_rivals && index < network.players;
            Part {
                held: [0; _],
                sums: vec![Block::default(); width << usize::from(is_read_twice)],
                mass: 0,
            }
        };
        Self {
            parts: (0..=network.players).map(part).collect(),
            outputs: [None; _],
            has_begun: false,
            terms: vec![0; (2 * SLOTS).max(width * LANES)],
            total: vec![0; width * LANES],
            narrow: vec![Block::default(); network.second_biases.len()],
            active: vec![Block::default(); network.second_biases.len()],
        }
    }
}

/// What one row of inputs adds to the first layer's sums.
struct Part {
    /// Each slot, as it is in the sums.
    held: [Term; SLOTS],
    sums: Vec<Block<i32>>,
    /// Past [`MOST_MASS`] if an input is out of range.
    mass: i32,
}

impl Part {
    /// Brings the sums up to date with `row`, and says whether anything changed.
    #[inline(always)]
    fn follow(&mut self, cpu: Cpu, row: &Row, table: &[Block<i16>], terms: &mut [Term]) -> bool {
        let (places, values) = row.slots();
        let len = values.len();
        let (gains, losses) = terms[..len + row.varying()].split_at_mut(len);
        let (held, mut mass, mut largest, mut filled) = (&mut self.held[..len], 0, 0, 0);
        // A slot that has moved first gives back all that it held.
        for ((held, loss), &place) in held.iter_mut().zip(losses).zip(places) {
            let kept = if *held >> 16 == u32::from(place) {
                *held
            } else {
                0
            };
            *loss = term(*held >> 16, kept.wrapping_sub(*held) as i32);
            *held = kept;
        }
        for slot in 0..len {
            let (limit, place) = (LARGEST_INPUT as f32, places[slot].into());
            let value = values[slot] * ONE as f32;
            let value = if value < limit { value } else { limit };
            let value = rounded(if value > -limit { value } else { -limit });
            gains[slot] = term(place, value.wrapping_sub(held[slot] as i32));
            held[slot] = term(place, value);
            (mass, largest) = (mass + value.abs(), value.abs().max(largest));
            filled += i32::from(value != 0);
        }
        self.mass = mass + MOST_MASS * i32::from(largest == LARGEST_INPUT);
        let changes = without_zeros(cpu, &mut terms[..len + row.varying()]).len();
        let mut count = changes;
        // After an unrelated position, it is quicker to start afresh.
        if changes > filled as usize {
            terms[..len].copy_from_slice(held);
            count = without_zeros(cpu, &mut terms[..len]).len();
            self.sums.fill(Block::default());
        }
        if count > 0 {
            add_rows(cpu, table, &terms[..count], &mut self.sums);
        }
        changes > 0
    }
}
