//! What search asks of this game.

use meeplekit_core::features::{Features, Layout};
use meeplekit_core::{Action, ActionSet, Endings, Playbook, Rng, cpu};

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
    const INPUTS: &'static Layout = &super::inputs::LAYOUT;

    fn features(&self, position: &Position, _: Option<&Position>, out: &mut Features) {
        cpu::dispatch_on(
            self,
            position,
            out,
            #[inline(always)]
            |_, game, position, out| super::features::write(game, position, out),
        );
    }

    fn varied(&self, rng: &mut Rng) -> Self {
        // The published rules in half of the games, the summary's in a quarter, and any in the rest.
        let published = (0b00_1111, if self.is_solo() { 7 } else { 5 });
        let any = (rng.below(64), 1 + rng.below(10) as u8);
        let (flags, hand_size) = [published, published, (0b11_0000, 5), any][rng.below(4)];
        Self {
            players: self.players,
            hand_size,
            opener_plants: flags & 1 != 0,
            reveal_counts_cards: flags & 2 != 0,
            mafia_gifts: flags & 4 != 0,
            protect_single_cards: flags & 8 != 0,
            turns_deck: flags & 16 != 0,
            runs_out_on_last_card: flags & 32 != 0,
        }
    }

    // A network that also learns the other rules plays these about a coin worse.
    #[inline]
    fn has_published_network(&self) -> bool {
        *self
            == Self {
                players: 2,
                hand_size: 5,
                opener_plants: true,
                reveal_counts_cards: true,
                mafia_gifts: true,
                protect_single_cards: true,
                turns_deck: false,
                runs_out_on_last_card: false,
            }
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
