//! What a game can tell those who want to play it well. No rule depends on it.

use crate::cpu::Cpu;
use crate::{Action, ActionSet, Features, Game, Player, Rng, Tuning, Weights};

/// A game's advice to search, kept apart from its rules.
pub trait Playbook: Game {
    /// The numbers of its playout policy.
    type Weights: Weights;

    /// A lead, in points, that usually wins. Search measures margins by it.
    const CLEAR_LEAD: f32;
    /// The blocks of actions that make a turn's main choice. The rest are its details.
    const MAIN_CHOICE: &'static [&'static str] = &[];
    /// The constants of a search that a network judges for.
    const TUNING: Tuning = Tuning::PLAYOUTS;
    /// Rises whenever a feature changes its meaning, which makes trained networks useless.
    const FEATURES_VERSION: u32;
    /// Whether a network reads the rivals' features beside a seat's own.
    const READS_RIVALS: bool;
    /// How many half-made turns self-play follows at once.
    const SELF_PLAY_BEAM: usize;
    /// How many outcomes of each run of draws self-play judges, to tell luck from merit. With more
    /// than one, it also compares a player's best plans by what the same draws make of them.
    const SELF_PLAY_DRAWS: usize;

    /// Describes a position at rest to a network, in empty `out`. The places written are the same
    /// for every position and every option. It may read hidden cards.
    fn features(&self, position: &Self::Position, out: &mut Features);

    /// Whether a network judges this position as it is. If not, [`Playbook::heuristic_action`]
    /// first plays on to one that is. A finished game is at rest.
    #[inline(always)]
    fn is_at_rest(&self, _position: &Self::Position) -> bool {
        true
    }

    /// This game with other score values, drawn at random, if components can change them.
    fn with_other_values(&self, _rng: &mut Rng) -> Option<Self> {
        None
    }

    /// Whether the player's score is final, though the game goes on.
    #[inline(always)]
    fn has_finished(&self, _position: &Self::Position, _player: Player) -> bool {
        false
    }

    /// The turn number at which a search from `root` stops playing on and evaluates. By default,
    /// never.
    #[inline(always)]
    fn horizon(&self, _root: &Self::Position) -> u32 {
        u32::MAX
    }

    /// The fitted numbers of the policy, for this number of players.
    fn weights(&self) -> &'static Self::Weights;

    /// [`Playbook::heuristic_action`] under any weights.
    fn weighted_action(
        &self,
        weights: &Self::Weights,
        position: &Self::Position,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action;

    /// A cheap, plausible choice among two or more `legal` actions.
    #[inline(always)]
    fn heuristic_action(
        &self,
        position: &Self::Position,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        self.weighted_action(self.weights(), position, legal, cpu, rng)
    }
}
