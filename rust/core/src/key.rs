//! 64-bit keys of positions.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::Rng;

/// A key that is the same in every run and on every little-endian machine, unlike the standard
/// library's. It is not built to withstand crafted collisions.
#[inline]
pub fn stable_key(value: &impl Hash) -> u64 {
    let mut hasher = Folder(0x243f_6a88_85a3_08d3);
    value.hash(&mut hasher);
    hasher.finish()
}

/// A key for a search's own tables, which may differ between versions. Its multiplications do not
/// wait for each other, and small fields share one.
#[inline(never)]
pub fn quick_key(value: &impl Hash) -> u64 {
    let mut hasher = Adder::default();
    value.hash(&mut hasher);
    hasher.mix(hasher.word, 0);
    hasher.finish()
}

/// Adds up folded products, each with constants of its own, as NH does.
#[derive(Default)]
struct Adder {
    sum: u64,
    salt: u64,
    /// Small fields that are not yet in the sum, and their bits.
    word: u64,
    bits: usize,
}

impl Adder {
    #[inline(always)]
    fn mix(&mut self, low: u64, high: u64) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(low ^ self.salt) * u128::from(high ^ self.salt.swap_bytes());
        self.sum = (self.sum).wrapping_add(product as u64 ^ (product >> 64) as u64);
    }

    #[inline(always)]
    fn pack(&mut self, field: u64, bits: usize) {
        if self.bits + bits > 64 {
            self.mix(self.word, field);
            (self.word, self.bits) = (0, 0);
        } else {
            self.word |= field << self.bits;
            self.bits += bits;
        }
    }
}

impl Hasher for Adder {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (pairs, rest) = bytes.as_chunks::<16>();
        for pair in pairs.iter().map(|&pair| u128::from_le_bytes(pair)) {
            self.mix(pair as u64, (pair >> 64) as u64);
        }
        for field in rest.chunks(8) {
            self.pack(word(field), 8 * field.len());
        }
    }

    // Lengths and enum tags come as this, and are small.
    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.pack(word as u64, 8);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        Rng::output(self.sum, 0)
    }
}

/// The hasher of a table by keys, which are mixed already.
pub type ByKey = BuildHasherDefault<Unmixed>;

/// See [`ByKey`].
#[derive(Default)]
pub struct Unmixed(u64);

impl Hasher for Unmixed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64");
    }

    #[inline]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Mixes two words in at a time by a folded multiplication, as wyhash does.
struct Folder(u64);

impl Folder {
    #[inline]
    fn mix(&mut self, low: u64, high: u64) {
        let product = u128::from(self.0 ^ low) * u128::from(high ^ 0x9e37_79b9_7f4a_7c15);
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(0x1319_8a2e_0370_7344);
    }
}

/// Up to eight bytes as a word, built in a register: padding them in memory would stall the load.
#[inline]
fn word(bytes: &[u8]) -> u64 {
    match bytes.first_chunk() {
        Some(whole) => u64::from_le_bytes(*whole),
        None => bytes
            .iter()
            .rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

impl Hasher for Folder {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (pairs, rest) = bytes.as_chunks::<16>();
        for pair in pairs {
            let pair = u128::from_le_bytes(*pair);
            self.mix(pair as u64, (pair >> 64) as u64);
        }
        if !rest.is_empty() {
            let (low, high) = rest.split_at(rest.len().min(8));
            self.mix(word(low), word(high));
        }
    }

    // Lengths and enum tags come as this, whose width depends on the machine.
    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.mix(word as u64, 0);
    }

    #[inline]
    fn finish(&self) -> u64 {
        Rng::output(self.0, 0)
    }
}
