//! Tree search, and the greedy turn.

use std::time::Duration;

use meeplekit_core::{Action, Rng};
use meeplekit_search::{self as search, Budget, Findings, Policy, Settings};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert::{self, int, number_within, optional_int, within};
use crate::errors::{InvalidInput, busy};
use crate::games::with_state;
use crate::interrupt::interruptible;
use crate::playouts::policy;
use crate::state::PyState;

/// An edge counts its visits in 32 bits, and a bot's tree lasts for several decisions.
pub const MAX_SIMULATIONS: usize = 100_000_000;
const MAX_SECONDS: f64 = 86_400.0;
/// An edge's place in its arena takes 32 bits.
const MAX_MEMORY_MB: usize = 32_768;
const MAX_RANKED_TURNS: usize = 10_000;

/// The argument `memory_mb`, in bytes.
pub fn max_bytes(memory_mb: i64) -> PyResult<usize> {
    Ok(within("memory_mb", memory_mb, 1..=MAX_MEMORY_MB)?.saturating_mul(1 << 20))
}

/// What a search found.
#[pyclass(module = "meeplekit", frozen)]
pub struct SearchResult(Findings);

/// The fields of [`Findings`], as a pickle holds them.
type Parts = (
    Action,
    Vec<Action>,
    Vec<u32>,
    Vec<f64>,
    Vec<Action>,
    u64,
    u64,
    usize,
    usize,
);

// The arrays are made when asked for, so that a bot that only wants the action needs no numpy.
#[pymethods]
impl SearchResult {
    /// The action to play: the most visited.
    #[getter]
    fn action(&self) -> Action {
        self.0.action
    }

    /// The legal actions, ascending.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.0.actions.iter().copied().map(i64::from))
    }

    /// The visits of each.
    #[getter]
    fn visits<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.0.visits.iter().copied().map(i64::from))
    }

    /// The mean value of each for the player to move, from 0 to 1; an estimate if it had no visit.
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, &self.0.values)
    }

    /// The most visited run of actions, the other players' included, up to the first draw.
    #[getter]
    fn line(&self) -> Vec<Action> {
        self.0.line.clone()
    }

    /// The simulations that were run.
    #[getter]
    fn simulations(&self) -> u64 {
        self.0.simulations
    }

    /// Their steps with two or more legal actions.
    #[getter]
    fn decisions(&self) -> u64 {
        self.0.decisions
    }

    /// The nodes in the trees.
    #[getter]
    fn nodes(&self) -> usize {
        self.0.nodes
    }

    /// The memory that the trees took.
    #[getter]
    fn memory_bytes(&self) -> usize {
        self.0.bytes
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Findings {
            action,
            actions,
            visits,
            values,
            line,
            simulations,
            decisions,
            nodes,
            bytes,
        } = &self.0;
        let parts = (
            action,
            actions,
            visits,
            values,
            line,
            simulations,
            decisions,
            nodes,
            bytes,
        );
        (py.get_type::<Self>().getattr("_restore")?, (parts,)).into_bound_py_any(py)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, parts: Parts) -> Self {
        let (action, actions, visits, values, line, simulations, decisions, nodes, bytes) = parts;
        Self(Findings {
            action,
            actions,
            visits,
            values,
            line,
            simulations,
            decisions,
            nodes,
            bytes,
        })
    }

    fn __repr__(&self) -> String {
        let Findings {
            action,
            simulations,
            ..
        } = self.0;
        format!("<meeplekit.SearchResult action={action}, simulations={simulations}>")
    }
}

/// A search with its budget, which keeps its trees from one decision to the next within a turn.
#[pyclass(module = "meeplekit._native")]
pub struct Searcher {
    searcher: search::Searcher,
    budget: Budget,
}

#[pymethods]
impl Searcher {
    #[new]
    #[pyo3(signature = (simulations = None, seconds = None, seed = 0, threads = 1, policy = "heuristic", horizon = None, priors = None, exploration = 1.5, memory_mb = 256, until_decided = false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        #[pyo3(from_py_with = optional_int)] simulations: Option<i64>,
        seconds: Option<f64>,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
        policy: &str,
        #[pyo3(from_py_with = optional_int)] horizon: Option<i64>,
        priors: Option<bool>,
        exploration: f64,
        #[pyo3(from_py_with = int)] memory_mb: i64,
        until_decided: bool,
    ) -> PyResult<Self> {
        if simulations.is_none() && seconds.is_none() {
            return Err(InvalidInput::new_err(
                "a search needs a budget: give simulations or seconds",
            ));
        }
        let simulations = simulations.unwrap_or(MAX_SIMULATIONS as i64);
        let seconds = seconds.map(|seconds| number_within("seconds", seconds, 1e-6..=MAX_SECONDS));
        let budget = Budget {
            simulations: within("simulations", simulations, 1..=MAX_SIMULATIONS)? as u64,
            time: seconds.transpose()?.map(Duration::from_secs_f64),
            until_decided,
        };
        let horizon = horizon.map(|turns| within("horizon", turns, 1..=1_000_000));
        let policy = self::policy(policy)?;
        let settings = Settings {
            threads,
            policy,
            priors: priors.unwrap_or(policy == Policy::Heuristic),
            horizon: horizon.transpose()?.map(|turns| turns as u32),
            exploration: number_within("exploration", exploration, 0.0..=1000.0)?,
            max_bytes: max_bytes(memory_mb)?,
        };
        Ok(Self {
            searcher: search::Searcher::new(settings, seed),
            budget,
        })
    }

    /// Searches for the player to move.
    fn search(slf: &Bound<'_, Self>, state: &Bound<'_, PyState>) -> PyResult<SearchResult> {
        let root = state.try_borrow()?.0.clone();
        let Self { searcher, budget } = &mut *slf.try_borrow_mut().map_err(|_| busy("bot"))?;
        let found = interruptible(
            slf.py(),
            |watch| with_state!(&root, live => searcher.search(live.game(), &live.state, *budget, watch)),
        )?;
        Ok(SearchResult(found))
    }

    /// (actions, value, visits) of the most visited whole turns of the search just made.
    fn best_turns(
        slf: &Bound<'_, Self>,
        state: &Bound<'_, PyState>,
        #[pyo3(from_py_with = int)] top: i64,
    ) -> PyResult<Vec<(Vec<Action>, f64, u32)>> {
        let (top, root) = (
            within("top", top, 1..=MAX_RANKED_TURNS)?,
            state.try_borrow()?.0.clone(),
        );
        let searcher = &mut slf.try_borrow_mut().map_err(|_| busy("bot"))?.searcher;
        let turns = interruptible(
            slf.py(),
            |watch| with_state!(&root, live => searcher.best_turns(live.game(), &live.state, top, watch)),
        )?;
        Ok(turns
            .into_iter()
            .map(|turn| (turn.actions, turn.value, turn.visits))
            .collect())
    }
}

/// The best whole turn by the game's evaluation, in a world resampled for the player to move.
#[pyfunction]
fn greedy_turn(
    state: &Bound<'_, PyState>,
    #[pyo3(from_py_with = convert::seed)] seed: u64,
) -> PyResult<Vec<Action>> {
    let root = state.try_borrow()?.0.clone();
    interruptible(state.py(), |watch| {
        with_state!(&root, live => {
            let game = live.game();
            let world = live.state.resample(game, live.state.mover(game)?, &mut Rng::stream(seed, 0));
            search::greedy_turn(game, &world.position, watch)
        })
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<SearchResult>()?;
    module.add_class::<Searcher>()?;
    module.add_function(wrap_pyfunction!(greedy_turn, module)?)
}
