//! What search knows about playing well: an evaluation, and a quick policy that shares its prices.
//!
//! The policy's weights were tuned by self-play, and the evaluation's fitted to the results of its
//! games. Only exactly rounded arithmetic is used, so that a seed repeats on any CPU.

mod features;
mod landing;
mod outlook;
mod playbook;
mod policy;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Rng, Rules, Standing};

use self::outlook::{Outlook, Stage};
use crate::pieces::turn::Phase;
use crate::{FiveTribes, Position};

/// The turns that a search looks ahead, the current one included.
const TURNS_AHEAD: u32 = 3;
/// The turns that it looks past the round's last bid. More only add noise to a bid's worth.
const TURNS_AFTER_BIDS: u32 = 2;

impl Position {
    /// The points that each player can expect at the end. A half-made turn is finished first.
    #[inline(always)]
    pub(crate) fn evaluate(&self, game: &FiveTribes) -> Standing {
        let half_made = self.phase() > Phase::Lifting || self.power.is_some();
        match self.phase().in_turn() && half_made {
            true => self.with_turn_finished(game).expected_standing(game),
            false => self.expected_standing(game),
        }
    }

    /// The turn number at which a search's playout stops. A bid shows its worth only in the turns.
    #[inline(always)]
    pub(crate) fn horizon(&self, game: &FiveTribes) -> u32 {
        let ahead = match self.phase() {
            Phase::Bidding => self.bid_order.len() as u32 + TURNS_AFTER_BIDS,
            _ => TURNS_AHEAD,
        };
        self.turn_number(game) + ahead
    }

    /// The position after the policy has played the rest of this turn, with fixed luck.
    #[inline(never)]
    fn with_turn_finished(&self, game: &FiveTribes) -> Self {
        let (mut position, mut rng) = (*self, Rng::new(0));
        while position.phase().in_turn() && position.turn_number(game) == self.turn_number(game) {
            if position.is_drawing() {
                let outcome = position
                    .draw(game)
                    .pick(FiveTribes::OUTCOMES, rng.next_u64());
                game.apply_outcome(&mut position, outcome);
            } else {
                let mut legal = ActionSet::new();
                position.legal_actions(game, &mut legal);
                let action = position.heuristic_action(game, &legal, Cpu::BASELINE, &mut rng);
                game.apply(&mut position, action);
            }
        }
        position
    }

    #[inline(always)]
    fn expected_standing(&self, game: &FiveTribes) -> Standing {
        let mut standing = game.standing(self);
        if self.phase() != Phase::Over {
            let stage = Stage::of(self, game);
            for (player, points) in standing.points[..game.players].iter_mut().enumerate() {
                *points += Outlook::new(self, game, player, stage).points_to_come();
            }
        }
        standing
    }
}
