//! Simulations that wait at their leaves until an evaluator has judged a batch of them.

use std::ops::Range;

use meeplekit_batch::Reward;
use meeplekit_core::{ActionSet, Actor, Playbook, Player};

use super::descent::Leaf;
use super::{Opening, Search, Walker};
use crate::evaluator::{Answer, Leaves};
use crate::gumbel::Halving;

/// A simulation that waits for the evaluator.
pub(super) struct Waiting {
    /// Its part of the walker's `path` and `actions`.
    path: Range<usize>,
    actions: Range<usize>,
    mover: Player,
    turn: u32,
    key: Option<u64>,
    /// Whether it met the leaf of another one, and only stays to steer later ones away.
    collided: bool,
}

impl<G: Playbook> Walker<'_, G> {
    /// The simulations that are finished or waiting.
    pub(super) fn started(&self) -> u64 {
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
                    game.legal_actions(&world.position, &mut legal);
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
