//! Five Tribes: its state's ways to the board kernels, and the score pad.

use meeplekit_games::five_tribes::board::Tile;
use meeplekit_games::five_tribes::{
    CARD_NAMES, DJINN_NAMES, DJINN_POINTS, DJINN_TEXTS, Position, TILE_NAMES, TILE_VALUES,
    TRIBE_NAMES,
};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::sowing::{PyBoard, PySowing};
use crate::classes::five_tribes::{Rules, State};
use crate::errors::OrRaise;
use crate::pad;

/// The fields of `State.tiles`, with their numpy types.
const TILE_RECORD: [(&str, &str); 5] = [
    ("kind", "U12"),
    ("value", "i2"),
    ("owner", "i2"),
    ("palms", "i2"),
    ("palaces", "i2"),
];

/// A copy of the position, so that the borrow ends before any Python code runs.
fn position(state: PyRef<'_, State>) -> Position {
    *state.as_super().live::<Rules>().position()
}

#[pymethods]
impl State {
    /// The meeples on the tiles, without any in hand.
    #[getter]
    fn board(slf: PyRef<'_, Self>) -> PyBoard {
        PyBoard(*position(slf).board())
    }

    /// 30 numpy records: `kind`, `value`, `owner` (-1 for nobody), `palms` and `palaces`.
    #[getter]
    fn tiles(slf: PyRef<'_, Self>) -> PyResult<Bound<'_, PyAny>> {
        let (py, position) = (slf.py(), position(slf));
        let record = |tile| {
            let facts = position.tile_facts(tile);
            let owner = facts.owner.map_or(-1, |owner| owner as i8);
            (facts.kind, facts.value, owner, facts.palms, facts.palaces)
        };
        let records: Vec<_> = Tile::all().map(record).collect();
        // numpy 1.26 has `rec` as an attribute only, not as a module to import.
        py.import("numpy")?
            .getattr("rec")?
            .call_method1("array", (records, TILE_RECORD.to_vec()))
    }

    /// The action ids that play one of `board.sowings()`, from the phase "lifting".
    fn sowing_actions(slf: PyRef<'_, Self>, sowing: &PySowing) -> PyResult<Vec<u16>> {
        position(slf)
            .sowing_actions(sowing.0.start, &sowing.0.steps)
            .or_raise()
    }
}

/// A score pad: from a dict of belongings for each player, their points by category.
///
/// The keys are `gold`, `viziers`, `elders`, `palms`, `palaces` and `fakirs` (counts), `tiles`
/// (printed values), `goods` (counts by name) and `djinns` (names). A missing key is 0. A `name`
/// is handed back.
#[pyfunction]
fn score<'py>(players: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyDict>>> {
    pad::points(&pad::default_rules::<Rules>()?, players, None)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add("TRIBES", PyTuple::new(py, TRIBE_NAMES)?)?;
    module.add("CARDS", PyTuple::new(py, CARD_NAMES)?)?;
    module.add("DJINNS", PyTuple::new(py, DJINN_NAMES)?)?;
    module.add("DJINN_POINTS", PyTuple::new(py, DJINN_POINTS)?)?;
    module.add("DJINN_TEXTS", PyTuple::new(py, DJINN_TEXTS)?)?;
    module.add("TILE_KINDS", PyTuple::new(py, TILE_NAMES)?)?;
    module.add("TILE_VALUES", PyTuple::new(py, TILE_VALUES)?)?;
    module.add_function(wrap_pyfunction!(score, module)?)
}
