//! How a search works.

use meeplekit_batch::Policy;

use crate::parameters::Overrides;

/// How a search works.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The threads.
    pub threads: usize,
    /// How playouts choose. A random policy calls for the tree.
    pub policy: Policy,
    /// Whether knowledge's estimate of each action guides the search. If not, it is the tree.
    pub priors: bool,
    /// The most turns that the search looks ahead, the current one included.
    pub horizon: Option<u32>,
    /// The weight of the exploration bonus; in the tree, PUCT's constant.
    pub exploration: f64,
    /// The most leaves that one tree sends to an evaluator at a time.
    pub leaves: usize,
    /// The part of the priors at a tree's root that Dirichlet noise replaces.
    pub root_noise: f64,
    /// The cap on what the search keeps.
    pub max_bytes: usize,
    /// Constants to try in place of the game's own.
    pub overrides: Overrides,
}

impl Settings {
    /// Whether knowledge judges positions only after a playout.
    pub(crate) fn plays_out(&self) -> bool {
        self.policy == Policy::Random || !self.priors
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            policy: Policy::Heuristic,
            priors: true,
            horizon: None,
            exploration: 1.5,
            leaves: 1,
            root_noise: 0.0,
            max_bytes: 256 << 20,
            overrides: [None; _],
        }
    }
}
