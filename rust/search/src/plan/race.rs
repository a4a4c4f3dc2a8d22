//! Racing the best turns on common luck, for games with a draw in most turns.
//!
//! A tree seldom meets a position twice there, so it stays shallow. The race lists the best whole
//! turns instead, and each rollout plays one of them on for some turns, planning those as well.

use meeplekit_batch::parallel;
use meeplekit_core::{Action, Actor, Playbook, Result, State};

use super::bandit::{Bandit, Job, Trust};
use crate::budget::{EVALUATIONS_PER_SIMULATION, Limit, Meter};
use crate::context::{Context, Method};
use crate::knowledge::Estimate;
use crate::result::{RatedTurn, descending};
use crate::turns::Wanted;

const FEWEST_TURNS: f64 = 6.0;
/// Past a budget of so many judged positions, rollouts grow wider and longer.
const SMALL_BUDGET: f64 = 32_000.0;
/// The deals of the secrets that a prior is the mean of.
const DEALS: u64 = 8;
/// Threads take rollouts in rounds, each of this part of those so far: they then seldom wait for
/// each other, and still learn from most results.
const ROUND: u64 = 4;
const LARGEST_ROUND: u64 = 4096;

/// What a rollout expects of a turn, and how many positions it judged.
type Rollout = (Estimate, u64);

pub(super) struct Race<'a, G: Playbook> {
    context: &'a Context<'a, G>,
    /// The best prior first.
    turns: Vec<Vec<Action>>,
    bandit: Bandit,
    /// The beam's width in a rollout, and the turn number at which one stops.
    width: usize,
    horizon: u32,
    rollouts: u64,
}

impl<'a, G: Playbook> Race<'a, G> {
    /// Lists the turns to race, more of them the larger the budget.
    pub fn new(context: &'a Context<'a, G>, meter: &mut Meter) -> Result<Self> {
        let Context {
            game,
            root,
            settings,
            parameters,
            ..
        } = context;
        let size = meter.size();
        let count = (0.5 * size.sqrt())
            .min(3.0 * size.sqrt().sqrt())
            .max(FEWEST_TURNS);
        let limit = Limit {
            work: u64::MAX,
            ..meter.left(1.0)
        };
        let (listed, work) =
            context.best_turns(&root.world, Wanted::for_play(count as usize, limit))?;
        meter.spent += work;
        let mut turns: Vec<(Vec<Action>, f64)> = Vec::new();
        for RatedTurn { actions, .. } in listed {
            let prior = f64::from(prior(context, &actions, meter).0);
            // Of turns that the knowledge cannot tell apart, one is enough.
            if turns.iter().all(|&(_, other)| other != prior) {
                turns.push((actions, prior));
            }
        }
        turns.sort_by_cached_key(|&(_, prior)| descending(prior));
        let (turns, priors): (Vec<_>, Vec<_>) = turns.into_iter().unzip();
        // What a point is worth depends on how close the game is.
        let now = context.estimate(&context.after(&turns[0]));
        let point = now.value_of_a_point(root.player, G::CLEAR_LEAD);
        let trust = Trust {
            prior_error: f64::from(parameters.race_prior_error * point),
            prior_rollouts: parameters.race_prior_rollouts.into(),
            exploration: settings.exploration,
        };
        let growth = (size / SMALL_BUDGET).max(1.0).sqrt().sqrt() as f32;
        let depth = (game.horizon(&root.world) - root.turn) as f32 * parameters.race_depth * growth;
        let horizon = root.turn.saturating_add((depth as u32).max(1));
        Ok(Self {
            context,
            turns,
            bandit: Bandit::new(&priors, trust, settings.max_bytes),
            width: (parameters.race_width * growth) as usize,
            horizon: root.horizon(settings.horizon).unwrap_or(horizon),
            rollouts: 0,
        })
    }

    /// How many rollouts to start at once. Rounds grow as the cost of a rollout becomes known.
    fn round(&self, meter: &Meter, left: Limit) -> usize {
        let threads = self.context.settings.threads as u64;
        if threads == 1 || self.rollouts == 0 {
            return 1;
        }
        let affordable = left.work.div_ceil(meter.spent / self.rollouts);
        let wanted = (self.rollouts / ROUND).max(threads.min(self.rollouts + 1));
        affordable.clamp(1, wanted.min(LARGEST_ROUND)) as usize
    }

    /// The rollouts of `jobs`, up to the first that the deadline cuts short.
    fn run_all(&mut self, jobs: &[Job], left: Limit, meter: &mut Meter) -> Result<Vec<Rollout>> {
        let Context {
            settings, watch, ..
        } = self.context;
        let mut rollouts = vec![None; jobs.len()];
        let places = jobs.iter().zip(&mut rollouts);
        parallel::for_each(
            places,
            settings.threads,
            *watch,
            |(&(turn, world), place)| {
                *place = self.roll_out(&self.turns[turn], world as u64, left)?;
                Ok(())
            },
        )?;
        let rollouts: Vec<_> = rollouts.into_iter().map_while(|rollout| rollout).collect();
        meter.spent += rollouts.iter().map(|&(_, work)| work).sum::<u64>();
        self.rollouts += rollouts.len() as u64;
        Ok(rollouts)
    }

    /// Tries `actions` in the world with that number; `None` if the deadline comes first.
    ///
    /// Rivals plan their turns too. With the cheap policy in their place, a search would not see
    /// what it can take from them, nor they from it.
    fn roll_out(&self, actions: &[Action], world: u64, left: Limit) -> Result<Option<Rollout>> {
        let (context, game) = (self.context, self.context.game);
        let State { position, mut luck } = context.root.deal(game, context.luck, world);
        let mut position = game.after(&position, actions);
        let (mut latest, mut weight) = (context.estimate(&position), 1.0);
        let (mut estimate, mut work) = (latest, 1);
        while game.actor(&position) != Actor::Terminal {
            game.settle(&mut position, &mut luck);
            if game.actor(&position) != Actor::Terminal {
                if game.turn_number(&position) >= self.horizon {
                    break;
                }
                if left.is_late() {
                    return Ok(None);
                }
                let (turns, judged) = context.best_turns(&position, Wanted::quick(self.width))?;
                position = game.after(&position, &turns[0].actions);
                work += judged;
            }
            // TD(λ): each step ahead corrects more of the forecast, and brings more luck.
            let next = context.estimate(&position);
            weight *= context.parameters.race_lambda;
            estimate.shift(weight, &latest, &next);
            (latest, work) = (next, work + 1);
        }
        // A rollout at the end of a game judges next to nothing, and is still a simulation.
        Ok(Some((estimate, work.max(EVALUATIONS_PER_SIMULATION))))
    }
}

/// The value and the estimate of a turn with no look-ahead.
fn prior<G: Playbook>(
    context: &Context<G>,
    actions: &[Action],
    meter: &mut Meter,
) -> (f32, Estimate) {
    let (game, deals) = (context.game, if G::HAS_SECRETS { DEALS } else { 1 });
    let end = |deal| {
        game.after(
            &context.root.deal(game, context.luck, deal).position,
            actions,
        )
    };
    let (ends, mut estimates) = (Vec::from_iter((0..deals).map(end)), Vec::new());
    (context.judge.knowledge).estimate_many(game, &ends, &mut estimates);
    meter.spent += deals;
    let values = estimates.iter().map(|estimate| context.value(estimate));
    (
        values.sum::<f32>() / deals as f32,
        Estimate::mean(estimates.into_iter()),
    )
}

impl<G: Playbook> Method for Race<'_, G> {
    fn run(&mut self, meter: &mut Meter, share: f64) -> Result<()> {
        loop {
            let left = meter.left(share);
            let is_decided = meter.budget.until_decided && self.bandit.is_decided();
            if left.is_reached(0) || is_decided || self.bandit.is_full() {
                return Ok(());
            }
            let jobs = self.bandit.jobs(self.round(meter, left));
            let rollouts = self.run_all(&jobs, left, meter)?;
            let result = |(job, (estimate, work))| (job, self.context.value(&estimate), work);
            let results: Vec<_> = jobs.into_iter().zip(rollouts).map(result).collect();
            self.bandit.record(results);
        }
    }

    fn ranking(&mut self, _: usize) -> Result<Vec<RatedTurn>> {
        let turn = |(arm, value, work): (usize, f64, u64)| RatedTurn {
            work,
            ..RatedTurn::new(self.turns[arm].clone(), value as f32)
        };
        Ok(self.bandit.ranking().into_iter().map(turn).collect())
    }

    fn compare(&mut self, turns: Vec<Vec<Action>>, meter: &mut Meter) -> Result<Vec<RatedTurn>> {
        let (context, count) = (self.context, turns.len());
        let rate = |actions: &Vec<Action>| {
            let (value, estimate) = prior(context, actions, meter);
            RatedTurn::forecast(actions.clone(), value, estimate, 0)
        };
        let mut rated: Vec<_> = turns.iter().map(rate).collect();
        // Fresh worlds, as the turns that came first were partly first by their luck.
        let (mut world, mut weight) = (
            self.rollouts as usize,
            context.parameters.race_prior_rollouts,
        );
        self.turns = turns;
        while !meter.left(1.0).is_reached(0) {
            let left = meter.left(1.0);
            let worlds = self.round(meter, left).div_ceil(count);
            let jobs =
                Vec::from_iter((0..worlds * count).map(|job| (job % count, world + job / count)));
            for rollouts in self.run_all(&jobs, left, meter)?.chunks_exact(count) {
                (world, weight) = (world + 1, weight + 1.0);
                for (turn, (estimate, work)) in rated.iter_mut().zip(rollouts) {
                    turn.value += (context.value(estimate) - turn.value) / weight;
                    turn.estimate = turn
                        .estimate
                        .map(|mean| mean.towards(estimate, 1.0 / weight));
                    turn.work += work;
                }
            }
        }
        Ok(rated)
    }

    fn size(&self) -> (usize, usize) {
        (self.turns.len(), self.bandit.bytes())
    }
}
