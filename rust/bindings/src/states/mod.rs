//! The class `States`: how one is made, indexed and stored.

use std::any::Any;
use std::sync::Arc;

use meeplekit_batch::{Work, checked_len};
use meeplekit_core::{Game, State, memory};
use meeplekit_search::Estimate;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::classes::{PyGame, PyState, Registered, with_game, with_state};
use crate::errors::{InvalidInput, OrRaise};
use crate::indexing;
use crate::interrupt::interruptible;
use crate::live::{Live, Loaded};

mod arguments;
mod columns;
mod playing;
mod stepping;

pub use arguments::{Seeds, Selection};

/// `with_states!(&batch, loaded, states => expression)`, where `states` is a slice.
macro_rules! with_states {
    ($batch:expr, $loaded:ident, $states:ident => $body:expr) => {{
        let batch: &crate::states::PyStates = $batch;
        crate::classes::with_game!(&batch.rules().0, $loaded => {
            let $states = batch.slice($loaded);
            $body
        })
    }};
}
pub(crate) use with_states;

/// An immutable array of states of one game, from any iterable of them or from a `VectorEnv`. An
/// empty iterable needs its `game`.
///
/// Each method does for all of them, in one call, what the like method of `State` does for one. An
/// integer index gives a copy of one state; a slice, a mask or indices give a `States`, as in
/// numpy. It may mix seeded and explicit states, draws that wait, and finished games. An `out`
/// array must be C-contiguous, and is overwritten and returned. `threads` changes no result.
///
/// Two batches are equal if their states are. A pickle holds each state's saved form, so it opens
/// in later versions, but it is several times as large as the batch, and takes as long for a state
/// as a method takes for a thousand.
#[pyclass(name = "States", module = "meeplekit", frozen, sequence)]
pub struct PyStates {
    game: PyGame,
    /// A `Vec<State<G>>` of that game.
    states: Arc<dyn Any + Send + Sync>,
    len: usize,
    /// What the shipped network makes of each, if that is known already.
    pub forecasts: Option<Vec<Estimate>>,
}

impl PyStates {
    /// The batch of those states.
    pub fn of<G: Registered>(loaded: &Arc<Loaded<G>>, mut states: Vec<State<G>>) -> Self {
        states.shrink_to_fit();
        Self {
            game: PyGame(G::any_game(loaded.clone())),
            len: states.len(),
            states: Arc::new(states),
            forecasts: None,
        }
    }

    /// The argument `states` as a batch: itself if it is one.
    pub fn gather<'py>(states: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        match states.cast::<Self>() {
            Ok(batch) => Ok(batch.clone()),
            Err(_) => Bound::new(states.py(), Self::new(states, None)?),
        }
    }

    pub fn rules(&self) -> &PyGame {
        &self.game
    }

    /// The states, for [`with_states`], which knows their game.
    pub fn slice<G: Game>(&self, _game: &Loaded<G>) -> &[State<G>] {
        let states: Option<&Vec<_>> = self.states.downcast_ref();
        states.expect("a batch holds states of its own game")
    }

    /// The states, which must be of that game. `name` is the argument that they came from.
    pub fn of_game<G: Registered>(&self, game: &Loaded<G>, name: &str) -> PyResult<&[State<G>]> {
        match G::loaded(&self.game.0) {
            Some(own) if ***own == **game => Ok(self.slice(game)),
            _ => Err(other_game(name)),
        }
    }

    /// The same states under another owner.
    fn shared(&self) -> Self {
        Self {
            game: with_game!(&self.game.0, loaded => PyGame(Registered::any_game(loaded.clone()))),
            states: self.states.clone(),
            len: self.len,
            forecasts: None,
        }
    }

    /// An object for each state.
    pub fn objects<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyState>>> {
        let mut objects = memory::reserved(self.len).or_raise()?;
        for index in 0..self.len {
            py.check_signals()?;
            objects.push(self.object(py, index)?);
        }
        Ok(objects)
    }

    fn object<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyState>> {
        with_states!(self, loaded, states => {
            Live { loaded: loaded.clone(), state: states[index] }.into_object(py)
        })
    }
}

/// The refusal of what `name` holds.
pub fn other_game(name: &str) -> PyErr {
    InvalidInput::new_err(format!("{name} is of another game, or has other options"))
}

/// Item `index` of the argument `name`, which must be a `T`.
fn item<'py, T: pyo3::PyTypeInfo>(
    name: &str,
    index: usize,
    item: PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, T>> {
    let item = item?;
    item.py().check_signals()?;
    if let Ok(item) = item.cast::<T>() {
        return Ok(item.clone());
    }
    let (wanted, given) = (item.py().get_type::<T>().name()?, item.get_type().name()?);
    Err(PyTypeError::new_err(format!(
        "{name}[{index}] must be a {wanted}, not {given}"
    )))
}

/// Copies of the states that `objects` yields, which must all be of that game.
fn collect<'py, G: Registered>(
    loaded: &Arc<Loaded<G>>,
    objects: impl Iterator<Item = PyResult<Bound<'py, PyState>>>,
    expected: usize,
) -> PyResult<PyStates> {
    let mut states = checked_len(expected)
        .and_then(memory::reserved)
        .or_raise()?;
    for (index, object) in objects.enumerate() {
        checked_len(index + 1)
            .and_then(|_| memory::reserve(&mut states, 1))
            .or_raise()?;
        match G::live(&object?.try_borrow()?.0) {
            Some(live) if Arc::ptr_eq(&live.loaded, loaded) || live.game() == &***loaded => {
                states.push(live.state);
            }
            _ => return Err(other_game(&format!("states[{index}]"))),
        }
    }
    Ok(PyStates::of(loaded, states))
}

#[pymethods]
impl PyStates {
    #[new]
    #[pyo3(signature = (states, game = None))]
    pub fn new(states: &Bound<'_, PyAny>, game: Option<&PyGame>) -> PyResult<Self> {
        let whole = match states.getattr_opt("_snapshot")? {
            // A `VectorEnv` copies its states in one call.
            Some(snapshot) => Some(snapshot.call0()?.cast::<Self>()?.get().shared()),
            None => states.cast::<Self>().ok().map(|batch| batch.get().shared()),
        };
        if let Some(batch) = whole {
            if let Some(game) = game {
                with_game!(&game.0, loaded => batch.of_game(loaded, "states").map(drop))?;
            }
            return Ok(batch);
        }
        let objects = states.try_iter()?.enumerate();
        let mut objects = objects.map(|(index, state)| item::<PyState>("states", index, state));
        let expected = states.len().unwrap_or(0);
        if let Some(game) = game {
            return with_game!(&game.0, loaded => collect(loaded, objects, expected));
        }
        let first = objects.next().ok_or_else(|| {
            InvalidInput::new_err("states is empty, so its game is unknown; pass game= too")
        })??;
        // A copy, as a generator may play on in the object that it yielded.
        let copy = first.try_borrow()?.0.clone();
        let objects = std::iter::once(Ok(first)).chain(objects);
        with_state!(&copy, live => collect(&live.loaded, objects, expected))
    }

    /// The batches, of one game, end to end.
    #[staticmethod]
    fn concatenate(batches: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (mut parts, mut ends) = (Vec::new(), Vec::new());
        for (index, batch) in batches.try_iter()?.enumerate() {
            let batch = item::<Self>("batches", index, batch)?;
            ends.push(checked_len(ends.last().unwrap_or(&0) + batch.get().len).or_raise()?);
            parts.push(batch);
        }
        let (Some(first), Some(&len)) = (parts.first(), ends.last()) else {
            return Err(InvalidInput::new_err(
                "batches must hold at least one batch",
            ));
        };
        with_game!(&first.get().game.0, loaded => {
            let slices = parts.iter().enumerate();
            let slices = slices.map(|(at, part)| part.get().of_game(loaded, &format!("batches[{at}]")));
            let slices = slices.collect::<PyResult<Vec<_>>>()?;
            let source = |index| {
                let part = ends.partition_point(|&end| end <= index);
                &slices[part][slices[part].len() - (ends[part] - index)]
            };
            let copy = |watch: meeplekit_core::Watch| Work::light(1, watch).derive(len, source, |_, _| Ok(()));
            Ok(Self::of(loaded, interruptible(batches.py(), copy)?))
        })
    }

    /// The game that every state belongs to.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        with_game!(&self.game.0, loaded => Registered::game_object(py, loaded.clone()))
    }

    /// The bytes that the states take.
    #[getter]
    fn nbytes(&self) -> usize {
        with_states!(self, loaded, states => size_of_val(states))
    }

    pub fn __len__(&self) -> usize {
        self.len
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        let rows = match Selection::new(key, self.len)? {
            Selection::One(index) => return Ok(self.object(py, index)?.into_any()),
            Selection::Many(rows) => rows,
        };
        with_states!(self, loaded, states => {
            let source = |index| &states[rows[index]];
            let chosen = interruptible(py, |watch| {
                Work::light(1, watch).derive(rows.len(), source, |_, _| Ok(()))
            })?;
            Self::of(loaded, chosen).into_bound_py_any(py)
        })
    }

    fn __iter__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        indexing::iterator(slf, slf.get().len)
    }

    fn __eq__(&self, other: &Self) -> bool {
        with_states!(self, loaded, states => other.of_game(loaded, "").is_ok_and(|others| {
            states.iter().map(|it| &it.position).eq(others.iter().map(|it| &it.position))
        }))
    }

    fn __repr__(&self) -> String {
        format!(
            "<meeplekit.States {}, {} of them>",
            self.game.facts().name,
            self.len
        )
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        slf
    }

    // A pickle holds saved states, so that it opens in later versions.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyAny>)> {
        let arguments = (self.objects(py)?, self.game(py)?).into_bound_py_any(py)?;
        Ok((py.get_type::<Self>(), arguments))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyStates>()?;
    module.add_class::<stepping::Children>()
}
