//! How a tree search works, and when it stops.

use std::time::{Duration, Instant};

use meeplekit_batch::Policy;

use crate::trial::Trial;

/// When a search stops: at whichever comes first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Simulations from each root, over all threads.
    pub simulations: u64,
    /// Time.
    pub time: Option<Duration>,
    /// Whether to stop once the simulations left cannot change the most visited action.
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

    /// When its time is up, if it starts now.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.time.and_then(|time| Instant::now().checked_add(time))
    }
}

/// How a search works.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The threads. From one root, each grows a tree of its own; many roots are shared out.
    pub threads: usize,
    /// How simulations play on from a leaf, when knowledge judges.
    pub policy: Policy,
    /// How many turns the search looks ahead, the current one included. `None` is the knowledge's
    /// own choice under the heuristic policy, and otherwise the whole game.
    pub horizon: Option<u32>,
    /// Whether knowledge's estimate of each action guides the search.
    pub priors: bool,
    /// The weight of the exploration bonus: in standard deviations of the values seen when
    /// knowledge judges, and PUCT's constant when an evaluator does.
    pub exploration: f64,
    /// The most leaves that one tree sends to an evaluator at a time.
    pub leaves: usize,
    /// The part of an evaluator's priors at the root that Dirichlet noise replaces.
    pub root_noise: f64,
    /// The cap on all trees together. A full tree is still searched, but grows no further.
    pub max_bytes: usize,
    /// Constants to try in place of the knowledge's own.
    pub trial: Trial,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            policy: Policy::Heuristic,
            horizon: None,
            priors: true,
            exploration: 1.5,
            leaves: 1,
            root_noise: 0.0,
            max_bytes: 256 << 20,
            trial: Trial::default(),
        }
    }
}
