//! What search asks of this game.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Playbook, Rng, Rules, Standing};

use crate::{GrandCarnival, Position};

impl Playbook for GrandCarnival {
    const CLEAR_LEAD: f32 = 15.0;
    const MAIN_CHOICE: &'static [&'static str] = &["number", "pass", "take", "build", "move"];

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Standing {
        self.expected_standing(position)
    }

    #[inline(always)]
    fn horizon(&self, root: &Position) -> u32 {
        self.turn_number(root) + 1 + super::TURNS_AHEAD * u32::from(self.players)
    }

    #[inline(always)]
    fn heuristic_action(
        &self,
        position: &Position,
        legal: &ActionSet,
        _cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        self.advise(position, legal, rng)
    }
}
