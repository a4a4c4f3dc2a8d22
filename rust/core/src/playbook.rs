//! What a game can tell those who want to play it well. No rule depends on it.

use crate::features::{Features, Layout};
use crate::{Action, ActionSet, Endings, Player, Rng};

/// A game's advice, kept apart from its rules. The features and the policy are compiled in the
/// game's crate, and pick their own CPU path.
pub trait Playbook: Endings {
    /// A lead, in points, that usually wins. Search measures margins by it.
    const CLEAR_LEAD: f32;
    /// The blocks of actions that make a turn's main choice. The rest are its details.
    const MAIN_CHOICE: &'static [&'static str] = &[];
    /// The blocks of details that change what the next player can do, which search looks into more.
    const TACTICAL_DETAILS: &'static [&'static str] = &[];
    /// What a network reads, under any options.
    const INPUTS: &'static Layout;

    /// Describes a position at rest to a network. It may read hidden cards. If `out` describes a
    /// position `before`, rows that would come out the same may be left as they are.
    fn features(
        &self,
        position: &Self::Position,
        before: Option<&Self::Position>,
        out: &mut Features,
    );

    /// Whether a network judges this position as it is. If not, [`Playbook::heuristic_action`]
    /// first plays on to one that is. A finished game is at rest.
    #[inline]
    fn is_at_rest(&self, _position: &Self::Position) -> bool {
        true
    }

    /// Whether these options are the preset "published", and that has a network of its own.
    #[inline]
    fn has_published_network(&self) -> bool {
        false
    }

    /// This game under other rules, drawn at random for a network to learn: a preset, other options
    /// or other components. A checkpoint's games depend on it.
    fn varied(&self, rng: &mut Rng) -> Self;

    /// May give a player of a varied game, just dealt, what people try out as a head start.
    fn give_head_start(&self, _position: &mut Self::Position, _rng: &mut Rng) {}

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
