//! What can be done to one state, done to many in one call.

use meeplekit_core::{Action, ActionSet, Actor, Dice, Game, Playbook, Result, State, memory};

use crate::playout::{Playouts, Policy, play_all};
use crate::work::{Work, checked_len, in_row};

/// Each state after its action, unless one is illegal.
pub fn child<G: Game>(
    game: &G,
    states: &[State<G>],
    actions: &[i64],
    work: Work,
) -> Result<Vec<State<G>>> {
    let play = |index: usize, state: &mut State<G>| {
        state
            .play(game, actions[index])
            .map_err(|why| in_row(index, why))
    };
    work.derive(states.len(), |index| &states[index], play)
}

/// Every child of every state, by parent and then by action.
pub struct Children<G: Game> {
    /// The children.
    pub states: Vec<State<G>>,
    /// The index of each one's parent.
    pub parents: Vec<i64>,
    /// The action, or the outcome, that led to it.
    pub actions: Vec<i64>,
    /// The probability of that outcome; 1 for a player's action.
    pub probabilities: Vec<f64>,
}

/// The children of `states`. They are listed before any is made, so that too many are refused at
/// once, and the rest get one allocation of the right size.
pub fn children<G: Game>(game: &G, states: &[State<G>], work: Work) -> Result<Children<G>> {
    let (mut parents, mut actions, mut probabilities) = (Vec::new(), Vec::new(), Vec::new());
    let mut legal = ActionSet::new();
    for (parent, state) in states.iter().enumerate() {
        if parent % work.rows_per_job() == 0 {
            (work.watch)()?;
        }
        state.legal_actions(game, &mut legal);
        let len = checked_len(parents.len() + legal.len())?;
        memory::reserve(&mut parents, legal.len())?;
        memory::reserve(&mut actions, legal.len())?;
        memory::reserve(&mut probabilities, legal.len())?;
        parents.resize(len, parent as i64);
        legal.iter().for_each(|id| actions.push(i64::from(id)));
        if game.actor(&state.position) == Actor::Chance {
            let draw = game.draw(&state.position);
            let total = draw.total() as f64;
            probabilities.extend(draw.outcomes().map(|(_, count)| f64::from(count) / total));
        }
        probabilities.resize(len, 1.0);
    }
    let states = work.derive(
        parents.len(),
        |index| &states[parents[index] as usize],
        |index, state| {
            state.play_unchecked(game, actions[index] as Action);
            Ok(())
        },
    )?;
    Ok(Children {
        states,
        parents,
        actions,
        probabilities,
    })
}

/// `games` playouts from each state: those that [`playouts`](crate::playouts) gives for it under
/// the seed of its row.
pub fn playouts<G: Playbook>(
    game: &G,
    states: &[State<G>],
    games: usize,
    policy: Policy,
    seed: impl Fn(usize) -> u64 + Sync,
    work: Work,
) -> Result<Playouts> {
    let start = |row: usize| {
        let (parent, index) = (row / games, (row % games) as u64);
        (&states[parent].position, Dice::new(seed(parent), index))
    };
    play_all(game, states.len() * games, start, policy, work)
}
