//! A number for each tile, worked on all at once.
//!
//! Each operation is written out for AVX2. Left to itself the compiler takes the lanes apart, at
//! four times the instructions.

use std::array::from_fn;
use std::ops::{Add, BitAnd, Mul, Sub};

use meeplekit_core::cpu::Cpu;

use crate::board::TileSet;

/// Tiles, padded to whole vector registers.
pub const LANES: usize = 32;

#[derive(Clone, Copy)]
pub struct Lanes {
    pub numbers: [i16; LANES],
    /// A constant wherever it is used, which picks the code.
    cpu: Cpu,
}

/// Gives `$avx2` on that path, with each of `$lanes` as two registers.
macro_rules! on_avx2 {
    ($cpu:expr, [$($lanes:ident),*] => $avx2:expr) => {
        #[cfg(target_arch = "x86_64")]
        if $cpu.has_avx2() {
            use std::arch::x86_64::*;
            // SAFETY: this path has AVX2, and two registers are 32 numbers.
            return unsafe {
                $(let $lanes = std::mem::transmute::<[i16; LANES], [__m256i; 2]>($lanes.numbers);)*
                $avx2
            };
        }
    };
}

/// A method that takes two numbers to one, lane by lane.
macro_rules! lanewise {
    ($(#[$doc:meta])* $vis:vis fn $name:ident, $avx2:ident, $plain:expr) => {
        $(#[$doc])*
        #[inline(always)]
        $vis fn $name(self, other: Self) -> Self {
            let (cpu, a, b) = (self.cpu, self, other);
            on_avx2!(cpu, [a, b] => Self::of(cpu, [$avx2(a[0], b[0]), $avx2(a[1], b[1])]));
            Self::new(cpu, from_fn(|lane| $plain(a.numbers[lane], b.numbers[lane])))
        }
    };
}

impl Lanes {
    #[inline(always)]
    pub fn new(cpu: Cpu, numbers: [i16; LANES]) -> Self {
        Self { numbers, cpu }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn of(cpu: Cpu, registers: [std::arch::x86_64::__m256i; 2]) -> Self {
        // SAFETY: two registers are 32 numbers.
        Self::new(cpu, unsafe {
            std::mem::transmute::<[_; 2], [i16; LANES]>(registers)
        })
    }

    #[inline(always)]
    pub fn all(cpu: Cpu, number: i16) -> Self {
        on_avx2!(cpu, [] => Self::of(cpu, [_mm256_set1_epi16(number); 2]));
        Self::new(cpu, [number; _])
    }

    #[inline(always)]
    pub fn of_bytes(cpu: Cpu, bytes: [u8; LANES]) -> Self {
        on_avx2!(cpu, [] => {
            let [low, high] = std::mem::transmute::<[u8; LANES], [__m128i; 2]>(bytes);
            Self::of(cpu, [_mm256_cvtepu8_epi16(low), _mm256_cvtepu8_epi16(high)])
        });
        Self::new(cpu, bytes.map(i16::from))
    }

    /// A mask: all bits set for these tiles, and none for the others.
    #[inline(always)]
    pub fn on(cpu: Cpu, tiles: TileSet) -> Self {
        const BITS: [i16; LANES] = {
            let (mut bits, mut lane) = ([0; LANES], 0);
            while lane < LANES {
                bits[lane] = 1 << (lane % 16);
                lane += 1;
            }
            bits
        };
        let (bits, [low, high]) = (
            Self::new(cpu, BITS),
            [0, 16].map(|first| (tiles.bits() >> first) as i16),
        );
        let halves = Self::halves(cpu, low, high);
        (halves & bits).equals(bits)
    }

    #[inline(always)]
    fn halves(cpu: Cpu, low: i16, high: i16) -> Self {
        on_avx2!(cpu, [] => Self::of(cpu, [_mm256_set1_epi16(low), _mm256_set1_epi16(high)]));
        Self::new(cpu, from_fn(|lane| if lane < 16 { low } else { high }))
    }

    /// The greatest number, or 0.
    #[inline(always)]
    pub fn best(self) -> i16 {
        let lanes = self;
        on_avx2!(self.cpu, [lanes] => {
            let both = _mm256_max_epi16(lanes[0], lanes[1]);
            let eight = _mm_max_epi16(_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
            // The one instruction that looks across lanes finds the least unsigned number.
            let lacking = _mm_sub_epi16(_mm_set1_epi16(i16::MAX), eight);
            (i16::MAX.wrapping_sub(_mm_cvtsi128_si32(_mm_minpos_epu16(lacking)) as i16)).max(0)
        });
        lanes.numbers.into_iter().fold(0, i16::max)
    }

    lanewise!(pub fn max, _mm256_max_epi16, i16::max);
    lanewise!(pub fn min, _mm256_min_epi16, i16::min);
    lanewise!(
        /// A mask.
        pub fn equals, _mm256_cmpeq_epi16, |a, b| -i16::from(a == b)
    );
    lanewise!(
        /// A mask.
        pub fn exceeds, _mm256_cmpgt_epi16, |a, b| -i16::from(a > b)
    );
    lanewise!(
        /// The high half of each product, unsigned.
        pub fn scaled_by, _mm256_mulhi_epu16,
        |a, b| ((u32::from(a as u16) * u32::from(b as u16)) >> 16) as i16
    );
}

impl Add for Lanes {
    type Output = Self;
    lanewise!(fn add, _mm256_add_epi16, i16::wrapping_add);
}

impl Sub for Lanes {
    type Output = Self;
    lanewise!(fn sub, _mm256_sub_epi16, i16::wrapping_sub);
}

impl Mul for Lanes {
    type Output = Self;
    lanewise!(fn mul, _mm256_mullo_epi16, i16::wrapping_mul);
}

impl BitAnd for Lanes {
    type Output = Self;
    lanewise!(fn bitand, _mm256_and_si256, i16::bitand);
}
