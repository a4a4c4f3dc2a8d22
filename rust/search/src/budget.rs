//! When a search stops.

use std::time::{Duration, Instant};

/// The judged positions that the plan search counts as a simulation: about as many as one node of
/// the tree needs for its priors.
pub(crate) const EVALUATIONS_PER_SIMULATION: u64 = 16;
/// About what one core judges. It only sizes the lists of a search that is given time.
const EVALUATIONS_PER_SECOND: f64 = 400_000.0;

/// When a search stops: at whichever comes first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Simulations, over all threads.
    pub simulations: u64,
    /// Time.
    pub time: Option<Duration>,
    /// Whether to stop once the rest of it is unlikely to change the choice.
    pub until_decided: bool,
}

impl Budget {
    /// Exactly so many simulations.
    pub fn of(simulations: u64) -> Self {
        Self {
            simulations,
            time: None,
            until_decided: false,
        }
    }
}

/// What one piece of a search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// Judged positions.
    pub work: u64,
    /// When it must stop.
    pub deadline: Option<Instant>,
}

impl Limit {
    /// No limit.
    pub const NONE: Self = Self {
        work: u64::MAX,
        deadline: None,
    };

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn is_reached(&self, work: u64) -> bool {
        work >= self.work || self.is_late()
    }
}

/// A budget that is being spent.
pub(crate) struct Meter {
    pub budget: Budget,
    start: Instant,
    /// The positions that have been judged, and other work at the same rate.
    pub spent: u64,
}

impl Meter {
    pub fn start(budget: Budget) -> Self {
        Self {
            budget,
            start: Instant::now(),
            spent: 0,
        }
    }

    fn allowed(&self) -> u64 {
        self.budget.simulations * EVALUATIONS_PER_SIMULATION
    }

    /// What is left of the first `share` of the budget.
    pub fn left(&self, share: f64) -> Limit {
        let end = |time: Duration| self.start.checked_add(time.mul_f64(share));
        Limit {
            work: ((self.allowed() as f64 * share) as u64).saturating_sub(self.spent),
            deadline: self.budget.time.and_then(end),
        }
    }

    /// The share of the budget that is gone.
    pub fn used(&self) -> f64 {
        let of_time = |time| self.start.elapsed().div_duration_f64(time);
        let of_work = self.spent as f64 / self.allowed() as f64;
        of_work.max(self.budget.time.map_or(0.0, of_time)).min(1.0)
    }

    /// About how many positions the whole budget will judge.
    pub fn size(&self) -> f64 {
        let in_time = |time: Duration| time.as_secs_f64() * EVALUATIONS_PER_SECOND;
        let allowed = self.allowed() as f64;
        (self.budget.time.map_or(allowed, in_time)).clamp(1.0, allowed)
    }

    /// What has been spent: at least one, and no more than the budget.
    pub fn simulations(&self) -> u64 {
        (self.spent.min(self.allowed()) / EVALUATIONS_PER_SIMULATION).max(1)
    }
}
