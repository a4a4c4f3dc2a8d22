//! What search asks of this game.

use meeplekit_core::{Action, ActionSet, Endings, Features, Playbook, Rng, cpu};

use crate::pieces::position::Phase;
use crate::{AlCabohne, Position};

impl Endings for AlCabohne {
    fn may_end_at_once(&self, position: &Position) -> bool {
        position.deck.is_empty()
    }

    fn is_open(&self, _: &Position) -> bool {
        self.is_solo()
    }
}

impl Playbook for AlCabohne {
    const CLEAR_LEAD: f32 = 8.0;
    const FEATURES_VERSION: u32 = 2;
    const READS_RIVALS: bool = true;

    fn features(&self, position: &Position, out: &mut Features) {
        cpu::dispatch_on(
            self,
            position,
            out,
            #[inline(always)]
            |_, game, position, out| {
                out.clear();
                super::features::write(game, position, out);
            },
        );
    }

    #[inline]
    fn is_at_rest(&self, position: &Position) -> bool {
        position.phase.is_chance() || position.phase == Phase::Over
    }

    #[inline]
    fn horizon(&self, root: &Position) -> u32 {
        u32::from(root.turn) + 2
    }

    fn heuristic_action(&self, position: &Position, legal: &ActionSet, _: &mut Rng) -> Action {
        let action = cpu::dispatch(
            #[inline(always)]
            |_| self.advise(self.weights(), position),
        );
        debug_assert!(legal.contains(action));
        action
    }
}
