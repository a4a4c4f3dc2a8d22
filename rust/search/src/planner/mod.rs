//! The search for games with a draw in most turns.
//!
//! A tree of single actions seldom meets a position twice there, so it stays shallow, and its means
//! are dragged down by moves that nobody would play. The planner lists the best whole turns instead,
//! and races them: each trial plays one of them on for some turns, planning those as well.

mod race;
mod trial;

use std::time::Instant;

use meeplekit_batch::parallel;
use meeplekit_core::{Action, Playbook, Result, Watch};

pub(crate) use self::race::Race;
use self::race::{Job, Plan, Trust};
use self::trial::Outcome;
use crate::beam::{Wanted, best_turns_and_work};
use crate::knowledge::Estimate;
use crate::mcts::{Findings, Rating};
use crate::settings::Budget;
use crate::tuning::Planning;
use crate::walker::{Root, Search};

/// The fewest and the most plans in a race. In between, they grow with the root of the work.
const PLANS: [f64; 2] = [6.0, 32.0];
/// The deals of the secrets that a prior is the mean of.
const GUESSES: usize = 8;
/// Threads take trials in rounds, each of this part of those so far: they then seldom wait for each
/// other, and still learn from most results.
const ROUND: usize = 4;
const LARGEST_ROUND: usize = 4096;

/// One search, from one root.
pub(crate) struct Planner<'a, G: Playbook> {
    pub search: &'a Search<'a, G>,
    pub root: &'a Root<G>,
    pub planning: Planning,
    /// The seed of the worlds.
    pub luck: u64,
    pub watch: Watch<'a>,
}

/// What is left of a budget, counted in judged positions.
struct Purse {
    allowed: u64,
    spent: u64,
    trials: usize,
    deadline: Option<Instant>,
}

impl Purse {
    fn is_empty(&self) -> bool {
        self.spent >= self.allowed || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// How many trials to start at once. Rounds grow as the cost of a trial becomes known.
    fn round(&self, threads: usize) -> usize {
        if threads == 1 || self.trials == 0 {
            return 1;
        }
        let cost = self.spent / self.trials as u64;
        let affordable = self.allowed.saturating_sub(self.spent).div_ceil(cost);
        let wanted = (self.trials / ROUND).max(threads.min(self.trials + 1));
        affordable.clamp(1, wanted.min(LARGEST_ROUND) as u64) as usize
    }
}

impl<G: Playbook> Planner<'_, G> {
    /// Races the best plans until the budget is spent.
    pub fn search(&self, budget: Budget) -> Result<(Findings, Race)> {
        let mut purse = self.purse(budget);
        let mut race = self.line_up(&mut purse)?;
        while !(purse.is_empty() || budget.until_decided && race.is_decided()) {
            let jobs = race.jobs(purse.round(self.search.settings.threads));
            let plan = |index: usize| &race.plans[index].actions[..];
            let outcomes = self.run(&jobs, plan, &mut purse)?;
            let value =
                |(job, outcome): (Job, Outcome)| (job, self.value(&outcome.estimate), outcome.work);
            race.record(jobs.into_iter().zip(outcomes).map(value));
        }
        Ok((self.findings(&race, &purse), race))
    }

    /// Gives each of `turns` the same trials, at least one.
    pub fn rate(&self, turns: &[Vec<Action>], budget: Budget) -> Result<Vec<Rating>> {
        let (mut purse, count) = (self.purse(budget), turns.len());
        let deadline = purse.deadline.take();
        let (mut worlds, mut sums) = (0, vec![(0.0, [[0.0; _]; 2]); count]);
        while worlds == 0 || !purse.is_empty() {
            let more = purse.round(self.search.settings.threads).div_ceil(count);
            let job = |index| (index % count, worlds + index / count);
            let jobs: Vec<_> = (0..more * count).map(job).collect();
            let outcomes = self.run(&jobs, |index| &turns[index], &mut purse)?;
            for world in outcomes.chunks_exact(count) {
                for ((value, outlook), Outcome { estimate, .. }) in sums.iter_mut().zip(world) {
                    *value += f64::from(self.value(estimate));
                    let parts = [estimate.win_chances, estimate.standing.points];
                    for (sum, &part) in outlook
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(parts.as_flattened())
                    {
                        *sum += f64::from(part);
                    }
                }
                worlds += 1;
            }
            purse.deadline = deadline;
        }
        let visits = (self.simulations(&purse) / count as u64).max(1) as u32;
        let rating = |(turn, (value, outlook)): (&Vec<Action>, (f64, [[f64; _]; 2]))| {
            Ok(Rating {
                value: value / worlds as f64,
                visits,
                outlook: Some(outlook.map(|sums| sums.map(|sum| sum / worlds as f64))),
                reply: self.reply(turn)?,
            })
        };
        turns.iter().zip(sums).map(rating).collect()
    }

    /// The next mover's best turn, if no draw comes first.
    fn reply(&self, turn: &[Action]) -> Result<Vec<Action>> {
        let end = self.search.game.after(&self.root.world, turn);
        let (mut turns, _) = self.best_turns(&end, 1)?;
        Ok(turns.pop().unwrap_or_default())
    }

    fn purse(&self, budget: Budget) -> Purse {
        Purse {
            allowed: budget.simulations * u64::from(self.planning.effort),
            spent: 0,
            trials: 0,
            deadline: budget.deadline(),
        }
    }

    fn simulations(&self, purse: &Purse) -> u64 {
        (purse.spent.min(purse.allowed) / u64::from(self.planning.effort)).max(1)
    }

    fn best_turns(&self, from: &G::Position, count: usize) -> Result<(Vec<Vec<Action>>, usize)> {
        let wanted = Wanted {
            over_field: true,
            ..Wanted::best(count)
        };
        let Search { game, judge, .. } = self.search;
        let (turns, work) = best_turns_and_work(*game, *judge, from, wanted, self.watch)?;
        Ok((turns.into_iter().map(|turn| turn.actions).collect(), work))
    }

    /// The plans to race, with their priors.
    fn line_up(&self, purse: &mut Purse) -> Result<Race> {
        let (root, settings) = (self.root, self.search.settings);
        let count = (0.5 * (purse.allowed as f64).sqrt()).clamp(PLANS[0], PLANS[1]);
        let (turns, work) = self.best_turns(&root.world, count as usize)?;
        let guesses = if G::HAS_SECRETS { GUESSES } else { 1 };
        purse.spent += (work + guesses * turns.len()) as u64;
        let mut plans: Vec<(Vec<Action>, f64)> = Vec::new();
        for actions in turns {
            let guess = |world| self.value(&self.estimate(&self.end_of(&actions, world).0));
            let prior = (0..guesses).map(guess).map(f64::from).sum::<f64>() / guesses as f64;
            // Of turns that the knowledge cannot tell apart, one is enough.
            if plans.iter().all(|&(_, other)| other != prior) {
                plans.push((actions, prior));
            }
        }
        // What a point is worth depends on how close the game is.
        let now = self.estimate(&self.end_of(&plans[0].0, 0).0);
        let point = now.value_of_a_point(root.player, self.search.clear_lead);
        let trust = Trust {
            prior_error: self.planning.prior_error * f64::from(point),
            prior_trials: self.planning.prior_trials,
            exploration: settings.exploration,
        };
        let plan = |(actions, prior)| Plan::new(actions, prior);
        Ok(Race::new(
            plans.into_iter().map(plan).collect(),
            trust,
            settings.max_bytes,
        ))
    }

    /// The outcomes of `jobs`, up to the first that the deadline cuts short.
    fn run<'p>(
        &self,
        jobs: &[Job],
        actions: impl Fn(usize) -> &'p [Action] + Sync,
        purse: &mut Purse,
    ) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<_> = jobs.iter().map(|_| None).collect();
        parallel::for_each(
            jobs.iter().zip(&mut outcomes),
            self.search.settings.threads,
            self.watch,
            |(&(plan, world), outcome)| {
                *outcome = self.try_out(actions(plan), world, purse.deadline)?;
                Ok(())
            },
        )?;
        let outcomes: Vec<_> = outcomes.into_iter().map_while(|outcome| outcome).collect();
        // A trial at the end of a game judges next to nothing, and is still a simulation.
        let cost = |outcome: &Outcome| outcome.work.max(self.planning.effort.into());
        purse.spent += outcomes.iter().map(cost).sum::<u64>();
        purse.trials += outcomes.len();
        Ok(outcomes)
    }

    /// The race, told by first actions.
    fn findings(&self, race: &Race, purse: &Purse) -> Findings {
        let (root, simulations) = (self.root, self.simulations(purse));
        let (values, visits, level) = (race.values(), race.visits(simulations), race.level());
        let plans_of = |action| {
            (0..race.plans.len()).filter(move |&plan| race.plans[plan].actions[0] == action)
        };
        let value = |action| {
            let best = plans_of(action).map(|plan| values[plan]).reduce(f64::max);
            best.unwrap_or_else(|| {
                let child = self.search.game.child(&root.world, action);
                (level + f64::from(self.value(&self.estimate(&child)))).clamp(0.0, 1.0)
            })
        };
        let visits = |action| plans_of(action).map(|plan| visits[plan]).sum();
        let line = race.plans[race.best()].actions.clone();
        Findings {
            action: line[0],
            actions: root.legal.iter().collect(),
            visits: root.legal.iter().map(visits).collect(),
            values: root.legal.iter().map(value).collect(),
            line,
            simulations,
            decisions: purse.spent,
            nodes: race.plans.len(),
            bytes: race.bytes(),
        }
    }

    fn estimate(&self, position: &G::Position) -> Estimate {
        (self.search.judge.knowledge).estimate(self.search.game, position)
    }

    fn value(&self, estimate: &Estimate) -> f32 {
        estimate.value(self.root.player, self.search.clear_lead)
    }
}
