//! What search asks of this game.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Features, Playbook, Rng, Tuning};

use super::weights::Weights;
use crate::pieces::turn::Phase;
use crate::{FiveTribes, Position};

/// The turns that a search looks ahead, the current one included.
const TURNS_AHEAD: u32 = 3;
/// The turns that it looks past the round's last bid. More only add noise to a bid's worth.
const TURNS_AFTER_BIDS: u32 = 2;

impl Playbook for FiveTribes {
    type Weights = Weights;

    const CLEAR_LEAD: f32 = 30.0;
    const TUNING: Tuning = Tuning {
        root_exploration: 2.0,
        inner_exploration: 1.0,
        expansion_threshold: 8,
        playout_turns: 0,
        ..Tuning::PLAYOUTS
    };
    const MAIN_CHOICE: &'static [&'static str] = &["bid", "lift", "land"];
    const FEATURES_VERSION: u32 = 1;
    const READS_RIVALS: bool = true;
    const SELF_PLAY_DRAWS: usize = 1;
    const SELF_PLAY_BEAM: usize = 1;

    #[inline(always)]
    fn features(&self, position: &Position, out: &mut Features) {
        super::features::write(self, position, out);
    }

    #[inline(always)]
    fn is_at_rest(&self, position: &Position) -> bool {
        let is_unbegun = position.phase() == Phase::Lifting && position.pending().is_empty();
        is_unbegun || !position.phase().in_turn()
    }

    #[inline(always)]
    fn horizon(&self, root: &Position) -> u32 {
        // A bid shows its worth only in the turns.
        let ahead = match root.phase() {
            Phase::Bidding => root.bid_order.len() as u32 + TURNS_AFTER_BIDS,
            _ => TURNS_AHEAD,
        };
        root.turn_number(self) + ahead
    }

    #[inline(always)]
    fn weights(&self) -> &'static Weights {
        &super::fitted::WEIGHTS
    }

    #[inline(always)]
    fn weighted_action(
        &self,
        weights: &Weights,
        position: &Position,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        position.advise(self, weights, legal, cpu, rng)
    }
}
