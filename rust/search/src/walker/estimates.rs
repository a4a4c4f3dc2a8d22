//! Simulations that knowledge judges at once, and the priors that it gives.

use meeplekit_core::{ActionSet, MAX_PLAYERS, Playbook, Player};

use super::{Search, Walker};
use crate::tree::Node;

impl<G: Playbook> Walker<'_, G> {
    /// Runs one simulation.
    pub fn simulate(&mut self) {
        let (search, root) = (self.search, self.root);
        let Search {
            game,
            judge,
            tuning,
            clear_lead,
            ..
        } = search;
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
    pub(super) fn expand(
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
        self.children
            .extend(legal.iter().map(|action| game.child(position, action)));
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
}
