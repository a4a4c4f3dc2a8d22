//! What a game can tell a solver, so that it need not list every way to end. No rule depends on it.

use crate::{Action, Game, Player, Standing, stable_key};

/// Exact shortcuts through a game's last turns. The defaults take none.
///
/// A solver takes the odds of a draw from the [concealed](crate::Views::conceal) position, so
/// hidden cards must go back to their pile there.
pub trait Endings: Game {
    /// Whether it is worth looking for an end of the game in what is left of this turn, before any
    /// draw. Such an end that is missed here is still found by a search that may draw.
    fn may_end_at_once(&self, _position: &Self::Position) -> bool {
        true
    }

    /// A key that positions share only if best play gives them the same final scores. With `at_once`,
    /// only the lines that end the game in this turn count.
    fn ending_key(&self, position: &Self::Position, _at_once: bool) -> u64 {
        stable_key(position)
    }

    /// Whether some other legal action, which is not futile, is sure to be as good; `at_once` is as
    /// for [`Endings::ending_key`].
    fn is_futile(&self, _position: &Self::Position, _action: Action, _at_once: bool) -> bool {
        false
    }

    /// Whether every player knows the whole position.
    fn is_open(&self, _position: &Self::Position) -> bool {
        !Self::HAS_SECRETS
    }

    /// Each result that a finished game may have for all that `viewer` knows, with its probability;
    /// `None` if there are too many to list. The default suits a game whose secrets do not score.
    fn final_standings(
        &self,
        end: &Self::Position,
        _viewer: Player,
    ) -> Option<Vec<(Standing, f64)>> {
        Some(vec![(self.standing(end), 1.0)])
    }
}
