//! A player's best actions up to the next position at rest.
//!
//! This is not the bots' beam, which breaks ties otherwise: the shipped networks were trained by this
//! one, and `make networks` must give the same bits.

use meeplekit_core::{Action, ActionSet, Actor, Playbook, Player, stable_key};

use super::{Episode, explicit, parameters};
use crate::forecast::Contenders;
use crate::network::at_rest;

/// A run of one player's actions, and what it is expected to bring.
#[derive(Clone)]
pub(super) struct Plan<P> {
    pub actions: Vec<Action>,
    end: P,
    pub points: Contenders,
    merit: f32,
}

impl<G: Playbook> Episode<'_, G> {
    /// Whether `player` must act again before a network judges `position`.
    pub(super) fn goes_on(&self, position: &G::Position, player: Player) -> bool {
        !self.game.is_at_rest(position) && self.game.actor(position) == Actor::Player(player)
    }

    pub(super) fn best_finish(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Plan<G::Position> {
        match self.goes_on(position, player) {
            true => self.best_plan(position, player),
            false => self.judged(*position, player),
        }
    }

    /// The plan with no actions.
    pub(super) fn judged(&mut self, end: G::Position, player: Player) -> Plan<G::Position> {
        let rest = at_rest(self.game, &end);
        let (points, merit) = *self.known.entry(stable_key(&rest)).or_insert_with(|| {
            let (base, forecast) = self.network.judge(self.game, &rest, &mut self.scratch);
            let merit = base.estimate(&forecast).lead(player, G::CLEAR_LEAD);
            if parameters::draws::<G>() > 1 {
                self.ends.push((merit, rest));
            }
            (forecast.points, merit)
        });
        Plan {
            actions: Vec::new(),
            end,
            points,
            merit,
        }
    }

    /// A beam search from `root` to the next position at rest or the next draw.
    pub(super) fn best_plan(&mut self, root: &G::Position, player: Player) -> Plan<G::Position> {
        let start = Plan {
            actions: Vec::new(),
            end: *root,
            points: Contenders::default(),
            merit: f32::NEG_INFINITY,
        };
        let (mut best, mut beam, mut legal) = (start.clone(), vec![start], ActionSet::new());
        while !beam.is_empty() {
            for parent in std::mem::take(&mut beam) {
                explicit::<G>(parent.end).legal_actions(self.game, &mut legal);
                for action in legal.iter() {
                    let mut child = explicit::<G>(parent.end);
                    child.play_unchecked(self.game, action);
                    let mut plan = self.judged(child.position, player);
                    let actions = || [&parent.actions[..], &[action]].concat();
                    if self.goes_on(&plan.end, player) {
                        let rank = beam.partition_point(|other| other.merit >= plan.merit);
                        if rank < parameters::beam::<G>() {
                            plan.actions = actions();
                            beam.truncate(parameters::beam::<G>() - 1);
                            beam.insert(rank, plan);
                        }
                    } else if plan.merit > best.merit || best.actions.is_empty() {
                        plan.actions = actions();
                        best = plan;
                    }
                }
            }
        }
        best
    }
}
