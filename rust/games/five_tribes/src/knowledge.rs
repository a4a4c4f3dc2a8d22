//! Knowledge.
use crate::{FiveTribes, Position};
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Game, Rng, Standing};
impl Position {
    pub(crate) fn evaluate(&self, game: &FiveTribes) -> Standing {
        game.standing(self)
    }
    pub(crate) fn heuristic_action(
        &self,
        _: &FiveTribes,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        legal.nth(cpu, rng.below(legal.len()))
    }
}
