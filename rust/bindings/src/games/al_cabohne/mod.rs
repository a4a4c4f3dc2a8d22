//! Al Cabohne's classes, and the prices of its beans.

use meeplekit_core::Field;
use meeplekit_games::al_cabohne::{
    BEAN_NAMES, BEANOMETERS, BOSS_NAMES, BOSS_PRICES, Bean, COPIES, PRINTED_NAMES,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::classes::al_cabohne::{Rules, State};
use crate::convert::{int, within};
use crate::errors::OrRaise;
use crate::pad;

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
    let bean = Field::new("bean", &bean.into())
        .required(Bean::read)
        .or_raise()?;
    let cards = within("cards", cards, 0..=COPIES[bean as usize].into())?;
    Ok(bean.harvest_value(cards as u8))
}

/// A score pad: from a dict for each player, and one for the `mafia`, their points by category.
///
/// The keys are `coins`, `fields` (cards by bean, still unsold) and a player's `name`. A missing
/// key is 0. The mafia's line comes last.
///
/// It refuses more cards than the box has, more beans than fields, and a field that its boss would
/// have sold.
#[pyfunction]
#[pyo3(signature = (players, mafia = None))]
fn score<'py>(
    players: &Bound<'py, PyAny>,
    mafia: Option<&Bound<'py, PyAny>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    pad::points(&pad::default_rules::<Rules>()?, players, mafia)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("BEANS", PyTuple::new(py, BEAN_NAMES)?)?;
    module.add("PRINTED_NAMES", PyTuple::new(py, PRINTED_NAMES)?)?;
    module.add(
        "BEANOMETERS",
        PyTuple::new(py, BEANOMETERS.map(<(u8, u8, u8, u8)>::from))?,
    )?;
    module.add("BOSSES", PyTuple::new(py, BOSS_NAMES)?)?;
    module.add("COPIES", PyTuple::new(py, COPIES)?)?;
    module.add("BOSS_PRICES", PyTuple::new(py, BOSS_PRICES)?)?;
    module.add_function(wrap_pyfunction!(score, module)?)?;
    module.add_function(wrap_pyfunction!(harvest_value, module)?)
}
