//! 64-bit keys of positions.

use std::hash::{Hash, Hasher};

use crate::Rng;

/// A key that is the same in every run and on every little-endian machine, unlike the standard
/// library's. It is not built to withstand crafted collisions.
#[inline]
pub fn stable_key(value: &impl Hash) -> u64 {
    let mut hasher = Folder(0x243f_6a88_85a3_08d3);
    value.hash(&mut hasher);
    hasher.finish()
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
