//! The argument `evaluator`: a network, the caller's own points or function, or the game's default.

use std::sync::{Arc, OnceLock};

use meeplekit_batch::Reward;
use meeplekit_core::{Error, Result, Watch};
use meeplekit_search::{Answer, Evaluator, Judge, Knowledge, Leaves, Priors};
use numpy::{PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::{borrowed, shaped, unexpected};
use crate::classes::Registered;
use crate::convert::{choice, within};
use crate::errors::{InvalidInput, OrRaise};
use crate::interrupt::interruptible;
use crate::live::Loaded;
use crate::network::{PyNetwork, knowledge};
use crate::points::PointsEvaluator;

const MAX_LEAVES: usize = 4096;
/// The numpy kinds that an answer may have.
const NUMBERS: &str = "biuf";

/// The argument `reward`.
pub fn reward(name: &str) -> PyResult<Reward> {
    Ok(Reward::ALL[choice("reward", name, &Reward::NAMES)?])
}

/// The argument `leaves`.
pub fn leaves(leaves: i64, evaluator: Option<&Bound<'_, PyAny>>) -> PyResult<usize> {
    let leaves = within("leaves", leaves, 1..=MAX_LEAVES)?;
    needs_function("leaves", leaves > 1, evaluator)?;
    Ok(leaves)
}

/// Refuses an argument that only a function as the evaluator has a use for, if it `is_set`.
pub fn needs_function(
    name: &str,
    is_set: bool,
    evaluator: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    match is_set && !evaluator.is_some_and(|it| it.is_callable()) {
        true => Err(InvalidInput::new_err(format!(
            "{name} has no effect unless the evaluator is a function of observations; leave it out"
        ))),
        false => Ok(()),
    }
}

/// What judges the positions of one call.
pub struct Judging<G> {
    knowledge: Arc<dyn Knowledge<G>>,
    function: Option<Function>,
    /// The first exception in the caller's code, or refusal of its answer, which stops every thread.
    raised: Arc<OnceLock<PyErr>>,
}

/// Refuses what cannot be the argument `evaluator`, or cannot go with that `reward`.
pub fn check(evaluator: Option<&Bound<'_, PyAny>>, reward: Reward) -> PyResult<()> {
    let is_known = |it: &&Bound<PyAny>| {
        it.is_callable()
            || it.is_instance_of::<PyNetwork>()
            || it.is_instance_of::<PointsEvaluator>()
    };
    if let Some(given) = evaluator.filter(|it| !is_known(it)) {
        return Err(PyTypeError::new_err(format!(
            "evaluator must be a Network, a PointsEvaluator or a function, not {}",
            given.get_type().name()?
        )));
    }
    needs_function("reward", reward != Reward::Win, evaluator)
}

impl<G: Registered> Judging<G> {
    pub fn new(
        game: &Arc<Loaded<G>>,
        evaluator: Option<&Bound<'_, PyAny>>,
        reward: Reward,
    ) -> PyResult<Self> {
        check(evaluator, reward)?;
        let raised = Arc::new(OnceLock::new());
        let knowledge = match evaluator.and_then(|it| it.cast::<PointsEvaluator>().ok()) {
            Some(points) => points.get().knowledge(points.py(), game, raised.clone())?,
            None => knowledge(game, evaluator.filter(|it| !it.is_callable()))?,
        };
        let function = evaluator
            .filter(|it| it.is_callable())
            .map(|function| Function {
                function: function.clone().unbind(),
                reward,
                actions: G::ACTIONS,
                players: game.players(),
                raised: raised.clone(),
            });
        Ok(Self {
            knowledge,
            function,
            raised,
        })
    }

    /// Runs `work` as [`interruptible`] does. An exception in the caller's code comes out as itself.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(Judge<G>, Watch) -> Result<T> + Send,
    ) -> PyResult<T> {
        let judge = Judge {
            knowledge: &*self.knowledge,
            evaluator: self.function.as_ref().map(|it| it as &dyn Evaluator),
        };
        let raised = &*self.raised;
        let outcome = interruptible(py, |watch| {
            work(judge, &|| {
                raised.get().map_or_else(watch, |_| Err(Error::Interrupted))
            })
        });
        raised
            .get()
            .map_or(outcome, |error| Err(error.clone_ref(py)))
    }
}

/// `function(observations, masks) -> (priors, values)`
struct Function {
    function: Py<PyAny>,
    reward: Reward,
    actions: usize,
    players: usize,
    raised: Arc<OnceLock<PyErr>>,
}

impl Function {
    fn call(
        &self,
        py: Python<'_>,
        leaves: Leaves,
        read: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> PyResult<()> {
        py.check_signals()?;
        let len = leaves.len;
        let observations = shaped(py, leaves.observations, &[len, leaves.width])?;
        let masks = shaped(py, leaves.masks, &[len, self.actions])?;
        let answer = self.function.bind(py).call1((observations, masks))?;
        let pair = answer.extract::<[Bound<PyAny>; 2]>();
        let [priors, values] = pair.map_err(|_| {
            unexpected("the evaluator's answer", "a pair (priors, values)", &answer)
        })?;
        // Wide numbers may be too small for float32 until they are scaled.
        let wide = priors.is_instance_of::<PyArrayDyn<f64>>()
            || !priors.is_instance_of::<PyUntypedArray>();
        let (name, shape) = ("the evaluator's priors", [len, self.actions]);
        let (single, double);
        let priors = if wide {
            double = borrowed(name, &priors, NUMBERS, &shape)?;
            Priors::Double(double.as_slice()?)
        } else {
            single = borrowed(name, &priors, NUMBERS, &shape)?;
            Priors::Single(single.as_slice()?)
        };
        let values = borrowed(
            "the evaluator's values",
            &values,
            NUMBERS,
            &[len, self.players],
        )?;
        let values = values.as_slice()?;
        // Read in place, and so with the GIL held: a copy would take as long as the work.
        read(Answer { priors, values }).or_raise()
    }
}

impl Evaluator for Function {
    fn evaluate(&self, leaves: Leaves, read: &mut dyn FnMut(Answer) -> Result<()>) -> Result<()> {
        if self.raised.get().is_some() {
            return Err(Error::Interrupted);
        }
        let outcome = Python::try_attach(|py| {
            let keep = |error| drop(self.raised.set(error));
            self.call(py, leaves, read).map_err(keep).ok()
        });
        outcome.flatten().ok_or(Error::Interrupted)
    }

    fn reward(&self) -> Reward {
        self.reward
    }
}
