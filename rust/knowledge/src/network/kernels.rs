//! The integer loops that judging spends its time in, as plain code. `avx2` has them written out.
//! With AVX-512 they gained nothing, on Ice Lake.
//!
//! Each product is rounded by itself, in one way, and the sums are exact. So they are the same on
//! every path and in any order.

// Each loop walks several rows of lanes in step, which an index shows best.
#![allow(clippy::needless_range_loop)]

use meeplekit_core::cpu::Cpu;
use meeplekit_core::features::{Row, SLOTS};

#[cfg(target_arch = "x86_64")]
use super::avx2;
use super::integers::{Changes, Held, ONE, Rows, SlotSet, Terms, rounded};
use super::layer::{Block, LANES};

/// The blocks that are summed at once: twelve AVX2 registers, which leaves four for the work.
const BLOCKS_AT_ONCE: usize = 6;

/// Rounds `row` into `now`, and compares that with `old`.
#[inline(always)]
pub fn compare(cpu: Cpu, row: &Row, old: &Held, now: &mut Held) -> Changes {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: this path has AVX2.
        return unsafe { avx2::compare(row, old, now) };
    }
    let (_, (places, values)) = (cpu, row.slots());
    now.places[..places.len()].copy_from_slice(places);
    let (mut largest, limit) = (0, f32::from(i16::MAX));
    for ((held, size), value) in now.values.iter_mut().zip(&mut now.sizes).zip(values) {
        *held = rounded((value * ONE).clamp(-limit, limit)) as i16;
        (*size, largest) = (held.unsigned_abs(), held.abs().max(largest));
    }
    let (mut filled, mut changed) = ([0; SLOTS], [0; SLOTS]);
    for slot in 0..places.len() {
        filled[slot] = u8::from(now.values[slot] != 0);
        let (value, place) = (old.values[slot], old.places[slot]);
        changed[slot] = u8::from((now.values[slot] != value) | (now.places[slot] != place));
    }
    let bits = |flags: &[u8; SLOTS]| {
        let mut set = SlotSet::default();
        for (at, &eight) in flags[..places.len()].as_chunks().0.iter().enumerate() {
            // The multiplication gathers the lowest bit of each byte in the highest byte.
            let byte = u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            set[at / 8] |= byte << (8 * (at % 8));
        }
        set
    };
    now.filled = bits(&filled);
    Changes {
        slots: bits(&changed),
        is_in_range: largest < i16::MAX,
    }
}

/// Takes the `lost` terms out of `sums` and adds the `gained`, modulo 2^16. Gives the change in the
/// sum of their inputs' sizes, each times its row's largest weight.
#[inline(always)]
pub fn update(cpu: Cpu, rows: &Rows, [lost, gained]: [Terms; 2], sums: &mut [Block<i16>]) -> i64 {
    let mut change = 0;
    for (chunk, sums) in sums.chunks_mut(BLOCKS_AT_ONCE).enumerate() {
        let (first, terms) = (chunk * BLOCKS_AT_ONCE, [&lost, &gained]);
        change = match sums.len() {
            1 => update_blocks::<1>(cpu, rows, first, terms, sums),
            2 => update_blocks::<2>(cpu, rows, first, terms, sums),
            3 => update_blocks::<3>(cpu, rows, first, terms, sums),
            4 => update_blocks::<4>(cpu, rows, first, terms, sums),
            5 => update_blocks::<5>(cpu, rows, first, terms, sums),
            _ => update_blocks::<BLOCKS_AT_ONCE>(cpu, rows, first, terms, sums),
        };
    }
    change
}

#[inline(always)]
fn update_blocks<const N: usize>(
    cpu: Cpu,
    rows: &Rows,
    first: usize,
    [lost, gained]: [&Terms; 2],
    out: &mut [Block<i16>],
) -> i64 {
    let out: &mut [Block<i16>; N] = out.try_into().expect("the caller counted them");
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: this path has AVX2.
        return unsafe { avx2::update(rows, first, [lost, gained], out) };
    }
    let (_, mut sums) = (cpu, *out);
    let mut add = |terms: &Terms, sign: i16| {
        terms.each::<N>(rows, first, |value, row| {
            for (sums, weights) in sums.iter_mut().zip(row) {
                for (sum, product) in sums.0.iter_mut().zip(products(weights, value)) {
                    *sum = sum.wrapping_add(sign * product);
                }
            }
        })
    };
    let change = add(gained, 1) - add(lost, -1);
    *out = sums;
    change
}

/// Each weight times `value`, over 2^15 and rounded half up. No weight is `i16::MIN`.
#[inline(always)]
fn products(weights: &Block<i16>, value: i16) -> [i16; LANES] {
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every such CPU has NEON, and a block and four registers are integers of one size.
    unsafe {
        use std::arch::aarch64::{int16x8_t, vqrdmulhq_n_s16};
        let weights: [int16x8_t; 4] = std::mem::transmute(weights.0);
        std::mem::transmute(weights.map(|eight| vqrdmulhq_n_s16(eight, value)))
    }
    #[cfg(not(target_arch = "aarch64"))]
    std::array::from_fn(|lane| {
        ((i32::from(weights.0[lane]) * i32::from(value) + (1 << 14)) >> 15) as i16
    })
}

/// Writes ReLU of the sum of `parts`, and gives the total of that; `None` if a sum overflows.
#[inline(always)]
pub fn activate(cpu: Cpu, parts: &[&[Block<i16>]], active: &mut [Block<i16>]) -> Option<i32> {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: this path has AVX2.
        return unsafe { avx2::activate(parts, active) };
    }
    let (_, mut overflow, mut total) = (cpu, 0, 0);
    for (block, active) in active.iter_mut().enumerate() {
        let mut sums = parts[0][block].0;
        for part in &parts[1..] {
            for (sum, more) in sums.iter_mut().zip(part[block].0) {
                overflow |= sum.wrapping_add(more) ^ sum.saturating_add(more);
                *sum = sum.wrapping_add(more);
            }
        }
        active.0 = sums.map(|sum| sum.max(0));
        total += active.0.iter().map(|&sum| i32::from(sum)).sum::<i32>();
    }
    (overflow == 0).then_some(total)
}

/// A block of the second layer's sums. `weights` has a block for each pair of `inputs`, which
/// come in fours.
#[inline(always)]
pub fn weigh(cpu: Cpu, inputs: &[[i16; 2]], weights: &[Block<[i16; 2]>]) -> [i32; LANES] {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: this path has AVX2.
        return unsafe { avx2::weigh(inputs, weights) };
    }
    let (_, mut sums) = (cpu, [0; LANES]);
    for (&[a, b], weights) in inputs.iter().zip(weights) {
        for lane in 0..LANES {
            let [of_a, of_b] = weights.0[lane];
            sums[lane] += i32::from(a) * i32::from(of_a) + i32::from(b) * i32::from(of_b);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use meeplekit_core::features::{Features, Layout};
    use meeplekit_core::{Rng, inputs};

    use super::*;

    inputs! { mod row; PICKED: 1 of [9] {a, b}; ALL: [80]; }

    #[test]
    fn every_path_gives_the_plain_sums_in_any_order() {
        let layout = Layout {
            versions: 1..=1,
            shared: row::GROUPS,
            own: &[],
            reads_rivals: false,
        };
        for (cpu, width) in Cpu::available().flat_map(|cpu| (1..=8).map(move |it| (cpu, it))) {
            let (mut rng, mut rows) = (Rng::new(1), Rows::new(width));
            for _ in 0..98 {
                let block = |_| Block(from_fn(|_| (rng.next_u64() as i16).max(-i16::MAX)));
                rows.push((0..width).map(block));
            }
            let (mut row, mut old) = (Features::new(&layout).shared, Held::EMPTY);
            let (mut sums, mut bound) = (vec![Block::default(); width], 0);
            for round in 0..20 {
                let large = [1.0, -0.5, 8.2, -1e30][round % 4];
                row.put(row::PICKED, rng.below(9), [large, rng.unit() as f32]);
                row.put(row::ALL, rng.below(80), [(round % 3) as f32 * -0.3]);
                let mut now = Held::EMPTY;
                let changes = compare(cpu, &row, &old, &mut now);
                assert_eq!(changes.is_in_range, round % 4 < 2);
                let terms = [&old, &now].map(|held| held.terms(&changes.slots, &row));
                bound += update(cpu, &rows, terms, &mut sums);
                old = now;

                let (mut due, mut due_bound) = (vec![Block([0i16; LANES]); width], 0);
                for (&place, value) in row.slots().0.iter().zip(row.slots().1) {
                    let value = (value * ONE).round_ties_even().clamp(-32767.0, 32767.0) as i64;
                    due_bound += value.abs() * i64::from(rows.largest[usize::from(place)]);
                    for (due, weights) in due
                        .iter_mut()
                        .zip(&rows.blocks[usize::from(place) * width..])
                    {
                        let product =
                            |lane: usize| (i64::from(weights.0[lane]) * value + 16384) >> 15;
                        due.0 = from_fn(|lane| due.0[lane].wrapping_add(product(lane) as i16));
                    }
                }
                assert_eq!((&sums, bound), (&due, due_bound));
            }
            let [low, high] =
                [-20_000, 20_000].map(|sum| [Block(from_fn(|lane| sum + lane as i16))]);
            let mut active = [Block::default()];
            assert_eq!(activate(cpu, &[&low, &high], &mut active), Some(31 * 32));
            assert_eq!(activate(cpu, &[&low, &high, &low], &mut active), Some(0));
            assert_eq!(activate(cpu, &[&high, &high, &low], &mut active), None);
            let weights = [0, 1, 2, 3].map(|pair| Block(from_fn(|lane| [lane as i16, pair - 7])));
            let due: [i32; LANES] = from_fn(|lane| 5 * lane as i32 - 7 * 300 - 6 * 4);
            assert_eq!(
                weigh(cpu, &[[2, 300], [0, 4], [0, 0], [3, 0]], &weights),
                due
            );
        }
    }
}
