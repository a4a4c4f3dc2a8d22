//! The first layer's sums, carried from one position to the next, and the layers after it.
//!
//! As in NNUE, only the inputs that changed are taken out and added. The sums are exact, so that
//! gives the same bits as starting afresh.

use std::array::from_fn;

use meeplekit_core::MAX_PLAYERS;
use meeplekit_core::cpu::{self, Cpu};
use meeplekit_core::features::{Features, Row, SLOTS};

use super::integers::{Held, Rows};
use super::kernels::{activate, compare, update, weigh};
use super::layer::{Block, dot, flat};
use super::model::{OUTPUTS, Outputs};
use super::quantised::Quantised;

/// The [`Part::bound`] up to which a sum fits 16 bits, though each product is rounded up.
const MOST_BOUND: i64 = (i16::MAX as i64 - SLOTS as i64 / 2) << 15;

pub struct Accumulator {
    /// Each seat's, and then the shared row's.
    parts: Vec<Part>,
    outputs: [Option<[f32; OUTPUTS]>; MAX_PLAYERS],
    has_begun: bool,
    /// What the two hidden layers give one seat.
    wide: Vec<Block<i16>>,
    narrow: Vec<Block<f32>>,
}

/// What one row of inputs adds to the first layer's sums.
struct Part {
    /// The row as it is in the sums, and room for the next, by turns.
    held: [Held; 2],
    is_second: bool,
    sums: Vec<Block<i16>>,
    /// The sum of its inputs' sizes, each times its largest weight.
    bound: i64,
    /// Whether the sums are true: no input was cut down, and none can have wrapped around.
    is_sound: bool,
}

impl Part {
    /// Brings the sums up to date with `row`, and says whether anything changed.
    #[inline(always)]
    fn follow(&mut self, cpu: Cpu, row: &Row, rows: &Rows) -> bool {
        let [first, second] = &mut self.held;
        let (old, now) = if self.is_second {
            (second, first)
        } else {
            (first, second)
        };
        let changes = compare(cpu, row, old, now);
        self.is_second ^= true;
        let mut terms = [
            old.terms(&changes.slots, row),
            now.terms(&changes.slots, row),
        ];
        let (count, all) = (
            terms[0].count() + terms[1].count(),
            now.terms(&now.filled, row),
        );
        if count == 0 {
            return false;
        }
        // After an unrelated position, it is quicker to start afresh.
        if count > all.count() {
            terms = [Held::EMPTY.terms(&now.filled, row), all];
            self.sums.fill(Block::default());
            self.bound = 0;
        }
        self.bound += update(cpu, rows, terms, &mut self.sums);
        self.is_sound = changes.is_in_range && self.bound <= MOST_BOUND;
        true
    }
}

impl Accumulator {
    /// For rows of zeros.
    pub fn new(network: &Quantised) -> Self {
        let part = |index| {
            let rows = if index < network.players {
                &network.seat
            } else {
                &network.shared
            };
            Part {
                held: [Held::EMPTY; 2],
                is_second: false,
                sums: vec![Block::default(); rows.width],
                bound: 0,
                is_sound: true,
            }
        };
        Self {
            parts: (0..=network.players).map(part).collect(),
            outputs: [None; _],
            has_begun: false,
            wide: vec![Block::default(); network.shared.width],
            narrow: vec![Block::default(); network.second_biases.len()],
        }
    }

    /// The outputs for `features`, of which only the new rows are read; `None` if a sum might
    /// overflow.
    #[inline(never)]
    pub fn forward(&mut self, network: &Quantised, features: &mut Features) -> Option<Outputs> {
        cpu::dispatch_on(
            self,
            network,
            features,
            #[inline(always)]
            |cpu, sums, network, features| sums.forward_on(cpu, network, features),
        )
    }

    #[inline(always)]
    fn forward_on(
        &mut self,
        cpu: Cpu,
        network: &Quantised,
        features: &mut Features,
    ) -> Option<Outputs> {
        let (players, mut changed) = (network.players, u32::MAX * u32::from(!self.has_begun));
        self.has_begun = true;
        for (index, part) in self.parts.iter_mut().enumerate() {
            let (row, rows) = match index < players {
                true => (&mut features.seats[index], &network.seat),
                false => (&mut features.shared, &network.shared),
            };
            if std::mem::take(&mut row.is_new) {
                changed |= u32::from(part.follow(cpu, row, rows)) << index;
            }
        }
        let reads_rivals = network.seat.width > network.shared.width;
        for seat in 0..players {
            let read = if reads_rivals {
                u32::MAX
            } else {
                1 << seat | 1 << players
            };
            if changed & read != 0 {
                self.outputs[seat] = self.seat_outputs(cpu, network, seat, reads_rivals);
            }
        }
        let mut outputs = Outputs::default();
        for (outputs, own) in outputs[..players].iter_mut().zip(self.outputs) {
            *outputs = own?;
        }
        Some(outputs)
    }

    #[inline(always)]
    fn seat_outputs(
        &mut self,
        cpu: Cpu,
        network: &Quantised,
        seat: usize,
        reads_rivals: bool,
    ) -> Option<[f32; OUTPUTS]> {
        let (mut parts, mut count) = ([&network.first_biases[..]; MAX_PLAYERS + 2], 1);
        for (index, part) in self.parts.iter().enumerate() {
            let is_rival = index != seat && index < network.players;
            if !is_rival || reads_rivals {
                let first = usize::from(is_rival) * network.shared.width;
                parts[count] = part.is_sound.then_some(&part.sums[first..])?;
                count += 1;
            }
        }
        activate(cpu, &parts[..count], &mut self.wide)
            .filter(|&total| total <= network.most_second_inputs)?;
        let pairs = flat(&self.wide).as_chunks().0;
        for (block, active) in self.narrow.iter_mut().enumerate() {
            let sums = weigh(cpu, pairs, &network.second[block * pairs.len()..]);
            let (steps, biases) = (
                &network.second_steps[block].0,
                &network.second_biases[block].0,
            );
            active.0 = from_fn(|lane| {
                let sum = sums[lane] as f32 * steps[lane] + biases[lane];
                if sum > 0.0 { sum } else { 0.0 }
            });
        }
        let mut outputs = [0.0; OUTPUTS];
        for (output, (weights, bias)) in outputs.iter_mut().zip(&network.last) {
            *output = bias + dot(&self.narrow, weights);
        }
        Some(outputs)
    }
}
