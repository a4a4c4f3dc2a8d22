//! What can be done to one state, done to many in one call.

use meeplekit_core::{
    Action, ActionSet, Actor, Error, Game, MAX_PLAYERS, Playbook, Result, State, Watch, memory,
};

use crate::bots::{Bot, BotSpec};
use crate::knowledge::{Estimate, Knowledge};
use crate::playout::{Dice, Playouts, Policy, play_all};
use crate::step;
pub use crate::work::{Work, checked_len};

/// The refusal, with the row of the batch that it is about.
pub fn in_row(index: usize, error: Error) -> Error {
    error.at(format_args!("states[{index}]"))
}

/// Each state after its action, unless one is illegal.
pub fn child<G: Game>(
    game: &G,
    states: &[State<G>],
    actions: &[i64],
    work: Work,
) -> Result<Vec<State<G>>> {
    let play = |index: usize, state: &mut State<G>| {
        step::play_checked(game, state, actions[index]).map_err(|why| in_row(index, why))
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
        step::list(game, state, &mut legal);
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
            step::play(game, state, actions[index] as Action);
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

/// One `part` of each state's estimate: a row a state, and a column a player.
pub fn estimates<G: Game>(
    game: &G,
    knowledge: &dyn Knowledge<G>,
    states: &[State<G>],
    part: fn(&Estimate) -> [f32; MAX_PLAYERS],
    work: Work,
) -> Result<Vec<f32>> {
    let players = game.players();
    let mut table = memory::filled_watched(0.0, states.len() * players, work.watch)?;
    let parts = table.chunks_mut(work.rows_per_job() * players);
    work.each_part(parts, |first, rows| {
        // Together, so that neighbours, which are often siblings, can share the work.
        let states = &states[first..][..rows.len() / players];
        let positions: Vec<_> = states.iter().map(|state| state.position).collect();
        let mut estimates = Vec::with_capacity(positions.len());
        knowledge.estimate_many(game, &positions, &mut estimates);
        for (row, estimate) in rows.chunks_mut(players).zip(&estimates) {
            row.copy_from_slice(&part(estimate)[..players]);
        }
        Ok(())
    })?;
    Ok(table)
}

/// The action that a new bot with the seed of its row takes in each state.
pub fn bot_actions<G: Playbook>(
    game: &G,
    (spec, knowledge): (BotSpec, &dyn Knowledge<G>),
    states: &[State<G>],
    seed: impl Fn(usize) -> u64 + Sync,
    threads: usize,
    watch: Watch,
) -> Result<Vec<i64>> {
    // Before any search, so that a refusal comes at once.
    for (row, state) in states.iter().enumerate() {
        state.mover(game).map_err(|why| in_row(row, why))?;
    }
    let work = match spec {
        BotSpec::Random => Work::light(threads, watch),
        _ => Work::heavy(threads, watch),
    };
    work.column(states.len(), |row| {
        let action = Bot::new(spec, seed(row)).step(game, knowledge, &states[row], watch);
        action.map(i64::from)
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
