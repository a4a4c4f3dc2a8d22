//! A search from one state.

use std::collections::HashMap;
use std::time::Duration;

use meeplekit_batch::{Policy, Reward};
use meeplekit_core::Action;
use meeplekit_search::{
    self as search, BotSpec, Budget, Overrides, Parameters, RatedTurn, Request, Settings,
};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::classes::{PyState, with_state};
use crate::convert::{self, choice, int, number_within, optional_int, within};
use crate::errors::InvalidInput;
use crate::evaluator::{self, Judging};
use crate::playouts::policy;
use crate::search_result::SearchResult;

/// An edge counts its visits in 32 bits, and a bot's tree lasts for several decisions.
pub const MAX_SIMULATIONS: usize = 100_000_000;
const MAX_SECONDS: f64 = 86_400.0;
/// An edge's place in its arena takes 32 bits.
const MAX_MEMORY_MB: usize = 32_768;
const MAX_TOP: usize = 1000;
/// By default an evaluator gets up to so many leaves at once, and is called at least so often:
/// simulations that wait together cannot learn from each other.
const DEFAULT_LEAVES: i64 = 16;
const LEAST_CALLS: i64 = 16;

/// The argument `memory_mb`, in bytes.
pub fn max_bytes(memory_mb: i64) -> PyResult<usize> {
    Ok(within("memory_mb", memory_mb, 1..=MAX_MEMORY_MB)?.saturating_mul(1 << 20))
}

/// The argument `tuning`: constants of the search by name.
fn overrides(tuning: HashMap<String, f64>) -> PyResult<Overrides> {
    let names: Vec<_> = Parameters::TABLE.iter().map(|row| row.name).collect();
    let mut overrides = [None; _];
    for (name, value) in tuning {
        let row = choice("tune", &name, &names)?;
        let (least, most) = Parameters::TABLE[row].range.clone().into_inner();
        let value = f64::from(value as f32);
        overrides[row] = Some(number_within(&name, value, least.into()..=most.into())? as f32);
    }
    Ok(overrides)
}

/// A search's settings, budget and seed.
#[pyclass(module = "meeplekit._native")]
pub struct Searcher {
    settings: Settings,
    budget: Budget,
    seed: u64,
    evaluator: Option<Py<PyAny>>,
    reward: Reward,
}

impl Searcher {
    /// The bot that searches as this does.
    pub fn spec(&self, temperature: f64) -> BotSpec {
        BotSpec::Mcts {
            settings: self.settings,
            budget: self.budget,
            temperature,
        }
    }
}

/// `with_judge!(searcher, root, |game, judge, state, watch| work)`
macro_rules! with_judge {
    ($searcher:ident, $root:ident, |$game:ident, $judge:ident, $state:ident, $watch:ident| $work:expr) => {{
        let (py, root) = ($root.py(), $root.try_borrow()?.0.clone());
        let evaluator = $searcher.evaluator.as_ref().map(|it| it.bind(py));
        with_state!(&root, live => {
            let ($game, $state) = (live.game(), &live.state);
            Judging::new(&live.loaded, evaluator, $searcher.reward)?.run(py, |$judge, $watch| $work)
        })
    }};
}

/// A turn as `analyse` gives it. A function of observations tells neither chances nor points.
#[derive(IntoPyObject)]
struct Analysed {
    actions: Vec<Action>,
    value: f32,
    visits: u64,
    win_chances: Option<Vec<f32>>,
    points: Option<Vec<f32>>,
    house_points: Option<f32>,
    proven: bool,
    reply: Vec<Action>,
}

impl From<RatedTurn> for Analysed {
    fn from(turn: RatedTurn) -> Self {
        let estimate = turn.estimate;
        Self {
            value: turn.value,
            visits: turn.simulations(),
            win_chances: estimate.map(|it| it.win_chances[..it.standing.players].to_vec()),
            points: estimate.map(|it| it.standing.points[..it.standing.players].to_vec()),
            house_points: estimate.and_then(|it| it.standing.house),
            proven: turn.proven,
            actions: turn.actions,
            reply: turn.reply,
        }
    }
}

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
        evaluator::check(evaluator.as_ref(), reward)?;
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
        let settings = Settings {
            threads,
            policy,
            priors: priors.unwrap_or(policy == Policy::Heuristic),
            horizon: horizon.transpose()?.map(|turns| turns as u32),
            exploration: number_within("exploration", exploration, 0.0..=1000.0)?,
            leaves: evaluator::leaves(leaves, evaluator.as_ref())?,
            root_noise: 0.0,
            max_bytes: max_bytes(memory_mb)?,
            overrides: overrides(tuning.unwrap_or_default())?,
        };
        Ok(Self {
            seed,
            settings,
            budget,
            evaluator: evaluator.map(Bound::unbind),
            reward,
        })
    }

    /// Searches for the player to move.
    fn search(&self, state: &Bound<'_, PyState>) -> PyResult<SearchResult> {
        let (settings, budget, seed) = (&self.settings, self.budget, self.seed);
        let found = with_judge!(self, state, |game, judge, state, watch| {
            search::search(game, judge, settings, state, budget, seed, watch)
        })?;
        Ok(SearchResult(found, state.getattr("game")?.extract()?))
    }

    /// The `top` best whole turns and those of `include`, the best first.
    fn analyse(
        &self,
        state: &Bound<'_, PyState>,
        #[pyo3(from_py_with = int)] top: i64,
        include: Vec<Vec<Action>>,
    ) -> PyResult<Vec<Analysed>> {
        let (settings, request) = (
            &self.settings,
            Request {
                top: within("top", top, 1..=MAX_TOP)?,
                include: &include,
                budget: self.budget,
                seed: self.seed,
            },
        );
        let turns = with_judge!(self, state, |game, judge, state, watch| {
            search::analyse(game, judge, settings, state, request, watch)
        })?;
        Ok(turns.into_iter().map(Analysed::from).collect())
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
