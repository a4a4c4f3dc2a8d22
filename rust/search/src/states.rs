//! Knowledge and bots, on a batch of states.

use meeplekit_batch::{Work, in_row};
use meeplekit_core::{Game, Playbook, Result, State, Watch, memory};

use crate::bot::{Bot, BotSpec};
use crate::knowledge::{Estimate, Knowledge};

/// A row of so many `columns` for each state, which `write` fills from its estimate.
pub fn estimates<G: Game>(
    game: &G,
    knowledge: &dyn Knowledge<G>,
    states: &[State<G>],
    columns: usize,
    write: fn(&Estimate, &mut [f32]),
    work: Work,
) -> Result<Vec<f32>> {
    let mut table = memory::filled_watched(0.0, states.len() * columns, work.watch)?;
    let parts = table.chunks_mut(work.rows_per_job() * columns);
    work.each_part(parts, |first, rows| {
        // Together, so that neighbours, which are often siblings, can share the work.
        let states = &states[first..][..rows.len() / columns];
        let positions: Vec<_> = states.iter().map(|state| state.position).collect();
        let mut estimates = Vec::with_capacity(positions.len());
        knowledge.estimate_many(game, &positions, &mut estimates);
        for (row, estimate) in rows.chunks_mut(columns).zip(&estimates) {
            write(estimate, row);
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
