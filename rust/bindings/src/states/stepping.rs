//! Batches that follow from a batch.

use std::sync::Arc;

use meeplekit_batch::{Work, states as batch};
use meeplekit_core::{Luck, Result, Rng, State};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::{PyStates, Seeds, with_states};
use crate::arrays::{array, copied, flat};
use crate::classes::Registered;
use crate::convert;
use crate::game::luck;
use crate::interrupt::interruptible;
use crate::live::Loaded;

/// Every child of every state of a batch, by parent and then by action.
#[pyclass(module = "meeplekit", frozen, get_all)]
pub struct Children {
    /// The state after each action.
    states: Py<PyStates>,
    /// int64: the index of each child's parent in the batch, ascending.
    parents: Py<PyArray1<i64>>,
    /// int64: the action, or the outcome of a draw, that led to each child.
    actions: Py<PyArray1<i64>>,
    /// float64: the probability of the outcome that led to each child; 1 for a player's action.
    probabilities: Py<PyArray1<f64>>,
}

#[pymethods]
impl Children {
    #[new]
    fn new(
        states: Py<PyStates>,
        #[pyo3(from_py_with = array)] parents: Py<PyArray1<i64>>,
        actions: Py<PyArray1<i64>>,
        probabilities: Py<PyArray1<f64>>,
    ) -> Self {
        Self {
            states,
            parents,
            actions,
            probabilities,
        }
    }

    fn __len__(&self) -> usize {
        self.states.get().len
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let parts = (
            &self.states,
            &self.parents,
            &self.actions,
            &self.probabilities,
        );
        (py.get_type::<Self>(), parts).into_bound_py_any(py)
    }
}

/// A batch of copies of `states`, each altered by `change`, which is told its row.
fn altered<G: Registered>(
    py: Python<'_>,
    game: &Arc<Loaded<G>>,
    states: &[State<G>],
    change: impl Fn(usize, &mut State<G>) + Sync,
) -> PyResult<PyStates> {
    let change = |row, state: &mut State<G>| -> Result<()> {
        change(row, state);
        Ok(())
    };
    let altered = interruptible(py, |watch| {
        Work::light(1, watch).derive(states.len(), |row| &states[row], change)
    })?;
    Ok(PyStates::of(game, altered))
}

#[pymethods]
impl PyStates {
    /// Each state with its action played. One illegal action refuses them all.
    #[pyo3(signature = (actions, threads = 1))]
    fn child(
        &self,
        actions: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Self> {
        let ids = copied::<i64>("actions", actions, "iu", &[self.len])?;
        interruptible(actions.py(), |watch| {
            with_states!(self, game, states => {
                let next = batch::child(&***game, states, &ids, Work::light(threads, watch))?;
                Ok(Self::of(game, next))
            })
        })
    }

    /// The child of each legal action, or possible outcome, of each state.
    #[pyo3(signature = (threads = 1))]
    fn children(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Children> {
        with_states!(self, game, states => {
            let found = interruptible(py, |watch| {
                batch::children(&***game, states, Work::light(threads, watch))
            })?;
            Ok(Children {
                states: Py::new(py, Self::of(game, found.states))?,
                parents: flat(py, found.parents)?.unbind(),
                actions: flat(py, found.actions)?.unbind(),
                probabilities: flat(py, found.probabilities)?.unbind(),
            })
        })
    }

    /// For each state, a world that `player` cannot tell from it, with fresh luck. `player` and
    /// `seed` are each one for all states, or one for each.
    #[pyo3(signature = (player, seed = None))]
    fn resample(
        &self,
        player: &Bound<'_, PyAny>,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (py, seats) = (player.py(), self.seats(player)?);
        let seeds = Seeds::or_entropy(py, seed)?.for_rows(self.len)?;
        with_states!(self, game, states => altered(py, game, states, |row, state| {
            *state = state.resample(game, seats.of(row), &mut Rng::stream(seeds.of(row), 0));
        }))
    }

    /// The states in that chance mode. "seeded" starts each one's draws afresh, and settles any
    /// that are pending.
    #[pyo3(signature = (chance, seed = None))]
    fn with_chance(
        &self,
        py: Python<'_>,
        chance: &str,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let explicit = luck(chance, 0)?.explicit;
        let seeds = Seeds::or_entropy(py, seed)?.for_rows(self.len)?;
        let luck = |row| match explicit {
            true => Luck::EXPLICIT,
            false => Luck::seeded(seeds.of(row)),
        };
        with_states!(self, game, states => altered(py, game, states, |row, state| {
            *state = State::new(&***game, state.position, luck(row));
        }))
    }
}
