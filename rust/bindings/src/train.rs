//! The parts that `meeplekit.train` strings together: self-play, the trainer and its trials.

use std::sync::Arc;

use meeplekit_knowledge::{Experience, Mix, Trainer};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::classes::{PyGame, with_game};
use crate::errors::OrRaise;
use crate::interrupt::interruptible;
use crate::network::PyNetwork;

/// Some games of self-play, as a trainer learns from them.
#[pyclass(name = "Experience", module = "meeplekit._native")]
struct PyExperience(Experience);

#[pymethods]
impl PyExperience {
    #[new]
    fn new(data: &[u8]) -> PyResult<Self> {
        Experience::from_bytes(data).or_raise().map(Self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let bytes = self.0.to_bytes().or_raise()?;
        // Unlike `new`, this raises where memory is short.
        let copy = PyBytes::new_with(py, bytes.len(), |copy| {
            copy.copy_from_slice(&bytes);
            Ok(())
        })?;
        (py.get_type::<Self>(), (copy,)).into_pyobject(py)
    }
}

/// Plays the games numbered from `first` up to `last`. Each depends on its number and the seed.
#[pyfunction]
fn self_play(
    py: Python<'_>,
    game: &PyGame,
    network: &PyNetwork,
    seed: u64,
    first: u64,
    last: u64,
    mix: (f64, f64),
) -> PyResult<PyExperience> {
    let mix = Mix {
        guided: mix.0,
        varied: mix.1,
    };
    let experience = interruptible(py, |watch| {
        with_game!(&game.0, loaded => {
            meeplekit_knowledge::self_play(&***loaded, &network.0, seed, first..last, mix, watch)
        })
    });
    experience.map(PyExperience)
}

/// The network's mean lead over the playout policy, in points, with no search.
#[pyfunction]
fn trial(py: Python<'_>, game: &PyGame, network: &PyNetwork, games: u64) -> PyResult<f64> {
    interruptible(
        py,
        |watch| with_game!(&game.0, loaded => meeplekit_knowledge::trial(&***loaded, &network.0, games, watch)),
    )
}

/// A network in training.
#[pyclass(name = "Trainer", module = "meeplekit._native")]
struct PyTrainer(Trainer);

#[pymethods]
impl PyTrainer {
    #[new]
    fn new(game: &PyGame, start: Option<&PyNetwork>, seed: u64, command: &str) -> PyResult<Self> {
        let start = start.map(|start| &*start.0);
        let trainer = with_game!(&game.0, loaded => Trainer::new(&***loaded, start, seed, command));
        trainer.or_raise().map(Self)
    }

    /// The network so far.
    fn network(&self) -> PyNetwork {
        PyNetwork(Arc::new(self.0.network().clone()))
    }

    /// Empties `games` and learns from them. Gives their mean score, and the error before learning.
    fn learn(
        &mut self,
        py: Python<'_>,
        mut games: Vec<PyRefMut<'_, PyExperience>>,
        progress: f32,
    ) -> PyResult<(f64, f64)> {
        let games = games
            .iter_mut()
            .map(|games| std::mem::take(&mut games.0))
            .collect();
        let lesson = interruptible(py, |watch| self.0.learn(games, progress, watch))?;
        Ok((lesson.score, lesson.error))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyExperience>()?;
    module.add_class::<PyTrainer>()?;
    module.add_function(wrap_pyfunction!(self_play, module)?)?;
    module.add_function(wrap_pyfunction!(trial, module)?)
}
