//! What search asks of this game.

use meeplekit_core::features::{Features, Layout};
use meeplekit_core::{Action, ActionSet, Endings, Playbook, Player, Rng, Rules, cpu};

use super::weights::WEIGHTS;
use crate::pieces::position::Phase;
use crate::pieces::tricks::IN_PLAY;
use crate::{GrandCarnival, Position};

impl Endings for GrandCarnival {}

impl Playbook for GrandCarnival {
    const CLEAR_LEAD: f32 = 15.0;
    const MAIN_CHOICE: &'static [&'static str] = &["number", "pass", "take", "build", "move"];
    const INPUTS: &'static Layout = &super::inputs::LAYOUT;

    fn features(&self, position: &Position, before: Option<&Position>, out: &mut Features) {
        if before.is_none() {
            super::variants::write(self, out.shared.begin());
        }
        cpu::dispatch_on(
            self,
            position,
            out,
            #[inline(always)]
            move |_, game, position, out| super::features::write(game, position, before, out),
        );
    }

    #[inline]
    fn is_at_rest(&self, position: &Position) -> bool {
        use Phase::*;
        matches!(
            position.phase,
            Deal | Number | Draw | Refresh | Refill | Over
        )
    }

    fn varied(&self, rng: &mut Rng) -> Self {
        super::variants::draw(self, rng)
    }

    fn give_head_start(&self, position: &mut Position, rng: &mut Rng) {
        // In half of the games, a player holds a Trick from the start.
        let (seat, place) = (rng.below(self.players()), rng.below(2 * IN_PLAY));
        if place < self.tricks_dealt() {
            position.fairgrounds[seat].claim(&mut position.tricks, 1 << place);
        }
    }

    #[inline]
    fn has_finished(&self, position: &Position, player: Player) -> bool {
        position.has_finished(player)
    }

    #[inline]
    fn horizon(&self, root: &Position) -> u32 {
        self.turn_number(root) + 1 + super::TURNS_AHEAD * u32::from(self.players)
    }

    fn heuristic_action(&self, position: &Position, legal: &ActionSet, rng: &mut Rng) -> Action {
        cpu::dispatch_on(
            self,
            position,
            rng,
            #[inline(always)]
            |_, game, position, rng| game.advise(&WEIGHTS, position, legal, rng),
        )
    }
}
