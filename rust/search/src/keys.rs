//! Tables by the keys of positions.

use std::hash::{BuildHasherDefault, Hasher};

/// Keys of positions are mixed already.
#[derive(Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(crate) type ByKey = BuildHasherDefault<KeyHasher>;
