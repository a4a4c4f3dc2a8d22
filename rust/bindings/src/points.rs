//! The class `PointsEvaluator`.

use std::sync::{Arc, OnceLock};

use meeplekit_core::State;
use meeplekit_knowledge::Revised;
use meeplekit_search::{Estimate, Knowledge};
use numpy::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};

use crate::arrays::readable;
use crate::classes::Registered;
use crate::errors::InvalidInput;
use crate::live::Loaded;
use crate::network::forecaster;
use crate::states::PyStates;

/// Sums and squares of such points stay finite in single precision.
const MOST_POINTS: f32 = 1e9;

/// Your own forecast of final points, which goes wherever `evaluator=` does and gets the search of
/// a `Network`.
///
/// `function(states)` is handed a `States` of worlds that the mover cannot rule out, and returns
/// states x players points. The house keeps the shipped forecast, unless there is a last column for
/// it, as in `evaluate(house=True)`.
#[pyclass(module = "meeplekit", frozen)]
pub struct PointsEvaluator {
    /// The function that it was made of.
    #[pyo3(get)]
    function: Py<PyAny>,
}

#[pymethods]
impl PointsEvaluator {
    #[new]
    fn new(function: Bound<'_, PyAny>) -> PyResult<Self> {
        if !function.is_callable() {
            let kind = function.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "function must be a function of States, not {kind}"
            )));
        }
        let function = function.unbind();
        Ok(Self { function })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Py<PyAny>,)) {
        (py.get_type::<Self>(), (self.function.clone_ref(py),))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "meeplekit.PointsEvaluator({})",
            self.function.bind(py).repr()?
        ))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.function)
    }
}

impl PointsEvaluator {
    /// Knowledge that calls the function until it first fails, and puts that failure in `raised`.
    pub fn knowledge<G: Registered>(
        &self,
        py: Python<'_>,
        game: &Arc<Loaded<G>>,
        raised: Arc<OnceLock<PyErr>>,
    ) -> PyResult<Arc<dyn Knowledge<G>>> {
        let forecaster = forecaster::<G>(game, None)?;
        let (own, game) = (self.function.clone_ref(py), game.clone());
        let function = move |positions: Vec<G::Position>, forecasts: Vec<Estimate>| {
            if raised.get().is_some() {
                return None;
            }
            let mut states =
                PyStates::of(&game, positions.into_iter().map(State::explicit).collect());
            states.forecasts = Some(forecasts);
            let keep = |error| drop(raised.set(error));
            Python::try_attach(|py| points(own.bind(py), states).map_err(keep).ok())?
        };
        Ok(Arc::new(Revised {
            forecaster,
            function,
        }))
    }
}

/// What `function` gives for `states`, checked.
fn points(function: &Bound<'_, PyAny>, states: PyStates) -> PyResult<Vec<f32>> {
    const NAME: &str = "the evaluator's points";
    let (rows, players) = (states.__len__(), states.rules().num_players());
    let contenders = players + usize::from(states.rules().facts().house.is_some());
    let points = readable::<f32>(NAME, &function.call1((states,))?, "biuf")?;
    let shape = points.shape();
    if shape != [rows, players] && shape != [rows, contenders] {
        let given = PyTuple::new(function.py(), shape)?;
        let or_house = match contenders > players {
            true => format!(", or ({rows}, {contenders}) with the house"),
            false => String::new(),
        };
        return Err(InvalidInput::new_err(format!(
            "{NAME} must have shape ({rows}, {players}){or_house}, not {given}"
        )));
    }
    let (columns, cells) = (shape[1], points.to_vec()?);
    match cells
        .iter()
        .position(|cell| !(-MOST_POINTS..=MOST_POINTS).contains(cell))
    {
        None => Ok(cells),
        Some(at) => Err(InvalidInput::new_err(format!(
            "{NAME} must be finite, and within {MOST_POINTS:e} of 0, but points[{}, {}] is {}",
            at / columns,
            at % columns,
            cells[at]
        ))),
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PointsEvaluator>()
}
