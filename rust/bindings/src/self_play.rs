//! The games behind `meeplekit.self_play`, as columns.

use meeplekit_batch::{Reward, Work};
use meeplekit_core::{Standing, memory};
use meeplekit_search::record_games;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::flat;
use crate::bots::Handed;
use crate::classes::{PyGame, with_game};
use crate::convert;
use crate::errors::{OrRaise, busy};
use crate::evaluator::Judging;
use crate::states::PyStates;

/// The decisions of some games, apart from their states.
#[derive(Default)]
struct Columns {
    actions: Vec<i64>,
    /// The entries of the policies that are not 0: how many each has, their actions and their values.
    entries: Vec<i64>,
    places: Vec<i64>,
    weights: Vec<f32>,
    /// Each game's number of decisions, and its end.
    ends: Vec<(usize, Standing)>,
}

/// Plays a game from each of `seeds`. Gives the states, the actions, the three columns of the
/// policies' entries, and for each game its decisions, scores, shares of the win and house's score.
#[pyfunction]
fn record_self_play<'py>(
    py: Python<'py>,
    game: &PyGame,
    bot: Handed<'py>,
    seeds: Vec<u64>,
    #[pyo3(from_py_with = convert::threads)] threads: usize,
) -> PyResult<Bound<'py, PyTuple>> {
    let spec = bot.0.try_borrow().map_err(|_| busy("bot"))?.bot.spec();
    let mut columns = Columns::default();
    let states = with_game!(&game.0, loaded => {
        let games = Judging::new(loaded, bot.1.as_ref(), Reward::Win)?.run(py, |judge, watch| {
            record_games(&***loaded, (spec, judge.knowledge), &seeds, Work::heavy(threads, watch))
        })?;
        let mut states = memory::reserved(games.iter().map(|it| it.0.len()).sum()).or_raise()?;
        for (decisions, end) in games {
            columns.ends.push((decisions.len(), end));
            for decision in decisions {
                states.push(decision.state);
                columns.push(decision.action, &decision.policy);
            }
        }
        PyStates::of(loaded, states)
    });
    columns.with_states(py, states)
}

impl Columns {
    fn push(&mut self, action: u16, policy: &[(u16, f32)]) {
        self.actions.push(action.into());
        self.entries.push(policy.len() as i64);
        self.places.extend(policy.iter().map(|it| i64::from(it.0)));
        self.weights.extend(policy.iter().map(|it| it.1));
    }

    fn with_states(self, py: Python<'_>, states: PyStates) -> PyResult<Bound<'_, PyTuple>> {
        let end = |&(decisions, end): &(usize, Standing)| {
            let (points, shares) = (end.points[..end.players].to_vec(), end.shares());
            (decisions, points, shares[..end.players].to_vec(), end.house)
        };
        let entries = (
            flat(py, self.entries)?,
            flat(py, self.places)?,
            flat(py, self.weights)?,
        );
        let ends: Vec<_> = self.ends.iter().map(end).collect();
        (states, flat(py, self.actions)?, entries, ends).into_pyobject(py)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(record_self_play, module)?)
}
