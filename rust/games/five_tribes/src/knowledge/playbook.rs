//! What search asks of this game.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Playbook, Rng, Standing};

use crate::{FiveTribes, Position};

impl Playbook for FiveTribes {
    const CLEAR_LEAD: f32 = 30.0;
    const MAIN_CHOICE: &'static [&'static str] = &["bid", "lift", "land"];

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
