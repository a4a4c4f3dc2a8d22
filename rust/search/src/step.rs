//! One step of a game on the CPU path in use, for callers that are not a hot loop of their own.
//! Each game's rules are compiled here once a path, instead of once a caller.

use meeplekit_core::cpu;
use meeplekit_core::{Action, ActionSet, Actor, Game, Result, State};

/// [`State::legal_actions`].
#[inline(always)]
pub fn list<G: Game>(game: &G, state: &State<G>, legal: &mut ActionSet) {
    match game.actor(&state.position) {
        Actor::Player(_) => list_at(game, &state.position, legal),
        _ => state.legal_actions(game, legal),
    }
}

/// [`State::play_unchecked`].
#[inline(never)]
pub fn play<G: Game>(game: &G, state: &mut State<G>, action: Action) {
    cpu::dispatch(
        #[inline(always)]
        |_| state.play_unchecked(game, action),
    );
}

/// [`State::play`].
#[inline]
pub fn play_checked<G: Game>(game: &G, state: &mut State<G>, action: i64) -> Result<()> {
    let mut legal = ActionSet::new();
    list(game, state, &mut legal);
    let action = state.check(game, &legal, action)?;
    play(game, state, action);
    Ok(())
}

/// [`play`], for a run of actions.
pub fn play_run<G: Game>(game: &G, state: &mut State<G>, actions: &[Action]) {
    actions.iter().for_each(|&action| play(game, state, action));
}

/// The actions of the player to move at `position`.
#[inline(never)]
pub(crate) fn list_at<G: Game>(game: &G, position: &G::Position, legal: &mut ActionSet) {
    legal.clear();
    cpu::dispatch(
        #[inline(always)]
        |_| game.legal_actions(position, legal),
    );
}

/// The position after `action`, before any draw that follows.
#[inline(always)]
pub(crate) fn child<G: Game>(game: &G, position: &G::Position, action: Action) -> G::Position {
    let mut state = State::explicit(*position);
    play(game, &mut state, action);
    state.position
}

/// [`child`], for a run of actions.
pub(crate) fn after<G: Game>(game: &G, position: &G::Position, actions: &[Action]) -> G::Position {
    let mut state = State::explicit(*position);
    play_run(game, &mut state, actions);
    state.position
}
