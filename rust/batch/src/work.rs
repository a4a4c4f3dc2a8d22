//! Sharing the rows of a batch among threads.

use std::mem::MaybeUninit;

use meeplekit_core::{Error, Game, Result, State, Watch, invalid, memory};

use crate::parallel;

/// The most states in a batch: about 5 GB.
const MAX_STATES: usize = 10_000_000;

/// How the rows of a batch are shared among threads.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    threads: usize,
    /// Enough to hide the hand-over, few enough to stop within milliseconds.
    rows_per_job: usize,
    /// Called between jobs, to hear of Ctrl-C.
    pub watch: Watch<'a>,
}

impl<'a> Work<'a> {
    /// For rows that take under a microsecond.
    pub fn light(threads: usize, watch: Watch<'a>) -> Self {
        Self {
            threads,
            rows_per_job: 512,
            watch,
        }
    }

    /// For rows that take some microseconds, as an evaluation or a playout does.
    pub fn medium(threads: usize, watch: Watch<'a>) -> Self {
        Self {
            rows_per_job: 32,
            ..Self::light(threads, watch)
        }
    }

    /// For rows that search.
    pub fn heavy(threads: usize, watch: Watch<'a>) -> Self {
        Self {
            rows_per_job: 1,
            ..Self::light(threads, watch)
        }
    }

    /// The rows in one job.
    pub fn rows_per_job(self) -> usize {
        self.rows_per_job
    }

    /// Does `work` on each part of an output, and tells it the index of the part's first row.
    pub fn each_part<P>(
        self,
        parts: impl ExactSizeIterator<Item = P> + Send,
        work: impl Fn(usize, P) -> Result<()> + Sync,
    ) -> Result<()> {
        parallel::for_each(
            parts.enumerate(),
            self.threads,
            self.watch,
            |(job, part)| work(job * self.rows_per_job, part),
        )
    }

    /// A table of `rows` rows, each of `width` zeros until `write` has filled it.
    pub fn table<T: Clone + Default + Send>(
        self,
        rows: usize,
        width: usize,
        write: impl Fn(usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut table = memory::filled_watched(T::default(), rows * width, self.watch)?;
        self.each_part(
            table.chunks_mut(self.rows_per_job * width),
            |first, part| {
                for (index, row) in (first..).zip(part.chunks_mut(width)) {
                    write(index, row)?;
                }
                Ok(())
            },
        )?;
        Ok(table)
    }

    /// What `value` gives for each row.
    pub fn column<T: Clone + Default + Send>(
        self,
        rows: usize,
        value: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        self.table(rows, 1, |index, row| value(index).map(|it| row[0] = it))
    }

    /// `len` new states, each a copy of its `source` that `change` then alters where it lies.
    pub fn derive<'s, G: Game>(
        self,
        len: usize,
        source: impl Fn(usize) -> &'s State<G> + Sync,
        change: impl Fn(usize, &mut State<G>) -> Result<()> + Sync,
    ) -> Result<Vec<State<G>>> {
        let mut states = memory::reserved(checked_len(len)?)?;
        let parts = states.spare_capacity_mut()[..len].chunks_mut(self.rows_per_job);
        self.each_part(parts, |first, part: &mut [MaybeUninit<State<G>>]| {
            // All copies come first, so that a change never waits for the stores of its copy.
            for (first, run) in (first..).step_by(RUN).zip(part.chunks_mut(RUN)) {
                for (index, place) in (first..).zip(&mut *run) {
                    place.write(*source(index));
                }
                for (index, place) in (first..).zip(run) {
                    // SAFETY: the loop above wrote it.
                    change(index, unsafe { place.assume_init_mut() })?;
                }
            }
            Ok(())
        })?;
        // SAFETY: no job failed, so each wrote all of its part.
        unsafe { states.set_len(len) };
        Ok(states)
    }
}

/// So many states stay in the first-level cache.
const RUN: usize = 16;

/// The refusal, with the row of the batch that it is about.
pub fn in_row(index: usize, error: Error) -> Error {
    error.at(format_args!("states[{index}]"))
}

/// `len`, if a batch may be that long.
pub fn checked_len(len: usize) -> Result<usize> {
    match len <= MAX_STATES {
        true => Ok(len),
        false => Err(invalid!(
            "a batch holds at most {MAX_STATES} states, and this one would have more; split it"
        )),
    }
}
