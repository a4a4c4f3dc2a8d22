//! Tree search from one state.

use std::collections::HashMap;
use std::time::Duration;

use meeplekit_batch::{Policy, Reward};
use meeplekit_core::Action;
use meeplekit_core::prelude::*;
use meeplekit_search::{self as search, BotSpec, Budget, RatedTurn, Settings, Trial};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::classes::{PyState, with_state};
use crate::convert::{self, choice, int, number_within, optional_int, within};
use crate::errors::{InvalidInput, busy};
use crate::evaluator::{self, Judging};
use crate::playouts::policy;
use crate::search_result::SearchResult;

/// An edge counts its visits in 32 bits, and a bot's tree lasts for several decisions.
pub const MAX_SIMULATIONS: usize = 100_000_000;
const MAX_SECONDS: f64 = 86_400.0;
/// An edge's place in its arena takes 32 bits.
const MAX_MEMORY_MB: usize = 32_768;
const MAX_RANKED_TURNS: usize = 10_000;
/// By default an evaluator gets up to so many leaves at once, and is called at least so often:
/// simulations that wait together cannot learn from each other.
const DEFAULT_LEAVES: i64 = 16;
const LEAST_CALLS: i64 = 16;

/// The argument `memory_mb`, in bytes.
pub fn max_bytes(memory_mb: i64) -> PyResult<usize> {
    Ok(within("memory_mb", memory_mb, 1..=MAX_MEMORY_MB)?.saturating_mul(1 << 20))
}

/// A search with its budget, which keeps its trees from one decision to the next within a turn.
#[pyclass(module = "meeplekit._native")]
pub struct Searcher {
    searcher: search::Searcher,
    settings: Settings,
    budget: Budget,
    evaluator: Option<Py<PyAny>>,
    reward: Reward,
}

impl Searcher {
    /// The bot that searches as this does.
    pub fn spec(&self) -> BotSpec {
        let (settings, budget) = (self.settings, self.budget);
        BotSpec::Mcts { settings, budget }
    }
}

/// `with_searcher!(slf, state, |searcher, game, judge, state, budget, watch| work)`
macro_rules! with_searcher {
    ($slf:ident, $root:ident, |$searcher:ident, $game:ident, $judge:ident, $state:ident, $budget:pat_param, $watch:ident| $work:expr) => {{
        let (py, root) = ($slf.py(), $root.try_borrow()?.0.clone());
        let this = &mut *$slf.try_borrow_mut().map_err(|_| busy("searcher"))?;
        let ($searcher, $budget) = (&mut this.searcher, this.budget);
        with_state!(&root, live => {
            let ($game, $state) = (live.game(), &live.state);
            let evaluator = this.evaluator.as_ref().map(|it| it.bind(py));
            Judging::new(&live.loaded, evaluator, this.reward)?.run(py, |$judge, $watch| $work)
        })
    }};
}

/// (value, visits, win chances, final points, reply)
type Rating = (f64, u32, Option<Vec<f64>>, Option<Vec<f64>>, Vec<Action>);

#[pymethods]
impl Searcher {
    #[new]
    #[pyo3(signature = (simulations = None, seconds = None, seed = 0, threads = 1, policy = "heuristic", horizon = None, priors = None, exploration = 1.5, memory_mb = 256, until_decided = false, *, evaluator = None, leaves = None, reward = "win", tuning = None))]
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
        evaluator: Option<Bound<'_, PyAny>>,
        #[pyo3(from_py_with = optional_int)] leaves: Option<i64>,
        reward: &str,
        tuning: Option<HashMap<String, f64>>,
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
        let reward = evaluator::reward(reward)?;
        evaluator::needs_function("reward", reward != Reward::Win, evaluator.as_ref())?;
        let has_function = evaluator.as_ref().is_some_and(|it| it.is_callable());
        if has_function && (policy == Policy::Random || priors == Some(false)) {
            return Err(InvalidInput::new_err(
                "policy and priors have no effect if the evaluator is a function, which gives its own priors and values; leave them out",
            ));
        }
        if evaluator.is_some()
            && policy == Policy::Random
            && priors != Some(true)
            && horizon.is_none()
        {
            return Err(InvalidInput::new_err(
                "a network has no effect on random playouts to the end; give a horizon or priors, or leave it out",
            ));
        }
        let leaves = leaves.unwrap_or(match has_function {
            true => (simulations / LEAST_CALLS).clamp(1, DEFAULT_LEAVES),
            false => 1,
        });
        let mut trial = Trial::default();
        for (name, value) in tuning.unwrap_or_default() {
            trial.0[choice("tuning", &name, &Trial::NAMES)?] =
                Some(number_within(&name, value, 0.0..=1e10)?);
        }
        let settings = Settings {
            threads,
            policy,
            priors: priors.unwrap_or(policy == Policy::Heuristic),
            horizon: horizon.transpose()?.map(|turns| turns as u32),
            exploration: number_within("exploration", exploration, 0.0..=1000.0)?,
            leaves: evaluator::leaves(leaves, evaluator.as_ref())?,
            root_noise: 0.0,
            max_bytes: max_bytes(memory_mb)?,
            trial,
        };
        Ok(Self {
            searcher: search::Searcher::new(settings, seed),
            settings,
            budget,
            evaluator: evaluator.map(Bound::unbind),
            reward,
        })
    }

    /// Searches for the player to move.
    fn search(slf: &Bound<'_, Self>, state: &Bound<'_, PyState>) -> PyResult<SearchResult> {
        with_searcher!(slf, state, |searcher, game, judge, state, budget, watch| {
            searcher
                .search(game, judge, state, budget, watch)
                .map(SearchResult)
        })
    }

    /// (actions, value, visits) of the most visited whole turns of the search just made.
    fn best_turns(
        slf: &Bound<'_, Self>,
        state: &Bound<'_, PyState>,
        #[pyo3(from_py_with = int)] top: i64,
    ) -> PyResult<Vec<(Vec<Action>, f64, u32)>> {
        let top = within("top", top, 1..=MAX_RANKED_TURNS)?;
        let row = |turn: RatedTurn| (turn.actions, turn.value, turn.visits);
        with_searcher!(slf, state, |searcher, game, judge, state, _, watch| {
            let turns = searcher.best_turns(game, judge, state, top, watch)?;
            Ok(turns.into_iter().map(row).collect())
        })
    }

    /// Searches with an equal share of the budget, and the same worlds, for each of `turns`. It gives
    /// (value, visits, win chances, final points, reply) for each; a function tells neither the
    /// chances nor the points, which are then None.
    fn rate(
        slf: &Bound<'_, Self>,
        state: &Bound<'_, PyState>,
        turns: Vec<Vec<Action>>,
    ) -> PyResult<Vec<Rating>> {
        within(
            "the number of turns",
            turns.len() as i64,
            0..=MAX_RANKED_TURNS,
        )?;
        with_searcher!(slf, state, |searcher, game, judge, state, budget, watch| {
            let row = |rating: search::Rating| {
                let by_seat =
                    |part: usize| rating.outlook.map(|it| it[part][..game.players()].to_vec());
                (
                    rating.value,
                    rating.visits,
                    by_seat(0),
                    by_seat(1),
                    rating.reply,
                )
            };
            Ok(searcher
                .rate(game, judge, state, &turns, budget, watch)?
                .into_iter()
                .map(row)
                .collect())
        })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.evaluator)
    }

    fn __clear__(&mut self) {
        self.evaluator = None;
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<SearchResult>()?;
    module.add_class::<Searcher>()
}
