//! The constants of the searches. `scripts/tune_search.py` tunes them through the arena.

use std::ops::RangeInclusive;

/// The columns of the table. Any other game starts from the first.
const GAMES: [&str; 3] = ["grand_carnival", "al_cabohne", "five_tribes"];

/// One row of the table.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name, whose first word is the part of the search that reads it.
    pub name: &'static str,
    /// The values that it may take.
    pub range: RangeInclusive<f32>,
    values: [f32; GAMES.len()],
}

impl Parameter {
    /// Its value in the game of that name.
    pub fn of(&self, game: &str) -> f32 {
        self.values[GAMES.iter().position(|&name| name == game).unwrap_or(0)]
    }
}

/// Values to try in place of the table's, by row.
pub type Overrides = [Option<f32>; Parameters::TABLE.len()];

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $values:expr, $range:expr;)*) => {
        /// The constants for one game.
        #[derive(Clone, Copy, Debug)]
        pub struct Parameters {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Parameters {
            /// Every constant.
            pub const TABLE: &[Parameter] = &[
                $(Parameter { name: stringify!($name), range: $range, values: $values },)*
            ];

            /// Those of the game with that name.
            pub(crate) fn of(game: &str, overrides: &Overrides) -> Self {
                let mut rows = Self::TABLE.iter().zip(overrides);
                let mut next = || rows.next().map_or(0.0, |(row, own)| own.unwrap_or(row.of(game)));
                Self { $($name: next(),)* }
            }
        }
    };
}

// Five Tribes' `lookahead_` values are from `scripts/tune_search.py five_tribes`. The others were
// set by hand, from short matches; for `race_`, the script finds none that are clearly better.
parameters! {
    /// 1 to race turns on common luck, which suits a draw in most turns; 0 to look ahead.
    plan_races: [1.0, 1.0, 0.0], 0.0..=1.0;
    /// The gap in points that makes one action `e` times as likely as another: in a result's policy,
    /// and in the priors that knowledge gives the tree.
    plan_temperature: [0.5, 0.1, 1.0], 0.01..=8.0;

    /// The standard error, in points, of the knowledge on the gap between two good turns.
    race_prior_error: [2.0, 0.15, 4.0], 0.05..=8.0;
    /// How many rollouts that gap counts for, until their spread is seen.
    race_prior_rollouts: [1.0, 8.0, 1.0], 0.25..=32.0;
    /// λ of a rollout's TD(λ) return.
    race_lambda: [0.95, 0.7, 0.9], 0.3..=1.0;
    /// The width of the beam that plans each turn of a rollout, at a small budget.
    race_width: [6.0, 1.0, 2.0], 1.0..=16.0;
    /// A rollout's length at a small budget, as a multiple of the game's horizon.
    race_depth: [1.0, 1.0, 1.0], 0.5..=3.0;

    /// The exploration bonus of a main choice, in points.
    lookahead_bonus: [1.6, 0.2, 2.75], 0.05..=8.0;
    /// The share of it that a tactical detail gets.
    lookahead_tactical: [0.2, 0.2, 0.149], 0.02..=1.0;
    /// The share that any other detail gets.
    lookahead_detail: [0.05, 0.05, 0.0358], 0.01..=1.0;
    /// The weight of what is found beyond a position against its own forecast, at first.
    lookahead_lambda: [0.5, 0.5, 0.433], 0.1..=1.0;
    /// The weight of what is found beyond a draw between turns.
    lookahead_draw_weight: [0.6, 0.6, 0.927], 0.0..=1.0;
    /// The pseudo-count that shrinks the correction which unvisited steps take from their siblings.
    lookahead_shrinkage: [3.5, 3.5, 4.34], 0.01..=16.0;
    /// The points that the final choice holds against a step that had a single visit.
    lookahead_caution: [1.0, 0.1, 1.36], 0.0..=24.0;

    /// As `plan_temperature`, at the tree's root, whose priors come from whole turns.
    tree_temperature: [0.05, 0.005, 0.3], 0.001..=4.0;
    /// What PUCT's constant is multiplied by, in points, if knowledge gives priors and values.
    tree_bonus: [2.4, 0.3, 4.8], 0.05..=32.0;
    /// The weight of an action's mean value beside its prior under Gumbel, if knowledge gives both.
    tree_value_weight: [0.3, 0.03, 0.7], 0.01..=8.0;
}
