//! The loops of `kernels` for AVX2, whose instructions for them the compiler does not find.

// Each loop walks several rows of lanes in step, which an index shows best.
#![allow(clippy::needless_range_loop)]

use std::arch::x86_64::*;
use std::mem::transmute_copy;

use meeplekit_core::features::{Row, SLOTS};

use super::integers::{Changes, Held, ONE, Rows, Terms};
use super::layer::{Block, LANES};

/// The same bits as another type of that size. It is only used between arrays of plain numbers and
/// registers.
#[inline(always)]
fn cast<A: Copy, B: Copy>(numbers: &A) -> B {
    const { assert!(size_of::<A>() == size_of::<B>()) };
    // SAFETY: the sizes are equal, and any bits are valid numbers.
    unsafe { transmute_copy(numbers) }
}

/// Packing works within each half of a register. This puts the quarters back in order.
const IN_ORDER: i32 = 0b11_01_10_00;

#[target_feature(enable = "avx2")]
pub fn compare(row: &Row, old: &Held, now: &mut Held) -> Changes {
    let (places, values) = row.slots();
    let (zero, least) = (_mm256_setzero_si256(), _mm256_set1_epi16(-i16::MAX));
    let (mut largest, [mut filled, mut changed]) = (zero, [[0; SLOTS / 32]; 2]);
    let unset = |[a, b]: [__m256i; 2]| {
        let bytes = _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packs_epi16(a, b));
        !_mm256_movemask_epi8(bytes)
    };
    // Packing holds a number to 16 bits. One past 32 becomes the least, unless it is cut first.
    let round = |eight| {
        let scaled = _mm256_mul_ps(eight, _mm256_set1_ps(ONE));
        _mm256_cvtps_epi32(_mm256_min_ps(scaled, _mm256_set1_ps(i16::MAX.into())))
    };
    for run in 0..places.len().min(SLOTS) / 32 {
        let [places, old_places, old_values]: [[__m256i; 2]; 3] = [
            cast(&places.as_chunks::<32>().0[run]),
            cast(&old.places.as_chunks::<32>().0[run]),
            cast(&old.values.as_chunks::<32>().0[run]),
        ];
        let floats: [[__m256; 2]; 2] = cast(&values.as_chunks::<32>().0[run]);
        let [mut values, mut sizes, mut same, mut empty] = [[zero; 2]; 4];
        for half in 0..2 {
            let packed = _mm256_packs_epi32(round(floats[half][0]), round(floats[half][1]));
            values[half] = _mm256_max_epi16(_mm256_permute4x64_epi64::<IN_ORDER>(packed), least);
            sizes[half] = _mm256_abs_epi16(values[half]);
            largest = _mm256_max_epi16(largest, sizes[half]);
            empty[half] = _mm256_cmpeq_epi16(values[half], zero);
            same[half] = _mm256_and_si256(
                _mm256_cmpeq_epi16(values[half], old_values[half]),
                _mm256_cmpeq_epi16(places[half], old_places[half]),
            );
        }
        now.places.as_chunks_mut::<32>().0[run] = cast(&places);
        now.values.as_chunks_mut::<32>().0[run] = cast(&values);
        now.sizes.as_chunks_mut::<32>().0[run] = cast(&sizes);
        (filled[run], changed[run]) = (unset(empty), unset(same));
    }
    now.filled = cast(&filled);
    let is_cut = _mm256_cmpeq_epi16(largest, _mm256_set1_epi16(i16::MAX));
    Changes {
        slots: cast(&changed),
        is_in_range: _mm256_movemask_epi8(is_cut) == 0,
    }
}

#[target_feature(enable = "avx2,bmi1")]
#[inline(never)]
pub fn update<const N: usize>(
    rows: &Rows,
    first: usize,
    [lost, gained]: [&Terms; 2],
    out: &mut [Block<i16>; N],
) -> i64 {
    let mut sums: [[__m256i; 2]; N] = cast(out);
    let product = |row: &[Block<i16>; N], value, at: usize| {
        let weights: [__m256i; 2] = cast(&row[at / 2]);
        _mm256_mulhrs_epi16(weights[at % 2], _mm256_set1_epi16(value))
    };
    let less = lost.each(rows, first, |value, row| {
        for at in 0..2 * N {
            sums[at / 2][at % 2] = _mm256_sub_epi16(sums[at / 2][at % 2], product(row, value, at));
        }
    });
    let more = gained.each(rows, first, |value, row| {
        for at in 0..2 * N {
            sums[at / 2][at % 2] = _mm256_add_epi16(sums[at / 2][at % 2], product(row, value, at));
        }
    });
    *out = cast(&sums);
    more - less
}

#[target_feature(enable = "avx2")]
pub fn activate(parts: &[&[Block<i16>]], active: &mut [Block<i16>]) -> Option<i32> {
    let zero = _mm256_setzero_si256();
    let (mut overflow, mut total) = (zero, zero);
    for (block, active) in active.iter_mut().enumerate() {
        let mut sums: [__m256i; 2] = cast(&parts[0][block]);
        for part in &parts[1..] {
            for (sum, more) in sums.iter_mut().zip(cast::<_, [__m256i; 2]>(&part[block])) {
                let held = _mm256_adds_epi16(*sum, more);
                *sum = _mm256_add_epi16(*sum, more);
                overflow = _mm256_or_si256(overflow, _mm256_xor_si256(*sum, held));
            }
        }
        for sum in &mut sums {
            *sum = _mm256_max_epi16(*sum, zero);
            total = _mm256_add_epi32(total, _mm256_madd_epi16(*sum, _mm256_set1_epi16(1)));
        }
        *active = cast(&sums);
    }
    (_mm256_testz_si256(overflow, overflow) == 1).then(|| cast::<_, [i32; 8]>(&total).iter().sum())
}

#[target_feature(enable = "avx2")]
pub fn weigh(inputs: &[[i16; 2]], weights: &[Block<[i16; 2]>]) -> [i32; LANES] {
    let mut sums = [_mm256_setzero_si256(); 4];
    // Four pairs at a time, which spares most of the loop's own work.
    let (inputs, weights) = (inputs.as_chunks::<4>().0, weights.as_chunks::<4>().0);
    for (inputs, weights) in inputs.iter().zip(weights) {
        for pair in 0..4 {
            let (inputs, weights): (_, [__m256i; 4]) =
                (_mm256_set1_epi32(cast(&inputs[pair])), cast(&weights[pair]));
            for at in 0..4 {
                sums[at] = _mm256_add_epi32(sums[at], _mm256_madd_epi16(weights[at], inputs));
            }
        }
    }
    cast(&sums)
}
