//! What the pickles of 0.1.0 lack, for the classes that are written here. The other migrations are
//! in the Python package's `_migrations`.

use pyo3::prelude::*;

use crate::states::{PyStates, with_states};

/// The seed of each slot's latest deal in a `VectorEnv`, where each state held its own deal.
pub fn deals(states: &PyStates) -> Vec<u64> {
    with_states!(states, game, states => states.iter().map(|state| state.luck.seed).collect())
}

/// The `actions` of a `SearchBatch`, which followed from its visits.
pub fn actions<'py>(visits: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    visits.call_method1("argmax", (-1,))
}

/// The `policy` of a `SearchBatch`, which was its shares of the visits.
pub fn policy<'py>(visits: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let sums = visits.call_method1("sum", (-1, "int64", visits.py().None(), true))?;
    let shares = visits.div(sums.call_method1("clip", (1,))?)?;
    shares.call_method1("astype", ("float32",))
}
