//! The simulations of one tree: the way down, the wait for an evaluator, and the backup.

use std::ops::Range;

use meeplekit_batch::Policy;
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Actor, MAX_PLAYERS, Playbook, Player, Result, Rng, State};

use super::gumbel::{Halving, LOGITS_PER_SPAN};
use super::leaves::{Answers, Leaf, LeafEvaluator, Role, Search, Values};
use super::nodes::{Edge, Node, Tree};
use super::puct::{node_mean, noisy_priors, puct};
use crate::root::Root;

/// The most simulations that end the game in one batch, which must return for Ctrl-C.
const ENDINGS: u64 = 64;
/// What PUCT's constant is multiplied by for playouts, in standard deviations of their values.
const PLAYOUT_BONUS: f64 = 3.0;
/// The deviation is taken to be at least this, or equal values would end all exploration.
const LEAST_DEVIATION: f64 = 0.03;

/// An edge that a simulation took. It counts as a visit from then on, with a virtual value until
/// the leaf is evaluated, so that simulations which wait together go different ways.
#[derive(Clone, Copy)]
struct Visit {
    edge: u32,
    player: u8,
    virtual_value: f32,
}

/// A simulation that waits for the evaluator.
struct Waiting {
    /// Its part of the walker's `path` and `actions`.
    path: Range<usize>,
    actions: Range<usize>,
    mover: Player,
    turn: u32,
    /// That of its node to be; none at the horizon.
    key: Option<u64>,
    /// Whether it met the leaf of another one, and only stays to steer later ones away.
    collided: bool,
}

/// One search of one tree. Aligned so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Walker<'a, G: Playbook> {
    search: &'a Search<'a, G>,
    pub root: &'a Root<G>,
    tree: &'a mut Tree,
    /// The root's node, once it has its priors.
    node: Option<Node>,
    /// How many actions Gumbel's halving starts with.
    considered: Option<usize>,
    halving: Option<Halving>,
    noisy_priors: Option<Vec<f64>>,
    /// PUCT's constant.
    c_puct: f64,
    horizon: u32,
    /// The seed of the worlds.
    luck: u64,
    rng: Rng,
    path: Vec<Visit>,
    waiting: Vec<Waiting>,
    /// The legal actions at the waiting leaves.
    actions: Vec<Action>,
    /// The sum of the squares of the searcher's values.
    squares: f64,
    /// The sum of the values, by seat.
    pub totals: [f64; MAX_PLAYERS],
    /// The simulations to run, and those that are finished.
    pub share: u64,
    pub simulations: u64,
    pub decisions: u64,
}

impl<'a, G: Playbook> Walker<'a, G> {
    pub fn new(
        search: &'a Search<'a, G>,
        root: &'a Root<G>,
        tree: &'a mut Tree,
        considered: Option<usize>,
        share: u64,
        mut rng: Rng,
    ) -> Self {
        let Search {
            game,
            judge,
            settings,
            ..
        } = search;
        let world = State::explicit(root.world);
        let is_hidden_from =
            |seat| seat != root.player && world.concealed(*game, seat) != root.world;
        tree.move_root(
            root.player,
            root.turn,
            (0..game.players()).any(is_hidden_from),
        );
        tree.expect(share as usize);
        let has_own_horizon = judge.evaluator.is_none() && settings.policy == Policy::Heuristic;
        let own_horizon = has_own_horizon.then(|| game.horizon(&root.world));
        let kept = tree.find(root.key, root.legal.len());
        let mut walker = Self {
            search,
            root,
            tree,
            node: None,
            considered,
            halving: None,
            noisy_priors: None,
            c_puct: settings.exploration,
            horizon: root
                .horizon(settings.horizon)
                .or(own_horizon)
                .unwrap_or(u32::MAX),
            luck: rng.next_u64(),
            rng,
            path: Vec::new(),
            waiting: Vec::new(),
            actions: Vec::new(),
            squares: 0.0,
            totals: [0.0; _],
            share,
            simulations: 0,
            decisions: 0,
        };
        // Knowledge has better priors for a root than for other nodes, so it is asked again.
        if let Some(node) = kept.filter(|_| !search.is_judged()) {
            walker.open(node);
        }
        walker
    }

    /// The root's edges; none before it has its priors.
    pub fn edges(&self) -> &[Edge] {
        self.node.map_or(&[], |node| &self.tree.edges[node.edges()])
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
        let (visits, _) = node_mean(edges);
        let best = (0..edges.len())
            .rev()
            .max_by(|&a, &b| edges[a].by_visits(&edges[b]));
        let share = |edge: &Edge| f64::from(edge.visits) / visits;
        (best.unwrap_or(0), edges.iter().map(share).collect())
    }

    /// Takes `node` as the root's.
    fn open(&mut self, node: Node) {
        let Search {
            game,
            judge,
            settings,
            parameters,
            ..
        } = self.search;
        // Knowledge's good moves differ by a small part of the range of its values, so they are
        // weighed against its priors in points.
        let mut span = None;
        if self.search.is_judged() {
            let estimate = judge.knowledge.estimate(*game, &self.root.world);
            let point = estimate.value_of_a_point(self.root.player, G::CLEAR_LEAD);
            let unit = point * parameters.tree_temperature / parameters.tree_value_weight;
            span = Some(LOGITS_PER_SPAN * f64::from(unit));
            self.c_puct *= f64::from(point * parameters.tree_bonus);
        }
        let edges = &self.tree.edges[node.edges()];
        let priors = || Vec::from_iter(edges.iter().map(|edge| f64::from(edge.prior)));
        let noisy = (settings.root_noise > 0.0)
            .then(|| noisy_priors(&priors(), settings.root_noise, &mut self.rng));
        if let Some(considered) = self.considered {
            let priors = priors().into_iter().zip(noisy.unwrap_or_else(priors));
            let halving = Halving::new(
                edges,
                priors,
                (node.value, span),
                considered,
                self.share,
                &mut self.rng,
            );
            self.halving = Some(halving);
        } else {
            self.noisy_priors = noisy;
        }
        self.node = Some(node);
    }

    /// The simulations that are finished or waiting.
    fn started(&self) -> u64 {
        self.simulations + self.waiting.iter().filter(|leaf| !leaf.collided).count() as u64
    }

    /// Starts simulations, and hands the leaves that they wait at to `evaluator`. Those that end the
    /// game need none, so it may hand over nothing and still have more to do.
    pub fn gather(&mut self, evaluator: &mut dyn LeafEvaluator<G>) -> Result<()> {
        let (Search { game, settings, .. }, root) = (self.search, self.root);
        let Some(node) = self.node else {
            let world = root.deal(*game, self.luck, 0);
            return self.wait(0, &world, &root.legal, Some(root.key), Some(evaluator));
        };
        let (mut legal, enough) = (ActionSet::new(), self.simulations + ENDINGS);
        let (mut asked, mut collisions) = (0, 0);
        while asked < settings.leaves && self.simulations + (asked as u64) < self.share {
            let halves = |halving: &Halving| halving.slot(self.started()).halves.is_some();
            if asked > 0 && self.halving.as_ref().is_some_and(halves) || self.simulations >= enough
            {
                break;
            }
            let start = self.path.len();
            let (world, key) = self.descend(node, &mut legal);
            if game.actor(&world.position) == Actor::Terminal {
                let values = evaluator.payoff(&game.standing(&world.position));
                self.back_up(start..self.path.len(), values);
                self.path.truncate(start);
            } else if key.is_none() || self.waiting.iter().all(|other| other.key != key) {
                self.wait(start, &world, &legal, key, Some(&mut *evaluator))?;
                asked += 1;
            } else {
                self.wait(start, &world, &legal, key, None)?;
                collisions += 1;
                // A schedule at the root has no other way to go.
                if collisions > 2 * settings.leaves || self.halving.is_some() {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Deals a world and walks down the tree in it. It gives that world, with its actions in `legal`,
    /// and the key of its node to be: none at the horizon or the end.
    fn descend(&mut self, mut node: Node, legal: &mut ActionSet) -> (State<G>, Option<u64>) {
        let (game, root, cpu) = (self.search.game, self.root, Cpu::current());
        let (mut rank, deal) = self.choose_at_root(node);
        let (mut world, mut player) = (root.deal(game, self.luck, deal), root.player);
        let mut action = root.legal.nth(cpu, rank);
        self.decisions += u64::from(root.legal.len() > 1);
        loop {
            self.visit(node, rank, player);
            // Forced steps are played through.
            loop {
                world.play_unchecked(game, action);
                let Actor::Player(mover) = game.actor(&world.position) else {
                    return (world, None);
                };
                game.legal_actions(&world.position, legal);
                if game.turn_number(&world.position) >= self.horizon {
                    return (world, None);
                }
                (player, action) = (mover, legal.nth(cpu, 0));
                if legal.len() > 1 {
                    break;
                }
            }
            let key = world.key(game, Some(player));
            let Some(next) = self.tree.find(key, legal.len()) else {
                return (world, Some(key));
            };
            let edges = &self.tree.edges[next.edges()];
            (node, rank) = (next, puct(edges, self.c_puct, |_, edge| edge.prior));
            action = legal.nth(cpu, rank);
            self.decisions += 1;
        }
    }

    /// The rank of the root's edge to take, and the number of the world to take it in. Actions that
    /// meet the same worlds keep most luck out of their comparison.
    fn choose_at_root(&mut self, node: Node) -> (usize, u64) {
        let (edges, started) = (&self.tree.edges[node.edges()], self.started());
        if let Some(halving) = &mut self.halving {
            let slot = halving.slot(started);
            return (halving.choose(edges, slot), slot.round.into());
        }
        let noisy = self.noisy_priors.as_ref();
        let prior = |rank: usize, edge: &Edge| noisy.map_or(edge.prior, |noisy| noisy[rank] as f32);
        let rank = puct(edges, self.c_puct, prior);
        match self.search.judge.evaluator {
            // A trained function trusts priors more than comparisons, and gains most from variety.
            Some(_) => (rank, self.rng.next_u64()),
            None => (rank, edges[rank].visits.into()),
        }
    }

    fn visit(&mut self, node: Node, rank: usize, player: Player) {
        let edges = &mut self.tree.edges[node.edges()];
        let virtual_value = match (self.search.settings.leaves, edges[rank].visits) {
            (1, _) => 0.0,
            (_, 0) => node_mean(edges).1.map_or(node.value, |mean| mean as f32),
            _ => edges[rank].mean() as f32,
        };
        edges[rank].total += f64::from(virtual_value);
        edges[rank].visits += 1;
        self.path.push(Visit {
            edge: (node.edges().start + rank) as u32,
            player: player as u8,
            virtual_value,
        });
    }

    /// Leaves the simulation whose path begins at `start` waiting; with no evaluator if it collided.
    fn wait(
        &mut self,
        start: usize,
        world: &State<G>,
        legal: &ActionSet,
        key: Option<u64>,
        evaluator: Option<&mut dyn LeafEvaluator<G>>,
    ) -> Result<()> {
        let (game, first_action) = (self.search.game, self.actions.len());
        let mover = world.mover(game)?;
        legal.iter().for_each(|action| self.actions.push(action));
        self.waiting.push(Waiting {
            path: start..self.path.len(),
            actions: first_action..self.actions.len(),
            mover,
            turn: game.turn_number(&world.position),
            key,
            collided: evaluator.is_none(),
        });
        let role = match (self.node, key) {
            (None, _) => Role::Root,
            (_, Some(_)) => Role::Node,
            (_, None) => Role::Horizon,
        };
        if let Some(evaluator) = evaluator {
            let horizon = self.horizon;
            self.decisions += evaluator.push(Leaf {
                world,
                mover,
                legal,
                role,
                horizon,
            })?;
        }
        Ok(())
    }

    /// Finishes the waiting simulations by the rows of `answers` from `row` on, and moves `row` past
    /// them. With no answers, it takes them back. `priors` is a buffer.
    pub fn absorb(
        &mut self,
        answers: Option<&dyn Answers>,
        row: &mut usize,
        priors: &mut Vec<f32>,
    ) {
        let mut waiting = std::mem::take(&mut self.waiting);
        for leaf in waiting.drain(..) {
            let Some(answers) = answers.filter(|_| !leaf.collided) else {
                self.retract(leaf.path);
                continue;
            };
            let values = answers.values(*row, leaf.mover);
            let (legal, is_root) = (&self.actions[leaf.actions], self.node.is_none());
            let added = leaf.key.and_then(|key| {
                let node = match is_root {
                    true => self.tree.root(key, legal.len(), leaf.turn),
                    false => self.tree.add(key, legal.len(), leaf.turn)?,
                };
                answers.priors(*row, legal, priors);
                let edges = self.tree.edges[node.edges()].iter_mut();
                edges
                    .zip(&*priors)
                    .for_each(|(edge, &prior)| edge.prior = prior);
                Some(self.tree.set_value(key, values[leaf.mover]))
            });
            match added {
                Some(node) if is_root => self.open(node),
                _ => self.back_up(leaf.path, values),
            }
            *row += 1;
        }
        self.waiting = waiting;
        self.path.clear();
        self.actions.clear();
    }

    /// Finishes the simulation that took that part of the path.
    fn back_up(&mut self, path: Range<usize>, values: Values) {
        for visit in &self.path[path] {
            let value = f64::from(values[usize::from(visit.player)]);
            self.tree.edges[visit.edge as usize].total += value - f64::from(visit.virtual_value);
        }
        self.totals = std::array::from_fn(|seat| self.totals[seat] + f64::from(values[seat]));
        self.squares += f64::from(values[self.root.player]).powi(2);
        self.simulations += 1;
        // Playouts' values spread far less in some games and stages than in others.
        if self.search.settings.plays_out() {
            let sums = [self.totals[self.root.player], self.squares];
            let [mean, square] = sums.map(|sum| sum / self.simulations as f64);
            let deviation = (square - mean * mean).max(0.0).sqrt().max(LEAST_DEVIATION);
            self.c_puct = self.search.settings.exploration * PLAYOUT_BONUS * deviation;
        }
    }

    /// Takes back the visits of that part of the path.
    fn retract(&mut self, path: Range<usize>) {
        for visit in &self.path[path] {
            let edge = &mut self.tree.edges[visit.edge as usize];
            edge.visits -= 1;
            edge.total = match edge.visits {
                0 => 0.0,
                _ => edge.total - f64::from(visit.virtual_value),
            };
        }
    }
}
