//! Which plan to try next, and which is the best so far.
//!
//! Trial n of every plan meets the same world. Luck moves a value far more than a plan does, so a
//! plan is measured only by its gaps to one yardstick, the plan that has had the most trials.

use meeplekit_core::Action;

use crate::lines::RatedTurn;

/// How many standard errors behind a plan must be for the race to do without it.
const HOPELESS: f64 = 3.5;
/// How many trials the expected spread of a plan's gaps counts for, beside those that are seen.
const SPREAD_TRIALS: f64 = 2.0;

/// A whole turn, or its part up to a draw.
pub(crate) struct Plan {
    pub actions: Vec<Action>,
    /// Its value with no look-ahead.
    prior: f64,
    trials: Vec<f32>,
    /// The sum of its gaps to the yardstick, and of their squares.
    gaps: [f64; 2],
    /// The positions that were judged for it.
    work: u64,
}

impl Plan {
    pub fn new(actions: Vec<Action>, prior: f64) -> Self {
        Self {
            actions,
            prior,
            trials: Vec::new(),
            gaps: [0.0; 2],
            work: 0,
        }
    }

    fn add_gap(&mut self, gap: f32) {
        let gap = f64::from(gap);
        self.gaps = [self.gaps[0] + gap, self.gaps[1] + gap * gap];
    }
}

/// How far priors and trials are trusted, in the units of a value.
#[derive(Clone, Copy)]
pub(super) struct Trust {
    /// The standard error of the gap between two priors.
    pub prior_error: f64,
    /// How many trials a prior counts for, until their spread is seen.
    pub prior_trials: f64,
    /// The standard errors by which a plan is given the benefit of the doubt.
    pub exploration: f64,
}

/// One trial to make: of which plan, and in which world.
pub(super) type Job = (usize, usize);

pub(crate) struct Race {
    pub plans: Vec<Plan>,
    yardstick: usize,
    trust: Trust,
    /// The most trials that are kept of one plan.
    room: usize,
    /// The count and the sum of the yardstick's trials since the race was decided.
    encores: (usize, f64),
    is_decided: bool,
}

impl Race {
    pub(super) fn new(mut plans: Vec<Plan>, trust: Trust, max_bytes: usize) -> Self {
        plans.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        let mut race = Self {
            // A list takes up to twice what it holds.
            room: max_bytes / (2 * size_of::<f32>() * plans.len()),
            plans,
            yardstick: 0,
            trust,
            encores: (0, 0.0),
            is_decided: false,
        };
        race.review();
        race
    }

    /// Whether more trials would only sharpen the value of the best plan.
    pub(super) fn is_decided(&self) -> bool {
        self.is_decided
    }

    /// The next `count` trials or one more, for the plans that may gain most over the yardstick.
    pub(super) fn jobs(&self, count: usize) -> Vec<Job> {
        let mut started: Vec<_> = self.plans.iter().map(|plan| plan.trials.len()).collect();
        started[self.yardstick] += self.encores.0;
        let mut job = |_| {
            let claim = |plan: usize| self.claim(plan, started[plan]);
            let challenger = self
                .challengers()
                .max_by(|&a, &b| claim(a).total_cmp(&claim(b)));
            let plan = challenger
                .filter(|&plan| !self.is_decided && started[plan] < started[self.yardstick])
                .unwrap_or(self.yardstick);
            started[plan] += 1;
            (plan, started[plan] - 1)
        };
        let mut jobs: Vec<_> = (0..count).map(&mut job).collect();
        // A better plan becomes the yardstick once it is level, so a round must leave it level.
        if count > 1 && jobs[count - 1].0 == self.yardstick {
            jobs.push(job(count));
        }
        jobs
    }

    /// Takes the values and the work of the first so many of [`Race::jobs`].
    pub(super) fn record(&mut self, results: impl Iterator<Item = (Job, f32, u64)>) {
        for ((index, world), value, work) in results {
            self.plans[index].work += work;
            if self.is_decided {
                self.encores = (self.encores.0 + 1, self.encores.1 + f64::from(value));
                continue;
            }
            self.plans[index].trials.push(value);
            let gap = value - self.plans[self.yardstick].trials[world];
            self.plans[index].add_gap(gap);
        }
        if !self.is_decided {
            self.review();
        }
    }

    fn review(&mut self) {
        let (best, most) = (self.best(), self.plans[self.yardstick].trials.len());
        if best != self.yardstick && self.plans[best].trials.len() == most {
            self.yardstick = best;
            let marks = self.plans[best].trials.clone();
            for plan in &mut self.plans {
                plan.gaps = [0.0; 2];
                (0..plan.trials.len()).for_each(|n| plan.add_gap(plan.trials[n] - marks[n]));
            }
        }
        let is_out = |plan: usize| {
            self.gap(plan) < -HOPELESS * self.error(plan, self.plans[plan].trials.len())
        };
        self.is_decided = most >= self.room || self.challengers().all(is_out);
    }

    fn challengers(&self) -> impl Iterator<Item = usize> {
        (0..self.plans.len()).filter(|&plan| plan != self.yardstick)
    }

    /// How many trials a plan's prior counts for: the more, the more its gaps vary. Near copies of
    /// the yardstick have gaps that hardly do, and so are soon done with.
    fn prior_trials(&self, plan: &Plan) -> f64 {
        let ([sum, squares], seen) = (plan.gaps, plan.trials.len().max(1) as f64);
        let error = self.trust.prior_error;
        let spread = (squares - sum * sum / seen).max(0.0) / (error * error);
        (SPREAD_TRIALS * self.trust.prior_trials + spread) / (SPREAD_TRIALS + seen - 1.0)
    }

    /// By how much a plan seems better than the yardstick.
    fn gap(&self, plan: usize) -> f64 {
        let (plan, yardstick) = (&self.plans[plan], &self.plans[self.yardstick]);
        let (prior, weight) = (plan.prior - yardstick.prior, self.prior_trials(plan));
        (weight * prior + plan.gaps[0]) / (weight + plan.trials.len() as f64)
    }

    /// The standard error that its gap will have after `started` trials.
    fn error(&self, plan: usize, started: usize) -> f64 {
        let weight = self.prior_trials(&self.plans[plan]);
        self.trust.prior_error * (weight / (weight + started as f64)).sqrt()
    }

    /// A plan's claim to the next trial: what it may gain. Among those that promise no gain, the
    /// least certain goes first, or one that is surely just behind would take every trial.
    fn claim(&self, plan: usize, started: usize) -> f64 {
        let error = self.error(plan, started);
        let hope = self.gap(plan) + self.trust.exploration * error;
        if hope > 0.0 { hope } else { hope / error }
    }

    /// The plan to play.
    pub fn best(&self) -> usize {
        let better = |best, plan| match self.gap(plan) > self.gap(best) {
            true => plan,
            false => best,
        };
        self.challengers().fold(self.yardstick, better)
    }

    /// What trials add to priors.
    pub(super) fn level(&self) -> f64 {
        let plan = &self.plans[self.yardstick];
        let count = (plan.trials.len() + self.encores.0) as f64;
        let sum = plan.trials.iter().copied().map(f64::from).sum::<f64>() + self.encores.1;
        (sum - count * plan.prior) / (count + self.trust.prior_trials)
    }

    /// Each plan's value.
    pub fn values(&self) -> Vec<f64> {
        let base = self.plans[self.yardstick].prior + self.level();
        let value = |plan| (base + self.gap(plan)).clamp(0.0, 1.0);
        (0..self.plans.len()).map(value).collect()
    }

    /// Each plan's part in so many simulations. A trial weighs a plan against the best one, so it
    /// counts half for each.
    pub fn visits(&self, simulations: u64) -> Vec<u32> {
        let work = 1.0 + self.plans.iter().map(|plan| plan.work).sum::<u64>() as f64;
        let half = |plan: &Plan| (0.5 * simulations as f64 * plan.work as f64 / work) as u32;
        let mut visits: Vec<_> = self.plans.iter().map(half).collect();
        visits[self.best()] += simulations as u32 - visits.iter().sum::<u32>();
        visits
    }

    /// The plans, the best first.
    pub fn ranking(&self, simulations: u64) -> impl Iterator<Item = RatedTurn> {
        let rated = self
            .plans
            .iter()
            .zip(self.values())
            .zip(self.visits(simulations));
        let turn = |((plan, value), visits): ((&Plan, _), _)| RatedTurn {
            actions: plan.actions.clone(),
            value,
            visits,
        };
        let mut turns: Vec<_> = rated.map(turn).collect();
        turns.sort_by(|a, b| b.value.total_cmp(&a.value).then(b.visits.cmp(&a.visits)));
        turns.into_iter()
    }

    pub fn bytes(&self) -> usize {
        let lists = |plan: &Plan| {
            size_of_val(&plan.actions[..]) + plan.trials.capacity() * size_of::<f32>()
        };
        size_of_val(&self.plans[..]) + self.plans.iter().map(lists).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use meeplekit_core::Rng;

    use super::*;

    const TRUTH: [f64; 4] = [0.50, 0.40, 0.52, 0.49];

    /// Priors that favour the first plan, and worlds whose luck is far larger than any gap.
    fn run(max_bytes: usize, at_a_time: usize) -> Race {
        let priors = [0.52, 0.51, 0.50, 0.49];
        let trust = Trust {
            prior_error: 0.02,
            prior_trials: 4.0,
            exploration: 1.5,
        };
        let plans = priors.map(|prior| Plan::new(Vec::new(), prior));
        let (mut race, mut rng) = (Race::new(plans.into(), trust, max_bytes), Rng::new(1));
        for _ in 0..2000 / at_a_time {
            let trial = |job @ (plan, world): Job| {
                let luck = 0.8 * (Rng::stream(0, world as u64).unit() - 0.5);
                let value = TRUTH[plan] + luck + 0.1 * (rng.unit() - 0.5);
                (job, value as f32, 1)
            };
            race.record(race.jobs(at_a_time).into_iter().map(trial));
        }
        race
    }

    #[test]
    fn trials_overrule_priors_and_see_through_luck() {
        for at_a_time in [1, 8] {
            let race = run(1 << 20, at_a_time);
            assert!(race.is_decided() && race.best() == 2);
            assert!((race.values()[2] - TRUTH[2]).abs() < 0.015);
            assert!(2 * race.plans[1].trials.len() < race.plans[0].trials.len());
            let visits = race.visits(1000);
            assert!(visits.iter().sum::<u32>() == 1000 && visits[2] > 500);
        }
    }

    #[test]
    fn a_full_race_keeps_no_more_trials() {
        let race = run(8 * 2 * size_of::<f32>() * TRUTH.len(), 1);
        assert_eq!(race.plans[race.yardstick].trials.len(), 8);
    }
}
