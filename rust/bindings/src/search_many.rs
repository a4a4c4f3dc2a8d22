//! Search with the user's own evaluator.

use meeplekit_core::State;
use meeplekit_search::{ManySearch, PuctSettings, Reward};
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::{readable, shaped, unexpected};
use crate::convert::{self, choice, int, number_within, within};
use crate::errors::{InvalidInput, OrRaise};
use crate::games::{Registered, with_state};
use crate::interrupt::interruptible;
use crate::live::Loaded;
use crate::search::{MAX_SIMULATIONS, max_bytes};
use crate::state::{PyState, states_of};
use crate::vector_env::MAX_GAMES;

/// What `search_many` found, a row a root.
#[pyclass(module = "meeplekit", frozen, get_all)]
pub struct SearchBatch {
    /// int32, roots x actions: the visits of each id. A row sums to `simulations`.
    visits: Py<PyArrayDyn<i32>>,
    /// float32, roots x actions: the mean value of each id for the mover; 0 if it had no visit.
    action_values: Py<PyArrayDyn<f32>>,
    /// float32, roots x players: the mean value of all simulations, the mover's first.
    values: Py<PyArrayDyn<f32>>,
}

#[pymethods]
impl SearchBatch {
    #[new]
    fn new(
        visits: Py<PyArrayDyn<i32>>,
        action_values: Py<PyArrayDyn<f32>>,
        values: Py<PyArrayDyn<f32>>,
    ) -> Self {
        Self {
            visits,
            action_values,
            values,
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arrays = (&self.visits, &self.action_values, &self.values);
        (py.get_type::<Self>(), arrays).into_bound_py_any(py)
    }
}

/// Runs PUCT from each of `states`, which share one game, from what its mover knows.
///
/// `evaluator(observations, masks)` gets a batch of leaves, and returns priors (leaves x actions)
/// and values (leaves x players, the mover first). A finished game is worth its `reward`, as in
/// `VectorEnv`. `root_noise` is the part of the root's priors that Dirichlet noise replaces.
#[pyfunction]
#[pyo3(signature = (states, simulations, evaluator, c_puct = 1.5, root_noise = 0.0, seed = 0, reward = "win", memory_mb = 2048))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
fn search_many(
    states: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = int)] simulations: i64,
    evaluator: &Bound<'_, PyAny>,
    c_puct: f64,
    root_noise: f64,
    #[pyo3(from_py_with = convert::seed)] seed: u64,
    reward: &str,
    #[pyo3(from_py_with = int)] memory_mb: i64,
) -> PyResult<SearchBatch> {
    let settings = PuctSettings {
        simulations: within("simulations", simulations, 1..=MAX_SIMULATIONS)? as u64,
        c_puct: number_within("c_puct", c_puct, 0.0..=1e6)?,
        root_noise: number_within("root_noise", root_noise, 0.0..=1.0)?,
        reward: Reward::ALL[choice("reward", reward, &Reward::NAMES)?],
        max_bytes: max_bytes(memory_mb)?,
    };
    if !evaluator.is_callable() {
        return Err(PyTypeError::new_err("evaluator must be callable"));
    }
    let objects = states
        .try_iter()?
        .take(MAX_GAMES + 1)
        .map(|state| Ok(state?.cast_into::<PyState>()?));
    let objects = objects.collect::<PyResult<Vec<_>>>()?;
    if !(1..=MAX_GAMES).contains(&objects.len()) {
        return Err(InvalidInput::new_err(format!(
            "states must hold 1 to {MAX_GAMES} states"
        )));
    }
    let first = objects[0].try_borrow()?.0.clone();
    with_state!(&first, live => {
        let roots: Vec<State<_>> = states_of(&live.loaded, &objects)?;
        let search = ManySearch::new(live.game(), &roots, settings, seed);
        run(&live.loaded, search.or_raise()?, roots.len(), evaluator)
    })
}

fn run<G: Registered>(
    game: &Loaded<G>,
    mut search: ManySearch<G>,
    roots: usize,
    evaluator: &Bound<'_, PyAny>,
) -> PyResult<SearchBatch> {
    let (py, players) = (evaluator.py(), game.players());
    loop {
        py.check_signals()?;
        let leaves = interruptible(py, |watch| search.gather(watch))?;
        if leaves.len == 0 {
            break;
        }
        let observations = shaped(py, leaves.observations, &[leaves.len, game.observation_len])?;
        let masks = shaped(py, leaves.masks, &[leaves.len, G::ACTIONS])?;
        let answer = evaluator.call1((observations, masks))?;
        let pair = answer.extract::<[Bound<PyAny>; 2]>();
        let [priors, values] = pair.map_err(|_| {
            unexpected("the evaluator's answer", "a pair (priors, values)", &answer)
        })?;
        let priors = answered("priors", &priors, leaves.len, G::ACTIONS)?;
        let values = answered("values", &values, leaves.len, players)?;
        // Read in place, and so with the GIL held: a copy would take as long as the work.
        search
            .absorb(priors.as_slice()?, values.as_slice()?)
            .or_raise()?;
    }
    let (visits, action_values, values) = search.results();
    Ok(SearchBatch {
        visits: shaped(py, visits, &[roots, G::ACTIONS])?.unbind(),
        action_values: shaped(py, action_values, &[roots, G::ACTIONS])?.unbind(),
        values: shaped(py, values, &[roots, players])?.unbind(),
    })
}

/// One part of the evaluator's answer, which must have a row of `width` numbers for each leaf.
fn answered<'py>(
    part: &str,
    object: &Bound<'py, PyAny>,
    leaves: usize,
    width: usize,
) -> PyResult<PyReadonlyArrayDyn<'py, f32>> {
    let name = format!("the evaluator's {part}");
    let array = readable::<f32>(&name, object, "biuf")?;
    if array.shape() != [leaves, width] {
        let given = array.getattr("shape")?;
        return Err(InvalidInput::new_err(format!(
            "{name} must have shape ({leaves}, {width}), not {given}"
        )));
    }
    Ok(array.try_readonly()?)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<SearchBatch>()?;
    module.add_function(wrap_pyfunction!(search_many, module)?)
}
