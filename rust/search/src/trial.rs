//! Other constants for one search, as `scripts/tune_search.py` tries them.

use crate::tuning::{Planning, Tuning};

/// Values for some fields of a [`Tuning`], in the order of [`Trial::NAMES`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial(pub [Option<f64>; Trial::NAMES.len()]);

impl Trial {
    /// The names of the fields.
    pub const NAMES: [&str; 12] = [
        "root_exploration",
        "inner_exploration",
        "prior_visits",
        "prior_bias",
        "expansion_threshold",
        "playout_turns",
        "search_rivals",
        "worlds",
        "prior_error",
        "prior_trials",
        "lambda",
        "width",
    ];

    /// `base`, with each field that has a value here set to it.
    pub(crate) fn over(&self, base: Tuning) -> Tuning {
        let count = |value: Option<f64>, own| value.map_or(own, |value| value as u32);
        Tuning {
            root_exploration: self.0[0].unwrap_or(base.root_exploration),
            inner_exploration: self.0[1].unwrap_or(base.inner_exploration),
            prior_visits: self.0[2].unwrap_or(base.prior_visits).max(0.01),
            prior_bias: self.0[3].unwrap_or(base.prior_bias),
            expansion_threshold: count(self.0[4], base.expansion_threshold),
            playout_turns: count(self.0[5], base.playout_turns),
            search_rivals: self.0[6].map_or(base.search_rivals, |value| value != 0.0),
            worlds: count(self.0[7], base.worlds).max(1),
            planning: base.planning.map(|base| Planning {
                effort: base.effort,
                prior_error: self.0[8].unwrap_or(base.prior_error),
                prior_trials: self.0[9].unwrap_or(base.prior_trials).max(0.01),
                lambda: self.0[10].unwrap_or(base.lambda).min(1.0),
                width: count(self.0[11], base.width).max(1),
            }),
        }
    }
}
