//! Information-set Monte Carlo tree search.
//!
//! Each simulation deals the searcher's secrets anew, walks down the tree, adds one node, plays on
//! to a horizon, and credits each edge with the value for the player who took it. All arithmetic
//! is exactly rounded, so a seed repeats on any CPU.

use std::ops::Range;
use std::time::{Duration, Instant};

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Actor, Game, Luck, Player, Result, Rng, State, Watch};

use crate::lines::{self, RatedTurn};
use crate::playout::{Policy, play_on};
use crate::tree::{Edge, Tree};
use crate::value::values;
use crate::{parallel, step};

/// Simulations between looks at the clock and the watch.
const BATCH: u64 = 32;

/// When a search stops: at whichever comes first.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Simulations, over all threads.
    pub simulations: u64,
    /// Time.
    pub time: Option<Duration>,
}

/// How a search works.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The number of trees, each grown by its own thread.
    pub threads: usize,
    /// How simulations play on from a leaf.
    pub policy: Policy,
    /// How many turns they play before the evaluation. `None` is the game's own choice under the
    /// heuristic policy, and the whole game under the random one.
    pub horizon: Option<u32>,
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
    /// The mean value of each for the searcher, from 0 to 1; 0 if it had no visit.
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
    pub fn search<G: Game>(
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
        let (root, seed) = (state.concealed(game, player), self.rng.next_u64());
        let deadline = budget
            .time
            .and_then(|time| Instant::now().checked_add(time));
        let (settings, threads) = (&self.settings, self.trees.len() as u64);
        let mut walkers: Vec<_> = (self.trees.iter_mut().zip(0..))
            .map(|(tree, index)| Walker::new(game, settings, tree, Rng::stream(seed, index)))
            .collect();
        parallel::for_each(
            walkers.iter_mut().enumerate(),
            settings.threads,
            watch,
            |(index, walker)| {
                let share = (budget.simulations + threads - 1 - index as u64) / threads;
                while walker.simulations < share {
                    walker.simulate(&root, player);
                    if walker.simulations % BATCH == 1 {
                        watch()?;
                        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                            break;
                        }
                    }
                }
                Ok(())
            },
        )?;
        let simulations = walkers.iter().map(|walker| walker.simulations).sum();
        let decisions = walkers.iter().map(|walker| walker.decisions).sum();

        let world = state.resample(game, player, &mut self.rng).position;
        let edges = lines::merged_edges(game, &self.trees, &world);
        let line = lines::best_line(game, &self.trees, world);
        Ok(Findings {
            action: line[0],
            actions: edges.iter().map(|&(action, _)| action).collect(),
            visits: edges.iter().map(|(_, edge)| edge.visits).collect(),
            values: edges.iter().map(|(_, edge)| edge.mean()).collect(),
            line,
            simulations,
            decisions,
            nodes: self.trees.iter().map(Tree::nodes).sum(),
            bytes: self.trees.iter().map(Tree::bytes).sum(),
        })
    }

    /// The `count` most visited whole turns of the search just made from `state`.
    pub fn best_turns<G: Game>(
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

/// One thread's work on one tree. Aligned so that two threads never write to one cache line.
#[repr(align(128))]
struct Walker<'a, G> {
    game: &'a G,
    settings: &'a Settings,
    tree: &'a mut Tree,
    rng: Rng,
    /// The edges that this simulation took, and who took them.
    path: Vec<(usize, Player)>,
    simulations: u64,
    decisions: u64,
    /// The sum of the searcher's values, and of their squares.
    moments: [f64; 2],
}

impl<'a, G: Game> Walker<'a, G> {
    fn new(game: &'a G, settings: &'a Settings, tree: &'a mut Tree, rng: Rng) -> Self {
        Self {
            game,
            settings,
            tree,
            rng,
            path: Vec::new(),
            simulations: 0,
            decisions: 0,
            moments: [0.0; 2],
        }
    }

    fn simulate(&mut self, concealed: &G::Position, searcher: Player) {
        let game = self.game;
        let mut world = State {
            position: *concealed,
            luck: Luck::seeded(self.rng.next_u64()),
        };
        game.redeal(&mut world.position, searcher, &mut self.rng);
        let horizon = self.descend(&mut world);
        self.decisions += play_on(
            game,
            &mut world.position,
            self.settings.policy,
            horizon,
            &mut self.rng,
        );

        let values = values(game, &world.position);
        for (edge, player) in self.path.drain(..) {
            self.tree.edges[edge].record(values[player]);
        }
        let value = f64::from(values[searcher]);
        self.moments = [self.moments[0] + value, self.moments[1] + value * value];
        self.simulations += 1;
    }

    /// Walks down to an action that has not been tried and plays it. Gives the turn number at
    /// which the playout should stop.
    fn descend(&mut self, world: &mut State<G>) -> u32 {
        let (game, cpu, doubt) = (self.game, Cpu::current(), self.doubt());
        let (mut legal, mut horizon) = (ActionSet::new(), 0);
        while let Actor::Player(player) = game.actor(&world.position) {
            step::list_at(game, &world.position, &mut legal);
            let at_root = self.path.is_empty();
            if legal.len() == 1 && !at_root {
                step::play(game, world, legal.nth(cpu, 0));
                continue;
            }
            horizon = self.horizon(&world.position);
            let key = world.key(game, Some(player));
            let node = self
                .tree
                .find(key, legal.len())
                .or_else(|| self.add(key, legal.len(), at_root));
            let Some(edges) = node else { break };
            let rank = self.choose(&world.position, &legal, edges.clone(), doubt, at_root);
            self.decisions += u64::from(legal.len() > 1);
            self.path.push((edges.start + rank, player));
            step::play(game, world, legal.nth(cpu, rank));
            if self.tree.edges[edges.start + rank].visits == 0 {
                break;
            }
        }
        horizon
    }

    fn add(&mut self, key: u64, actions: usize, at_root: bool) -> Option<Range<usize>> {
        let added = self.tree.add(key, actions);
        if added.is_none() && at_root {
            // A tree kept from an earlier decision is full, and this one is not in it.
            self.tree.clear();
            return self.tree.add(key, actions);
        }
        added
    }

    fn horizon(&self, leaf: &G::Position) -> u32 {
        match (self.settings.horizon, self.settings.policy) {
            (Some(turns), _) => self.game.turn_number(leaf).saturating_add(turns),
            (None, Policy::Heuristic) => self.game.horizon(leaf),
            (None, Policy::Random) => u32::MAX,
        }
    }

    /// The weight of the exploration bonus. Scaling it by the spread of the values makes one
    /// setting serve every game and every stage of it.
    fn doubt(&self) -> f64 {
        let [mean, square] = self.moments.map(|sum| sum / self.simulations.max(1) as f64);
        self.settings.exploration * (square - mean * mean).max(1e-8).sqrt()
    }

    /// The rank of the action to try: a new one if the node is due one, else the best upper bound.
    fn choose(
        &mut self,
        position: &G::Position,
        legal: &ActionSet,
        edges: Range<usize>,
        doubt: f64,
        at_root: bool,
    ) -> usize {
        let edges = &self.tree.edges[edges];
        let visits: u32 = edges.iter().map(|edge| edge.visits).sum();
        let tried = edges.iter().filter(|edge| edge.visits > 0).count();
        // Below the root a node widens with the square root of its visits. Trying every action
        // first would value it as if its player moved at random.
        if tried < edges.len() && (at_root || (tried * tried) as f64 <= knob(0) * f64::from(visits))
        {
            if self.settings.policy == Policy::Heuristic && legal.len() > 1 {
                let advised = legal.rank(step::advise(self.game, position, legal, &mut self.rng));
                if edges[advised].visits == 0 {
                    return advised;
                }
            }
            let mut untried = (0..edges.len()).filter(|&rank| edges[rank].visits == 0);
            return untried
                .nth(self.rng.below(edges.len() - tried))
                .expect("it was counted");
        }
        // The bonus is polynomial in the visits, where UCT's is logarithmic: values deep in a tree
        // drift, which a logarithm does not allow for (Shah, Xie and Xu, 2020).
        let weight = doubt * f64::from(visits).sqrt().sqrt();
        best_by(edges, |edge| match edge.visits {
            0 => f64::NEG_INFINITY,
            visits => (edge.total + weight * f64::from(visits).sqrt()) / f64::from(visits),
        })
    }
}

pub(crate) fn knob(i: usize) -> f64 {
    static K: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| {
        std::env::var("KNOBS")
            .unwrap_or("4".into())
            .split(',')
            .map(|x| x.parse().unwrap())
            .collect()
    });
    K[i]
}

/// The rank of the first edge with the highest merit.
#[inline(always)]
pub(crate) fn best_by(edges: &[Edge], merit: impl Fn(&Edge) -> f64) -> usize {
    let (mut best, mut highest) = (0, f64::NEG_INFINITY);
    for (rank, edge) in edges.iter().enumerate() {
        let merit = merit(edge);
        if merit > highest {
            (best, highest) = (rank, merit);
        }
    }
    best
}
