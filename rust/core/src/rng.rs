//! Random numbers that never change: seeds must replay in every version, and the `rand` crates
//! alter their streams between releases.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64 (Steele, Lea and Flood, 2014). Its n-th output needs no earlier one, which lets a
/// state hold one seed and a counter for each pile.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The generator with that seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The generator of job `index` among those that share `seed`.
    #[inline]
    pub fn stream(seed: u64, index: u64) -> Self {
        Self(Self::output(Self::output(seed, 0), index))
    }

    /// Output `index`, from 0, of the generator with that seed.
    #[inline]
    pub fn output(seed: u64, index: u64) -> u64 {
        Self(seed.wrapping_add(index.wrapping_mul(GOLDEN_GAMMA))).next_u64()
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        scale(self.next_u64(), bound)
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        ((self.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Shuffles `items` uniformly.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Takes a random item out of a pile held as counts and gives its kind; `None` if it is empty.
    pub fn take(&mut self, counts: &mut [u8]) -> Option<usize> {
        let mut rank = self.below(counts.iter().map(|&count| usize::from(count)).sum());
        for (kind, count) in counts.iter_mut().enumerate() {
            if rank < usize::from(*count) {
                *count -= 1;
                return Some(kind);
            }
            rank -= usize::from(*count);
        }
        None
    }
}

/// Maps 64 random bits to `0..bound` by the high half of their product. With no rejection step,
/// a probability is off by less than 2^-64.
#[inline]
pub(crate) fn scale(random: u64, bound: usize) -> usize {
    ((u128::from(random) * bound as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_vector() {
        let expected = [
            6457827717110365317,
            3203168211198807973,
            9817491932198370423,
            4593380528125082431,
            16408922859458223821,
        ];
        let mut rng = Rng::new(1234567);
        for (index, value) in expected.into_iter().enumerate() {
            assert_eq!(rng.next_u64(), value);
            assert_eq!(Rng::output(1234567, index as u64), value);
        }
    }

    #[test]
    fn ranges_take_the_high_bits() {
        let mut rng = Rng::new(1234567);
        assert_eq!([(); 5].map(|()| rng.below(100)), [35, 17, 53, 24, 88]);
    }

    #[test]
    fn taking_empties_a_pile_exactly() {
        let (mut rng, mut pile, mut taken) = (Rng::new(1), [2, 0, 3], [0; 3]);
        while let Some(kind) = rng.take(&mut pile) {
            taken[kind] += 1;
        }
        assert_eq!((pile, taken), ([0; 3], [2, 0, 3]));
    }
}
