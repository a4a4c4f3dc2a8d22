//! Best-arm identification for the race: which turn to try next, and which is the best so far.
//!
//! Rollout n of every arm meets the same world. Luck moves a value far more than a turn does, so an
//! arm is measured only by its gaps to one baseline, the arm that has had the most rollouts.

use crate::result::{best_index, descending};

/// How many standard errors behind an arm must be for the race to do without it.
const HOPELESS: f64 = 3.5;
/// How many rollouts the expected spread of an arm's gaps counts for, beside those that are seen.
const SPREAD_ROLLOUTS: f64 = 2.0;

#[derive(Default)]
struct Arm {
    /// Its value with no look-ahead.
    prior: f64,
    rollouts: Vec<f32>,
    /// The sum of its gaps to the baseline, and of their squares.
    gaps: [f64; 2],
    /// The positions that were judged for it.
    work: u64,
}

impl Arm {
    fn add_gap(&mut self, gap: f32) {
        let gap = f64::from(gap);
        self.gaps = [self.gaps[0] + gap, self.gaps[1] + gap * gap];
    }
}

/// How far priors and rollouts are trusted, in the units of a value.
#[derive(Clone, Copy)]
pub(super) struct Trust {
    /// The standard error of the gap between two priors.
    pub prior_error: f64,
    /// How many rollouts a prior counts for, until their spread is seen.
    pub prior_rollouts: f64,
    /// The standard errors by which an arm is given the benefit of the doubt.
    pub exploration: f64,
}

/// One rollout to make: of which arm, and in which world.
pub(super) type Job = (usize, usize);

pub(super) struct Bandit {
    arms: Vec<Arm>,
    baseline: usize,
    trust: Trust,
    /// The most rollouts that are kept of one arm.
    room: usize,
}

impl Bandit {
    /// An arm for each of `priors`, of which the first is the best.
    pub fn new(priors: &[f64], trust: Trust, max_bytes: usize) -> Self {
        let arm = |&prior| Arm {
            prior,
            ..Arm::default()
        };
        Self {
            arms: priors.iter().map(arm).collect(),
            baseline: 0,
            trust,
            // A list takes up to twice what it holds.
            room: max_bytes / (2 * size_of::<f32>() * priors.len()),
        }
    }

    /// Whether more rollouts would only sharpen the value of the best arm.
    pub fn is_decided(&self) -> bool {
        let is_out =
            |arm| self.gap(arm) < -HOPELESS * self.error(arm, self.arms[arm].rollouts.len());
        self.challengers().all(is_out)
    }

    pub fn is_full(&self) -> bool {
        self.arms[self.baseline].rollouts.len() >= self.room
    }

    /// The next `count` rollouts or one more, for the arms that may gain most over the baseline.
    pub fn jobs(&self, count: usize) -> Vec<Job> {
        let mut started: Vec<_> = self.arms.iter().map(|arm| arm.rollouts.len()).collect();
        let mut job = |_| {
            let priority = |arm: usize| self.priority(arm, started[arm]);
            let challenger =
                (self.challengers()).max_by(|&a, &b| priority(a).total_cmp(&priority(b)));
            let arm = challenger
                .filter(|&arm| started[arm] < started[self.baseline])
                .unwrap_or(self.baseline);
            started[arm] += 1;
            (arm, started[arm] - 1)
        };
        let mut jobs: Vec<_> = (0..count).map(&mut job).collect();
        // A better arm becomes the baseline once it is level, so a round must leave it level.
        if count > 1 && jobs[count - 1].0 == self.baseline {
            jobs.push(job(count));
        }
        jobs
    }

    /// Takes the values and the work of the first so many of [`Bandit::jobs`].
    pub fn record(&mut self, results: Vec<(Job, f32, u64)>) {
        for ((arm, world), value, work) in results {
            self.arms[arm].work += work;
            self.arms[arm].rollouts.push(value);
            let gap = value - self.arms[self.baseline].rollouts[world];
            self.arms[arm].add_gap(gap);
        }
        let best = best_index((0..self.arms.len()).map(|arm| self.gap(arm)));
        let most = self.arms[self.baseline].rollouts.len();
        if self.gap(best) > 0.0 && self.arms[best].rollouts.len() == most {
            self.baseline = best;
            let marks = self.arms[best].rollouts.clone();
            for arm in &mut self.arms {
                arm.gaps = [0.0; 2];
                (0..arm.rollouts.len()).for_each(|n| arm.add_gap(arm.rollouts[n] - marks[n]));
            }
        }
    }

    fn challengers(&self) -> impl Iterator<Item = usize> {
        (0..self.arms.len()).filter(|&arm| arm != self.baseline)
    }

    /// How many rollouts an arm's prior counts for: the more, the more its gaps vary. Near copies of
    /// the baseline have gaps that hardly do, and so are soon done with.
    fn prior_rollouts(&self, arm: &Arm) -> f64 {
        let ([sum, squares], seen) = (arm.gaps, arm.rollouts.len().max(1) as f64);
        let error = self.trust.prior_error;
        let spread = (squares - sum * sum / seen).max(0.0) / (error * error);
        (SPREAD_ROLLOUTS * self.trust.prior_rollouts + spread) / (SPREAD_ROLLOUTS + seen - 1.0)
    }

    /// By how much an arm seems better than the baseline.
    fn gap(&self, arm: usize) -> f64 {
        let (arm, baseline) = (&self.arms[arm], &self.arms[self.baseline]);
        let (prior, weight) = (arm.prior - baseline.prior, self.prior_rollouts(arm));
        (weight * prior + arm.gaps[0]) / (weight + arm.rollouts.len() as f64)
    }

    /// The standard error that its gap will have after `started` rollouts.
    fn error(&self, arm: usize, started: usize) -> f64 {
        let weight = self.prior_rollouts(&self.arms[arm]);
        self.trust.prior_error * (weight / (weight + started as f64)).sqrt()
    }

    /// The upper confidence bound of an arm's gap. Among those that promise no gain, the least
    /// certain goes first, or one that is surely just behind would take every rollout.
    fn priority(&self, arm: usize, started: usize) -> f64 {
        let error = self.error(arm, started);
        let bound = self.gap(arm) + self.trust.exploration * error;
        if bound > 0.0 { bound } else { bound / error }
    }

    /// Each arm with its value and its work, the best first.
    pub fn ranking(&self) -> Vec<(usize, f64, u64)> {
        let (baseline, weight) = (&self.arms[self.baseline], self.trust.prior_rollouts);
        let sum: f64 = baseline.rollouts.iter().copied().map(f64::from).sum();
        let level = (weight * baseline.prior + sum) / (weight + baseline.rollouts.len() as f64);
        let mut arms: Vec<_> = (0..self.arms.len()).collect();
        arms.sort_by_cached_key(|&arm| descending(self.gap(arm)));
        let row = |arm| (arm, level + self.gap(arm), self.arms[arm].work);
        arms.into_iter().map(row).collect()
    }

    pub fn bytes(&self) -> usize {
        let kept: usize = self.arms.iter().map(|arm| arm.rollouts.capacity()).sum();
        size_of_val(&self.arms[..]) + kept * size_of::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use meeplekit_core::Rng;

    use super::*;

    const TRUTH: [f64; 4] = [0.50, 0.40, 0.52, 0.49];

    /// Priors that favour the first arm, and worlds whose luck is far larger than any gap.
    fn run(max_bytes: usize, at_a_time: usize) -> Bandit {
        let trust = Trust {
            prior_error: 0.02,
            prior_rollouts: 4.0,
            exploration: 1.5,
        };
        let mut bandit = Bandit::new(&[0.52, 0.51, 0.50, 0.49], trust, max_bytes);
        let mut rng = Rng::new(1);
        for _ in 0..2000 / at_a_time {
            let rollout = |job @ (arm, world): Job| {
                let luck = 0.8 * (Rng::stream(0, world as u64).unit() - 0.5);
                let value = TRUTH[arm] + luck + 0.1 * (rng.unit() - 0.5);
                (job, value as f32, 1)
            };
            if !bandit.is_full() {
                bandit.record(bandit.jobs(at_a_time).into_iter().map(rollout).collect());
            }
        }
        bandit
    }

    #[test]
    fn rollouts_overrule_priors_and_see_through_luck() {
        for at_a_time in [1, 8] {
            let bandit = run(1 << 20, at_a_time);
            let (best, value, _) = bandit.ranking()[0];
            assert!(bandit.is_decided() && best == 2 && (value - TRUTH[2]).abs() < 0.015);
            assert!(2 * bandit.arms[1].rollouts.len() < bandit.arms[0].rollouts.len());
        }
    }

    #[test]
    fn a_full_race_keeps_no_more_rollouts() {
        let bandit = run(8 * 2 * size_of::<f32>() * TRUTH.len(), 1);
        assert_eq!(bandit.arms[bandit.baseline].rollouts.len(), 8);
    }
}
