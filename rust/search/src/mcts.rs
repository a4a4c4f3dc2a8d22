//! Information-set Monte Carlo tree search: budgets, threads and results.

use std::time::{Duration, Instant};

use meeplekit_core::{Action, Playbook, Player, Result, Rng, State, Watch};

use crate::lines::{self, RatedTurn};
use crate::parallel;
use crate::playout::Policy;
use crate::tree::{Edge, Tree, visits_and_level};
use crate::walker::{Root, Walker};

/// Simulations between looks at the clock and the watch.
const BATCH: u64 = 32;

/// When a search stops: at whichever comes first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Simulations, over all threads.
    pub simulations: u64,
    /// Time.
    pub time: Option<Duration>,
    /// Whether to stop once the simulations left cannot change the most visited action.
    pub until_decided: bool,
}

/// How a search works.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The number of trees, each grown by its own thread.
    pub threads: usize,
    /// How simulations play on from a leaf.
    pub policy: Policy,
    /// How many turns the search looks ahead, the current one included. `None` is the game's own
    /// choice under the heuristic policy, and the whole game under the random one.
    pub horizon: Option<u32>,
    /// Whether each action's evaluation guides the search.
    pub priors: bool,
    /// How much doubt counts beside merit, in standard deviations of the values seen.
    pub exploration: f64,
    /// The cap on all trees together. A full tree is still searched, but grows no further.
    pub max_bytes: usize,
}

/// What a search found.
#[derive(Debug)]
pub struct Findings {
    /// The most visited action.
    pub action: Action,
    /// The legal actions, ascending.
    pub actions: Vec<Action>,
    /// The visits of each.
    pub visits: Vec<u32>,
    /// The mean value of each for the searcher, from 0 to 1; an estimate if it had no visit.
    pub values: Vec<f64>,
    /// The most visited run of actions, up to the first draw.
    pub line: Vec<Action>,
    /// The simulations that this search ran.
    pub simulations: u64,
    /// Their steps with two or more legal actions, in the tree and beyond it.
    pub decisions: u64,
    /// The nodes in the trees.
    pub nodes: usize,
    /// The memory that the trees take.
    pub bytes: usize,
}

/// A search that keeps its trees from one decision to the next within a turn.
pub struct Searcher {
    settings: Settings,
    trees: Vec<Tree>,
    rng: Rng,
    /// Whose turn, and which, the trees are about.
    turn: Option<(Player, u32)>,
}

impl Searcher {
    /// A searcher with empty trees.
    pub fn new(settings: Settings, seed: u64) -> Self {
        let tree = |_| Tree::new(settings.max_bytes / settings.threads);
        let trees = (0..settings.threads).map(tree).collect();
        Self {
            settings,
            trees,
            rng: Rng::stream(seed, 0),
            turn: None,
        }
    }

    /// Searches for the player to move, from what they know alone.
    pub fn search<G: Playbook>(
        &mut self,
        game: &G,
        state: &State<G>,
        budget: Budget,
        watch: Watch,
    ) -> Result<Findings> {
        let player = state.mover(game)?;
        let turn = Some((player, game.turn_number(&state.position)));
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.trees.iter_mut().for_each(Tree::clear);
        }
        let (root, seed) = (
            Root::new(game, state, player, &self.settings, &mut self.rng),
            self.rng.next_u64(),
        );
        let deadline = budget
            .time
            .and_then(|time| Instant::now().checked_add(time));
        let (settings, threads) = (&self.settings, self.trees.len() as u64);
        let mut walkers: Vec<_> = (self.trees.iter_mut().zip(0..))
            .map(|(tree, index)| Walker::new(game, &root, settings, tree, Rng::stream(seed, index)))
            .collect();
        parallel::for_each(
            walkers.iter_mut().enumerate(),
            settings.threads,
            watch,
            |(index, walker)| {
                let share = (budget.simulations + threads - 1 - index as u64) / threads;
                while walker.simulations < share {
                    walker.simulate();
                    if walker.simulations % BATCH == 1 {
                        watch()?;
                        let decided =
                            budget.until_decided && walker.lead() > share - walker.simulations;
                        if decided || deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                            break;
                        }
                    }
                }
                Ok(())
            },
        )?;
        let simulations = walkers.iter().map(|walker| walker.simulations).sum();
        let decisions = walkers.iter().map(|walker| walker.decisions).sum();

        let (actions, edges): (Vec<_>, Vec<_>) =
            lines::merged_edges(game, &self.trees, &root.world)
                .into_iter()
                .unzip();
        let (_, level) = visits_and_level(&edges);
        let value = |edge: &Edge| match edge.visits {
            0 => (level + f64::from(edge.prior)).clamp(0.0, 1.0),
            _ => edge.mean(),
        };
        let line = lines::best_line(game, &self.trees, root.world);
        Ok(Findings {
            action: line[0],
            actions,
            visits: edges.iter().map(|edge| edge.visits).collect(),
            values: edges.iter().map(value).collect(),
            line,
            simulations,
            decisions,
            nodes: self.trees.iter().map(Tree::nodes).sum(),
            bytes: self.trees.iter().map(Tree::bytes).sum(),
        })
    }

    /// The `count` most visited whole turns of the search just made from `state`.
    pub fn best_turns<G: Playbook>(
        &mut self,
        game: &G,
        state: &State<G>,
        count: usize,
        watch: Watch,
    ) -> Result<Vec<RatedTurn>> {
        let world = state.resample(game, state.mover(game)?, &mut self.rng);
        lines::best_turns(game, &self.trees, world.position, count, watch)
    }
}
