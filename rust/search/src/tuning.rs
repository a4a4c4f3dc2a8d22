//! The constants of the tree search that depend on its knowledge.

/// How the tree search uses some knowledge. `scripts/tune_search.py` finds the values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// What the caller's exploration weight is multiplied by at the root.
    pub root_exploration: f64,
    /// The same below the root, where every blunder lowers a mean above it.
    pub inner_exploration: f64,
    /// How many visits a prior counts for.
    pub prior_visits: f64,
    /// The weight that a prior keeps for good, as playouts judge by a weaker player's standards.
    pub prior_bias: f64,
    /// How often a position after a draw or in a later turn must come up to be given a node.
    pub expansion_threshold: u32,
    /// The most turns that the policy plays beyond the tree before a position is judged.
    pub playout_turns: u32,
    /// Whether the rivals choose in the tree too. If not, they follow the policy, and the tree
    /// plans the searcher's own turns.
    pub search_rivals: bool,
    /// How many deals of secrets and luck the simulations take turns with. With few, positions
    /// come up again, and the tree grows deep.
    pub worlds: u32,
}

impl Tuning {
    /// The names of the fields, in order.
    pub const NAMES: [&str; 8] = [
        "root_exploration",
        "inner_exploration",
        "prior_visits",
        "prior_bias",
        "expansion_threshold",
        "playout_turns",
        "search_rivals",
        "worlds",
    ];

    /// For a rough evaluation, which needs playouts to the horizon.
    pub const PLAYOUTS: Self = Self {
        root_exploration: 1.0,
        inner_exploration: 0.5,
        prior_visits: 6.0,
        prior_bias: 0.5,
        expansion_threshold: 32,
        playout_turns: u32::MAX,
        search_rivals: true,
        worlds: u32::MAX,
    };

    /// This, with each field that has a value in `trial` set to it.
    pub(crate) fn with(self, trial: &Trial) -> Self {
        let count = |value: Option<f64>, own| value.map_or(own, |value| value as u32);
        Self {
            root_exploration: trial[0].unwrap_or(self.root_exploration),
            inner_exploration: trial[1].unwrap_or(self.inner_exploration),
            prior_visits: trial[2].unwrap_or(self.prior_visits).max(0.01),
            prior_bias: trial[3].unwrap_or(self.prior_bias),
            expansion_threshold: count(trial[4], self.expansion_threshold),
            playout_turns: count(trial[5], self.playout_turns),
            search_rivals: trial[6].map_or(self.search_rivals, |value| value != 0.0),
            worlds: count(trial[7], self.worlds).max(1),
        }
    }
}

/// Values to try for some fields of a [`Tuning`], in the order of [`Tuning::NAMES`].
pub type Trial = [Option<f64>; Tuning::NAMES.len()];
