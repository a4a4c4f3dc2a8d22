//! The way down the tree in one world, and the backup along it.

use std::ops::Range;

use meeplekit_batch::Policy;
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Luck, MAX_PLAYERS, Playbook, Player, Rng, State};

use super::{Opening, Search, Walker};
use crate::rollout::look_ahead;
use crate::selection;
use crate::tree::{Node, best_by};

/// How many worlds the visits of a root action take turns with by that visit. They grow in number,
/// so that a long search does not go on fitting its plans to the same few.
#[inline(always)]
fn worlds_by(visit: u32, at_first: u32) -> u32 {
    const FIRST_VISITS: f32 = 512.0;
    (at_first as f32 * (visit as f32 / FIRST_VISITS).max(1.0).sqrt()) as u32
}

/// An edge that a simulation took. It counts as a visit from then on, with a value that stands in
/// until the leaf is judged, so that simulations which wait together go different ways.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub edge: u32,
    player: u8,
    stand_in: f32,
}

/// Where a descent ended.
pub(super) enum Leaf {
    Over,
    /// At the horizon, or at a position that is to have no node yet.
    Frontier,
    /// At a decision with this key that an evaluator has not seen.
    New(u64),
}

impl<G: Playbook> Walker<'_, G> {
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
    pub(super) fn descend(
        &mut self,
        mut node: Node,
        legal: &mut ActionSet,
    ) -> (State<G>, u64, Leaf) {
        let (search, root) = (self.search, self.root);
        let Search {
            game,
            tuning,
            judge,
            settings,
            ..
        } = search;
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
                        .for_each(|&action| world.play_unchecked(*game, action));
                }
                (at_root, _) => {
                    let legal = if at_root { &root.legal } else { &*legal };
                    self.decisions += u64::from(legal.len() > 1);
                    world.play_unchecked(*game, legal.nth(Cpu::current(), rank));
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
    ) -> Result<Player, Leaf> {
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
            game.legal_actions(&world.position, legal);
            if legal.len() > 1 {
                return Ok(player);
            }
            world.play_unchecked(*game, legal.nth(Cpu::current(), 0));
        }
        Err(Leaf::Over)
    }

    pub(super) fn play_on(&mut self, world: &mut State<G>, last_turn: u32, choices: u64) {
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
            (_, Some(priors)) => selection::puct(edges, c_puct, |rank, _| priors[rank] as f32),
            (_, None) => self.choose(node, exploration),
        };
        match (self.opening, self.search.judge.evaluator) {
            // AlphaZero's rule trusts priors more than comparisons, and gains most from variety.
            (Opening::Usual, Some(_)) => (rank, self.rng.next_u64() as u32),
            _ => (rank, self.tree.edges[node.edges()][rank].visits),
        }
    }

    fn choose(&mut self, node: Node, exploration: f64) -> usize {
        let Search {
            settings, tuning, ..
        } = self.search;
        let edges = &self.tree.edges[node.edges()];
        if self.search.judge.evaluator.is_some() {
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
    pub(super) fn back_up(&mut self, path: Range<usize>, values: [f32; MAX_PLAYERS]) {
        for visit in &self.path[path] {
            let value = f64::from(values[usize::from(visit.player)]);
            self.tree.edges[visit.edge as usize].total += value - f64::from(visit.stand_in);
        }
        self.totals = std::array::from_fn(|seat| self.totals[seat] + f64::from(values[seat]));
        self.squares += f64::from(values[self.root.player]).powi(2);
        self.simulations += 1;
    }

    /// Takes back the visits of that part of the path.
    pub(super) fn retract(&mut self, path: Range<usize>) {
        for visit in &self.path[path] {
            let edge = &mut self.tree.edges[visit.edge as usize];
            edge.visits -= 1;
            edge.total = match edge.visits {
                0 => 0.0,
                _ => edge.total - f64::from(visit.stand_in),
            };
        }
    }
}
