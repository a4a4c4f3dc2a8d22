//! Al Cabohne's classes, and the prices of its beans.

use meeplekit_al_cabohne::{BEAN_NAMES, BOSS_NAMES, BOSS_PRICES, Bean, COPIES};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{choice, int, within};
use crate::game::PyGame;
use crate::state::PyState;

pub type Rules = meeplekit_al_cabohne::AlCabohne;

/// Al Cabohne under one choice of options.
#[pyclass(frozen, extends = PyGame, module = "meeplekit.al_cabohne")]
pub struct Game;

/// A game of Al Cabohne in progress.
#[pyclass(extends = PyState, module = "meeplekit.al_cabohne")]
pub struct State;

#[pymethods]
impl State {
    /// The mafia's coins if the game ended now, with the bosses' fields sold.
    fn mafia_score(slf: PyRef<'_, Self>) -> i32 {
        slf.as_super().live::<Rules>().position().mafia_score()
    }
}

/// The coins that a field of `cards` cards of that bean pays.
#[pyfunction]
fn harvest_value(bean: &str, #[pyo3(from_py_with = int)] cards: i64) -> PyResult<u8> {
    let kind = choice("bean", bean, &BEAN_NAMES)?;
    let cards = within("cards", cards, 0..=COPIES[kind].into())?;
    Ok(Bean::ALL[kind].harvest_value(cards as u8))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("BEANS", PyTuple::new(py, BEAN_NAMES)?)?;
    module.add("BOSSES", PyTuple::new(py, BOSS_NAMES)?)?;
    module.add("COPIES", PyTuple::new(py, COPIES)?)?;
    module.add("BOSS_PRICES", PyTuple::new(py, BOSS_PRICES)?)?;
    module.add_function(wrap_pyfunction!(harvest_value, module)?)
}
