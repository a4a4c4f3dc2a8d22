//! The class `VectorEnv`.

use std::sync::Arc;

use meeplekit_batch::Reward;
use meeplekit_batch::vector::{Buffers, VectorEnv, first_deals, next_deal};
use meeplekit_core::{Result, Rng, memory};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::copied;
use crate::batch::{Batch, Sizes};
use crate::classes::{PyGame, PyState, Registered, with_game};
use crate::convert::{self, choice, int, within};
use crate::errors::{OrRaise, busy};
use crate::interrupt::interruptible;
use crate::live::Loaded;
use crate::migrations;
use crate::observations::Format;
use crate::states::PyStates;

/// The most games in one batch. A step cannot be interrupted, and this keeps it short.
pub const MAX_GAMES: usize = 1 << 17;

/// The slots of any game.
trait Slots: Send + Sync {
    fn deals(&self) -> &[u64];
    fn states(&self) -> Result<PyStates>;
    fn random_actions(&self, rng: &mut Rng) -> Vec<i64>;
    fn step(
        &mut self,
        actions: Option<&[i64]>,
        reward: Reward,
        threads: usize,
        out: Buffers,
    ) -> Result<()>;
}

struct SlotsOf<G: Registered> {
    game: Arc<Loaded<G>>,
    env: VectorEnv<G>,
}

impl<G: Registered> Slots for SlotsOf<G> {
    fn deals(&self) -> &[u64] {
        self.env.deals()
    }

    fn states(&self) -> Result<PyStates> {
        let mut states = memory::reserved(self.env.states().len())?;
        states.extend_from_slice(self.env.states());
        Ok(PyStates::of(&self.game, states))
    }

    fn random_actions(&self, rng: &mut Rng) -> Vec<i64> {
        self.env.random_actions(rng)
    }

    fn step(
        &mut self,
        actions: Option<&[i64]>,
        reward: Reward,
        threads: usize,
        out: Buffers,
    ) -> Result<()> {
        self.env.step(&self.game, actions, reward, threads, out)
    }
}

/// Slots that hold those `deals` or, in their place, the `given` states.
fn slots(
    py: Python<'_>,
    game: &PyGame,
    deals: Vec<u64>,
    given: Option<&PyStates>,
) -> PyResult<Box<dyn Slots>> {
    with_game!(&game.0, loaded => {
        let given = given.map(|batch| batch.of_game(loaded, "states")).transpose()?;
        let env = interruptible(py, |watch| VectorEnv::new(&***loaded, deals, given, watch))?;
        Ok(Box::new(SlotsOf { game: loaded.clone(), env }))
    })
}

/// `num_games` games stepped in one call, each restarting as it ends.
///
/// `reward` is paid to every seat when a game ends: its share of the "win", its "score", or its
/// "margin" over its best rival. Results depend on `seed`, a fresh one if None, and the actions
/// alone. Observations have that `dtype`, int16 or float32; `scaled` gives float32, with typical
/// values from 0 to 1.
///
/// The deals of slot i depend on the seed and i alone, not on `threads`, `num_games` or the play.
/// Threads are started at each step and take 256 games at a time, so they help large batches only.
/// An environment can be copied and pickled in mid-game.
#[pyclass(name = "VectorEnv", module = "meeplekit")]
pub struct PyVectorEnv {
    game: Py<PyGame>,
    slots: Box<dyn Slots>,
    sizes: Sizes,
    format: Format,
    reward: Reward,
    threads: usize,
    seed: u64,
    /// The calls of `random_actions` since the seed was set.
    rolls: u64,
    /// Whether the first deals have been shown or played, so that `reset` must make new ones.
    started: bool,
}

/// What a pickle holds beside the constructor's arguments.
#[derive(FromPyObject, IntoPyObject)]
enum Progress<'py> {
    /// The states, `rolls`, `started`, and the seed of each slot's latest deal.
    Current(Bound<'py, PyStates>, u64, bool, Vec<u64>),
    /// As 0.1.0 wrote it, when each slot held its own deal.
    WithoutDeals(Bound<'py, PyAny>, u64, bool),
}

fn exclusive<'py>(env: &Bound<'py, PyVectorEnv>) -> PyResult<PyRefMut<'py, PyVectorEnv>> {
    env.try_borrow_mut().map_err(|_| busy("VectorEnv"))
}

#[pymethods]
impl PyVectorEnv {
    /// A copy of the states.
    #[pyo3(name = "_snapshot")]
    fn snapshot(env: &Bound<'_, Self>) -> PyResult<PyStates> {
        let (py, env) = (env.py(), &*exclusive(env)?);
        py.detach(|| env.slots.states()).or_raise()
    }

    #[new]
    #[pyo3(signature = (game, num_games, seed = None, threads = 1, reward = "win", dtype = None, scaled = false))]
    fn new(
        game: Bound<'_, PyGame>,
        #[pyo3(from_py_with = int)] num_games: i64,
        seed: Option<&Bound<'_, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
        reward: &str,
        dtype: Option<&Bound<'_, PyAny>>,
        scaled: bool,
    ) -> PyResult<Self> {
        crate::arrays::load_numpy(game.py())?;
        let seed = convert::seed_or_entropy(game.py(), seed)?;
        let (rules, games) = (game.get(), within("num_games", num_games, 1..=MAX_GAMES)?);
        Ok(Self {
            reward: Reward::ALL[choice("reward", reward, &Reward::NAMES)?],
            format: Format::new(rules, dtype, scaled, None)?,
            slots: slots(game.py(), rules, first_deals(seed, games), None)?,
            sizes: Sizes {
                games,
                observation: rules.observation_shape().0,
                actions: rules.num_distinct_actions(),
                players: rules.num_players(),
            },
            game: game.unbind(),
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

    /// The seed that repeats its games: the one given, or else the one drawn from the system.
    #[getter]
    fn seed(slf: &Bound<'_, Self>) -> PyResult<u64> {
        Ok(exclusive(slf)?.seed)
    }

    fn __len__(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(exclusive(slf)?.sizes.games)
    }

    /// Starts each slot's next deal, and gives the first `Batch`, in `out` if that is given. With a
    /// `seed`, it starts over as if built with that seed.
    ///
    /// `states`, one seeded and unfinished state for each slot, take the place of the new deals.
    /// Each keeps its own luck, so copies of one meet the same draws unless you `resample` them.
    /// When it ends, the slot goes on with its own series.
    #[pyo3(signature = (seed = None, out = None, states = None))]
    fn reset<'py>(
        slf: &Bound<'py, Self>,
        seed: Option<&Bound<'py, PyAny>>,
        out: Option<Bound<'py, Batch>>,
        states: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, Batch>> {
        let (py, seed) = (slf.py(), seed.map(convert::seed).transpose()?);
        let given = states.map(PyStates::gather).transpose()?;
        let env = &mut *exclusive(slf)?;
        let batch = Batch::or_fresh(py, out, env.sizes, &env.format)?;
        batch.get().fill(py, env.sizes, &env.format, |buffers| {
            if env.started || seed.is_some() || given.is_some() {
                let deals = match seed {
                    Some(seed) => first_deals(seed, env.sizes.games),
                    None if env.started => env
                        .slots
                        .deals()
                        .iter()
                        .map(|&last| next_deal(last))
                        .collect(),
                    None => env.slots.deals().to_vec(),
                };
                env.slots = slots(py, env.game.get(), deals, given.as_ref().map(Bound::get))?;
            }
            py.detach(|| env.slots.step(None, env.reward, env.threads, buffers))
                .or_raise()
        })?;
        (env.seed, env.rolls) = seed.map_or((env.seed, env.rolls), |seed| (seed, 0));
        env.started = true;
        Ok(batch)
    }

    /// Plays one action in each game, and gives a `Batch` of fresh arrays, or overwrites `out`.
    ///
    /// A refusal changes nothing. One illegal action raises `IllegalAction` with its game's index.
    /// Actions that are not one integer a game, or an `out` that is read-only or of the wrong shape
    /// or type, raise `InvalidInput`.
    #[pyo3(signature = (actions, out = None))]
    fn step<'py>(
        slf: &Bound<'py, Self>,
        actions: &Bound<'py, PyAny>,
        out: Option<Bound<'py, Batch>>,
    ) -> PyResult<Bound<'py, Batch>> {
        let (py, env) = (slf.py(), &mut *exclusive(slf)?);
        let actions = copied::<i64>("actions", actions, "iu", &[env.sizes.games])?;
        let batch = Batch::or_fresh(py, out, env.sizes, &env.format)?;
        batch.get().fill(py, env.sizes, &env.format, |buffers| {
            py.detach(|| {
                env.slots
                    .step(Some(&actions), env.reward, env.threads, buffers)
            })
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

    #[getter]
    fn _threads(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(exclusive(slf)?.threads)
    }

    /// A copy of the state in each slot.
    fn states<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Bound<'py, PyState>>> {
        Self::snapshot(slf)?.objects(slf.py())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, env) = (slf.py(), exclusive(slf)?);
        let arguments = (
            &env.game,
            env.sizes.games,
            env.seed,
            env.threads,
            Reward::NAMES[env.reward as usize],
            env.format.dtype(),
            env.format.is_scaled(),
        );
        let states = Bound::new(py, env.slots.states().or_raise()?)?;
        let progress =
            Progress::Current(states, env.rolls, env.started, env.slots.deals().to_vec());
        (slf.get_type(), arguments, progress).into_bound_py_any(py)
    }

    #[pyo3(signature = (progress, /))]
    fn __setstate__(slf: &Bound<'_, Self>, progress: Progress<'_>) -> PyResult<()> {
        let (states, rolls, started, mut deals) = match progress {
            Progress::Current(states, rolls, started, deals) => (states, rolls, started, deals),
            Progress::WithoutDeals(states, rolls, started) => {
                let states = PyStates::gather(&states)?;
                let deals = migrations::deals(states.get());
                (states, rolls, started, deals)
            }
        };
        let mut env = exclusive(slf)?;
        // The number of slots is fixed, so any other number of states is refused.
        deals.resize(env.sizes.games, 0);
        env.slots = slots(slf.py(), env.game.get(), deals, Some(states.get()))?;
        (env.rolls, env.started) = (rolls, started);
        Ok(())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Batch>()?;
    module.add_class::<PyVectorEnv>()
}
