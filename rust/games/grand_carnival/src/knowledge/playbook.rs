//! What search asks of this game.

use meeplekit_core::{Action, ActionSet, Endings, Features, Playbook, Player, Rng, Rules, cpu};

use super::weights::WEIGHTS;
use crate::pieces::position::Phase;
use crate::pieces::values::Scoring;
use crate::{GrandCarnival, Position};

impl Endings for GrandCarnival {}

impl Playbook for GrandCarnival {
    const CLEAR_LEAD: f32 = 15.0;
    const MAIN_CHOICE: &'static [&'static str] = &["number", "pass", "take", "build", "move"];
    const FEATURES_VERSION: u32 = 1;
    const READS_RIVALS: bool = false;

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
        use Phase::*;
        matches!(
            position.phase,
            Deal | Number | Draw | Refresh | Refill | Over
        )
    }

    fn with_other_values(&self, rng: &mut Rng) -> Option<Self> {
        let mut game = self.clone();
        let scoring = &mut game.components.scoring;
        // Half of them stay, and the others get from none to three times their points.
        let mut vary = |values: &mut [i32]| {
            let quarters = [4, rng.below(13) as i32][rng.below(2)];
            values
                .iter_mut()
                .for_each(|value| *value = *value * quarters / 4);
        };
        vary(&mut scoring.sets);
        vary(&mut scoring.further);
        let Scoring {
            variety,
            tickets,
            barker,
            big_top,
            mallet,
            ..
        } = scoring;
        for value in [variety, tickets, barker, big_top, mallet] {
            vary(std::slice::from_mut(value));
        }
        Some(game)
    }

    #[inline]
    fn has_finished(&self, position: &Position, player: Player) -> bool {
        // A Trick that the last tile earns is claimed only after the refill.
        let in_turn = position.phase != Phase::Number && usize::from(position.player) == player;
        position.turns_left(player) == 0 && !in_turn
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
