//! The class `SearchResult`.

use meeplekit_core::Action;
use meeplekit_search::Findings;
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arrays::collected;

/// What a search found.
#[pyclass(module = "meeplekit", frozen)]
pub struct SearchResult(pub Findings);

/// The fields of [`Findings`], as a pickle holds them.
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

// The arrays are made when asked for, so that a bot that only wants the action needs no numpy.
#[pymethods]
impl SearchResult {
    /// The action to play: the most visited.
    #[getter]
    fn action(&self) -> Action {
        self.0.action
    }

    /// The legal actions, ascending.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        collected(py, self.0.actions.iter().copied().map(i64::from))
    }

    /// The visits of each.
    #[getter]
    fn visits<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        collected(py, self.0.visits.iter().copied().map(i64::from))
    }

    /// The mean value of each for the player to move; an estimate if it had no visit.
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        collected(py, self.0.values.iter().copied())
    }

    /// The most visited run of actions, the other players' included, up to the first draw.
    #[getter]
    fn line(&self) -> Vec<Action> {
        self.0.line.clone()
    }

    /// The simulations that were run.
    #[getter]
    fn simulations(&self) -> u64 {
        self.0.simulations
    }

    /// Their steps with two or more legal actions, or the positions that a race judged.
    #[getter]
    fn decisions(&self) -> u64 {
        self.0.decisions
    }

    /// The nodes in the trees, or the turns in a race.
    #[getter]
    fn nodes(&self) -> usize {
        self.0.nodes
    }

    /// The memory that the trees took.
    #[getter]
    fn memory_bytes(&self) -> usize {
        self.0.bytes
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Findings {
            action,
            actions,
            visits,
            values,
            line,
            simulations,
            decisions,
            nodes,
            bytes,
        } = &self.0;
        let parts = (
            action,
            actions,
            visits,
            values,
            line,
            simulations,
            decisions,
            nodes,
            bytes,
        );
        (py.get_type::<Self>().getattr("_restore")?, (parts,)).into_bound_py_any(py)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, parts: Parts) -> Self {
        let (action, actions, visits, values, line, simulations, decisions, nodes, bytes) = parts;
        Self(Findings {
            action,
            actions,
            visits,
            values,
            line,
            simulations,
            decisions,
            nodes,
            bytes,
        })
    }

    fn __repr__(&self) -> String {
        let Findings {
            action,
            simulations,
            ..
        } = self.0;
        format!("<meeplekit.SearchResult action={action}, simulations={simulations}>")
    }
}
