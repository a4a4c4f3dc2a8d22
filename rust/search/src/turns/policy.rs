//! Turns by the game's cheap policy.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Playbook, Result, Rng, State};

use super::expander::ends_turn;

/// The policy's action for the player to move, from what they know.
pub fn policy_action<G: Playbook>(game: &G, state: &State<G>, rng: &mut Rng) -> Result<Action> {
    let (mover, mut legal) = (state.mover(game)?, ActionSet::new());
    game.legal_actions(&state.position, &mut legal);
    if legal.len() == 1 {
        return Ok(legal.nth(Cpu::current(), 0));
    }
    let world = state.resample(game, mover, rng).position;
    Ok(game.heuristic_action(&world, &legal, rng))
}

/// Lets the policy play the rest of the turn: through seeded draws, and up to an explicit one.
pub fn finish_turn<G: Playbook>(game: &G, state: &mut State<G>, rng: &mut Rng) {
    let start = state.position;
    while !ends_turn(game, &start, &state.position)
        && let Ok(action) = policy_action(game, state, rng)
    {
        state.play_unchecked(game, action);
    }
}
