//! The class `VectorEnv`.

use std::sync::Arc;

use meeplekit_core::{Actor, Result, Rng, State, Watch};
use meeplekit_search::{Buffers, Reward, VectorEnv};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::copied;
use crate::batch::{Batch, Sizes};
use crate::convert::{self, choice, int, within};
use crate::errors::{InvalidInput, OrRaise, busy};
use crate::game::PyGame;
use crate::games::{Registered, with_game};
use crate::interrupt::interruptible;
use crate::live::{Live, Loaded};
use crate::state::{PyState, states_of};

/// The most games in one batch. A step cannot be interrupted, and this keeps it short.
pub const MAX_GAMES: usize = 1 << 17;

/// The slots of any game.
trait Slots: Send + Sync {
    /// New games in every slot: those that `seed` starts with, or else the next ones.
    fn dealt(&self, seed: Option<u64>, watch: Watch) -> Result<Box<dyn Slots>>;
    fn step(&mut self, actions: Option<&[i64]>, out: Buffers) -> Result<()>;
    fn random_actions(&self, rng: &mut Rng) -> Vec<i64>;
    fn states<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyState>>>;
    fn holding(&self, states: &[Bound<'_, PyState>]) -> PyResult<Box<dyn Slots>>;
}

struct SlotsOf<G: Registered> {
    game: Arc<Loaded<G>>,
    env: VectorEnv<G>,
}

impl<G: Registered> SlotsOf<G> {
    fn with(&self, states: Vec<State<G>>) -> Box<dyn Slots> {
        let env = VectorEnv::new(&**self.game, states, self.env.reward, self.env.threads);
        Box::new(Self {
            game: self.game.clone(),
            env,
        })
    }
}

impl<G: Registered> Slots for SlotsOf<G> {
    fn dealt(&self, seed: Option<u64>, watch: Watch) -> Result<Box<dyn Slots>> {
        Ok(self.with(match seed {
            Some(seed) => VectorEnv::deal(&**self.game, self.env.states.len(), seed, watch)?,
            None => self.env.next_deals(&self.game, watch)?,
        }))
    }

    fn step(&mut self, actions: Option<&[i64]>, out: Buffers) -> Result<()> {
        self.env.step(&self.game, actions, out)
    }

    fn random_actions(&self, rng: &mut Rng) -> Vec<i64> {
        self.env.random_actions(rng)
    }

    fn states<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyState>>> {
        let object = |&state| {
            Live {
                loaded: self.game.clone(),
                state,
            }
            .into_object(py)
        };
        self.env.states.iter().map(object).collect()
    }

    fn holding(&self, states: &[Bound<'_, PyState>]) -> PyResult<Box<dyn Slots>> {
        let states = states_of(&self.game, states)?;
        let playing = |state: &State<G>| {
            !state.luck.explicit && self.game.actor(&state.position) != Actor::Terminal
        };
        match states.len() == self.env.states.len() && states.iter().all(playing) {
            true => Ok(self.with(states)),
            false => Err(InvalidInput::new_err(
                "each slot needs one seeded, unfinished game",
            )),
        }
    }
}

/// `num_games` games stepped in one call, each restarting as it ends.
///
/// `reward` is paid to every seat when a game ends: its share of the "win", its "score", or its
/// "margin" over its best rival. Results depend on `seed` and the actions alone.
#[pyclass(name = "VectorEnv", module = "meeplekit")]
pub struct PyVectorEnv {
    game: Py<PyGame>,
    slots: Box<dyn Slots>,
    sizes: Sizes,
    reward: Reward,
    threads: usize,
    seed: u64,
    /// The calls of `random_actions` since the seed was set.
    rolls: u64,
    /// Whether the first deals have been shown or played, so that `reset` must make new ones.
    started: bool,
}

/// What a pickle holds beside the constructor's arguments.
type Progress<'py> = (Vec<Bound<'py, PyState>>, u64, bool);

fn exclusive<'py>(env: &Bound<'py, PyVectorEnv>) -> PyResult<PyRefMut<'py, PyVectorEnv>> {
    env.try_borrow_mut().map_err(|_| busy("VectorEnv"))
}

#[pymethods]
impl PyVectorEnv {
    #[new]
    #[pyo3(signature = (game, num_games, seed = 0, threads = 1, reward = "win"))]
    fn new(
        game: Bound<'_, PyGame>,
        #[pyo3(from_py_with = int)] num_games: i64,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
        reward: &str,
    ) -> PyResult<Self> {
        let (rules, games) = (game.get(), within("num_games", num_games, 1..=MAX_GAMES)?);
        let reward = Reward::ALL[choice("reward", reward, &Reward::NAMES)?];
        let slots = interruptible(game.py(), |watch| {
            with_game!(&rules.0, loaded => {
                let states = VectorEnv::deal(&***loaded, games, seed, watch)?;
                let env = VectorEnv::new(&***loaded, states, reward, threads);
                Ok(Box::new(SlotsOf { game: loaded.clone(), env }) as Box<dyn Slots>)
            })
        })?;
        let sizes = Sizes {
            games,
            observation: rules.observation_shape().0,
            actions: rules.num_distinct_actions(),
            players: rules.num_players(),
        };
        Ok(Self {
            game: game.unbind(),
            slots,
            sizes,
            reward,
            threads,
            seed,
            rolls: 0,
            started: false,
        })
    }

    /// The game that every slot plays.
    #[getter]
    fn game(slf: &Bound<'_, Self>) -> PyResult<Py<PyGame>> {
        Ok(exclusive(slf)?.game.clone_ref(slf.py()))
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(exclusive(slf)?.sizes.games)
    }

    /// Starts a new game in every slot. With a `seed`, it starts over as if built with that seed.
    #[pyo3(signature = (seed = None, out = None))]
    fn reset<'py>(
        slf: &Bound<'py, Self>,
        seed: Option<&Bound<'py, PyAny>>,
        out: Option<Bound<'py, Batch>>,
    ) -> PyResult<Bound<'py, Batch>> {
        let (py, seed) = (slf.py(), seed.map(convert::seed).transpose()?);
        let env = &mut *exclusive(slf)?;
        let batch = Batch::or_fresh(py, out, env.sizes)?;
        batch.get().fill(py, env.sizes, |buffers| {
            if env.started || seed.is_some() {
                env.slots = interruptible(py, |watch| env.slots.dealt(seed, watch))?;
            }
            py.detach(|| env.slots.step(None, buffers)).or_raise()
        })?;
        (env.seed, env.rolls) = seed.map_or((env.seed, env.rolls), |seed| (seed, 0));
        env.started = true;
        Ok(batch)
    }

    /// Plays one action in each game. One illegal action refuses them all, and changes nothing.
    #[pyo3(signature = (actions, out = None))]
    fn step<'py>(
        slf: &Bound<'py, Self>,
        actions: &Bound<'py, PyAny>,
        out: Option<Bound<'py, Batch>>,
    ) -> PyResult<Bound<'py, Batch>> {
        let (py, env) = (slf.py(), &mut *exclusive(slf)?);
        let actions = copied::<i64>("actions", actions, "iu", &[env.sizes.games])?;
        let batch = Batch::or_fresh(py, out, env.sizes)?;
        batch.get().fill(py, env.sizes, |buffers| {
            py.detach(|| env.slots.step(Some(&actions), buffers))
                .or_raise()
        })?;
        env.started = true;
        Ok(batch)
    }

    /// A uniformly random legal action for each game, as int64.
    fn random_actions<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let mut env = exclusive(slf)?;
        // The slots' deals take the seed's streams from 0 up, so these count down from the top.
        let mut rng = Rng::stream(env.seed, !env.rolls);
        env.rolls = env.rolls.wrapping_add(1);
        Ok(PyArray1::from_vec(
            slf.py(),
            env.slots.random_actions(&mut rng),
        ))
    }

    /// A copy of the state in each slot.
    fn states<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, PyState>>> {
        exclusive(slf)?.slots.states(slf.py())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, env) = (slf.py(), exclusive(slf)?);
        let arguments = (
            &env.game,
            env.sizes.games,
            env.seed,
            env.threads,
            Reward::NAMES[env.reward as usize],
        );
        let progress: Progress = (env.slots.states(py)?, env.rolls, env.started);
        (slf.get_type(), arguments, progress).into_bound_py_any(py)
    }

    #[pyo3(signature = (progress, /))]
    fn __setstate__(slf: &Bound<'_, Self>, progress: Progress<'_>) -> PyResult<()> {
        let (mut env, (states, rolls, started)) = (exclusive(slf)?, progress);
        env.slots = env.slots.holding(&states)?;
        (env.rolls, env.started) = (rolls, started);
        Ok(())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Batch>()?;
    module.add_class::<PyVectorEnv>()
}
