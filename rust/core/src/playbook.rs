//! What a game can tell those who want to play it well. No rule depends on it.

use crate::{Action, ActionSet, Endings, Features, Player, Rng};

/// A game's advice, kept apart from its rules. The features and the policy are compiled in the
/// game's crate, and pick their own CPU path.
pub trait Playbook: Endings {
    /// A lead, in points, that usually wins. Search measures margins by it.
    const CLEAR_LEAD: f32;
    /// The blocks of actions that make a turn's main choice. The rest are its details.
    const MAIN_CHOICE: &'static [&'static str] = &[];
    /// The blocks of details that change what the next player can do, which search looks into more.
    const TACTICAL_DETAILS: &'static [&'static str] = &[];
    /// Rises whenever a feature changes its meaning, which makes trained networks useless.
    const FEATURES_VERSION: u32;
    /// Whether a network reads the rivals' features beside a seat's own.
    const READS_RIVALS: bool;

    /// Describes a position at rest to a network, over whatever is in `out`. The places written
    /// are the same for every position and every option. It may read hidden cards.
    fn features(&self, position: &Self::Position, out: &mut Features);

    /// Whether a network judges this position as it is. If not, [`Playbook::heuristic_action`]
    /// first plays on to one that is. A finished game is at rest.
    #[inline]
    fn is_at_rest(&self, _position: &Self::Position) -> bool {
        true
    }

    /// This game with other score values, drawn at random, if components can change them.
    fn with_other_values(&self, _rng: &mut Rng) -> Option<Self> {
        None
    }

    /// Whether the player's score is final, though the game goes on.
    #[inline]
    fn has_finished(&self, _position: &Self::Position, _player: Player) -> bool {
        false
    }

    /// The turn number at which a rollout or a playout from `root` stops and is judged. By default,
    /// never.
    #[inline]
    fn horizon(&self, _root: &Self::Position) -> u32 {
        u32::MAX
    }

    /// A cheap, plausible choice among two or more `legal` actions.
    fn heuristic_action(
        &self,
        position: &Self::Position,
        legal: &ActionSet,
        rng: &mut Rng,
    ) -> Action;
}
