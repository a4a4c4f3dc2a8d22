//! Runs walkers on threads until their budget is spent.

use std::time::Instant;

use meeplekit_batch::parallel;
use meeplekit_core::{Playbook, Result, Watch};

use crate::evaluator::{Evaluator, Leaves};
use crate::settings::Budget;
use crate::walker::{Search, Walker};

/// The clock and the watch are looked at after so many simulations, or so many of their steps.
const SIMULATIONS_PER_LOOK: u64 = 32;
const STEPS_PER_LOOK: u64 = 2048;

/// When walkers stop, short of their share.
struct Limits<'a> {
    deadline: Option<Instant>,
    until_decided: bool,
    watch: Watch<'a>,
}

impl Limits<'_> {
    fn is_late(&self) -> Result<bool> {
        (self.watch)()?;
        Ok(self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline))
    }

    fn is_done<G: Playbook>(&self, walker: &Walker<G>, late: bool) -> bool {
        walker.simulations >= walker.share
            || walker.has_answer() && (late || self.until_decided && walker.is_decided())
    }
}

/// Grows the walkers' trees. If they have `one_root`, only the first need find an answer in time.
pub(crate) fn grow<G: Playbook>(
    search: &Search<G>,
    walkers: &mut [Walker<G>],
    one_root: bool,
    budget: Budget,
    watch: Watch,
) -> Result<()> {
    let threads = search.settings.threads;
    let limits = Limits {
        deadline: budget.deadline(),
        until_decided: budget.until_decided,
        watch,
    };
    let group = walkers.len().div_ceil(threads).max(1);
    let groups = walkers.chunks_mut(group).enumerate();
    parallel::for_each(groups, threads, watch, |(index, walkers)| {
        if one_root && index > 0 && limits.is_late()? {
            return Ok(());
        }
        match search.judge.evaluator {
            Some(evaluator) => in_batches(search, evaluator, walkers, &limits),
            None => one_by_one(walkers, &limits),
        }
    })
}

/// Lets knowledge judge. The walkers take turns, so that they share the time.
fn one_by_one<G: Playbook>(walkers: &mut [Walker<G>], limits: &Limits) -> Result<()> {
    let mut busy = true;
    while std::mem::take(&mut busy) {
        for walker in walkers.iter_mut() {
            if limits.is_done(walker, limits.is_late()?) {
                continue;
            }
            busy = true;
            // The first look comes after one simulation, as a kept tree may be decided already.
            let next_look = walker.simulations.next_multiple_of(SIMULATIONS_PER_LOOK) + 1;
            let simulations = walker.share.min(next_look);
            let steps = walker.decisions + walker.judged + STEPS_PER_LOOK;
            while walker.simulations < simulations && walker.decisions + walker.judged < steps {
                walker.simulate();
            }
        }
    }
    Ok(())
}

/// Lets an evaluator judge the leaves of all walkers at once. If it fails, the trees stay sound.
fn in_batches<G: Playbook>(
    search: &Search<G>,
    evaluator: &dyn Evaluator,
    walkers: &mut [Walker<G>],
    limits: &Limits,
) -> Result<()> {
    let (width, players) = (search.game.observation_len(), search.game.players());
    loop {
        let late = limits.is_late()?;
        if walkers.iter().all(|walker| limits.is_done(walker, late)) {
            return Ok(());
        }
        let mut leaves = Leaves::with_room::<G>(walkers.len() * search.settings.leaves, width)?;
        let mut outcome = Ok(());
        for group in walkers.chunks_mut(SIMULATIONS_PER_LOOK as usize) {
            outcome = (limits.watch)();
            if outcome.is_err() {
                break;
            }
            for walker in group
                .iter_mut()
                .filter(|walker| !limits.is_done(walker, late))
            {
                walker.gather(evaluator.reward(), &mut leaves);
            }
        }
        if outcome.is_ok() && leaves.len > 0 {
            outcome = evaluator.evaluate(leaves, &mut |answer| {
                answer.check(G::ACTIONS, players)?;
                let mut row = 0;
                walkers
                    .iter_mut()
                    .for_each(|walker| walker.absorb(Some(&answer), &mut row));
                Ok(())
            });
        }
        if outcome.is_err() {
            walkers
                .iter_mut()
                .for_each(|walker| walker.absorb(None, &mut 0));
            return outcome;
        }
    }
}
