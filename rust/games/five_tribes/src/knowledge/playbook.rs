//! What search asks of this game.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Features, Playbook, Rng, Standing};

use crate::position::Phase;
use crate::{FiveTribes, Position};

impl Playbook for FiveTribes {
    const CLEAR_LEAD: f32 = 30.0;
    const MAIN_CHOICE: &'static [&'static str] = &["bid", "lift", "land"];
    const FEATURES_VERSION: u32 = 1;
    const READS_RIVALS: bool = true;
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
    fn evaluate(&self, position: &Position) -> Standing {
        position.evaluate(self)
    }

    #[inline(always)]
    fn horizon(&self, root: &Position) -> u32 {
        root.horizon(self)
    }

    #[inline(always)]
    fn heuristic_action(
        &self,
        position: &Position,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        position.heuristic_action(self, legal, cpu, rng)
    }
}
