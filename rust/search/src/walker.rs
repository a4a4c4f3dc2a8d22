//! The simulations of a search.
//!
//! Each deals the secrets anew, walks down the tree, plays on to the horizon, and credits each
//! edge with the value for the player who took it. All arithmetic is exactly rounded, so a seed
//! repeats on any CPU.
//!
//! Good actions differ by far less than luck does, so two things keep luck out of the comparison.
//! The n-th visit of every root action meets the same secrets and draws. And an action starts with
//! its evaluation as a prior, so that few simulations go to moves that nobody would play.

use std::ops::Range;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Luck, Playbook, Player, Rng, State};

use crate::mcts::Settings;
use crate::playout::{Dice, Policy, play_on};
use crate::step;
use crate::tree::{Tree, best_by, visits_and_level};
use crate::value::values;

// These four were chosen by matches against the greedy player in all three games.

/// How many visits a prior counts for.
const PRIOR_VISITS: f64 = 6.0;
/// The weight that a prior keeps for good, as playouts judge by a weaker player's standards.
const PRIOR_BIAS: f64 = 0.5;
/// How much less the search explores below the root, where every blunder lowers a mean above it.
const INNER_EXPLORATION: f64 = 0.5;
/// How often a position after a draw or in a later turn must come up to be given a node.
const VISITS_TO_EXPAND: u32 = 32;

/// Where every simulation starts.
pub(crate) struct Root<G: Playbook> {
    player: Player,
    concealed: G::Position,
    /// One of the worlds that the searcher cannot tell apart.
    pub world: G::Position,
    key: u64,
    legal: ActionSet,
    /// The turn number at which a simulation stops and is evaluated.
    horizon: u32,
}

impl<G: Playbook> Root<G> {
    pub fn new(
        game: &G,
        state: &State<G>,
        player: Player,
        settings: &Settings,
        rng: &mut Rng,
    ) -> Self {
        let (world, mut legal) = (state.resample(game, player, rng).position, ActionSet::new());
        step::list_at(game, &world, &mut legal);
        let horizon = match (settings.horizon, settings.policy) {
            (Some(turns), _) => game.turn_number(&world).saturating_add(turns),
            (None, Policy::Heuristic) => game.horizon(&world),
            (None, Policy::Random) => u32::MAX,
        };
        let (concealed, key) = (state.concealed(game, player), state.key(game, Some(player)));
        Self {
            player,
            concealed,
            world,
            key,
            legal,
            horizon,
        }
    }
}

/// One thread's work on one tree. Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(crate) struct Walker<'a, G: Playbook> {
    game: &'a G,
    root: &'a Root<G>,
    settings: &'a Settings,
    tree: &'a mut Tree,
    root_edges: Range<usize>,
    /// The seed of the worlds.
    luck: u64,
    rng: Rng,
    /// The edges that this simulation took, and who took them.
    path: Vec<(usize, Player)>,
    /// The sum of the searcher's values, and of their squares.
    moments: [f64; 2],
    pub simulations: u64,
    pub decisions: u64,
}

impl<'a, G: Playbook> Walker<'a, G> {
    pub fn new(
        game: &'a G,
        root: &'a Root<G>,
        settings: &'a Settings,
        tree: &'a mut Tree,
        mut rng: Rng,
    ) -> Self {
        Self {
            game,
            root,
            settings,
            tree,
            root_edges: 0..0,
            luck: rng.next_u64(),
            rng,
            path: Vec::new(),
            moments: [0.0; 2],
            simulations: 0,
            decisions: 0,
        }
    }

    pub fn simulate(&mut self) {
        let (game, root, doubt) = (self.game, self.root, self.doubt());
        if self.root_edges.is_empty() {
            self.root_edges = self.plant();
        }
        let rank = self.choose(self.root_edges.clone(), doubt);
        let visits = self.tree.edges[self.root_edges.start + rank].visits;
        let mut dice = Dice::new(self.luck, visits.into());
        let mut world = State {
            position: root.concealed,
            luck: Luck::EXPLICIT,
        };
        game.redeal(&mut world.position, root.player, &mut dice.choices);

        self.descend(&mut world, rank, INNER_EXPLORATION * doubt, &mut dice);
        let policy = self.settings.policy;
        self.decisions += play_on(game, &mut world.position, policy, root.horizon, &mut dice);

        let values = values(game, &world.position);
        for (edge, player) in self.path.drain(..) {
            self.tree.edges[edge].record(values[player]);
        }
        let value = f64::from(values[root.player]);
        self.moments = [self.moments[0] + value, self.moments[1] + value * value];
        self.simulations += 1;
    }

    /// How many more visits the root's most visited action has than the next.
    pub fn lead(&self) -> u64 {
        let visits = self.tree.edges[self.root_edges.clone()]
            .iter()
            .map(|edge| edge.visits);
        let (first, second) = visits.fold((0, 0), |(first, second), n| {
            (n.max(first), n.min(first).max(second))
        });
        u64::from(first - second)
    }

    /// The root's edges. A full tree from an earlier decision that lacks them is cleared.
    fn plant(&mut self) -> Range<usize> {
        let Root {
            key,
            world,
            legal,
            player,
            ..
        } = self.root;
        let kept = self
            .tree
            .find(*key, legal.len())
            .or_else(|| self.expand(*key, world, legal, *player));
        kept.unwrap_or_else(|| {
            self.tree.clear();
            self.plant()
        })
    }

    /// Adds a node, with how far each action's evaluation falls short of the best as its prior.
    fn expand(
        &mut self,
        key: u64,
        position: &G::Position,
        legal: &ActionSet,
        player: Player,
    ) -> Option<Range<usize>> {
        let node = self.tree.add(key, legal.len())?;
        if self.settings.priors {
            let edges = &mut self.tree.edges[node.clone()];
            for (edge, action) in edges.iter_mut().zip(legal.iter()) {
                edge.prior = values(self.game, &step::child(self.game, position, action))[player];
            }
            let best = edges.iter().map(|edge| edge.prior).fold(0.0, f32::max);
            edges.iter_mut().for_each(|edge| edge.prior -= best);
        }
        Some(node)
    }

    /// Plays the root's action of that rank, and on down to the edge of the tree.
    fn descend(&mut self, world: &mut State<G>, mut rank: usize, doubt: f64, dice: &mut Dice) {
        let (game, mut legal) = (self.game, self.root.legal.clone());
        let (mut edges, mut player) = (self.root_edges.clone(), self.root.player);
        loop {
            let turn = game.turn_number(&world.position);
            self.decisions += u64::from(legal.len() > 1);
            self.path.push((edges.start + rank, player));
            step::play(game, world, legal.nth(Cpu::current(), rank));
            if !self.settings.priors && self.tree.edges[edges.start + rank].visits == 0 {
                return;
            }
            let Some((mover, drew)) = self.next_decision(world, &mut legal, dice) else {
                return;
            };
            // A prior assumes that the turn is finished well, so the tree follows it to its end.
            // Past that, or past a draw, a position must come up often to be worth a node.
            let (key, goes_on) = (
                world.key(game, Some(mover)),
                !drew && game.turn_number(&world.position) == turn,
            );
            let node = self.tree.find(key, legal.len()).or_else(|| {
                let worth_it = goes_on || self.tree.knock(key) > VISITS_TO_EXPAND;
                worth_it.then(|| self.expand(key, &world.position, &legal, mover))?
            });
            let Some(node) = node else { return };
            (edges, player) = (node, mover);
            rank = self.choose(edges.clone(), doubt);
        }
    }

    /// Plays draws and forced steps, and lists the next choice before the horizon in `legal`.
    /// Gives whose it is, and whether anything was drawn on the way.
    fn next_decision(
        &self,
        world: &mut State<G>,
        legal: &mut ActionSet,
        dice: &mut Dice,
    ) -> Option<(Player, bool)> {
        let (game, mut drew) = (self.game, false);
        loop {
            match game.actor(&world.position) {
                Actor::Chance => {
                    play_on(game, &mut world.position, Policy::Random, 0, dice);
                    drew = true;
                }
                Actor::Player(player) if game.turn_number(&world.position) < self.root.horizon => {
                    step::list_at(game, &world.position, legal);
                    if legal.len() > 1 {
                        return Some((player, drew));
                    }
                    step::play(game, world, legal.nth(Cpu::current(), 0));
                }
                _ => return None,
            }
        }
    }

    /// The weight of the exploration bonus. Scaling it by the spread of the values makes one
    /// setting serve every game and every stage of it.
    fn doubt(&self) -> f64 {
        let [mean, square] = self.moments.map(|sum| sum / self.simulations.max(1) as f64);
        self.settings.exploration * (square - mean * mean).max(1e-8).sqrt()
    }

    /// The rank of the edge with the best upper bound. Without priors, each is tried once first.
    fn choose(&mut self, edges: Range<usize>, doubt: f64) -> usize {
        let edges = &self.tree.edges[edges];
        if !self.settings.priors {
            let mut untried = (0..edges.len()).filter(|&rank| edges[rank].visits == 0);
            if let Some(rank) = untried.nth(self.rng.below(untried.clone().count())) {
                return rank;
            }
        }
        let (visits, level) = visits_and_level(edges);
        // The bonus is polynomial in the visits, where UCT's is logarithmic, because values deep
        // in a tree drift. Square roots also round alike on every machine.
        let weight = doubt * f64::sqrt(visits).sqrt();
        let prior_visits = if self.settings.priors {
            PRIOR_VISITS
        } else {
            0.0
        };
        best_by(edges, |edge| {
            let (prior, visits) = (f64::from(edge.prior), f64::from(edge.visits) + prior_visits);
            let total = edge.total + prior_visits * (level + prior);
            (total + weight * visits.sqrt()) / visits + PRIOR_BIAS * prior
        })
    }
}
