//! The built-in bots, which `meeplekit._playing.bots` wraps.

use std::sync::Arc;

use meeplekit_batch::Reward;
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet};
use meeplekit_search::{Bot, BotSpec, Knowledge};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{collected, flat};
use crate::classes::{PyState, Registered, with_state};
use crate::convert::{choice, number_within};
use crate::errors::{OrRaise, busy};
use crate::evaluator::{self, Judging};
use crate::forest::roots;
use crate::live::Loaded;
use crate::network::knowledge;
use crate::search::Searcher;
use crate::states::with_states;

const MAX_TEMPERATURE: f64 = 1e6;

/// How a built-in bot plays, and by what knowledge.
pub type BuiltIn<G> = (BotSpec, Arc<dyn Knowledge<G>>);

/// A built-in bot as Python hands it over: its engine, and its network unless that is the default.
pub type Handed<'py> = (Bound<'py, Engine>, Option<Bound<'py, PyAny>>);

pub fn built_in<G: Registered>(
    game: &Loaded<G>,
    (engine, network): &Handed,
) -> PyResult<BuiltIn<G>> {
    let spec = engine.try_borrow().map_err(|_| busy("bot"))?.bot.spec();
    Ok((spec, knowledge(game, network.as_ref())?))
}

/// The Rust side of a built-in bot. It is handed its evaluator at each call.
#[pyclass(module = "meeplekit._native")]
pub struct Engine {
    pub bot: Bot,
    reward: Reward,
}

#[pymethods]
impl Engine {
    /// `kind` is "random", "greedy", or a `Searcher` whose settings it takes. `evaluator` is only
    /// checked here.
    #[new]
    #[pyo3(signature = (kind, luck, evaluator = None, reward = "win", temperature = 0.0))]
    fn new(
        kind: &Bound<'_, PyAny>,
        luck: (u64, u64),
        evaluator: Option<&Bound<'_, PyAny>>,
        reward: &str,
        temperature: f64,
    ) -> PyResult<Self> {
        let temperature = number_within("temperature", temperature, 0.0..=MAX_TEMPERATURE)?;
        let spec = match kind.cast::<Searcher>() {
            Ok(searcher) => searcher.try_borrow()?.spec(temperature),
            Err(_) => [
                BotSpec::Random,
                BotSpec::Greedy {
                    temperature,
                    width: None,
                },
            ][choice("bot", kind.extract()?, &["random", "greedy"])?],
        };
        let reward = evaluator::reward(reward)?;
        evaluator::check(evaluator, reward)?;
        let bot = Bot::resumed(spec, luck);
        Ok(Self { bot, reward })
    }

    /// Its seed, and how far it has used it.
    #[getter]
    fn luck(slf: &Bound<'_, Self>) -> PyResult<(u64, u64)> {
        Ok(slf.try_borrow().map_err(|_| busy("bot"))?.bot.luck())
    }

    /// The action for the player to move, by a `Network`, a `PointsEvaluator` or the default network.
    fn step(
        slf: &Bound<'_, Self>,
        state: &Bound<'_, PyState>,
        network: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Action> {
        let root = state.try_borrow()?.0.clone();
        let Self { bot, reward } = &mut *slf.try_borrow_mut().map_err(|_| busy("bot"))?;
        with_state!(&root, live => {
            let (game, state) = (live.game(), &live.state);
            if let BotSpec::Random = bot.spec() {
                // Releasing the GIL would take longer than the step.
                let mut legal = ActionSet::new();
                state.mover(game).or_raise()?;
                state.legal_actions(game, &mut legal);
                return Ok(bot.random_action(&legal, Cpu::current()));
            }
            let judging = Judging::new(&live.loaded, network, *reward)?;
            judging.run(slf.py(), |judge, watch| bot.step(game, judge.knowledge, state, watch))
        })
    }

    /// An action for each state, with the leaves of all going to `evaluator` together.
    fn step_many<'py>(
        slf: &Bound<'py, Self>,
        states: &Bound<'py, PyAny>,
        evaluator: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        if states.len().is_ok_and(|len| len == 0) {
            return flat(slf.py(), Vec::new());
        }
        let batch = roots(states)?;
        let Self { bot, reward } = &mut *slf.try_borrow_mut().map_err(|_| busy("bot"))?;
        let actions = with_states!(batch.get(), loaded, states => {
            let judging = Judging::new(loaded, Some(evaluator), *reward)?;
            judging.run(slf.py(), |judge, watch| bot.step_many(&***loaded, judge, states, watch))?
        });
        collected(slf.py(), actions.into_iter().map(i64::from))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Engine>()
}
