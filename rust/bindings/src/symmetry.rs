//! The class `Symmetry`.

use meeplekit_batch::{Work, in_row};
use meeplekit_core::{Result, State, Symmetric};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::collected;
use crate::classes::{PyGame, PyState, Registered, with_game};
use crate::convert::choice;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::live::Live;
use crate::states::{PyStates, other_game};

/// A way to turn or mirror a game that changes nothing about its play. From `game.symmetries()`.
///
/// Each is its own inverse, so action `a` becomes `symmetry.actions[a]`. Under explicit chance, a
/// state in the middle of the set-up has no image.
#[pyclass(module = "meeplekit", frozen)]
pub struct Symmetry {
    game: Py<PyGame>,
    index: usize,
    /// int64: `observation[symmetry.observation]` is the observation of the image.
    #[pyo3(get)]
    observation: Py<PyArray1<i64>>,
    /// int64: `mask[symmetry.actions]` is the mask of the image, and so for any policy.
    #[pyo3(get)]
    actions: Py<PyArray1<i64>>,
}

impl Symmetry {
    fn map<G: Symmetric>(&self, game: &G, state: &mut State<G>) -> Result<()> {
        state.position = game.map_position(self.index, &state.position)?;
        Ok(())
    }
}

#[pymethods]
impl Symmetry {
    #[new]
    fn new(game: &Bound<'_, PyGame>, name: &str) -> PyResult<Self> {
        let index = choice("symmetry", name, game.get().facts().symmetries)?;
        let (observation, actions) = with_game!(&game.get().0, loaded => {
            (loaded.observation_sources(index), loaded.action_sources(index))
        });
        let array = |sources: Vec<usize>| {
            collected(game.py(), sources.into_iter().map(|at| at as i64)).map(Bound::unbind)
        };
        Ok(Self {
            game: game.clone().unbind(),
            index,
            observation: array(observation)?,
            actions: array(actions)?,
        })
    }

    /// Such as "identity" or "left_right".
    #[getter]
    fn name(&self) -> &'static str {
        self.game.get().facts().symmetries[self.index]
    }

    /// The image of a state, which meets the same draws; or the `States` of many images.
    fn apply<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = state.py();
        if let Ok(state) = state.cast::<PyState>() {
            return with_game!(&self.game.get().0, loaded => {
                let own = Registered::live(&state.try_borrow()?.0).cloned();
                let own = own.filter(|live: &Live<_>| live.game() == &***loaded);
                let mut image = own.ok_or_else(|| other_game("the state"))?;
                self.map(&***loaded, &mut image.state).or_raise()?;
                Ok(image.into_object(py)?.into_any())
            });
        }
        let batch = PyStates::gather(state)?;
        with_game!(&self.game.get().0, loaded => {
            let states = batch.get().of_game(loaded, "the batch")?;
            let map = |row, state: &mut _| self.map(&***loaded, state).map_err(|why| in_row(row, why));
            let images = interruptible(py, |watch| {
                Work::light(1, watch).derive(states.len(), |row| &states[row], map)
            })?;
            PyStates::of(loaded, images).into_bound_py_any(py)
        })
    }

    fn __repr__(&self) -> String {
        format!("<meeplekit.Symmetry {}>", self.name())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.get_type::<Self>(), (&self.game, self.name())).into_bound_py_any(py)
    }
}

#[pymethods]
impl PyGame {
    /// Every symmetry of the game, the identity first.
    fn symmetries(slf: &Bound<'_, Self>) -> PyResult<Vec<Symmetry>> {
        let symmetry = |name: &&str| Symmetry::new(slf, name);
        slf.get().facts().symmetries.iter().map(symmetry).collect()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Symmetry>()
}
