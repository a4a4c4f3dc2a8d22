//! Chance. A pile is a set of counts, so there is no hidden order that could leak.

use crate::Action;
use crate::rng::{Rng, scale};

/// The most piles that a game may draw from.
pub const MAX_PILES: usize = 6;
/// The most kinds of item in a pile.
pub const MAX_OUTCOMES: usize = 32;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A chance node: one item leaves a pile, each kind as likely as its count.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pile: u8,
    /// The counts, a byte each, so that sums take one multiplication.
    words: [u64; MAX_OUTCOMES / 8],
}

impl Draw {
    /// A draw from pile number `pile`, which holds `counts[kind]` of each kind: 1 to 255 in all.
    #[inline]
    pub fn new(pile: u8, counts: &[u8]) -> Self {
        debug_assert!((1..=255).contains(&counts.iter().map(|&n| u32::from(n)).sum::<u32>()));
        let mut words = [0; MAX_OUTCOMES / 8];
        for (word, counts) in words.iter_mut().zip(counts.chunks(8)) {
            let mut bytes = [0; 8];
            bytes[..counts.len()].copy_from_slice(counts);
            *word = u64::from_le_bytes(bytes);
        }
        Self { pile, words }
    }

    /// A draw from a pile that holds one of each kind whose bit is set.
    #[inline]
    pub fn one_of(pile: u8, kinds: u32) -> Self {
        debug_assert!(kinds != 0);
        let words = kinds.to_le_bytes().map(|bits| {
            let own_bit = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
            (own_bit + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
        });
        Self { pile, words }
    }

    /// How many items the pile holds.
    #[inline]
    pub fn total(&self) -> usize {
        (self.words.iter().sum::<u64>().wrapping_mul(EACH_BYTE) >> 56) as usize
    }

    /// Each kind that can be drawn, ascending, with its count.
    pub fn outcomes(&self) -> impl Iterator<Item = (Action, u8)> + use<> {
        let counts = self.words.into_iter().flat_map(u64::to_le_bytes);
        (0..).zip(counts).filter(|&(_, count)| count > 0)
    }

    /// The last of the likeliest kinds, in a pile of no more than eight.
    #[inline]
    pub fn likeliest(&self) -> Action {
        let keys = (0..).zip(self.words[0].to_le_bytes());
        keys.fold(0, |most, (kind, count)| {
            (Action::from(count) << 3 | kind).max(most)
        }) & 7
    }

    /// The kind that 64 random bits pick, from a pile of no more than `kinds` kinds: with the
    /// items lined up by kind, the one at a uniform rank. Branch-free, as games draw often.
    #[inline(always)]
    pub fn pick(&self, kinds: usize, random: u64) -> Action {
        const EACH_PAIR: u64 = 0x0001_0001_0001_0001;
        let words = &self.words[..kinds.div_ceil(8)];
        let total = words.iter().sum::<u64>().wrapping_mul(EACH_BYTE) >> 56;
        let rank = scale(random, total as usize) as u64;
        // The kind is the number of running totals at or under the rank. In each lane, a spare
        // high bit survives the subtraction exactly then. One small pile needs only byte lanes.
        if let ([word], ..128) = (words, total) {
            let passed = ((rank | 0x80) * EACH_BYTE - word.wrapping_mul(EACH_BYTE)) >> 7;
            return ((passed & EACH_BYTE).wrapping_mul(EACH_BYTE) >> 56) as Action;
        }
        let ranks = (rank | 0x100) * EACH_PAIR;
        let (mut before, mut passed) = (0, 0);
        for word in words {
            let running = (word + before).wrapping_mul(EACH_BYTE);
            for lanes in [running, running >> 8] {
                passed += (ranks - (lanes & (0xff * EACH_PAIR))) >> 8 & EACH_PAIR;
            }
            before = running >> 56;
        }
        (passed.wrapping_mul(EACH_PAIR) >> 48) as Action
    }
}

/// What settles a state's draws. Draw n of a pile depends on the seed, the pile and n alone, so
/// two games with one seed meet the same cards however often they draw from other piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck {
    /// The seed.
    pub seed: u64,
    /// How many draws each pile has given.
    pub draws: [u16; MAX_PILES],
    /// Whether the caller settles draws instead.
    pub explicit: bool,
}

impl Luck {
    /// The caller settles each draw as an action.
    pub const EXPLICIT: Self = Self {
        seed: 0,
        draws: [0; MAX_PILES],
        explicit: true,
    };

    /// The seed settles each draw.
    #[inline]
    pub fn seeded(seed: u64) -> Self {
        Self {
            seed,
            draws: [0; MAX_PILES],
            explicit: false,
        }
    }

    /// Settles `draw`, from a pile of no more than `kinds` kinds.
    #[inline(always)]
    pub fn settle(&mut self, draw: &Draw, kinds: usize) -> Action {
        let count = &mut self.draws[usize::from(draw.pile)];
        let index = u64::from(draw.pile) << 32 | u64::from(*count);
        *count = count.wrapping_add(1);
        draw.pick(kinds, Rng::stream(self.seed, index).next_u64())
    }
}

/// The random numbers of one playout. Draws have a stream of their own, so that two playouts with
/// equal dice meet the same cards even if their players choose differently.
#[derive(Clone)]
pub struct Dice {
    /// What settles the draws.
    pub draws: Rng,
    /// What the players choose by.
    pub choices: Rng,
}

impl Dice {
    /// The dice of playout `index` among those that share `seed`.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Self {
        let mut choices = Rng::stream(seed, index);
        Self {
            draws: Rng::new(choices.next_u64()),
            choices,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_picks_its_kind() {
        let mut rng = Rng::new(5);
        for kinds in 1..=MAX_OUTCOMES {
            for total in [1, 7, 127, 128, 255] {
                let mut counts = vec![0u8; kinds];
                (0..total).for_each(|_| counts[rng.below(kinds)] += 1);
                let draw = Draw::new(0, &counts);
                assert_eq!(draw.total(), total);
                let lined_up = (0..kinds).flat_map(|kind| vec![kind; counts[kind].into()]);
                for (rank, kind) in lined_up.enumerate() {
                    let random = u64::MAX / total as u64 * rank as u64 + (1 << 40);
                    assert_eq!(usize::from(draw.pick(kinds, random)), kind);
                }
            }
        }
    }

    #[test]
    fn a_set_is_a_pile_of_single_items() {
        let outcomes: Vec<_> = Draw::one_of(0, 1 << 31 | 0b1_1000_0001)
            .outcomes()
            .collect();
        assert_eq!(outcomes, [(0, 1), (7, 1), (8, 1), (31, 1)]);
    }

    #[test]
    fn piles_do_not_disturb_each_other() {
        let (deck, bag) = (Draw::new(0, &[9; 20]), Draw::new(1, &[9; 20]));
        let (mut alone, mut mixed) = (Luck::seeded(7), Luck::seeded(7));
        for _ in 0..20 {
            mixed.settle(&bag, 20);
            assert_eq!(alone.settle(&deck, 20), mixed.settle(&deck, 20));
        }
    }

    /// Worked out apart from this code, from the formula in `docs/architecture.md`.
    #[test]
    fn seeded_draws_are_pinned() {
        let (mut luck, draw) = (Luck::seeded(7), Draw::new(2, &[3; 20]));
        assert_eq!(
            [(); 8].map(|()| luck.settle(&draw, 20)),
            [2, 7, 7, 6, 10, 0, 13, 16]
        );
    }
}
