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

/// Mixes each word in by a folded multiplication.
struct Folder(u64);

impl Hasher for Folder {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(0x1319_8a2e_0370_7344);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        Rng::output(self.0, 0)
    }
}
