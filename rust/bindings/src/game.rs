//! The class `Game`, and the ways to a first state.

use std::sync::Arc;

use meeplekit_core::prelude::*;
use meeplekit_core::{Action, Field, Luck, Rng, State, Value};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyRange, PySlice, PyTuple};

use crate::classes::{NAMES, PyGame, PyState, Registered, with_game, with_rules};
use crate::convert::{self, choice, from_value, seed_or_entropy, to_value};
use crate::errors::OrRaise;
use crate::live::{Live, Loaded};

impl PyGame {
    fn option_values(&self) -> Value {
        with_game!(&self.0, loaded => loaded.options())
    }
}

#[pymethods]
impl PyGame {
    /// The name that `load_game` takes.
    #[getter]
    pub fn name(&self) -> &'static str {
        self.facts().name
    }

    /// Every option's value: `load_game(game.name, **game.options) == game`.
    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_value(py, &self.option_values())
    }

    /// Rises when a change of the rules alters how some recorded game plays.
    #[getter]
    fn rules_version(&self) -> u32 {
        self.facts().rules_version
    }

    /// The number of seats.
    pub fn num_players(&self) -> usize {
        with_game!(&self.0, loaded => loaded.players())
    }

    /// The number of action ids, and the length of a mask.
    pub fn num_distinct_actions(&self) -> usize {
        self.facts().actions
    }

    /// A bound on the ids of chance outcomes.
    fn max_chance_outcomes(&self) -> usize {
        self.facts().outcomes
    }

    /// A bound on the players' actions in one game, draws aside.
    fn max_game_length(&self) -> usize {
        with_game!(&self.0, loaded => loaded.max_length())
    }

    /// The named blocks of action ids.
    fn action_layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let layout = PyDict::new(py);
        for (name, ids) in with_game!(&self.0, loaded => loaded.action_layout()) {
            layout.set_item(
                name,
                PyRange::new(py, ids.start as isize, ids.end as isize)?,
            )?;
        }
        Ok(layout)
    }

    /// The shape of an observation, which is flat.
    pub fn observation_shape(&self) -> (usize,) {
        (with_game!(&self.0, loaded => loaded.observation_len),)
    }

    /// Each part of an observation by name, as (slice, shape): `observation[slice].reshape(shape)`.
    fn observation_layout<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (layout, slice) = (PyDict::new(py), py.get_type::<PySlice>());
        let mut start = 0;
        for part in with_game!(&self.0, loaded => loaded.observation_layout()) {
            let (end, shape) = (start + part.places(), PyTuple::new(py, &part.shape)?);
            layout.set_item(part.name, (slice.call1((start, end))?, shape))?;
            start = end;
        }
        Ok(layout)
    }

    /// A new game, dealt by `seed` (None for a random one). With `chance="explicit"` it starts
    /// before the deal, and the caller settles every draw.
    #[pyo3(signature = (seed = None, chance = "seeded"))]
    fn new_initial_state<'py>(
        &self,
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
        chance: &str,
    ) -> PyResult<Bound<'py, PyState>> {
        let luck = luck(chance, seed_or_entropy(py, seed)?)?;
        with_game!(&self.0, loaded => state_at(py, loaded, loaded.start(), luck))
    }

    /// The outcomes that `seed` deals: applied to an explicit first state, they give its position.
    fn deal_outcomes(&self, #[pyo3(from_py_with = convert::seed)] seed: u64) -> Vec<Action> {
        let mut outcomes = Vec::new();
        with_game!(&self.0, loaded => {
            let mut state = State { position: loaded.start(), luck: Luck::seeded(seed) };
            state.settle_draws(&***loaded, |outcome| outcomes.push(outcome));
        });
        outcomes
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.name() == other.name() && self.option_values() == other.option_values()
    }

    fn __hash__(&self) -> u64 {
        with_game!(&self.0, loaded => loaded.key)
    }

    fn __repr__(&self) -> String {
        format!(
            "<meeplekit.Game {}, players={}>",
            self.name(),
            self.num_players()
        )
    }
}

/// The luck that the arguments `chance` and `seed` ask for.
pub fn luck(chance: &str, seed: u64) -> PyResult<Luck> {
    Ok([Luck::seeded(seed), Luck::EXPLICIT][choice("chance", chance, &["seeded", "explicit"])?])
}

/// A new state object at `position`.
pub fn state_at<'py, G: Registered>(
    py: Python<'py>,
    loaded: &Arc<Loaded<G>>,
    position: G::Position,
    luck: Luck,
) -> PyResult<Bound<'py, PyState>> {
    let state = State::new(&***loaded, position, luck);
    Live {
        loaded: loaded.clone(),
        state,
    }
    .into_object(py)
}

/// The game of that name. `meeplekit.load_game` reads any files among the options first.
#[pyfunction]
fn load_game<'py>(name: &str, options: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyGame>> {
    let values = to_value("options", options)?;
    with_rules!(NAMES[choice("game", name, NAMES)?], G => {
        let game = G::new(&Field::new("options", &values)).or_raise()?;
        G::game_object(options.py(), Loaded::new(game))
    })
}

/// A state built from any part of a view. What `fields` leaves out gets its start value, follows
/// from the rest, or is sampled by `seed`, which also settles the draws to come unless `chance`
/// is "explicit".
#[pyfunction]
#[pyo3(signature = (game, fields, seed = 0, chance = "seeded"))]
fn position<'py>(
    game: &PyGame,
    fields: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = convert::seed)] seed: u64,
    chance: &str,
) -> PyResult<Bound<'py, PyState>> {
    let (values, mut rng) = (to_value("", fields)?, Rng::new(seed));
    Field::new("fields", &values)
        .ensure(values.is_object(), "must be a dict")
        .or_raise()?;
    with_game!(&game.0, loaded => {
        let position = loaded.arrange(&Field::new("", &values), &mut rng).or_raise()?;
        state_at(fields.py(), loaded, position, luck(chance, seed)?)
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyGame>()?;
    module.add_function(wrap_pyfunction!(load_game, module)?)?;
    module.add_function(wrap_pyfunction!(position, module)?)
}
