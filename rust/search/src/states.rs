//! What can be done to one state, done to many in one call.

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU64, Ordering};

use meeplekit_core::{
    Action, ActionSet, Actor, Error, Game, MAX_PLAYERS, Playbook, Result, State, Watch, invalid,
    memory,
};

use crate::playout::{Dice, play_on};
use crate::{Bot, BotSpec, Estimate, Knowledge, Playouts, Policy, parallel, step};

/// The most states in a batch: about 5 GB.
pub const MAX_STATES: usize = 10_000_000;

/// How the rows of a batch are shared among threads.
#[derive(Clone, Copy)]
pub struct Work<'a> {
    threads: usize,
    /// Enough to hide the hand-over, few enough to stop within milliseconds.
    rows_per_job: usize,
    watch: Watch<'a>,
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
    pub(crate) fn rows_per_job(self) -> usize {
        self.rows_per_job
    }

    /// Does `work` on each part of an output, and tells it the index of the part's first row.
    pub(crate) fn each_part<P>(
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

    /// `len` zeros, written a piece at a time, as gigabytes of them take seconds.
    fn zeros<T: Clone + Default>(self, len: usize) -> Result<Vec<T>> {
        const PIECE: usize = 1 << 18;
        let mut zeros = memory::reserved(len)?;
        while zeros.len() < len {
            (self.watch)()?;
            zeros.resize(len.min(zeros.len() + PIECE), T::default());
        }
        Ok(zeros)
    }

    /// A table of `rows` rows, each of `width` zeros until `write` has filled it.
    pub fn table<T: Clone + Default + Send>(
        self,
        rows: usize,
        width: usize,
        write: impl Fn(usize, &mut [T]) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut table = self.zeros(rows * width)?;
        self.each_part(
            table.chunks_mut(self.rows_per_job * width),
            |first, part| {
                (first..)
                    .zip(part.chunks_mut(width))
                    .try_for_each(|(index, row)| write(index, row))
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

/// `len`, if a batch may be that long.
pub fn checked_len(len: usize) -> Result<usize> {
    match len <= MAX_STATES {
        true => Ok(len),
        false => Err(invalid!(
            "a batch holds at most {MAX_STATES} states, and this one would have more; split it"
        )),
    }
}

/// The refusal, with the row of the batch that it is about.
pub fn in_row(index: usize, error: Error) -> Error {
    match error {
        Error::IllegalAction(why) => Error::IllegalAction(format!("states[{index}]: {why}")),
        Error::InvalidInput(why) => invalid!("states[{index}]: {why}"),
        other => other,
    }
}

/// Each state after its action, unless one is illegal.
pub fn child<G: Game>(
    game: &G,
    states: &[State<G>],
    actions: &[i64],
    work: Work,
) -> Result<Vec<State<G>>> {
    let play = |index: usize, state: &mut State<G>| {
        let mut legal = ActionSet::new();
        step::list(game, state, &mut legal);
        let action = state.check(game, &legal, actions[index]);
        step::play(game, state, action.map_err(|why| in_row(index, why))?);
        Ok(())
    };
    work.derive(states.len(), |index| &states[index], play)
}

/// Every child of every state, by parent and then by action.
pub struct Children<G: Game> {
    /// The children.
    pub states: Vec<State<G>>,
    /// The index of each one's parent.
    pub parents: Vec<i64>,
    /// The action, or the outcome, that led to it.
    pub actions: Vec<i64>,
    /// The probability of that outcome; 1 for a player's action.
    pub probabilities: Vec<f64>,
}

/// The children of `states`. They are listed before any is made, so that too many are refused at
/// once, and the rest get one allocation of the right size.
pub fn children<G: Game>(game: &G, states: &[State<G>], work: Work) -> Result<Children<G>> {
    let (mut parents, mut actions, mut probabilities) = (Vec::new(), Vec::new(), Vec::new());
    let mut legal = ActionSet::new();
    for (parent, state) in states.iter().enumerate() {
        if parent % work.rows_per_job == 0 {
            (work.watch)()?;
        }
        step::list(game, state, &mut legal);
        let len = checked_len(parents.len() + legal.len())?;
        memory::reserve(&mut parents, legal.len())?;
        memory::reserve(&mut actions, legal.len())?;
        memory::reserve(&mut probabilities, legal.len())?;
        parents.resize(len, parent as i64);
        legal.iter().for_each(|id| actions.push(i64::from(id)));
        if game.actor(&state.position) == Actor::Chance {
            let draw = game.draw(&state.position);
            let total = draw.total() as f64;
            probabilities.extend(draw.outcomes().map(|(_, count)| f64::from(count) / total));
        }
        probabilities.resize(len, 1.0);
    }
    let states = work.derive(
        parents.len(),
        |index| &states[parents[index] as usize],
        |index, state| {
            step::play(game, state, actions[index] as Action);
            Ok(())
        },
    )?;
    Ok(Children {
        states,
        parents,
        actions,
        probabilities,
    })
}

/// One `part` of each state's estimate: a row a state, and a column a player.
pub fn estimates<G: Game>(
    game: &G,
    knowledge: &dyn Knowledge<G>,
    states: &[State<G>],
    part: fn(&Estimate) -> [f32; MAX_PLAYERS],
    work: Work,
) -> Result<Vec<f32>> {
    let players = game.players();
    let mut table = work.zeros(states.len() * players)?;
    let parts = table.chunks_mut(work.rows_per_job * players);
    work.each_part(parts, |first, rows| {
        // Together, so that neighbours, which are often siblings, can share the work.
        let states = &states[first..][..rows.len() / players];
        let positions: Vec<_> = states.iter().map(|state| state.position).collect();
        let mut estimates = Vec::with_capacity(positions.len());
        knowledge.estimate_many(game, &positions, &mut estimates);
        for (row, estimate) in rows.chunks_mut(players).zip(&estimates) {
            row.copy_from_slice(&part(estimate)[..players]);
        }
        Ok(())
    })?;
    Ok(table)
}

/// The action that a new bot with the seed of its row takes in each state.
pub fn bot_actions<G: Playbook>(
    game: &G,
    (spec, knowledge): (BotSpec, &dyn Knowledge<G>),
    states: &[State<G>],
    seed: impl Fn(usize) -> u64 + Sync,
    threads: usize,
    watch: Watch,
) -> Result<Vec<i64>> {
    // Before any search, so that a refusal comes at once.
    for (row, state) in states.iter().enumerate() {
        state.mover(game).map_err(|why| in_row(row, why))?;
    }
    let work = match spec {
        BotSpec::Random => Work::light(threads, watch),
        _ => Work::heavy(threads, watch),
    };
    work.column(states.len(), |row| {
        let action = Bot::new(spec, seed(row)).step(game, knowledge, &states[row], watch);
        action.map(i64::from)
    })
}

/// `games` playouts from each state: those that [`playouts`](crate::playouts) gives for it under
/// the seed of its row.
pub fn playouts<G: Playbook>(
    game: &G,
    states: &[State<G>],
    games: usize,
    policy: Policy,
    seed: impl Fn(usize) -> u64 + Sync,
    work: Work,
) -> Result<Playouts> {
    let (players, decisions) = (game.players(), AtomicU64::new(0));
    let len = states.len() * games * players;
    let (mut scores, mut returns) = (work.zeros(len)?, work.zeros(len)?);
    let job = work.rows_per_job * players;
    let parts = scores.chunks_mut(job).zip(returns.chunks_mut(job));
    work.each_part(parts, |first, (scores, returns)| {
        let mut decided = 0;
        let rows = scores.chunks_mut(players).zip(returns.chunks_mut(players));
        for (row, (scores, returns)) in (first..).zip(rows) {
            let (parent, index) = (row / games, (row % games) as u64);
            let (mut end, mut dice) = (states[parent].position, Dice::new(seed(parent), index));
            decided += play_on(game, &mut end, policy, &mut dice);
            let standing = game.standing(&end);
            scores.copy_from_slice(&standing.points.map(|points| points as i32)[..players]);
            returns.copy_from_slice(&standing.shares()[..players]);
        }
        decisions.fetch_add(decided, Ordering::Relaxed);
        Ok(())
    })?;
    Ok(Playouts {
        scores,
        returns,
        decisions: decisions.into_inner(),
    })
}
