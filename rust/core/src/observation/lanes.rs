//! Bits and bytes as rows of numbers, a vector register at a time.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use crate::cpu::Cpu;

/// The int16s in a vector.
pub const LANES: usize = 16;
/// The bytes in a vector.
pub const BYTE_LANES: usize = 32;

/// Writes to each lane the number that its bit of each of the `digits` spells, the units first. The
/// first lane has the bit `first`, which is 48 at most.
#[inline(always)]
pub fn spread<const DIGITS: usize>(
    cpu: Cpu,
    digits: [u64; DIGITS],
    first: usize,
    out: &mut [i16; LANES],
) {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // A shuffle finds each lane's byte, so that all vectors of a set share one broadcast.
        const OWN_BYTE: [u16; 64] = crate::listed!(64, |bit| 0x8000 | (bit as u16 / 8));
        const OWN_BIT: [u16; 64] = crate::listed!(64, |bit| 1 << (bit % 8));
        let (own_byte, own_bit) = (&OWN_BYTE[first..][..LANES], &OWN_BIT[first..][..LANES]);
        // SAFETY: `cpu` proves that AVX2 is there, and all three are as long as a vector.
        unsafe {
            let own_byte = _mm256_loadu_si256(own_byte.as_ptr().cast());
            let own_bit = _mm256_loadu_si256(own_bit.as_ptr().cast());
            let mut numbers = _mm256_setzero_si256();
            for bits in digits.into_iter().rev() {
                let bytes = _mm256_shuffle_epi8(_mm256_set1_epi64x(bits as i64), own_byte);
                let own = _mm256_and_si256(bytes, own_bit);
                let digit = _mm256_min_epu16(own, _mm256_set1_epi16(1));
                numbers = _mm256_add_epi16(_mm256_add_epi16(numbers, numbers), digit);
            }
            _mm256_storeu_si256(out.as_mut_ptr().cast(), numbers);
        }
        return;
    }
    let _ = cpu;
    let mut numbers = [0; LANES];
    for bits in digits.into_iter().rev() {
        let bytes = ((bits >> first) as u16).to_le_bytes();
        let flags = bytes.map(|byte| &FLAGS[usize::from(byte)]);
        for (half, flags) in numbers.chunks_mut(8).zip(flags) {
            for (number, &flag) in half.iter_mut().zip(flags) {
                *number = 2 * *number + i16::from(flag);
            }
        }
    }
    *out = numbers;
}

/// Writes each bit as a byte.
#[inline(always)]
pub fn spread_bytes(cpu: Cpu, bits: u32, out: &mut [i8; BYTE_LANES]) {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        const OWN_BYTE: [u8; BYTE_LANES] = crate::listed!(BYTE_LANES, |lane| lane as u8 / 8);
        const OWN_BIT: [u8; BYTE_LANES] = crate::listed!(BYTE_LANES, |lane| 1 << (lane % 8));
        // SAFETY: `cpu` proves that AVX2 is there, and all three arrays are as long as a vector.
        unsafe {
            let own_byte = _mm256_loadu_si256(OWN_BYTE.as_ptr().cast());
            let bytes = _mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), own_byte);
            let own = _mm256_and_si256(bytes, _mm256_loadu_si256(OWN_BIT.as_ptr().cast()));
            let flags = _mm256_min_epu8(own, _mm256_set1_epi8(1));
            _mm256_storeu_si256(out.as_mut_ptr().cast(), flags);
        }
        return;
    }
    let _ = cpu;
    for (eight, byte) in out.chunks_mut(8).zip(bits.to_le_bytes()) {
        eight.copy_from_slice(&FLAGS[usize::from(byte)]);
    }
}

/// Writes each count as an int16. The compiler would go one at a time, unsure that the two do not
/// overlap.
#[inline(always)]
pub fn widen(cpu: Cpu, counts: &[u8; LANES], out: &mut [i16; LANES]) {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        // SAFETY: `cpu` proves that AVX2 is there, and the arrays fill half a vector and a whole.
        unsafe {
            let numbers = _mm256_cvtepu8_epi16(_mm_loadu_si128(counts.as_ptr().cast()));
            _mm256_storeu_si256(out.as_mut_ptr().cast(), numbers);
        }
        return;
    }
    let _ = cpu;
    *out = counts.map(i16::from);
}

/// The bits of each byte.
static FLAGS: [[i8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i8;
        index += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn every_path_spreads_alike() {
        let mut rng = Rng::new(0);
        for cpu in Cpu::available() {
            for _ in 0..100 {
                let bits = rng.next_u64() as u32;
                let bit = |index: usize| (bits >> index & 1) as i8;
                let (mut numbers, mut bytes) = ([9; LANES], [9; BYTE_LANES]);
                let first = rng.below(64 - LANES + 1);
                let digits = [bits, bits >> 16].map(|bits| u64::from(bits) << first);
                spread(cpu, digits, first, &mut numbers);
                spread_bytes(cpu, bits, &mut bytes);
                let number = |lane| i16::from(bit(lane) + 2 * bit(lane + 16));
                assert_eq!(numbers, std::array::from_fn(number));
                assert_eq!(bytes, std::array::from_fn(bit));
                let counts = std::array::from_fn(|lane| (bits >> lane) as u8);
                widen(cpu, &counts, &mut numbers);
                assert_eq!(numbers, counts.map(i16::from));
            }
        }
    }
}
