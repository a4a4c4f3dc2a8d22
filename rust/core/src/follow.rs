//! What it takes to follow a game from one seat, without being told its secrets.

use crate::{Action, Game, Player, Rng, Value};

/// How to fill in the secrets of a game. One without any keeps the defaults.
///
/// Each `world` here is a position that fits the viewer's view and their clues.
pub trait Followable: Game {
    /// What a player may remember about the secrets that their view does not keep.
    type Clues: Clone + Default + Send + Sync;

    /// The clues once `viewer` has seen `action`, or that outcome, lead from `world` to `next`.
    fn clues_after(
        &self,
        clues: Self::Clues,
        _viewer: Player,
        _world: &Self::Position,
        _action: Action,
        _next: &Self::Position,
    ) -> Self::Clues {
        clues
    }

    /// `world` with its secrets dealt anew, at random but true to the clues.
    fn guess(
        &self,
        world: &Self::Position,
        _viewer: Player,
        _clues: &Self::Clues,
        _rng: &mut Rng,
    ) -> Self::Position {
        *world
    }

    /// A few worlds such that whatever `viewer` could see next in any world, they could see in one
    /// of these or in `world`: typically, for each card, a hand with most of it and one with least.
    fn extremes(
        &self,
        _world: &Self::Position,
        _viewer: Player,
        _clues: &Self::Clues,
    ) -> Vec<Self::Position> {
        Vec::new()
    }

    /// What a real box may have where this game has a stand-in: a dotted key of the option
    /// `components` with a value, the likeliest first.
    fn other_components(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }
}
