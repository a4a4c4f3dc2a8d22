//! Score pads.

use meeplekit_core::pad::{self, Line};
use meeplekit_core::{Field, Game, Value};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::classes::{PyGame, with_game};
use crate::convert::to_value;
use crate::errors::{InvalidInput, OrRaise};

fn lines<G: Game>(
    game: &G,
    players: &Bound<'_, PyAny>,
    house: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<Line>> {
    let name = G::HOUSE.unwrap_or("house");
    let players = to_value("players", players)?;
    let house = house.map(|house| to_value(name, house)).transpose()?;
    let (players, house) = (Field::new("players", &players), house.unwrap_or_default());
    pad::score(game, &players, &Field::new(name, &house)).or_raise()
}

/// The points by category, and their total.
fn categories<'py>(py: Python<'py>, line: &Line) -> PyResult<Bound<'py, PyDict>> {
    let total = [("total", line.total())];
    line.points.iter().copied().chain(total).into_py_dict(py)
}

/// The game with its default options, for a pad that names none.
pub fn default_rules<G: Game>() -> PyResult<G> {
    G::new(&Field::new("", &Value::Null)).or_raise()
}

/// What each game's function `score` gives: points by category, after the name if there is one.
pub fn points<'py, G: Game>(
    game: &G,
    players: &Bound<'py, PyAny>,
    house: Option<&Bound<'py, PyAny>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let py = players.py();
    let flat = |line: Line| {
        let dict = PyDict::new(py);
        if let Some(name) = &line.name {
            dict.set_item("name", name)?;
        }
        dict.update(categories(py, &line)?.as_mapping())?;
        Ok(dict)
    };
    lines(game, players, house)?.into_iter().map(flat).collect()
}

#[pymethods]
impl PyGame {
    /// Scores a real table from a dict of counts for each player, as the game's own `score` takes
    /// them. Gives "name", "points", "wins" and "needs" for each, and last for the `house`, in a
    /// game that has one. Points that would rest on a stand-in are None, as every "wins" then is,
    /// and "needs" has the keys of the components that would give them.
    #[pyo3(signature = (players, house = None))]
    fn score_pad<'py>(
        &self,
        players: &Bound<'py, PyAny>,
        house: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let py = players.py();
        if let (Some(name), None) = (self.facts().house, house) {
            return Err(InvalidInput::new_err(format!(
                "{name}: is missing; it can beat every player, so give its counts too"
            )));
        }
        let nested = |line: Line| {
            let dict = PyDict::new(py);
            dict.set_item("name", &line.name)?;
            dict.set_item("points", categories(py, &line)?)?;
            dict.set_item("wins", line.wins)?;
            dict.set_item("needs", line.needs)?;
            Ok(dict)
        };
        let lines = with_game!(&self.0, loaded => lines(&***loaded, players, house))?;
        lines.into_iter().map(nested).collect()
    }
}
