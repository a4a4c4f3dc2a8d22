//! One trial of a plan: the turns that follow it in one world, each planned as `greedy` would.

use std::time::Instant;

use meeplekit_core::{Action, Actor, Luck, Playbook, Result, Rng, State};

use super::Planner;
use crate::beam::{Wanted, best_turns_and_work};
use crate::knowledge::Estimate;

/// What a trial expects of a plan, and how many positions it judged.
pub(super) struct Outcome {
    pub estimate: Estimate,
    pub work: u64,
}

impl<G: Playbook> Planner<'_, G> {
    /// The position after `actions` in the world with that number, and that world's luck.
    pub(super) fn end_of(&self, actions: &[Action], world: usize) -> (G::Position, Luck) {
        let (game, root) = (self.search.game, self.root);
        let (mut position, mut dice) = (root.concealed, Rng::stream(self.luck, world as u64));
        game.redeal(&mut position, root.player, &mut dice);
        let luck = Luck::seeded(dice.next_u64());
        (game.after(&position, actions), luck)
    }

    /// Tries `actions` in the world with that number; `None` if the deadline comes first.
    ///
    /// Rivals plan their turns too. With the cheap policy in their place, a search would not see
    /// what it can take from them, nor they from it.
    pub(super) fn try_out(
        &self,
        actions: &[Action],
        world: usize,
        deadline: Option<Instant>,
    ) -> Result<Option<Outcome>> {
        let (game, judge) = (self.search.game, self.search.judge);
        let wanted = Wanted {
            width: Some(self.planning.width as usize),
            over_field: true,
            hasty: true,
            ..Wanted::best(1)
        };
        let (mut position, mut luck) = self.end_of(actions, world);
        let (mut latest, mut weight) = (self.estimate(&position), 1.0);
        let (mut estimate, mut work) = (latest, 1);
        while game.actor(&position) != Actor::Terminal {
            State { position, luck } = State::new(game, position, luck);
            if game.actor(&position) != Actor::Terminal {
                if game.turn_number(&position) >= self.root.horizon {
                    break;
                }
                if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    return Ok(None);
                }
                let (turns, judged) =
                    best_turns_and_work(game, judge, &position, wanted, self.watch)?;
                position = game.after(&position, &turns[0].actions);
                work += judged as u64;
            }
            // TD(λ): each step ahead corrects more of the forecast, and brings more luck.
            let next = self.estimate(&position);
            weight *= self.planning.lambda as f32;
            estimate.shift(weight, &latest, &next);
            (latest, work) = (next, work + 1);
        }
        Ok(Some(Outcome { estimate, work }))
    }
}
