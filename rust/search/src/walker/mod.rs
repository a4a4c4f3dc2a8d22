//! The simulations of a search: one root, one descent and one backup for every kind of judge.
//!
//! Each deals the secrets anew, walks down the tree, has its leaf judged, and credits each edge
//! with the value for the player who took it. Knowledge judges at once, after a playout to the
//! horizon; an evaluator judges later, in a batch. All arithmetic is exactly rounded, so a seed
//! repeats on any CPU.
//!
//! Good actions differ by far less than luck does, so two things keep luck out of the comparison.
//! The n-th visit of every root action meets the same secrets and draws. And an action starts with
//! a prior, so that few simulations go to moves that nobody would play.

mod batches;
mod descent;
mod estimates;
mod root;

use meeplekit_core::{Action, MAX_PLAYERS, Playbook, Rng};

use self::batches::Waiting;
use self::descent::Visit;
pub(crate) use self::root::{Root, Search};
use crate::gumbel::{Halving, softmax};
use crate::knowledge::Estimate;
use crate::selection;
use crate::tree::{Edge, Node, Tree};

/// The gap in value by which knowledge makes one action `e` times as likely as another.
const PRIOR_TEMPERATURE: f64 = 0.02;

/// How the simulations are shared out at the root.
#[derive(Clone, Copy)]
pub(crate) enum Opening<'a> {
    /// By the rule of every other node.
    Usual,
    /// By sequential halving among so many actions.
    Gumbel(usize),
    /// Evenly among these runs of actions, which stand in for the root's own.
    Turns(&'a [Vec<Action>]),
}

/// The sums of the estimates that one opening led to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    pub win_chances: [f64; MAX_PLAYERS],
    pub points: [f64; MAX_PLAYERS],
}

/// One thread's work on one tree. Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(crate) struct Walker<'a, G: Playbook> {
    search: &'a Search<'a, G>,
    pub root: &'a Root<G>,
    tree: &'a mut Tree,
    opening: Opening<'a>,
    /// The root's node, once it has one.
    node: Option<Node>,
    halving: Option<Halving>,
    noisy_priors: Option<Vec<f64>>,
    /// The seed of the worlds.
    luck: u64,
    /// The last world and its number, which often serves the next simulation too.
    dealt: (Option<u32>, G::Position),
    rng: Rng,
    path: Vec<Visit>,
    waiting: Vec<Waiting>,
    /// The legal actions at the waiting leaves.
    actions: Vec<Action>,
    children: Vec<G::Position>,
    estimates: Vec<Estimate>,
    /// The sum of the squares of the searcher's values.
    squares: f64,
    /// The sum of the values, by seat.
    pub totals: [f64; MAX_PLAYERS],
    /// One for each of [`Opening::Turns`].
    pub outlooks: Vec<Outlook>,
    /// The simulations to run, and those that are finished.
    pub share: u64,
    pub simulations: u64,
    pub decisions: u64,
    /// The positions that were judged for priors.
    pub judged: u64,
}

impl<'a, G: Playbook> Walker<'a, G> {
    pub fn new(
        search: &'a Search<'a, G>,
        root: &'a Root<G>,
        tree: &'a mut Tree,
        opening: Opening<'a>,
        share: u64,
        mut rng: Rng,
    ) -> Self {
        let turn = search.game.turn_number(&root.world);
        tree.move_root(root.player, turn, root.secret);
        if search.judge.evaluator.is_some() {
            tree.expect(share as usize);
        }
        let mut walker = Self {
            search,
            root,
            tree,
            opening,
            node: None,
            halving: None,
            noisy_priors: None,
            luck: rng.next_u64(),
            dealt: (None, root.concealed),
            rng,
            path: Vec::new(),
            waiting: Vec::new(),
            actions: Vec::new(),
            children: Vec::new(),
            estimates: Vec::new(),
            squares: 0.0,
            totals: [0.0; MAX_PLAYERS],
            outlooks: Vec::new(),
            share,
            simulations: 0,
            decisions: 0,
            judged: 0,
        };
        if let Opening::Turns(turns) = opening {
            walker.outlooks.resize(turns.len(), Outlook::default());
            walker.node = Some(walker.tree.add_root(walker.luck, turns.len(), turn));
        } else if let Some(node) = walker.tree.find(root.key, root.legal.len()) {
            walker.open(node);
        }
        walker
    }

    /// The root's edges; none before its first simulation.
    pub fn edges(&self) -> &[Edge] {
        self.node.map_or(&[], |node| &self.tree.edges[node.edges()])
    }

    /// Whether every opening that must have a value has one.
    pub fn has_answer(&self) -> bool {
        self.simulations >= self.outlooks.len().max(1) as u64
    }

    /// Whether the simulations left cannot change the most visited action.
    pub fn is_decided(&self) -> bool {
        let visits = self.edges().iter().map(|edge| edge.visits);
        let (first, second) = visits.fold((0, 0), |(first, second), n| {
            (n.max(first), n.min(first).max(second))
        });
        u64::from(first - second) > self.share - self.simulations
    }

    /// The rank of the action to play, and the policy that the search found.
    pub fn verdict(&self) -> (usize, Vec<f64>) {
        let edges = self.edges();
        if let Some(halving) = &self.halving {
            return (halving.winner(edges), halving.policy(edges));
        }
        let (visits, _) = selection::node_mean(edges);
        let best = (0..edges.len())
            .rev()
            .max_by(|&a, &b| edges[a].by_visits(&edges[b]));
        let share = |edge: &Edge| f64::from(edge.visits) / visits;
        (best.unwrap_or(0), edges.iter().map(share).collect())
    }

    /// Takes `node` as the root's.
    fn open(&mut self, node: Node) {
        let (edges, noise) = (
            &self.tree.edges[node.edges()],
            self.search.settings.root_noise,
        );
        let priors = edges.iter().map(|edge| f64::from(edge.prior));
        let probabilities = || match self.search.judge.evaluator {
            Some(_) => priors.collect(),
            None => softmax(priors.map(|prior| prior / PRIOR_TEMPERATURE).collect()),
        };
        if let Opening::Gumbel(considered) = self.opening {
            let priors: Vec<_> = probabilities();
            let noisy = selection::noisy_priors(&priors, noise, &mut self.rng);
            self.halving = Some(Halving::new(
                edges,
                priors.into_iter().zip(noisy),
                node.value,
                considered,
                self.share,
                &mut self.rng,
            ));
        } else if noise > 0.0 {
            let priors: Vec<_> = probabilities();
            self.noisy_priors = Some(selection::noisy_priors(&priors, noise, &mut self.rng));
        }
        self.node = Some(node);
    }
}
