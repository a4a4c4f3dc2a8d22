//! States as the arrays that a network reads: observations and masks, a row a state.

use meeplekit_core::{ActionSet, Game, Player, Result, State, cpu};

use crate::work::Work;

pub(crate) mod mask;

/// Rows of observations to be written over, in one of the types that a caller can ask for.
pub enum Observations<'a> {
    /// The numbers as they are.
    Counts(&'a mut [i16]),
    /// Each number times the factor of its place in a row.
    Floats(&'a mut [f32], &'a [f32]),
}

impl<'a> Observations<'a> {
    /// The bytes of all rows.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Counts(rows) => size_of_val(*rows),
            Self::Floats(rows, _) => size_of_val(*rows),
        }
    }

    /// Splits off the first `len` numbers.
    #[inline]
    pub(crate) fn take(&mut self, len: usize) -> Self {
        match self {
            Self::Counts(rows) => Self::Counts(front(rows, len)),
            Self::Floats(rows, factors) => Self::Floats(front(rows, len), factors),
        }
    }
}

/// Splits off the first `len` items, or all if there are fewer.
pub(crate) fn front<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    let len = len.min(items.len());
    let (front, rest) = std::mem::take(items).split_at_mut(len);
    *items = rest;
    front
}

/// Asks the cache for the bytes of `items`, so that later work on them need not wait.
#[inline]
pub(crate) fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(items)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: the address lies inside `items`, and every x86-64 has the instruction.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(items.as_ptr().cast::<i8>().add(offset)) };
    }
    let _ = items;
}

/// Writes observations one after the other.
pub(crate) struct Encoder<'a> {
    out: Observations<'a>,
    width: usize,
    /// A row on its way to floats.
    counts: Vec<i16>,
}

impl<'a> Encoder<'a> {
    /// An encoder at the first of the rows in `out`, which have that width.
    pub fn new(out: Observations<'a>, width: usize) -> Self {
        let counts = match out {
            Observations::Counts(_) => Vec::new(),
            Observations::Floats(..) => vec![0; width],
        };
        Self { out, width, counts }
    }

    /// Prefetches one `third` of the row after the next. A whole row at once would be more than
    /// the core can have under way.
    #[inline]
    pub fn prefetch_third(&self, third: usize) {
        let places = self.width + self.width * third / 3..self.width + self.width * (third + 1) / 3;
        match &self.out {
            Observations::Counts(rows) => prefetch(rows.get(places).unwrap_or_default()),
            Observations::Floats(rows, _) => prefetch(rows.get(places).unwrap_or_default()),
        }
    }

    /// Writes the next row: what `viewer` knows, or zeros for nobody.
    #[inline]
    pub fn push<G: Game>(&mut self, game: &G, position: &G::Position, viewer: Option<Player>) {
        match (self.out.take(self.width), viewer) {
            (Observations::Counts(row), None) => row.fill(0),
            (Observations::Floats(row, _), None) => row.fill(0.0),
            (Observations::Counts(row), Some(viewer)) => game.observe(position, viewer, row),
            (Observations::Floats(row, factors), Some(viewer)) => {
                game.observe(position, viewer, &mut self.counts);
                scale(&self.counts, factors, row);
            }
        }
    }
}

#[inline(never)]
fn scale(counts: &[i16], factors: &[f32], row: &mut [f32]) {
    cpu::dispatch(
        #[inline(always)]
        |_| {
            for ((out, &count), factor) in row.iter_mut().zip(counts).zip(factors) {
                *out = f32::from(count) * factor;
            }
        },
    );
}

/// Writes the mask of the `legal` actions over whatever is in `row`.
#[inline]
pub fn mask(legal: &ActionSet, row: &mut [i8]) {
    row.fill(0);
    legal.iter().for_each(|action| row[usize::from(action)] = 1);
}

/// Writes a row of `width` for each state: what its `viewer` knows, or zeros if it has none.
pub fn observations<G: Game>(
    game: &G,
    states: &[State<G>],
    viewer: impl Fn(usize) -> Option<Player> + Sync,
    width: usize,
    mut out: Observations,
    work: Work,
) -> Result<()> {
    let parts = states.chunks(work.rows_per_job());
    let parts = parts.map(|states| (states, out.take(states.len() * width)));
    work.each_part(parts, |first, (states, out)| {
        let mut encoder = Encoder::new(out, width);
        for (index, state) in (first..).zip(states) {
            encoder.push(game, &state.position, viewer(index));
        }
        Ok(())
    })
}

/// Writes the mask of each state's legal actions, or possible outcomes.
pub fn masks<G: Game>(game: &G, states: &[State<G>], out: &mut [i8], work: Work) -> Result<()> {
    let parts = out.chunks_mut(work.rows_per_job() * G::ACTIONS);
    work.each_part(parts, |first, rows| {
        let mut legal = ActionSet::new();
        for (state, row) in states[first..].iter().zip(rows.chunks_mut(G::ACTIONS)) {
            state.legal_actions(game, &mut legal);
            mask(&legal, row);
        }
        Ok(())
    })
}
