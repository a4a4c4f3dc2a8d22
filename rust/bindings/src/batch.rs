//! The arrays that a step of `VectorEnv` fills.

use meeplekit_batch::vector::Buffers;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::arrays::{or_empty, writable};
use crate::observations::Format;

/// The widths of a batch's arrays.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub games: usize,
    pub observation: usize,
    pub actions: usize,
    pub players: usize,
}

/// One step of a `VectorEnv`, a row a game.
///
/// Where `done`, `rewards` and `scores` are those of the game that ended, and the rest belongs to
/// the new one. For `out=`, build one from your own C-contiguous arrays, such as rows of a rollout
/// buffer.
#[pyclass(module = "meeplekit", frozen, get_all)]
pub struct Batch {
    /// int16 or float32, games x observation: what the player to move knows.
    observations: Py<PyAny>,
    /// int8, games x actions: 1 at each legal action of the player to move.
    masks: Py<PyAny>,
    /// int8, games: the seat to move.
    players: Py<PyAny>,
    /// float32, games x seats, by seat and not mover first: the environment's `reward` for a game
    /// that ended, otherwise 0.
    rewards: Py<PyAny>,
    /// bool, games: whether the step ended the game.
    done: Py<PyAny>,
    /// int32, games x seats: the final scores of a game that ended, otherwise 0.
    scores: Py<PyAny>,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        observations: Py<PyAny>,
        masks: Py<PyAny>,
        players: Py<PyAny>,
        rewards: Py<PyAny>,
        done: Py<PyAny>,
        scores: Py<PyAny>,
    ) -> Self {
        Self {
            observations,
            masks,
            players,
            rewards,
            done,
            scores,
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let arrays = [
            &self.observations,
            &self.masks,
            &self.players,
            &self.rewards,
            &self.done,
            &self.scores,
        ];
        Ok((py.get_type::<Self>(), PyTuple::new(py, arrays)?))
    }
}

impl Batch {
    /// The caller's batch, or a fresh one whose every cell is about to be written.
    pub fn or_fresh<'py>(
        py: Python<'py>,
        out: Option<Bound<'py, Self>>,
        sizes: Sizes,
        format: &Format,
    ) -> PyResult<Bound<'py, Self>> {
        if let Some(out) = out {
            return Ok(out);
        }
        let games = sizes.games;
        let empty = |shape: &[usize], kind| or_empty(py, None, shape, kind).map(Bound::unbind);
        let batch = Self {
            observations: empty(&[games, sizes.observation], format.dtype())?,
            masks: empty(&[games, sizes.actions], "int8")?,
            players: empty(&[games], "int8")?,
            rewards: empty(&[games, sizes.players], "float32")?,
            done: PyArray1::from_vec(py, vec![false; games])
                .into_any()
                .unbind(),
            scores: empty(&[games, sizes.players], "int32")?,
        };
        Bound::new(py, batch)
    }

    /// Checks every array, and only then lends them to `write`.
    pub fn fill(
        &self,
        py: Python<'_>,
        sizes: Sizes,
        format: &Format,
        write: impl FnOnce(Buffers) -> PyResult<()>,
    ) -> PyResult<()> {
        let games = sizes.games;
        let mut masks = writable("out.masks", self.masks.bind(py), &[games, sizes.actions])?;
        let mut players = writable("out.players", self.players.bind(py), &[games])?;
        let mut rewards = writable(
            "out.rewards",
            self.rewards.bind(py),
            &[games, sizes.players],
        )?;
        let mut done = writable("out.done", self.done.bind(py), &[games])?;
        let mut scores = writable("out.scores", self.scores.bind(py), &[games, sizes.players])?;
        let (array, shape) = (self.observations.bind(py), [games, sizes.observation]);
        format.lend("out.observations", array, &shape, |observations| {
            write(Buffers {
                observations,
                masks: masks.as_slice_mut()?,
                players: players.as_slice_mut()?,
                rewards: rewards.as_slice_mut()?,
                done: done.as_slice_mut()?,
                scores: scores.as_slice_mut()?,
            })
        })
    }
}
