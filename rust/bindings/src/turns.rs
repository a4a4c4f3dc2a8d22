//! The best turns of a state or of many, and the policy's action.

use std::sync::OnceLock;

use meeplekit_batch::Work;
use meeplekit_core::{Action, Result, Rng, State, invalid, memory};
use meeplekit_search::{self as search, Limit, TurnList, Wanted};
use numpy::{PyArray1, PyArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PySlice, PyType};

use crate::arrays::{collected, shaped};
use crate::classes::{PyState, Registered, with_state};
use crate::convert::{self, int, optional_int, within};
use crate::errors::OrRaise;
use crate::evaluator::{self, Judging};
use crate::indexing;
use crate::interrupt::interruptible;
use crate::live::Live;
use crate::states::{PyStates, with_states};

const MAX_COUNT: usize = 100_000;

/// What `best_turns` found: whole turns, the best of each state first. `turns[i]` is (actions,
/// state), and each array has a row a turn.
#[pyclass(module = "meeplekit", frozen, sequence)]
pub struct Turns {
    roots: Py<PyStates>,
    rows: Vec<Row>,
    /// The actions of all turns, end to end.
    actions: Vec<Action>,
    states: OnceLock<Py<PyStates>>,
}

struct Row {
    parent: usize,
    actions: std::ops::Range<usize>,
    value: f32,
}

/// Raises `OutOfMemory` unless an (actions, state) for each of `turns` fits. A state is boxed, and
/// a list made, by calls that abort or panic when they fail.
pub fn check_room_for_pairs(
    turns: impl IntoIterator<Item: AsRef<[Action]>>,
    state_bytes: usize,
) -> PyResult<()> {
    /// The Python objects of a pair, and of each id in its list, with some to spare.
    const PAIR_BYTES: usize = 320;
    const ACTION_BYTES: usize = 40;
    let lengths = turns.into_iter().map(|turn| turn.as_ref().len());
    let bytes = lengths.map(|len| state_bytes + PAIR_BYTES + ACTION_BYTES * len);
    let room = memory::reserved::<u8>(bytes.sum()).or_raise()?;
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(room);
    Ok(())
}

/// A [`TurnList`] as a pickle holds it.
type Parts = (Vec<(usize, f32)>, Vec<Action>);

impl Turns {
    /// From a list for each of `roots`.
    fn of(roots: Py<PyStates>, lists: Vec<TurnList>) -> Result<Self> {
        let mut rows = memory::reserved(lists.iter().map(|list| list.turns.len()).sum())?;
        let mut actions = memory::reserved(lists.iter().map(|list| list.actions.len()).sum())?;
        for (parent, list) in lists.into_iter().enumerate() {
            let mut start = actions.len();
            for (len, value) in list.turns {
                let actions = start..start.saturating_add(len);
                start = actions.end;
                rows.push(Row {
                    parent,
                    actions,
                    value,
                });
            }
            actions.extend(list.actions);
        }
        let states = OnceLock::new();
        Ok(Self {
            roots,
            rows,
            actions,
            states,
        })
    }

    fn run(&self, row: &Row) -> &[Action] {
        &self.actions[row.actions.clone()]
    }

    fn end<G: Registered>(&self, game: &G, roots: &[State<G>], row: &Row) -> State<G> {
        let mut state = roots[row.parent];
        state.play_run(game, self.run(row));
        state
    }

    /// (actions, state) of one turn.
    fn pair<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        let row = &self.rows[index];
        let end = with_states!(self.roots.get(), loaded, roots => {
            Live { loaded: loaded.clone(), state: self.end(loaded, roots, row) }.into_object(py)?
        });
        (PyList::new(py, self.run(row))?, end).into_bound_py_any(py)
    }

    /// Refuses turns that a damaged pickle holds.
    fn check<G: Registered>(&self, game: &G, roots: &[State<G>]) -> Result<()> {
        for row in &self.rows {
            let parts = roots
                .get(row.parent)
                .zip(self.actions.get(row.actions.clone()));
            let (root, run) = parts.ok_or_else(|| invalid!("the turns do not fit their states"))?;
            let mut state = State::explicit(root.position);
            for &action in run {
                state
                    .mover(game)
                    .and_then(|_| state.play(game, action.into()))?;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Turns {
    pub fn __len__(&self) -> usize {
        self.rows.len()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, len) = (key.py(), self.rows.len());
        let Ok(slice) = key.cast::<PySlice>() else {
            return self.pair(py, indexing::row(key, len, "turns")?);
        };
        let rows = indexing::sliced(slice, len)?;
        let state_bytes = with_states!(self.roots.get(), _loaded, roots => size_of_val(roots) / roots.len().max(1));
        let runs = rows.iter().map(|&row| self.run(&self.rows[row]));
        check_room_for_pairs(runs, state_bytes)?;
        let pairs = rows
            .into_iter()
            .map(|row| py.check_signals().and_then(|()| self.pair(py, row)));
        pairs.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    }

    fn __iter__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        indexing::iterator(slf, slf.get().rows.len())
    }

    /// The state after each turn, with its draws settled unless chance is explicit.
    #[getter]
    fn states(&self, py: Python<'_>) -> PyResult<Py<PyStates>> {
        if let Some(states) = self.states.get() {
            return Ok(states.clone_ref(py));
        }
        let states = with_states!(self.roots.get(), loaded, roots => {
            let ends = interruptible(py, |watch| {
                let mut ends = memory::reserved(self.rows.len())?;
                for rows in self.rows.chunks(256) {
                    watch()?;
                    ends.extend(rows.iter().map(|row| self.end(&***loaded, roots, row)));
                }
                Ok(ends)
            })?;
            Py::new(py, PyStates::of(loaded, ends))?
        });
        Ok(self.states.get_or_init(|| states).clone_ref(py))
    }

    /// float32: the mover's expected final lead in points over their best rival, the house
    /// included, before any draw that follows. A function of observations gives its own scale.
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        collected(py, self.rows.iter().map(|row| row.value))
    }

    /// int64: the index of the state that each turn starts from, ascending.
    #[getter]
    fn parents<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        collected(py, self.rows.iter().map(|row| row.parent as i64))
    }

    /// int64, turns x the longest turn: the actions of each, and then -1.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let width = self
            .rows
            .iter()
            .map(|row| row.actions.len())
            .max()
            .unwrap_or(0)
            .max(1);
        let write = |index: usize, cells: &mut [i64]| {
            let actions = self.run(&self.rows[index]).iter().map(|&id| id.into());
            let padded = actions.chain(std::iter::repeat(-1));
            cells
                .iter_mut()
                .zip(padded)
                .for_each(|(cell, id)| *cell = id);
            Ok(())
        };
        let cells = interruptible(py, |watch| {
            Work::light(1, watch).table(self.rows.len(), width, write)
        })?;
        shaped(py, cells, &[self.rows.len(), width])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut lists = vec![Parts::default(); self.roots.get().__len__()];
        for row in &self.rows {
            lists[row.parent].0.push((row.actions.len(), row.value));
            lists[row.parent].1.extend(self.run(row));
        }
        (
            py.get_type::<Self>().getattr("_restore")?,
            (&self.roots, lists),
        )
            .into_bound_py_any(py)
    }

    #[classmethod]
    fn _restore(
        _class: &Bound<'_, PyType>,
        roots: Py<PyStates>,
        lists: Vec<Parts>,
    ) -> PyResult<Self> {
        let lists = lists
            .into_iter()
            .map(|(turns, actions)| TurnList { turns, actions });
        let turns = Self::of(roots, lists.collect()).or_raise()?;
        with_states!(turns.roots.get(), loaded, roots => turns.check(&***loaded, roots))
            .or_raise()?;
        Ok(turns)
    }
}

#[pymethods]
impl PyStates {
    /// The `best_turns` of every state, end to end, with `parents` to say whose each is.
    #[pyo3(signature = (count, variants = None, *, evaluator = None, reward = "win", width = None, threads = 1))]
    fn best_turns(
        slf: &Bound<'_, Self>,
        #[pyo3(from_py_with = int)] count: i64,
        #[pyo3(from_py_with = optional_int)] variants: Option<i64>,
        evaluator: Option<&Bound<'_, PyAny>>,
        reward: &str,
        #[pyo3(from_py_with = optional_int)] width: Option<i64>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Turns> {
        let wanted = Wanted {
            over_field: false,
            prunes_first: false,
            limit: Limit::NONE,
            count: within("count", count, 1..=MAX_COUNT)?,
            variants: variants
                .map(|most| within("variants", most, 1..=MAX_COUNT))
                .transpose()?,
            width: width
                .map(|width| within("width", width, 1..=Wanted::MAX_WIDTH))
                .transpose()?,
        };
        let lists = with_states!(slf.get(), loaded, states => {
            Judging::new(loaded, evaluator, evaluator::reward(reward)?)?.run(slf.py(), |judge, watch| {
                search::best_turns_of_each(&***loaded, judge, states, wanted, threads, watch)
            })?
        });
        Turns::of(slf.clone().unbind(), lists).or_raise()
    }
}

#[pymethods]
impl PyState {
    /// Up to `count` ways to finish the turn or reach its next draw, the best first; none if nobody
    /// is to move. No two end in the same position.
    ///
    /// `variants` is the most that may share a main choice. The choice and its values rest on what
    /// the mover knows; the states after the turns are the true ones, as `child` gives.
    ///
    /// It is a beam search, so it can miss the very best turn. `width`, by default half of `count`
    /// and from 6 to 512, trades time for accuracy. The beam narrows as its work grows. If it ends
    /// with too few turns, it finishes those that it dropped, and gives up on the count only after
    /// 2,000 positions for each turn asked for: at least 20,000, and at most 10 million.
    ///
    /// `evaluator` and `reward` are as in `search`. With a function of observations, turns rank by
    /// the mover's value less the best rival's, and a pending draw is settled first by luck that is
    /// not the game's.
    #[pyo3(signature = (count, variants = None, *, evaluator = None, reward = "win", width = None))]
    fn best_turns(
        slf: &Bound<'_, Self>,
        #[pyo3(from_py_with = int)] count: i64,
        #[pyo3(from_py_with = optional_int)] variants: Option<i64>,
        evaluator: Option<&Bound<'_, PyAny>>,
        reward: &str,
        #[pyo3(from_py_with = optional_int)] width: Option<i64>,
    ) -> PyResult<Turns> {
        let alone =
            with_state!(&slf.try_borrow()?.0, live => PyStates::of(&live.loaded, vec![live.state]));
        PyStates::best_turns(
            &Bound::new(slf.py(), alone)?,
            count,
            variants,
            evaluator,
            reward,
            width,
            1,
        )
    }

    /// The action of the cheap policy that "heuristic" playouts follow, from the mover's view.
    #[pyo3(signature = (seed = 0))]
    fn heuristic_action(
        &self,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
    ) -> PyResult<Action> {
        with_state!(&self.0, live => {
            search::policy_action(live.game(), &live.state, &mut Rng::stream(seed, 0)).or_raise()
        })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Turns>()
}
