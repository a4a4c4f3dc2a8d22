//! The class `SearchBatch`.

use meeplekit_core::memory::filled_watched;
use meeplekit_search::RootReport;
use numpy::PyArrayDyn;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arrays::{array, shaped};
use crate::classes::Registered;
use crate::interrupt::interruptible;
use crate::live::Loaded;
use crate::migrations;

/// What `search_many` or a `Forest` found, a row a root.
#[pyclass(module = "meeplekit", frozen, get_all)]
pub struct SearchBatch {
    /// int32, roots x actions: the simulations that began with each action, with those that a
    /// forest kept from earlier searches.
    visits: Py<PyArrayDyn<i32>>,
    /// float32, roots x actions: each action's mean value for the mover; 0 if it had no visit.
    action_values: Py<PyArrayDyn<f32>>,
    /// float32, roots x players: the mean value of this search's simulations, the mover's first.
    values: Py<PyArrayDyn<f32>>,
    /// int64, roots: the action to play; -1 where nobody is to move.
    actions: Py<PyAny>,
    /// float32, roots x actions: the target for your priors. It is Gumbel's improved policy, or
    /// else each action's share of the visits.
    policy: Py<PyAny>,
}

impl SearchBatch {
    pub fn of<G: Registered>(
        py: Python<'_>,
        game: &Loaded<G>,
        reports: &[Option<RootReport>],
    ) -> PyResult<Self> {
        let (roots, players) = (reports.len(), game.players());
        let cells = roots * G::ACTIONS;
        let (mut visits, mut action_values, mut policy) = interruptible(py, |watch| {
            let zeros = || filled_watched(0.0, cells, watch);
            Ok((filled_watched(0, cells, watch)?, zeros()?, zeros()?))
        })?;
        let (mut values, mut actions) = (vec![0.0; roots * players], vec![-1; roots]);
        for (root, report) in reports.iter().enumerate() {
            let Some(report) = report else { continue };
            actions[root] = i64::from(report.action);
            values[root * players..][..players].copy_from_slice(&report.values[..players]);
            for found in &report.actions {
                let cell = root * G::ACTIONS + usize::from(found.action);
                visits[cell] = i32::try_from(found.visits).unwrap_or(i32::MAX);
                (action_values[cell], policy[cell]) = (found.value as f32, found.policy);
            }
        }
        Ok(Self {
            visits: shaped(py, visits, &[roots, G::ACTIONS])?.unbind(),
            action_values: shaped(py, action_values, &[roots, G::ACTIONS])?.unbind(),
            values: shaped(py, values, &[roots, players])?.unbind(),
            actions: shaped(py, actions, &[roots])?.into_any().unbind(),
            policy: shaped(py, policy, &[roots, G::ACTIONS])?
                .into_any()
                .unbind(),
        })
    }
}

#[pymethods]
impl SearchBatch {
    #[new]
    #[pyo3(signature = (visits, action_values, values, actions = None, policy = None))]
    fn new<'py>(
        py: Python<'py>,
        #[pyo3(from_py_with = array)] visits: Py<PyArrayDyn<i32>>,
        action_values: Py<PyArrayDyn<f32>>,
        values: Py<PyArrayDyn<f32>>,
        actions: Option<Bound<'py, PyAny>>,
        policy: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let visits = visits.into_bound(py);
        Ok(Self {
            actions: actions
                .map_or_else(|| migrations::actions(&visits), Ok)?
                .unbind(),
            policy: policy
                .map_or_else(|| migrations::policy(&visits), Ok)?
                .unbind(),
            visits: visits.unbind(),
            action_values,
            values,
        })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyAny>)> {
        let arrays = (
            &self.visits,
            &self.action_values,
            &self.values,
            &self.actions,
            &self.policy,
        );
        Ok((py.get_type::<Self>(), arrays.into_bound_py_any(py)?))
    }
}
