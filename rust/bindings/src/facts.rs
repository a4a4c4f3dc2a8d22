//! What shared code needs to know of a game, on the class `Game`.

use std::ops::RangeInclusive;

use meeplekit_core::Game;
use meeplekit_core::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::classes::{PyGame, with_game};
use crate::convert::from_value;
use crate::live::Loaded;

struct Outline {
    title: &'static str,
    players: RangeInclusive<usize>,
    has_secrets: bool,
    house: Option<&'static str>,
}

fn outline(game: &PyGame) -> Outline {
    fn of<G: Game>(_: &Loaded<G>) -> Outline {
        Outline {
            title: G::TITLE,
            players: G::PLAYERS,
            has_secrets: G::HAS_SECRETS,
            house: G::HOUSE,
        }
    }
    with_game!(&game.0, loaded => of(loaded))
}

#[pymethods]
impl PyGame {
    /// The name on the box.
    #[getter]
    fn title(&self) -> &'static str {
        outline(self).title
    }

    /// The values that the option `players` can take.
    #[getter]
    fn player_counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, outline(self).players.collect::<Vec<_>>())
    }

    /// Whether a player can know what another does not.
    #[getter]
    fn has_secrets(&self) -> bool {
        outline(self).has_secrets
    }

    /// The name, without "the", of the contender that the rules play; None if there is none.
    #[getter]
    fn house(&self) -> Option<&'static str> {
        outline(self).house
    }

    /// The options that each value of `load_game`'s `rules` sets, with this many players.
    #[getter]
    fn presets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_value(py, &with_game!(&self.0, loaded => loaded.presets()))
    }

    /// What each card with a rule of its own does, by its name in a view.
    #[getter]
    fn card_texts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        with_game!(&self.0, loaded => loaded.card_texts()).into_py_dict(py)
    }
}
