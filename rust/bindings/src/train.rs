//! The parts that `meeplekit.train` strings together: self-play, the trainer and its trials.

use std::sync::Arc;

use meeplekit_knowledge::{Experience, Mix, Sizes, Trainer};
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
        let bytes = python_bytes(py, &self.0.to_bytes().or_raise()?)?;
        (py.get_type::<Self>(), (bytes,)).into_pyobject(py)
    }
}

/// Unlike `PyBytes::new`, this raises where memory is short.
fn python_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(bytes);
        Ok(())
    })
}

/// Plays the games numbered from `first` up to `last`. Each depends on its number and the seed.
#[pyfunction]
fn play_for_training(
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
    fn new(
        game: &PyGame,
        start: Option<&PyNetwork>,
        layers: Option<(usize, usize)>,
        seed: u64,
        command: &str,
    ) -> PyResult<Self> {
        let (start, sizes) = (start.map(|it| &*it.0), layers.map(|it| Sizes(it.0, it.1)));
        let trainer =
            with_game!(&game.0, loaded => Trainer::new(&***loaded, start, sizes, seed, command));
        trainer.or_raise().map(Self)
    }

    /// The trainer that wrote a checkpoint.
    #[staticmethod]
    fn resume(py: Python<'_>, game: &PyGame, checkpoint: &[u8]) -> PyResult<Self> {
        let resume = || with_game!(&game.0, loaded => Trainer::resume(&***loaded, checkpoint));
        py.detach(resume).or_raise().map(Self)
    }

    /// The note that a checkpoint was written with.
    #[staticmethod]
    fn note_in(checkpoint: &[u8]) -> PyResult<String> {
        Trainer::note_in(checkpoint).or_raise()
    }

    /// The whole run so far, with a note of the caller's.
    fn checkpoint<'py>(&self, py: Python<'py>, note: &str) -> PyResult<Bound<'py, PyBytes>> {
        python_bytes(py, &self.0.checkpoint(note).or_raise()?)
    }

    /// The network so far.
    fn network(&self) -> PyNetwork {
        PyNetwork(Arc::new(self.0.network()))
    }

    /// The games of this run.
    #[getter]
    fn games(&self) -> u64 {
        self.0.games()
    }

    /// Empties `games` into its buffer. Gives their mean score, and the error before learning.
    fn add(
        &mut self,
        py: Python<'_>,
        game: &PyGame,
        mut games: Vec<PyRefMut<'_, PyExperience>>,
        progress: f32,
    ) -> PyResult<(f64, f64)> {
        let games = games
            .iter_mut()
            .map(|it| std::mem::take(&mut it.0))
            .collect();
        let add = || with_game!(&game.0, loaded => self.0.add(&***loaded, games, progress));
        let lesson = py.detach(add).or_raise()?;
        Ok((lesson.score, lesson.error))
    }

    /// Takes the steps that are due.
    fn learn(&mut self, py: Python<'_>) -> PyResult<()> {
        interruptible(py, |watch| self.0.learn(watch))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyExperience>()?;
    module.add_class::<PyTrainer>()?;
    module.add_function(wrap_pyfunction!(play_for_training, module)?)?;
    module.add_function(wrap_pyfunction!(trial, module)?)
}
