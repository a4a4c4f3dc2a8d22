//! What search asks of this game.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Features, Planning, Playbook, Player, Rng, Rules, Tuning};

use super::weights::Weights;
use crate::pieces::position::Phase;
use crate::pieces::values::Scoring;
use crate::{GrandCarnival, Position};

impl Playbook for GrandCarnival {
    type Weights = Weights;

    const CLEAR_LEAD: f32 = 15.0;
    const TUNING: Tuning = Tuning {
        root_exploration: 2.0,
        inner_exploration: 1.0,
        prior_visits: 2.0,
        expansion_threshold: 2,
        playout_turns: 0,
        search_rivals: false,
        worlds: 4,
        planning: Some(Planning {
            effort: 16,
            prior_error: 2.0,
            prior_trials: 1.0,
            lambda: 0.95,
            width: 6,
        }),
        ..Tuning::PLAYOUTS
    };
    const MAIN_CHOICE: &'static [&'static str] = &["number", "pass", "take", "build", "move"];
    const FEATURES_VERSION: u32 = 1;
    const READS_RIVALS: bool = false;
    const SELF_PLAY_DRAWS: usize = 1;
    const SELF_PLAY_BEAM: usize = 2;

    #[inline(always)]
    fn features(&self, position: &Position, out: &mut Features) {
        super::features::write(self, position, out);
    }

    #[inline(always)]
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

    #[inline(always)]
    fn has_finished(&self, position: &Position, player: Player) -> bool {
        // A Trick that the last tile earns is claimed only after the refill.
        let in_turn = position.phase != Phase::Number && usize::from(position.player) == player;
        position.turns_left(player) == 0 && !in_turn
    }

    #[inline(always)]
    fn horizon(&self, root: &Position) -> u32 {
        self.turn_number(root) + 1 + super::TURNS_AHEAD * u32::from(self.players)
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
        _cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        self.advise(weights, position, legal, rng)
    }
}
