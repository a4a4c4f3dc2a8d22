//! What search asks of this game.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Features, Planning, Playbook, Rng, Tuning};

use super::weights::Weights;
use crate::pieces::position::Phase;
use crate::{AlCabohne, Position};

impl Playbook for AlCabohne {
    type Weights = Weights;

    const CLEAR_LEAD: f32 = 8.0;
    const TUNING: Tuning = Tuning {
        root_exploration: 0.5,
        prior_visits: 8.0,
        prior_bias: 0.4,
        expansion_threshold: 8,
        playout_turns: 0,
        planning: Some(Planning {
            effort: 4,
            prior_error: 0.15,
            prior_trials: 8.0,
            lambda: 0.7,
            width: 1,
        }),
        ..Tuning::PLAYOUTS
    };
    const FEATURES_VERSION: u32 = 2;
    const READS_RIVALS: bool = true;
    const SELF_PLAY_DRAWS: usize = 6;
    const SELF_PLAY_BEAM: usize = 2;

    #[inline(always)]
    fn features(&self, position: &Position, out: &mut Features) {
        super::features::write(self, position, out);
    }

    #[inline(always)]
    fn is_at_rest(&self, position: &Position) -> bool {
        position.phase.is_chance() || position.phase == Phase::Over
    }

    #[inline(always)]
    fn horizon(&self, root: &Position) -> u32 {
        u32::from(root.turn) + 2
    }

    #[inline(always)]
    fn weights(&self) -> &'static Weights {
        match self.is_solo() {
            true => &super::fitted_solo::WEIGHTS,
            false => &super::fitted::WEIGHTS,
        }
    }

    #[inline(always)]
    fn weighted_action(
        &self,
        weights: &Weights,
        position: &Position,
        legal: &ActionSet,
        _: Cpu,
        _: &mut Rng,
    ) -> Action {
        let action = self.advise(weights, position);
        debug_assert!(legal.contains(action));
        action
    }
}
