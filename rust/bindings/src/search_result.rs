//! The class `SearchResult`.

use meeplekit_core::Action;
use meeplekit_search::{self as search, RatedAction};
use numpy::{Element, PyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arrays::collected;
use crate::classes::PyGame;
use crate::errors::InvalidInput;

/// What `search` found: the move to play, and arrays with an entry for each legal action.
#[pyclass(module = "meeplekit", frozen)]
pub struct SearchResult(pub search::SearchResult, pub Option<Py<PyGame>>);

/// What every release's pickle holds: the action, then `actions`, `visits`, `values`, `line`,
/// `simulations`, `decisions`, `nodes` and `memory_bytes`.
type Parts = (
    Action,
    Vec<Action>,
    Vec<u32>,
    Vec<f64>,
    Vec<Action>,
    u64,
    u64,
    usize,
    usize,
);

impl SearchResult {
    fn column<T>(&self, cell: fn(&RatedAction) -> T) -> impl ExactSizeIterator<Item = T> {
        self.0.actions.iter().map(cell)
    }

    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        cell: fn(&RatedAction) -> T,
    ) -> PyResult<Bound<'py, PyArray1<T>>> {
        collected(py, self.column(cell))
    }
}

// The arrays are made when asked for, so that a bot that only wants the action needs no numpy.
#[pymethods]
impl SearchResult {
    /// The action to play, which is the first of `line`.
    #[getter]
    fn action(&self) -> Action {
        self.0.line[0]
    }

    /// int64: the legal actions, ascending. `visits`, `values` and `policy` are in this order.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.array(py, |rated| rated.action.into())
    }

    /// int64: the simulations that began with each of `actions`, most for `action`. One of the plan
    /// search compares some turn with the best, and counts half for each.
    #[getter]
    fn visits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.array(py, |rated| rated.visits.into())
    }

    /// float64: what each of `actions` is worth to the player to move; an estimate if it had no
    /// visit.
    ///
    /// A value runs from 0 to 1. It is half the chance to win, and half the margin `m` over the
    /// rivals and any house, bounded as `0.5 + 0.5 * m / (|m| + lead)`, where `lead` is a margin
    /// that usually wins that game. With a function of observations as the evaluator, it is on that
    /// function's scale.
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        self.array(py, |rated| rated.value)
    }

    /// float32: a probability for each of `actions`, highest for `action`, to train a policy on.
    /// From the plan search it is a softmax of the values; from the tree, the share of the visits.
    #[getter]
    fn policy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        self.array(py, |rated| rated.policy)
    }

    /// The best turn, up to its first draw. From the tree, the most visited run of actions.
    #[getter]
    fn line(&self) -> Vec<Action> {
        self.0.line.clone()
    }

    /// Whether `line` is exactly the best, in expected share of the win and then in expected lead,
    /// over all that the mover cannot know.
    #[getter]
    fn proven(&self) -> bool {
        self.0.proven
    }

    /// The simulations that were run, which can be fewer than the budget if it is `proven`.
    #[getter]
    fn simulations(&self) -> u64 {
        self.0.simulations
    }

    /// The positions that were judged or, in the tree, the steps with two or more legal actions.
    #[getter]
    fn decisions(&self) -> u64 {
        self.0.decisions
    }

    /// The positions that were kept, or the turns in a race.
    #[getter]
    fn nodes(&self) -> usize {
        self.0.nodes
    }

    /// The bytes that the `nodes` took.
    #[getter]
    fn memory_bytes(&self) -> usize {
        self.0.bytes
    }

    /// Whose actions they are, for their names in a table.
    #[getter]
    fn _game(&self) -> Option<&Py<PyGame>> {
        self.1.as_ref()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let parts: Parts = (
            self.action(),
            self.column(|rated| rated.action).collect(),
            self.column(|rated| rated.visits).collect(),
            self.column(|rated| rated.value).collect(),
            self.line(),
            self.0.simulations,
            self.0.decisions,
            self.0.nodes,
            self.0.bytes,
        );
        let policy: Vec<_> = self.column(|rated| rated.policy).collect();
        let restore = py.get_type::<Self>().getattr("_restore")?;
        (restore, (parts, policy, self.0.proven, &self.1)).into_bound_py_any(py)
    }

    /// Pickles from before 0.3.0 have no game, and no policy: that is then the share of the visits.
    #[classmethod]
    #[pyo3(signature = (parts, policy = None, proven = false, game = None))]
    fn _restore(
        _class: &Bound<'_, PyType>,
        parts: Parts,
        policy: Option<Vec<f32>>,
        proven: bool,
        game: Option<Py<PyGame>>,
    ) -> PyResult<Self> {
        let (action, actions, visits, values, line, simulations, decisions, nodes, bytes) = parts;
        if line.first() != Some(&action) {
            return Err(InvalidInput::new_err("the line must begin with the action"));
        }
        let all = visits.iter().copied().map(f64::from).sum::<f64>().max(1.0);
        let shares = || {
            visits
                .iter()
                .map(|&own| (f64::from(own) / all) as f32)
                .collect()
        };
        let columns = visits.iter().zip(values).zip(policy.unwrap_or_else(shares));
        let rated = |(action, ((&visits, value), policy))| RatedAction {
            action,
            visits,
            value,
            policy,
        };
        let found = search::SearchResult {
            actions: actions.into_iter().zip(columns).map(rated).collect(),
            line,
            proven,
            simulations,
            decisions,
            nodes,
            bytes,
        };
        Ok(Self(found, game))
    }
}
