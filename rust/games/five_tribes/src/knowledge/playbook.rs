//! What search asks of this game.

use meeplekit_core::features::{Features, Layout};
use meeplekit_core::{Action, ActionSet, Playbook, Rng, cpu};

use super::weights::WEIGHTS;
use crate::pieces::turn::Phase;
use crate::{FiveTribes, Position};

/// The turns that a playout looks ahead, the current one included.
const TURNS_AHEAD: u32 = 3;
/// The turns that it looks past the round's last bid. More only add noise to a bid's worth.
const TURNS_AFTER_BIDS: u32 = 2;

impl Playbook for FiveTribes {
    const CLEAR_LEAD: f32 = 30.0;
    const MAIN_CHOICE: &'static [&'static str] = &["bid", "lift", "land"];
    const TACTICAL_DETAILS: &'static [&'static str] = &["drop", "kill"];
    const INPUTS: &'static Layout = &super::inputs::LAYOUT;

    #[expect(
        clippy::redundant_closure,
        reason = "only a closure can be made to inline"
    )]
    fn features(&self, position: &Position, _: Option<&Position>, out: &mut Features) {
        cpu::dispatch_on(
            self,
            position,
            out,
            #[inline(always)]
            |cpu, game, position, out| super::features::write(cpu, game, position, out),
        );
    }

    fn varied(&self, rng: &mut Rng) -> Self {
        // The summary's rules in half of the games, and any in the others.
        let flags = [0b110, rng.below(8)][rng.below(2)];
        Self {
            finish_round: flags & 1 != 0,
            optional_claim: flags & 2 != 0,
            match_own_drops: flags & 4 != 0,
            ..*self
        }
    }

    #[inline]
    fn is_at_rest(&self, position: &Position) -> bool {
        let is_unbegun = position.phase() == Phase::Lifting && position.pending().is_empty();
        is_unbegun || !position.phase().in_turn()
    }

    #[inline]
    fn horizon(&self, root: &Position) -> u32 {
        // A bid shows its worth only in the turns.
        let ahead = match root.phase() {
            Phase::Bidding => root.bid_order.len() as u32 + TURNS_AFTER_BIDS,
            _ => TURNS_AHEAD,
        };
        root.turn_number(self) + ahead
    }

    fn heuristic_action(&self, position: &Position, legal: &ActionSet, rng: &mut Rng) -> Action {
        cpu::dispatch_on(
            self,
            position,
            rng,
            #[inline(always)]
            |cpu, game, position, rng| position.advise(game, &WEIGHTS, legal, cpu, rng),
        )
    }
}
