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

use std::ops::Range;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Luck, MAX_PLAYERS, Playbook, Player, Result, Rng, State, Tuning,
};

use crate::evaluator::{Answer, Judge, Leaves};
use crate::gumbel::{Halving, softmax};
use crate::knowledge::Estimate;
use crate::playout::{Policy, look_ahead};
use crate::settings::Settings;
use crate::tree::{Edge, Node, Tree, best_by};
use crate::vector::Reward;
use crate::{selection, step};

/// The gap in value by which knowledge makes one action `e` times as likely as another.
const PRIOR_TEMPERATURE: f64 = 0.02;

/// How many worlds the visits of a root action take turns with by that visit. They grow in number,
/// so that a long search does not go on fitting its plans to the same few.
#[inline(always)]
fn worlds_by(visit: u32, at_first: u32) -> u32 {
    const FIRST_VISITS: f32 = 512.0;
    (at_first as f32 * (visit as f32 / FIRST_VISITS).max(1.0).sqrt()) as u32
}

/// What all walkers of one search share.
pub(crate) struct Search<'a, G> {
    pub game: &'a G,
    pub judge: Judge<'a, G>,
    pub settings: &'a Settings,
    tuning: Tuning,
    clear_lead: f32,
}

impl<'a, G: Playbook> Search<'a, G> {
    pub fn new(game: &'a G, judge: Judge<'a, G>, settings: &'a Settings) -> Self {
        let tuning = match (settings.policy, judge.evaluator) {
            (Policy::Heuristic, None) if settings.priors => judge.knowledge.tuning(),
            _ => Tuning::PLAYOUTS,
        };
        let mut tuning = settings.trial.over(tuning);
        if !settings.priors {
            tuning.prior_visits = 0.0;
        }
        Self {
            game,
            judge,
            settings,
            tuning,
            clear_lead: judge.knowledge.clear_lead(),
        }
    }
}

/// Where every simulation starts.
pub(crate) struct Root<G: Playbook> {
    pub player: Player,
    concealed: G::Position,
    /// One of the worlds that the searcher cannot tell apart.
    pub world: G::Position,
    key: u64,
    pub legal: ActionSet,
    /// The turn number at which a simulation stops and is judged.
    horizon: u32,
    /// Whether the searcher knows something that another player does not.
    secret: bool,
}

impl<G: Playbook> Root<G> {
    pub fn new(search: &Search<G>, state: &State<G>, rng: &mut Rng) -> Result<Self> {
        let (game, player) = (search.game, state.mover(search.game)?);
        let (world, mut legal) = (state.resample(game, player, rng), ActionSet::new());
        step::list_at(game, &world.position, &mut legal);
        let horizon = match (
            search.settings.horizon,
            search.settings.policy,
            search.judge.evaluator,
        ) {
            (Some(turns), ..) => game.turn_number(&world.position).saturating_add(turns),
            (None, Policy::Heuristic, None) => {
                search.judge.knowledge.horizon(game, &world.position)
            }
            _ => u32::MAX,
        };
        let hidden_from = |seat| seat != player && world.concealed(game, seat) != world.position;
        Ok(Self {
            player,
            concealed: state.concealed(game, player),
            world: world.position,
            key: state.key(game, Some(player)),
            legal,
            horizon,
            secret: (0..game.players()).any(hidden_from),
        })
    }
}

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

/// An edge that a simulation took. It counts as a visit from then on, with a value that stands in
/// until the leaf is judged, so that simulations which wait together go different ways.
#[derive(Clone, Copy)]
struct Visit {
    edge: u32,
    player: u8,
    stand_in: f32,
}

/// Where a descent ended.
enum Leaf {
    Over,
    /// At the horizon, or at a position that is to have no node yet.
    Frontier,
    /// At a decision with this key that an evaluator has not seen.
    New(u64),
}

/// A simulation that waits for the evaluator.
struct Waiting {
    /// Its part of the walker's `path` and `actions`.
    path: Range<usize>,
    actions: Range<usize>,
    mover: Player,
    turn: u32,
    key: Option<u64>,
    /// Whether it met the leaf of another one, and only stays to steer later ones away.
    collided: bool,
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
    noisy_priors: Option<Vec<f32>>,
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
        let evaluated = self.search.judge.evaluator.is_some();
        if let Opening::Gumbel(considered) = self.opening {
            let priors = edges.iter().map(|edge| f64::from(edge.prior));
            let probabilities = match evaluated {
                true => priors.collect(),
                false => softmax(priors.map(|prior| prior / PRIOR_TEMPERATURE).collect()),
            };
            let (probabilities, rng) = (probabilities.into_iter(), &mut self.rng);
            self.halving = Some(Halving::new(
                edges,
                probabilities,
                node.value,
                considered,
                self.share,
                rng,
            ));
        } else if evaluated && noise > 0.0 {
            self.noisy_priors = Some(selection::noisy_priors(edges, noise, &mut self.rng));
        }
        self.node = Some(node);
    }

    // The descent and the backup

    /// The world with that number, and the seed of its players' choices.
    #[inline(always)]
    fn deal(&mut self, number: u32) -> (State<G>, u64) {
        let mut dice = Rng::stream(self.luck, number.into());
        let (luck, choices) = (Luck::seeded(dice.next_u64()), dice.next_u64());
        if !G::HAS_SECRETS {
            let position = self.root.world;
            return (State { position, luck }, choices);
        }
        if self.dealt.0 != Some(number) {
            self.dealt = (Some(number), self.root.concealed);
            (self.search.game).redeal(&mut self.dealt.1, self.root.player, &mut dice);
        }
        let position = self.dealt.1;
        (State { position, luck }, choices)
    }

    /// Deals a world and walks down the tree in it. It gives that world, with its last decision's
    /// actions in `legal`, and the seed of its players' choices.
    #[inline(always)]
    fn descend(&mut self, mut node: Node, legal: &mut ActionSet) -> (State<G>, u64, Leaf) {
        let (
            Search {
                game,
                tuning,
                judge,
                settings,
                ..
            },
            root,
        ) = (self.search, self.root);
        let exploration = self.exploration();
        let (mut rank, deal) = self.choose_at_root(node, tuning.root_exploration * exploration);
        let (mut world, choices) = self.deal(deal % worlds_by(deal, tuning.worlds));
        let (mut player, mut at_root) = (root.player, true);
        loop {
            let (turn, luck) = (game.turn_number(&world.position), world.luck);
            let first_visit = self.visit(node, rank, player);
            match (std::mem::take(&mut at_root), self.opening) {
                (true, Opening::Turns(turns)) => {
                    turns[rank]
                        .iter()
                        .for_each(|&action| step::play(*game, &mut world, action));
                }
                (at_root, _) => {
                    let legal = if at_root { &root.legal } else { &*legal };
                    self.decisions += u64::from(legal.len() > 1);
                    step::play(*game, &mut world, legal.nth(Cpu::current(), rank));
                }
            }
            if first_visit && !settings.priors && judge.evaluator.is_none() {
                return (world, choices, Leaf::Frontier);
            }
            player = match self.next_decision(&mut world, choices, legal) {
                Ok(mover) => mover,
                Err(leaf) => return (world, choices, leaf),
            };
            let key = world.key(game, Some(player));
            node = match self.tree.find(key, legal.len()) {
                Some(node) => node,
                None if judge.evaluator.is_some() => return (world, choices, Leaf::New(key)),
                None => {
                    // A prior assumes that the turn is finished well, so the tree follows it to its
                    // end. Past that, or past a draw, a position must come up often to get a node.
                    let now = game.turn_number(&world.position);
                    let due = (now == turn && world.luck == luck)
                        || self.tree.count_arrival(key, now) > tuning.expansion_threshold;
                    match due.then(|| self.tree.add(key, legal.len(), now)).flatten() {
                        Some(node) => self.expand(key, node, &world.position, legal, player),
                        None => return (world, choices, Leaf::Frontier),
                    }
                }
            };
            rank = self.choose(node, tuning.inner_exploration * exploration);
        }
    }

    /// Plays the steps that the tree has no say in, lists the next choice before the horizon in
    /// `legal`, and gives whose it is.
    #[inline(always)]
    fn next_decision(
        &mut self,
        world: &mut State<G>,
        choices: u64,
        legal: &mut ActionSet,
    ) -> std::result::Result<Player, Leaf> {
        let Search { game, tuning, .. } = self.search;
        while let Actor::Player(player) = game.actor(&world.position) {
            let turn = game.turn_number(&world.position);
            if turn >= self.root.horizon {
                return Err(Leaf::Frontier);
            }
            if player != self.root.player && !tuning.search_rivals {
                self.play_on(world, turn + 1, choices);
                continue;
            }
            step::list_at(*game, &world.position, legal);
            if legal.len() > 1 {
                return Ok(player);
            }
            step::play(*game, world, legal.nth(Cpu::current(), 0));
        }
        Err(Leaf::Over)
    }

    fn play_on(&mut self, world: &mut State<G>, last_turn: u32, choices: u64) {
        let Search {
            game,
            judge,
            settings,
            ..
        } = self.search;
        let policy = (settings.policy == Policy::Heuristic).then_some(judge.knowledge);
        self.decisions += look_ahead(*game, world, policy, last_turn, choices);
    }

    /// The weight of the exploration bonus. For knowledge it is scaled by the spread of the values,
    /// so that one setting serves every game and every stage of it.
    fn exploration(&self) -> f64 {
        let sums = [self.totals[self.root.player], self.squares];
        let [mean, square] = sums.map(|sum| sum / self.simulations.max(1) as f64);
        self.search.settings.exploration * (square - mean * mean).max(1e-8).sqrt()
    }

    /// The rank of the root's edge to take, and the number of the world to take it in.
    #[inline(always)]
    fn choose_at_root(&mut self, node: Node, exploration: f64) -> (usize, u32) {
        let (edges, started) = (&self.tree.edges[node.edges()], self.started());
        if let Some(halving) = &mut self.halving {
            let slot = halving.slot(started);
            return (halving.choose(edges, slot), slot.round);
        }
        let c_puct = self.search.settings.exploration;
        let rank = match (self.opening, &self.noisy_priors) {
            (Opening::Turns(_), _) => best_by(edges, |_, edge| -f64::from(edge.visits)),
            (_, Some(priors)) => selection::puct(edges, c_puct, |rank, _| priors[rank]),
            (_, None) => self.choose(node, exploration),
        };
        match (self.opening, self.search.judge.evaluator) {
            // AlphaZero's rule trusts priors more than comparisons, and gains most from variety.
            (Opening::Usual, Some(_)) => (rank, self.rng.next_u64() as u32),
            _ => (rank, self.tree.edges[node.edges()][rank].visits),
        }
    }

    fn choose(&mut self, node: Node, exploration: f64) -> usize {
        let (
            Search {
                judge,
                settings,
                tuning,
                ..
            },
            edges,
        ) = (self.search, &self.tree.edges[node.edges()]);
        if judge.evaluator.is_some() {
            return selection::puct(edges, settings.exploration, |_, edge| edge.prior);
        }
        let untried = (!settings.priors).then(|| selection::untried(edges, &mut self.rng));
        (untried.flatten()).unwrap_or_else(|| selection::upper_bound(edges, exploration, tuning))
    }

    /// Takes an edge, and tells whether that is its first visit.
    #[inline(always)]
    fn visit(&mut self, node: Node, rank: usize, player: Player) -> bool {
        let edges = &mut self.tree.edges[node.edges()];
        let stand_in = match (self.search.settings.leaves, edges[rank].visits) {
            (1, _) => 0.0,
            (_, 0) => selection::node_mean(edges)
                .1
                .map_or(node.value, |mean| mean as f32),
            _ => edges[rank].mean() as f32,
        };
        edges[rank].total += f64::from(stand_in);
        edges[rank].visits += 1;
        self.path.push(Visit {
            edge: (node.edges().start + rank) as u32,
            player: player as u8,
            stand_in,
        });
        edges[rank].visits == 1
    }

    /// Finishes the simulation that took that part of the path.
    fn back_up(&mut self, path: Range<usize>, values: [f32; MAX_PLAYERS]) {
        for visit in &self.path[path] {
            let value = f64::from(values[usize::from(visit.player)]);
            self.tree.edges[visit.edge as usize].total += value - f64::from(visit.stand_in);
        }
        self.totals = std::array::from_fn(|seat| self.totals[seat] + f64::from(values[seat]));
        self.squares += f64::from(values[self.root.player]).powi(2);
        self.simulations += 1;
    }

    /// Takes back the visits of that part of the path.
    fn retract(&mut self, path: Range<usize>) {
        for visit in &self.path[path] {
            let edge = &mut self.tree.edges[visit.edge as usize];
            edge.visits -= 1;
            edge.total = match edge.visits {
                0 => 0.0,
                _ => edge.total - f64::from(visit.stand_in),
            };
        }
    }

    // Judging by knowledge

    /// Runs one simulation.
    pub fn simulate(&mut self) {
        let (
            Search {
                game,
                judge,
                tuning,
                clear_lead,
                ..
            },
            root,
        ) = (self.search, self.root);
        let node = self.node.unwrap_or_else(|| {
            let turn = game.turn_number(&root.world);
            let node = self.tree.add_root(root.key, root.legal.len(), turn);
            let node = self.expand(root.key, node, &root.world, &root.legal, root.player);
            self.open(node);
            node
        });
        let (mut world, choices, _) = self.descend(node, &mut ActionSet::new());
        if tuning.playout_turns > 0 {
            let last_turn = game
                .turn_number(&world.position)
                .saturating_add(tuning.playout_turns);
            self.play_on(&mut world, last_turn.min(root.horizon), choices);
        }
        let estimate = judge.knowledge.estimate(game, &world.position);
        if let Some(outlook) = self
            .outlooks
            .get_mut(self.path[0].edge as usize - node.edges().start)
        {
            for seat in 0..game.players() {
                outlook.win_chances[seat] += f64::from(estimate.win_chances[seat]);
                outlook.points[seat] += f64::from(estimate.standing.points[seat]);
            }
        }
        let mut values = [0.0; MAX_PLAYERS];
        for (seat, value) in values[..game.players()].iter_mut().enumerate() {
            *value = estimate.value(seat, *clear_lead);
        }
        self.back_up(0..self.path.len(), values);
        self.path.clear();
    }

    /// Gives a new node's edges, as priors, how far each one's estimate falls short of the best.
    fn expand(
        &mut self,
        key: u64,
        node: Node,
        position: &G::Position,
        legal: &ActionSet,
        player: Player,
    ) -> Node {
        let Search {
            game,
            judge,
            settings,
            clear_lead,
            ..
        } = self.search;
        if !settings.priors {
            return node;
        }
        self.children.clear();
        self.children.extend(
            legal
                .iter()
                .map(|action| step::child(*game, position, action)),
        );
        judge
            .knowledge
            .estimate_many(game, &self.children, &mut self.estimates);
        self.judged += legal.len() as u64;
        let edges = &mut self.tree.edges[node.edges()];
        for (edge, estimate) in edges.iter_mut().zip(self.estimates.drain(..)) {
            edge.prior = estimate.value(player, *clear_lead);
        }
        let best = edges.iter().map(|edge| edge.prior).fold(0.0, f32::max);
        edges.iter_mut().for_each(|edge| edge.prior -= best);
        self.tree.set_value(key, best)
    }

    // Judging by an evaluator

    /// The simulations that are finished or waiting.
    fn started(&self) -> u64 {
        self.simulations + self.waiting.iter().filter(|leaf| !leaf.collided).count() as u64
    }

    /// Starts simulations, and adds the leaves that they wait at to `leaves`. Those that end the
    /// game need no evaluator, so it may add none and still have more to do.
    pub fn gather(&mut self, reward: Reward, leaves: &mut Leaves) {
        /// The most simulations that end the game in one call, which must return for Ctrl-C.
        const ENDINGS: u64 = 64;
        let (Search { game, settings, .. }, root) = (self.search, self.root);
        let Some(node) = self.node else {
            return self.wait(0, &root.world, &root.legal, Some(root.key), Some(leaves));
        };
        let (mut legal, enough) = (ActionSet::new(), self.simulations + ENDINGS);
        let (mut asked, mut collisions) = (0, 0);
        while asked < settings.leaves && self.simulations + (asked as u64) < self.share {
            let halves = |halving: &Halving| halving.slot(self.started()).halves.is_some();
            if asked > 0 && self.halving.as_ref().is_some_and(halves) || self.simulations >= enough
            {
                return;
            }
            let start = self.path.len();
            let (world, _, leaf) = self.descend(node, &mut legal);
            let key = match leaf {
                Leaf::Over => {
                    self.back_up(
                        start..self.path.len(),
                        reward.paid(&game.standing(&world.position)),
                    );
                    self.path.truncate(start);
                    continue;
                }
                Leaf::Frontier => {
                    step::list_at(*game, &world.position, &mut legal);
                    None
                }
                Leaf::New(key) => Some(key),
            };
            if key.is_none() || self.waiting.iter().all(|other| other.key != key) {
                self.wait(start, &world.position, &legal, key, Some(leaves));
                asked += 1;
                continue;
            }
            self.wait(start, &world.position, &legal, key, None);
            collisions += 1;
            // A schedule at the root has no other way to go.
            if collisions > 2 * settings.leaves || !matches!(self.opening, Opening::Usual) {
                return;
            }
        }
    }

    /// Leaves the simulation whose path begins at `start` waiting; with no row if it collided.
    fn wait(
        &mut self,
        start: usize,
        position: &G::Position,
        legal: &ActionSet,
        key: Option<u64>,
        leaves: Option<&mut Leaves>,
    ) {
        let (game, first_action, collided) =
            (self.search.game, self.actions.len(), leaves.is_none());
        let Actor::Player(mover) = game.actor(position) else {
            unreachable!("a seeded game that is not over has a player to move");
        };
        if let Some(leaves) = leaves {
            leaves.push(game, position, mover, legal);
            legal.iter().for_each(|action| self.actions.push(action));
        }
        self.waiting.push(Waiting {
            path: start..self.path.len(),
            actions: first_action..self.actions.len(),
            mover,
            turn: game.turn_number(position),
            key,
            collided,
        });
    }

    /// Finishes the waiting simulations by the rows of `answer` from `row` on, and moves `row` past
    /// them. With no answer, it takes them back.
    pub fn absorb(&mut self, answer: Option<&Answer>, row: &mut usize) {
        let mut waiting = std::mem::take(&mut self.waiting);
        for leaf in waiting.drain(..) {
            let Some(answer) = answer.filter(|_| !leaf.collided) else {
                self.retract(leaf.path);
                continue;
            };
            let values = answer.values(*row, leaf.mover, self.search.game.players());
            let (legal, at_root) = (&self.actions[leaf.actions], self.node.is_none());
            let added = leaf.key.and_then(|key| {
                let node = match at_root {
                    true => self.tree.add_root(key, legal.len(), leaf.turn),
                    false => self.tree.add(key, legal.len(), leaf.turn)?,
                };
                answer.set_priors(*row * G::ACTIONS, legal, &mut self.tree.edges[node.edges()]);
                Some(self.tree.set_value(key, values[leaf.mover]))
            });
            match added {
                Some(node) if at_root => self.open(node),
                _ => self.back_up(leaf.path, values),
            }
            *row += 1;
        }
        self.waiting = waiting;
        self.path.clear();
        self.actions.clear();
    }
}
