//! One step of a game on the CPU path in use, for callers that are not a hot loop of their own.
//! Each game's rules are compiled here once a path, instead of once a caller.

use meeplekit_core::{Action, ActionSet, Game, State, cpu};

/// [`State::legal_actions`].
#[inline(never)]
pub fn list<G: Game>(game: &G, state: &State<G>, legal: &mut ActionSet) {
    cpu::dispatch(
        #[inline(always)]
        |_| state.legal_actions(game, legal),
    );
}

/// [`State::play_unchecked`].
#[inline(never)]
pub fn play<G: Game>(game: &G, state: &mut State<G>, action: Action) {
    cpu::dispatch(
        #[inline(always)]
        |_| state.play_unchecked(game, action),
    );
}
