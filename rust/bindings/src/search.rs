//! Tree search, and the greedy turn.

use std::time::Duration;

use meeplekit_core::{Action, Rng};
use meeplekit_search::{self as search, Budget, Findings, Settings};
use numpy::PyArray1;
use pyo3::prelude::*;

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
#[pyclass(module = "meeplekit", frozen, get_all)]
pub struct SearchResult {
    /// The action to play: the most visited.
    action: Action,
    /// The legal actions, ascending.
    actions: Py<PyArray1<i64>>,
    /// The visits of each.
    visits: Py<PyArray1<i64>>,
    /// The mean value of each for the player to move, from 0 to 1; 0 if it had no visit.
    values: Py<PyArray1<f64>>,
    /// The most visited run of actions, the other players' included, up to the first draw.
    line: Vec<Action>,
    /// The simulations that were run.
    simulations: u64,
    /// Their steps with two or more legal actions.
    decisions: u64,
    /// The nodes in the trees.
    nodes: usize,
    /// The memory that the trees took.
    memory_bytes: usize,
}

#[pymethods]
impl SearchResult {
    fn __repr__(&self) -> String {
        format!(
            "<meeplekit.SearchResult action={}, simulations={}>",
            self.action, self.simulations
        )
    }
}

impl SearchResult {
    fn new(py: Python<'_>, found: Findings) -> Self {
        Self {
            action: found.action,
            actions: PyArray1::from_iter(py, found.actions.into_iter().map(i64::from)).unbind(),
            visits: PyArray1::from_iter(py, found.visits.into_iter().map(i64::from)).unbind(),
            values: PyArray1::from_vec(py, found.values).unbind(),
            line: found.line,
            simulations: found.simulations,
            decisions: found.decisions,
            nodes: found.nodes,
            memory_bytes: found.bytes,
        }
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
    #[pyo3(signature = (simulations = None, seconds = None, seed = 0, threads = 1, policy = "heuristic", horizon = None, exploration = 1.0, memory_mb = 256))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        #[pyo3(from_py_with = optional_int)] simulations: Option<i64>,
        seconds: Option<f64>,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
        policy: &str,
        #[pyo3(from_py_with = optional_int)] horizon: Option<i64>,
        exploration: f64,
        #[pyo3(from_py_with = int)] memory_mb: i64,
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
        };
        let horizon = horizon.map(|turns| within("horizon", turns, 0..=1_000_000));
        let settings = Settings {
            threads,
            policy: self::policy(policy)?,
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
        Ok(SearchResult::new(slf.py(), found))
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
