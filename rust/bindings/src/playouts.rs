//! `playouts` and `perft`.

use meeplekit_batch::{self as batch, Policy};
use meeplekit_core::prelude::*;
use numpy::PyArrayDyn;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::{array, shaped};
use crate::classes::{PyState, with_state};
use crate::convert::{self, choice, int, within};
use crate::interrupt::interruptible;

/// Their results take up to 4.8 GB.
pub const MAX_PLAYOUTS: usize = 100_000_000;
/// Longer than any game.
const MAX_DEPTH: usize = 100_000;

/// How the games of `playouts` ended. From `States.playouts`, each array has a first axis more, for
/// the states.
#[pyclass(module = "meeplekit", frozen, get_all)]
pub struct Playouts {
    /// int32, games x players: the final scores.
    scores: Py<PyArrayDyn<i32>>,
    /// float64, games x players: each seat's share of the win. What is missing from 1 is the
    /// house's.
    returns: Py<PyArrayDyn<f64>>,
    /// The players' steps that had two or more legal actions, over all games.
    decisions: u64,
}

#[pymethods]
impl Playouts {
    #[new]
    fn new(
        #[pyo3(from_py_with = array)] scores: Py<PyArrayDyn<i32>>,
        returns: Py<PyArrayDyn<f64>>,
        decisions: u64,
    ) -> Self {
        Self {
            scores,
            returns,
            decisions,
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let parts = (&self.scores, &self.returns, self.decisions);
        (py.get_type::<Self>(), parts).into_bound_py_any(py)
    }
}

/// The policy of that name.
pub fn policy(name: &str) -> PyResult<Policy> {
    Ok(Policy::ALL[choice("policy", name, &Policy::NAMES)?])
}

/// Plays `n` games from `state` to the end, with the true hands and fresh luck in each.
/// `policy` is "random" (uniform) or "heuristic". Results do not depend on `threads`.
#[pyfunction]
#[pyo3(signature = (state, n, seed = 0, threads = 1, policy = "random"))]
fn playouts(
    state: &Bound<'_, PyState>,
    #[pyo3(from_py_with = int)] n: i64,
    #[pyo3(from_py_with = convert::seed)] seed: u64,
    #[pyo3(from_py_with = convert::threads)] threads: usize,
    policy: &str,
) -> PyResult<Playouts> {
    let (py, root) = (state.py(), state.try_borrow()?.0.clone());
    let (games, policy) = (within("n", n, 0..=MAX_PLAYOUTS)?, self::policy(policy)?);
    let shape = [games, with_state!(&root, live => live.game().players())];
    let played = interruptible(py, |watch| {
        with_state!(&root, live => {
            batch::playouts(live.game(), live.position(), games, policy, seed, threads, watch)
        })
    })?;
    Ok(Playouts {
        scores: shaped(py, played.scores, &shape)?.unbind(),
        returns: shaped(py, played.returns, &shape)?.unbind(),
        decisions: played.decisions,
    })
}

/// The number of runs of exactly `depth` actions from `state`. Seeded draws follow the seed; under
/// explicit chance each possible outcome is an action.
#[pyfunction]
fn perft(state: &Bound<'_, PyState>, #[pyo3(from_py_with = int)] depth: i64) -> PyResult<u64> {
    let (depth, root) = (
        within("depth", depth, 0..=MAX_DEPTH)?,
        state.try_borrow()?.0.clone(),
    );
    interruptible(
        state.py(),
        |watch| with_state!(&root, live => batch::perft(live.game(), &live.state, depth, watch)),
    )
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Playouts>()?;
    module.add_function(wrap_pyfunction!(playouts, module)?)?;
    module.add_function(wrap_pyfunction!(perft, module)?)
}
