//! Counting sowings without listing them.
//!
//! A landing on a tile that holds the colour has every path in every order of the other meeples.
//! On any other tile, it has the orders that drop that colour on one of the path's earlier visits.

use std::fmt;
use std::ops::{Add, AddAssign, Mul};
use std::sync::OnceLock;

use meeplekit_core::{Result, Watch, cpu};
use num_bigint::BigUint;

use super::grid::SLOTS;
use super::tables::{COUNTED, TABLES, Tables};
use super::{Board, COLOURS, Colour, Heading, MAX_PILE, Pile, TILES, Tile, TileSet};

/// The tallest pile that is counted in machine words: thirty of them stay under 2^110.
const FITS_128_BITS: usize = 30;

/// An exact count of any size, which allocates only when it must.
#[derive(Clone, Debug, Default)]
pub struct Count {
    small: u128,
    large: BigUint,
}

impl Count {
    /// The count, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        let large = u64::try_from(&self.large).ok()?;
        large.checked_add(self.small.try_into().ok()?)
    }

    /// The count, if it fits.
    pub fn to_usize(&self) -> Option<usize> {
        self.to_u64()?.try_into().ok()
    }

    /// The count as a big integer.
    pub fn to_big(&self) -> BigUint {
        &self.large + self.small
    }
}

impl From<u128> for Count {
    fn from(small: u128) -> Count {
        Count {
            small,
            large: BigUint::ZERO,
        }
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Count) {
        self.large += other.large;
        match self.small.checked_add(other.small) {
            Some(sum) => self.small = sum,
            None => self.large += other.small,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_big().fmt(f)
    }
}

impl Board {
    /// How many sowings there are. No pile may be taller than [`MAX_PILE`].
    pub fn count_sowings(&self, watch: Watch) -> Result<Count> {
        let tables = &*TABLES;
        let (low, tall) = cpu::dispatch(
            #[inline(always)]
            |_| self.count_low_piles(tables),
        );
        let mut count = Count::from(u128::from(low));
        for start in tall {
            if self.pile(start).len() <= FITS_128_BITS {
                count.small += self.count_tall_pile::<u128>(start);
            } else {
                watch()?;
                count.large += self.count_tall_pile::<BigUint>(start);
            }
        }
        Ok(count)
    }

    /// The sowings of the piles up to [`COUNTED`] high, and the tiles with taller ones.
    #[inline(always)]
    fn count_low_piles(&self, tables: &Tables) -> (u64, TileSet) {
        const FACTORIALS: [u32; COUNTED + 1] = [1, 1, 2, 6, 24, 120, 720, 5040];
        let (heights, tall) = (self.heights(), self.taller_than(COUNTED));
        let mut held = [[0; SLOTS]; COLOURS];
        for (held, count) in held
            .as_flattened_mut()
            .iter_mut()
            .zip(self.counts.as_flattened())
        {
            *held = u8::from(*count > 0).wrapping_neg();
        }
        let mut total = 0;
        for start in self.occupied() & !tall {
            let (tile, steps) = (
                start.index(),
                usize::from(heights[start.index()]) % (COUNTED + 1),
            );
            // Like meeples are told apart at first: any of `count` is last, and any of the other
            // `count - 1` makes its match on a loop. The division then forgets which was which.
            let (mut last, mut alike) = ([0_u8; SLOTS], 1);
            for (held, counts) in held.iter().zip(&self.counts) {
                alike *= FACTORIALS[usize::from(counts[tile]) % (COUNTED + 1)];
                for (last, held) in last.iter_mut().zip(held) {
                    *last += held & counts[tile];
                }
            }
            let mut orders =
                dot(&last, &tables.path_counts[steps][tile]) * FACTORIALS[steps.saturating_sub(1)];
            if steps >= 5 && self.matches_own_drops() {
                let mut pairs = [0_u8; SLOTS];
                for (held, counts) in held.iter().zip(&self.counts) {
                    let of_colour = counts[tile] * counts[tile].saturating_sub(1);
                    for (pairs, held) in pairs.iter_mut().zip(held) {
                        *pairs += !held & of_colour;
                    }
                }
                orders += dot(&pairs, &tables.loop_counts[steps][tile]) * FACTORIALS[steps - 2];
            }
            total += u64::from(orders / alike);
        }
        (total, tall)
    }

    fn count_tall_pile<T>(&self, start: Tile) -> T
    where
        T: From<u128> + Add<Output = T> + Mul<Output = T>,
    {
        let pile = self.pile(start);
        let (walks, before_last) = (WalkCounts::of(pile.len()), pile.len() - 1);
        let mut total = T::from(0);
        for colour in pile.colours() {
            let spare = usize::from(pile.count(colour)) - 1;
            let ends = self.landings_in(start, pile, colour);
            let matched = self.holding(colour).without(start);
            // The ways to choose a path and the steps that drop the spare meeples of the colour.
            let mut ways = T::from(0);
            for visits in 0..walks.visit_counts {
                let paths = |ends: TileSet| {
                    ends.into_iter()
                        .map(|end| walks.get(start, end, visits))
                        .sum::<u128>()
                };
                let anywhere = BINOMIALS[before_last][spare];
                let on_a_visit = anywhere - BINOMIALS[before_last - visits][spare];
                ways = ways
                    + T::from(paths(ends & matched)) * T::from(anywhere)
                    + T::from(paths(ends & !matched)) * T::from(on_a_visit);
            }
            total = total + ways * orders_without(pile, colour);
        }
        total
    }
}

/// The sum of products. It stays under 2^16: a thousand paths of 7 meeples, or loops of 42 pairs.
#[inline]
fn dot(a: &[u8; SLOTS], b: &[u8; SLOTS]) -> u32 {
    let mut sum = 0;
    for (&a, &b) in a.iter().zip(b) {
        sum += u16::from(a) * u16::from(b);
    }
    sum.into()
}

/// The orders of the meeples of `pile` that do not have this colour.
fn orders_without<T: From<u128> + Mul<Output = T>>(pile: Pile, colour: Colour) -> T {
    let mut placed = 0;
    pile.colours()
        .filter(|&other| other != colour)
        .fold(T::from(1), |orders, other| {
            let count = usize::from(pile.count(other));
            placed += count;
            orders * T::from(BINOMIALS[placed][count])
        })
}

/// Pascal's triangle; the largest entry is under 2^86.
static BINOMIALS: [[u128; MAX_PILE]; MAX_PILE] = {
    let mut table = [[0; MAX_PILE]; MAX_PILE];
    table[0][0] = 1;
    const_for!(n in 1, MAX_PILE => {
        table[n][0] = 1;
        const_for!(k in 1, n + 1 => {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
        });
    });
    table
};

/// How many walks of one length there are, by start, earlier visits to the end, and end.
/// All the walks of 90 steps from a tile number under 2^128.
struct WalkCounts {
    /// How many different numbers of earlier visits there can be: they are four steps apart.
    visit_counts: usize,
    counts: Vec<u128>,
}

impl WalkCounts {
    /// The table for this many steps, built on first use.
    fn of(steps: usize) -> &'static WalkCounts {
        static BY_STEPS: [OnceLock<WalkCounts>; MAX_PILE + 1] =
            [const { OnceLock::new() }; MAX_PILE + 1];
        BY_STEPS[steps].get().unwrap_or_else(|| {
            // Built outside the lock, which a fork in the meantime would leave held for ever.
            let table = WalkCounts::new(steps);
            BY_STEPS[steps].get_or_init(|| table)
        })
    }

    fn get(&self, start: Tile, end: Tile, visits: usize) -> u128 {
        self.counts[self.index(start, end, visits)]
    }

    fn index(&self, start: Tile, end: Tile, visits: usize) -> usize {
        (start.index() * self.visit_counts + visits) * TILES + end.index()
    }

    fn new(steps: usize) -> WalkCounts {
        let visit_counts = steps.div_ceil(4);
        let mut table = WalkCounts {
            visit_counts,
            counts: vec![0; TILES * visit_counts * TILES],
        };
        for end in Tile::all() {
            for (visits, by_start) in walks_to(end, steps, visit_counts).iter().enumerate() {
                for start in Tile::all() {
                    let index = table.index(start, end, visits);
                    table.counts[index] = by_start[start.index()].iter().sum();
                }
            }
        }
        table
    }
}

/// The walks of `steps` steps to `end`, by earlier visits to it, start and first heading.
fn walks_to(end: Tile, steps: usize, visit_counts: usize) -> Vec<[[u128; 4]; TILES]> {
    let edges: Vec<_> = Tile::all()
        .flat_map(|from| {
            Heading::ALL.map(|heading| Some((from, heading, from.neighbour(heading)?)))
        })
        .flatten()
        .collect();
    let mut walks = vec![[[0; 4]; TILES]; visit_counts];
    for &(from, heading, to) in &edges {
        walks[0][from.index()][heading.index()] = u128::from(to == end);
    }
    for length in 2..=steps {
        let mut longer = vec![[[0; 4]; TILES]; visit_counts];
        for &(from, heading, to) in edges
            .iter()
            .filter(|edge| edge.0.distance(end) % 2 == length % 2)
        {
            // A first step onto the end tile is one visit more.
            let longer = longer.iter_mut().skip(usize::from(to == end));
            for (longer, shorter) in longer.zip(&walks).take(length.div_ceil(4)) {
                let onward = &shorter[to.index()];
                longer[from.index()][heading.index()] =
                    onward.iter().sum::<u128>() - onward[heading.opposite().index()];
            }
        }
        walks = longer;
    }
    walks
}
