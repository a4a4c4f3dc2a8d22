//! Action ids, and sets of them.

use std::mem::MaybeUninit;

use crate::bits::ones;
use crate::cpu::Cpu;

/// A player's decision or, at a chance node, the index of an outcome.
pub type Action = u16;

/// The most ids that a game may have, so that a mask fits a neural network.
pub const MAX_ACTIONS: usize = 1024;

/// Twice what the largest id space needs in full words, as blocks of ids start anywhere.
const MAX_BATCHES: usize = 32;

#[derive(Clone, Copy)]
struct Batch {
    bits: u64,
    first: Action,
    /// How many actions the earlier batches hold.
    before: u16,
}

/// The legal actions of one step, as at most 32 ascending batches of bits.
///
/// Games find their moves as bitboards, so they hand them over whole: counting is a popcount, and
/// picking one at random needs no list.
#[derive(Clone)]
pub struct ActionSet {
    // One spare, because `add` writes before it knows whether the batch is empty.
    batches: [MaybeUninit<Batch>; MAX_BATCHES + 1],
    used: usize,
    len: usize,
}

impl ActionSet {
    /// The empty set.
    #[inline]
    pub fn new() -> Self {
        Self {
            batches: [const { MaybeUninit::uninit() }; MAX_BATCHES + 1],
            used: 0,
            len: 0,
        }
    }

    /// Adds `first + i` for each set bit `i`. They must all be above those already here.
    /// An empty batch costs no branch and no room.
    #[inline]
    pub fn add(&mut self, first: Action, bits: u64) {
        debug_assert!(
            bits == 0 || self.iter().last() < Some(first + bits.trailing_zeros() as Action),
            "batches must ascend"
        );
        let before = self.len as u16;
        self.batches[self.used].write(Batch {
            bits,
            first,
            before,
        });
        self.used += usize::from(bits != 0);
        self.len += bits.count_ones() as usize;
    }

    /// Adds one action, above those already here, if `legal`.
    #[inline]
    pub fn add_if(&mut self, action: Action, legal: bool) {
        self.add(action, u64::from(legal));
    }

    /// Empties the set.
    #[inline]
    pub fn clear(&mut self) {
        (self.used, self.len) = (0, 0);
    }

    /// How many actions there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `action` is here.
    #[inline]
    pub fn contains(&self, action: Action) -> bool {
        self.batches().iter().any(|batch| {
            let offset = action.wrapping_sub(batch.first);
            offset < 64 && batch.bits >> offset & 1 == 1
        })
    }

    /// The action at `index` in ascending order, which must be under `len()`.
    #[inline(always)]
    pub fn nth(&self, cpu: Cpu, index: usize) -> Action {
        debug_assert!(index < self.len);
        let batches = self.batches();
        // The usual case. Its batch has a fixed place, so the compiler keeps it in registers, and
        // the branch on the action, which is often mispredicted, is settled sooner.
        if let [only] = batches {
            return only.first + cpu.select(only.bits, index as u32) as Action;
        }
        let mut at = batches.len() - 1;
        while usize::from(batches[at].before) > index {
            at -= 1;
        }
        let batch = batches[at];
        batch.first + cpu.select(batch.bits, index as u32 - u32::from(batch.before)) as Action
    }

    /// The actions, ascending.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Action> + '_ {
        let actions = |batch: &Batch| {
            let first = batch.first;
            ones(batch.bits).map(move |bit| first + bit as Action)
        };
        self.batches().iter().flat_map(actions)
    }

    /// The batches as they were added, but for empty ones: the first id, and the bits from it on.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = (Action, u64)> + '_ {
        self.batches().iter().map(|batch| (batch.first, batch.bits))
    }

    #[inline]
    fn batches(&self) -> &[Batch] {
        // SAFETY: `add` writes a batch, bounds-checked, before it counts it as used. Zeroing the
        // array instead would cost more than most steps of a playout.
        unsafe { std::slice::from_raw_parts(self.batches.as_ptr().cast(), self.used) }
    }
}

impl Default for ActionSet {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_list_count_and_select_alike() {
        let mut set = ActionSet::new();
        set.add(3, 0b101);
        set.add(10, 0);
        set.add_if(11, false);
        set.add_if(12, true);
        set.add(100, 1 << 63 | 1);
        let expected = [3, 5, 12, 100, 163];
        assert_eq!(set.iter().collect::<Vec<_>>(), expected);
        assert_eq!(set.len(), 5);
        for cpu in Cpu::available() {
            let picked: Vec<_> = (0..5).map(|index| set.nth(cpu, index)).collect();
            assert_eq!(picked, expected);
        }
        let held: Vec<_> = (0..=Action::MAX).filter(|&a| set.contains(a)).collect();
        assert_eq!(held, expected);
    }
}
