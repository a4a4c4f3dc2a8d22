//! The constants of the search that suit a game and its knowledge.

/// How the search uses some knowledge. `scripts/tune_search.py` compares values.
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
    /// How many deals of secrets and luck the simulations take turns with, at first; a long search
    /// has more. With few, positions come up again, and the tree grows deep.
    pub worlds: u32,
    /// If there is one, a search from one state races whole turns, and grows no tree.
    pub planning: Option<Planning>,
}

/// How the planner races whole turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planning {
    /// How many judged positions count as a simulation, so that one takes as long as in a tree.
    pub effort: u32,
    /// How far the knowledge errs, in points, on the gap between two good turns.
    pub prior_error: f64,
    /// How many trials that gap counts for, until their spread is seen.
    pub prior_trials: f64,
    /// The weight of what each step of a trial shows, as a part of that of the step before.
    pub lambda: f64,
    /// The width of the beam that plans each turn of a trial.
    pub width: u32,
}

impl Tuning {
    /// For a search with a rough evaluation or none, which needs playouts to the horizon.
    pub const PLAYOUTS: Self = Self {
        root_exploration: 1.0,
        inner_exploration: 0.5,
        prior_visits: 6.0,
        prior_bias: 0.5,
        expansion_threshold: 32,
        playout_turns: u32::MAX,
        search_rivals: true,
        worlds: u32::MAX,
        planning: None,
    };

    /// For a search that a network judges for, in the game of that name. They were set by hand.
    pub fn of(game: &str) -> Self {
        let judged = Self {
            root_exploration: 2.0,
            inner_exploration: 1.0,
            expansion_threshold: 8,
            playout_turns: 0,
            ..Self::PLAYOUTS
        };
        match game {
            "grand_carnival" => Self {
                prior_visits: 2.0,
                expansion_threshold: 2,
                search_rivals: false,
                worlds: 4,
                planning: Some(Planning {
                    effort: 16,
                    prior_error: 2.0,
                    prior_trials: 1.0,
                    lambda: 0.95,
                    width: 6,
                }),
                ..judged
            },
            "al_cabohne" => Self {
                root_exploration: 0.5,
                inner_exploration: 0.5,
                prior_visits: 8.0,
                prior_bias: 0.4,
                planning: Some(Planning {
                    effort: 4,
                    prior_error: 0.15,
                    prior_trials: 8.0,
                    lambda: 0.7,
                    width: 1,
                }),
                ..judged
            },
            _ => judged,
        }
    }
}
