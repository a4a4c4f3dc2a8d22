//! Searches from many states at once: `search_many`, and the `Forest` whose trees last.

use meeplekit_batch::{Reward, in_row};
use meeplekit_core::{Actor, Game, State, memory};
use meeplekit_search::{self as search, Budget, Schedule, Settings};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::arrays::copied;
use crate::convert::{self, int, number_within, optional_int, within};
use crate::errors::{InvalidInput, OrRaise, busy};
use crate::evaluator::{self, Judging};
use crate::search::{MAX_SIMULATIONS, max_bytes};
use crate::search_batch::SearchBatch;
use crate::states::{PyStates, Selection, with_states};
use crate::vector_env::MAX_GAMES;

/// A search tree for each of `states`, which lasts from move to move: the engine of self-play.
///
/// `evaluator` is a `Network`, a `PointsEvaluator`, a function as `search_many` takes, or None for
/// the shipped network, whose values are weighed against its priors in points. `c_puct` is PUCT's
/// constant, and a finished game is worth its `reward` to a function. `root_noise` is the part of
/// each root's priors that Dirichlet noise replaces, with alpha = 10 / legal actions. With several
/// `threads` the roots are shared out, and each thread calls the function.
///
/// Past turns are freed, and each tree stops growing at its share of `memory_mb`. A tree that was
/// searched with one player's hidden cards is cleared before another player uses it. After an
/// exception in the evaluator, the forest can search again. It cannot be copied or pickled: keep
/// `states`, and make a new forest of them.
#[pyclass(module = "meeplekit")]
pub struct Forest {
    trees: search::Forest,
    states: Py<PyStates>,
    evaluator: Option<Py<PyAny>>,
    reward: Reward,
    settings: Settings,
}

impl Forest {
    /// `leaves` is how many of each root go to a function at once.
    fn grow(&mut self, py: Python<'_>, schedule: Schedule, leaves: i64) -> PyResult<SearchBatch> {
        let (evaluator, trees) = (
            self.evaluator.as_ref().map(|it| it.bind(py)),
            &mut self.trees,
        );
        let settings = Settings {
            leaves: evaluator::leaves(leaves, evaluator)?,
            ..self.settings
        };
        with_states!(self.states.get(), loaded, states => {
            let reports = Judging::new(loaded, evaluator, self.reward)?.run(py, |judge, watch| {
                trees.search(&***loaded, judge, &settings, states, schedule, watch)
            })?;
            SearchBatch::of(py, loaded, &reports)
        })
    }
}

fn budget(simulations: i64) -> PyResult<Budget> {
    Ok(Budget::of(
        within("simulations", simulations, 1..=MAX_SIMULATIONS)? as u64,
    ))
}

#[pymethods]
impl Forest {
    #[new]
    #[pyo3(signature = (states, evaluator = None, seed = 0, *, c_puct = 1.5, root_noise = 0.0, reward = "win", threads = 1, memory_mb = 2048))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        states: &Bound<'_, PyAny>,
        evaluator: Option<Bound<'_, PyAny>>,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
        c_puct: f64,
        root_noise: f64,
        reward: &str,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
        #[pyo3(from_py_with = int)] memory_mb: i64,
    ) -> PyResult<Self> {
        let settings = Settings {
            threads,
            exploration: number_within("c_puct", c_puct, 0.0..=1e6)?,
            root_noise: number_within("root_noise", root_noise, 0.0..=1.0)?,
            max_bytes: max_bytes(memory_mb)?,
            ..Settings::default()
        };
        let (reward, states) = (evaluator::reward(reward)?, roots(states)?);
        with_states!(states.get(), loaded, _states => Judging::new(loaded, evaluator.as_ref(), reward).map(drop))?;
        Ok(Self {
            trees: search::Forest::new(states.get().__len__(), settings.max_bytes, seed),
            states: states.unbind(),
            evaluator: evaluator.map(Bound::unbind),
            reward,
            settings,
        })
    }

    /// The games as they stand.
    #[getter]
    fn states(slf: &Bound<'_, Self>) -> PyResult<Py<PyStates>> {
        Ok(slf
            .try_borrow()
            .map_err(|_| in_use())?
            .states
            .clone_ref(slf.py()))
    }

    /// The bytes that the trees take.
    #[getter]
    fn memory_bytes(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(slf.try_borrow().map_err(|_| in_use())?.trees.bytes())
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(Self::states(slf)?.get().__len__())
    }

    /// Runs `simulations` more from each root, from what its mover knows.
    ///
    /// `gumbel` is how many actions sequential halving starts with; None or 0 is PUCT, as at every
    /// other node. Under `gumbel`, `root_noise` steers which actions are tried, and stays out of
    /// the policy. Up to `leaves` of each root go to the evaluator in one call.
    ///
    /// A forced move is not evaluated: it gets all the visits, and values of 0. A game in which
    /// nobody is to move gets the action -1.
    #[pyo3(signature = (simulations, gumbel = Some(16), leaves = 1))]
    fn search(
        slf: &Bound<'_, Self>,
        #[pyo3(from_py_with = int)] simulations: i64,
        #[pyo3(from_py_with = optional_int)] gumbel: Option<i64>,
        #[pyo3(from_py_with = int)] leaves: i64,
    ) -> PyResult<SearchBatch> {
        let considered = within(
            "gumbel",
            gumbel.unwrap_or(0),
            0..=meeplekit_core::MAX_ACTIONS,
        )?;
        let schedule = Schedule {
            gumbel: (considered > 0).then_some(considered),
            ..Schedule::puct(budget(simulations)?)
        };
        slf.try_borrow_mut()
            .map_err(|_| in_use())?
            .grow(slf.py(), schedule, leaves)
    }

    /// Plays one action in each game, or none at all if one is illegal, and keeps the subtrees. A
    /// game that is over takes -1.
    fn advance(slf: &Bound<'_, Self>, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        let actions = copied::<i64>("actions", actions, "iu", &[Self::__len__(slf)?])?;
        let mut forest = slf.try_borrow_mut().map_err(|_| in_use())?;
        let next = with_states!(forest.states.get(), loaded, states => {
            PyStates::of(loaded, advanced(&***loaded, states, &actions).or_raise()?)
        });
        forest.states = Py::new(slf.py(), next)?;
        Ok(())
    }

    /// Puts new games, with empty trees, in the places of those that `which` indexes or masks.
    fn replace(
        slf: &Bound<'_, Self>,
        which: &Bound<'_, PyAny>,
        states: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let (py, old) = (slf.py(), Self::states(slf)?);
        let rows = Selection::new(which, old.get().__len__())?.into_rows();
        let new = PyStates::new(states, Some(old.get().rules()))?;
        if new.__len__() != rows.len() {
            return Err(InvalidInput::new_err(format!(
                "states must hold one state for each of the {} places, not {}",
                rows.len(),
                new.__len__()
            )));
        }
        let mut forest = slf.try_borrow_mut().map_err(|_| in_use())?;
        let next = with_states!(forest.states.get(), loaded, states => {
            let mut states = memory::copy_of(states).or_raise()?;
            rows.iter().zip(new.slice(loaded)).for_each(|(&row, state)| states[row] = *state);
            PyStates::of(loaded, states)
        });
        forest.states = Py::new(py, next)?;
        rows.into_iter().for_each(|row| forest.trees.clear(row));
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.evaluator)
    }

    fn __clear__(&mut self) {
        self.evaluator = None;
    }
}

fn in_use() -> PyErr {
    busy("forest")
}

/// The argument `states`, as the roots of a search.
pub fn roots<'py>(states: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyStates>> {
    let refusal = || InvalidInput::new_err(format!("states must hold 1 to {MAX_GAMES} states"));
    if states.len().is_ok_and(|len| len == 0) {
        return Err(refusal());
    }
    Some(PyStates::gather(states)?)
        .filter(|batch| batch.get().__len__() <= MAX_GAMES)
        .ok_or_else(refusal)
}

/// Each state after its action. One that is over takes -1, and stays as it is.
fn advanced<G: Game>(
    game: &G,
    states: &[State<G>],
    actions: &[i64],
) -> meeplekit_core::Result<Vec<State<G>>> {
    let mut next = memory::copy_of(states)?;
    for (index, (state, &action)) in next.iter_mut().zip(actions).enumerate() {
        if action != -1 || game.actor(&state.position) != Actor::Terminal {
            let played = state.play(game, action);
            played.map_err(|reason| reason.at(format_args!("actions[{index}]")))?;
        }
    }
    Ok(next)
}

/// Runs PUCT from each of `states`, which share one game, from what its mover knows.
///
/// `evaluator(observations, masks)` gets a batch of leaves, and returns priors (leaves x actions)
/// and values (leaves x players, the mover first). A finished game is worth its `reward`, as in
/// `VectorEnv`. `root_noise` is the part of the root's priors that Dirichlet noise replaces.
///
/// It is one search of a new `Forest` with `gumbel=None`, but every state needs a player to move,
/// and forced roots are evaluated too. The evaluator gets first the roots, then at most one leaf a
/// root at each call. The search of root i depends on the seed, i, its mover's view and the
/// evaluator's answers.
#[pyfunction]
#[pyo3(signature = (states, simulations, evaluator, c_puct = 1.5, root_noise = 0.0, seed = 0, reward = "win", memory_mb = 2048))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
fn search_many(
    states: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = int)] simulations: i64,
    evaluator: Bound<'_, PyAny>,
    c_puct: f64,
    root_noise: f64,
    #[pyo3(from_py_with = convert::seed)] seed: u64,
    reward: &str,
    #[pyo3(from_py_with = int)] memory_mb: i64,
) -> PyResult<SearchBatch> {
    let schedule = Schedule {
        searches_forced: true,
        ..Schedule::puct(budget(simulations)?)
    };
    if evaluator.is_none() {
        return Err(PyTypeError::new_err(
            "evaluator must be a Network, a PointsEvaluator or a function, not None",
        ));
    }
    let mut forest = Forest::new(
        states,
        Some(evaluator),
        seed,
        c_puct,
        root_noise,
        reward,
        1,
        memory_mb,
    )?;
    with_states!(forest.states.get(), loaded, states => {
        states.iter().enumerate().try_for_each(|(index, state)| {
            state.mover(loaded).map(drop).map_err(|fault| in_row(index, fault))
        })
    })
    .or_raise()?;
    forest.grow(states.py(), schedule, 1)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<SearchBatch>()?;
    module.add_class::<Forest>()?;
    module.add_function(wrap_pyfunction!(search_many, module)?)
}
