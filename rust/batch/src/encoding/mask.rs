//! The legal actions as one bit an id: a tenth of an [`ActionSet`]'s size, and read without a
//! branch that depends on the position.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::lanes::{self, BYTE_LANES};
use meeplekit_core::{Action, ActionSet};

/// A set of actions in the words that it borrows.
pub(crate) struct Mask<W>(pub W);

/// The words of a mask of that many ids. One is spare, so that any id has 64 bits from it on.
pub(crate) const fn words(actions: usize) -> usize {
    actions.div_ceil(64) + 1
}

impl<W: AsMut<[u64]>> Mask<W> {
    /// Makes it hold the `legal` actions, and no others.
    #[inline]
    pub fn set(&mut self, legal: &ActionSet) {
        let words = self.0.as_mut();
        words.fill(0);
        for (first, bits) in legal.runs() {
            let (word, shifted) = (usize::from(first / 64), u128::from(bits) << (first % 64));
            words[word] |= shifted as u64;
            words[word + 1] |= (shifted >> 64) as u64;
        }
    }
}

impl<W: AsRef<[u64]>> Mask<W> {
    /// Whether `action`, which may be any number, is here.
    #[inline]
    pub fn contains(&self, action: i64) -> bool {
        let word = usize::try_from(action >> 6).ok();
        let word = word.and_then(|word| self.0.as_ref().get(word));
        word.is_some_and(|bits| bits >> (action & 63) & 1 == 1)
    }

    /// How many actions there are.
    #[inline]
    pub fn len(&self) -> usize {
        let count = |bits: &u64| bits.count_ones() as usize;
        self.0.as_ref().iter().map(count).sum()
    }

    /// The action at `index` in ascending order, which must be under `len()`.
    #[inline(always)]
    pub fn nth(&self, cpu: Cpu, index: usize) -> Action {
        let (words, index) = (self.0.as_ref(), index as u32);
        let (mut word, mut before, mut seen) = (0, 0, 0);
        for bits in words {
            seen += bits.count_ones();
            word += usize::from(seen <= index);
            before = std::hint::select_unpredictable(seen <= index, seen, before);
        }
        (64 * word as u32 + cpu.select(words[word], index - before)) as Action
    }

    /// Writes a byte for each id over whatever is in `row`.
    #[inline(always)]
    pub fn write(&self, cpu: Cpu, row: &mut [i8]) {
        let words = self.0.as_ref();
        let (vectors, rest) = row.as_chunks_mut::<BYTE_LANES>();
        let bits = |vector: usize| (words[vector / 2] >> (vector % 2 * BYTE_LANES)) as u32;
        for (vector, out) in vectors.iter_mut().enumerate() {
            lanes::spread_bytes(cpu, bits(vector), out);
        }
        let mut last = [0; BYTE_LANES];
        lanes::spread_bytes(cpu, bits(vectors.len()), &mut last);
        rest.copy_from_slice(&last[..rest.len()]);
    }
}
