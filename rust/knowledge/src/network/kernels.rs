//! The two integer loops that judging spends its time in.
//!
//! Their plain forms compile to NEON's widening multiply-add. For AVX2 the compiler finds neither
//! the pairwise multiply-add nor the compaction, so those are written out. The sums are exact, and
//! so the same on every path.

use meeplekit_core::cpu::Cpu;

use super::layer::{BLOCKS_AT_ONCE, Block, LANES};

/// A row of weights in the high half, and in the low half the signed factor that it gets.
pub type Term = u32;

#[inline(always)]
pub fn term(row: u32, factor: i32) -> Term {
    row << 16 | u32::from(factor as u16)
}

/// Where an output's weight is kept in a row. Of each 16, the middle fours change places, which
/// AVX2's interleaving undoes.
#[inline(always)]
pub const fn stored_lane(lane: usize) -> usize {
    lane & !12 | (lane & 4) << 1 | (lane & 8) >> 1
}

/// Moves the terms whose factor is not 0 to the front, and gives them. They come in eights.
#[inline(always)]
pub fn without_zeros(cpu: Cpu, terms: &mut [Term]) -> &[Term] {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: this path has AVX2.
        let len = unsafe { avx2::compact(terms) };
        return &terms[..len];
    }
    let (_, mut len) = (cpu, 0);
    for at in 0..terms.len() {
        let term = terms[at];
        terms[len] = term;
        len += usize::from(term as u16 != 0);
    }
    &terms[..len]
}

/// Adds each term to `sums`, modulo 2^32. `rows` are as long as `sums`.
#[inline(always)]
pub fn add_rows(cpu: Cpu, rows: &[Block<i16>], terms: &[Term], sums: &mut [Block<i32>]) {
    let width = sums.len();
    for (chunk, sums) in sums.chunks_mut(BLOCKS_AT_ONCE).enumerate() {
        let rows = &rows[chunk * BLOCKS_AT_ONCE..];
        match sums.len() {
            1 => add_blocks::<1>(cpu, rows, width, terms, sums),
            2 => add_blocks::<2>(cpu, rows, width, terms, sums),
            _ => add_blocks::<BLOCKS_AT_ONCE>(cpu, rows, width, terms, sums),
        }
    }
}

#[inline(always)]
fn add_blocks<const N: usize>(
    cpu: Cpu,
    rows: &[Block<i16>],
    width: usize,
    terms: &[Term],
    out: &mut [Block<i32>],
) {
    let out: &mut [Block<i32>; N] = out.try_into().expect("the caller counted them");
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: this path has AVX2.
        return unsafe { avx2::add_blocks(rows, width, terms, out) };
    }
    let (_, mut sums) = (cpu, *out);
    for &term in terms {
        let (row, factor) = (&rows[(term >> 16) as usize * width..][..N], term as i16);
        for (sums, weights) in sums.iter_mut().zip(row) {
            for lane in 0..LANES {
                let product = i32::from(factor) * i32::from(weights.0[stored_lane(lane)]);
                sums.0[lane] = sums.0[lane].wrapping_add(product);
            }
        }
    }
    *out = sums;
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Block, Term};

    /// For each set of eight lanes, as bits, their indices as bytes.
    static LANES_OF: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = table[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
            bits += 1;
        }
        table
    };

    #[target_feature(enable = "avx2,popcnt")]
    pub fn compact(terms: &mut [Term]) -> usize {
        let (first, mut len) = (terms.as_mut_ptr(), 0);
        for at in (0..terms.len() / 8).map(|eight| 8 * eight) {
            // SAFETY: `len <= at`, and eight terms from `at` on are within the slice.
            unsafe {
                let eight = _mm256_loadu_si256(first.add(at).cast());
                let zeros =
                    _mm256_cmpeq_epi32(_mm256_slli_epi32(eight, 16), _mm256_setzero_si256());
                let kept = !_mm256_movemask_ps(_mm256_castsi256_ps(zeros)) as u8;
                let lanes = _mm_cvtsi64_si128(LANES_OF[usize::from(kept)] as i64);
                let moved = _mm256_permutevar8x32_epi32(eight, _mm256_cvtepu8_epi32(lanes));
                _mm256_storeu_si256(first.add(len).cast(), moved);
                len += kept.count_ones() as usize;
            }
        }
        len
    }

    /// Two rows at a time: their weights are interleaved, and one instruction multiplies and adds.
    #[target_feature(enable = "avx2")]
    #[inline(never)]
    pub fn add_blocks<const N: usize>(
        rows: &[Block<i16>],
        width: usize,
        terms: &[Term],
        out: &mut [Block<i32>; N],
    ) {
        // SAFETY: a block and these registers are plain integers of the same size.
        let mut sums = out.map(|block| unsafe { transmute::<_, [__m256i; 4]>(block.0) });
        let row = |term: Term| {
            let first = (term >> 16) as usize * width;
            &rows[first..first + N]
        };
        for at in (0..terms.len()).step_by(2) {
            let (a, b) = (terms[at], terms.get(at + 1).copied().unwrap_or(0));
            let factors = _mm256_set1_epi32((b << 16 | a & 0xffff) as i32);
            let (a, b) = (row(a), row(b));
            for block in 0..N {
                // SAFETY: as above.
                let [a, b] = unsafe { transmute::<_, [[__m256i; 2]; 2]>([a[block].0, b[block].0]) };
                for half in 0..2 {
                    let low = _mm256_madd_epi16(_mm256_unpacklo_epi16(a[half], b[half]), factors);
                    let high = _mm256_madd_epi16(_mm256_unpackhi_epi16(a[half], b[half]), factors);
                    sums[block][2 * half] = _mm256_add_epi32(sums[block][2 * half], low);
                    sums[block][2 * half + 1] = _mm256_add_epi32(sums[block][2 * half + 1], high);
                }
            }
        }
        // SAFETY: as above.
        *out = sums.map(|sums| Block(unsafe { transmute::<[__m256i; 4], [i32; 32]>(sums) }));
    }
}

#[cfg(test)]
mod tests {
    use meeplekit_core::Rng;

    use super::*;

    #[test]
    fn every_path_gives_the_plain_sums() {
        let mut rng = Rng::new(1);
        for width in 1..=5 {
            let block = |_| Block(std::array::from_fn(|_| rng.next_u64() as i16));
            let rows: Vec<_> = (0..9 * width).map(block).collect();
            let any = |_| {
                term(
                    rng.below(9) as u32,
                    rng.below(3) as i32 * (rng.next_u64() as i8 as i32),
                )
            };
            let terms: Vec<_> = (0..24).map(any).collect();
            for cpu in Cpu::available() {
                let (mut copy, mut sums) = (terms.clone(), vec![Block([7; LANES]); width]);
                let kept = without_zeros(cpu, &mut copy);
                assert!(
                    kept.iter()
                        .eq(terms.iter().filter(|&&term| term as u16 != 0))
                );
                add_rows(cpu, &rows, kept, &mut sums);
                for (block, lane) in (0..width * LANES).map(|at| (at / LANES, at % LANES)) {
                    let product = |&term: &Term| {
                        let weight =
                            rows[(term >> 16) as usize * width + block].0[stored_lane(lane)];
                        i32::from(term as i16) * i32::from(weight)
                    };
                    assert_eq!(
                        sums[block].0[lane],
                        7 + terms.iter().map(product).sum::<i32>()
                    );
                }
            }
        }
    }
}
