//! What shared code needs to know of a game, on the class `Game`.

use std::ops::RangeInclusive;

use meeplekit_core::Symmetric;
use meeplekit_core::prelude::*;
use meeplekit_search::{Parameter, Parameters};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::classes::{PyGame, with_game};
use crate::convert::from_value;
use crate::live::Loaded;

/// The constants of a game's type.
pub struct Facts {
    pub name: &'static str,
    pub rules_version: u32,
    pub actions: usize,
    pub outcomes: usize,
    pub symmetries: &'static [&'static str],
    title: &'static str,
    players: RangeInclusive<usize>,
    has_secrets: bool,
    pub house: Option<&'static str>,
}

impl Facts {
    #[inline]
    pub fn of<G: Symmetric>(_: &Loaded<G>) -> Self {
        Self {
            name: G::NAME,
            rules_version: G::RULES_VERSION,
            actions: G::ACTIONS,
            outcomes: G::OUTCOMES,
            symmetries: G::SYMMETRIES,
            title: G::TITLE,
            players: G::PLAYERS,
            has_secrets: G::HAS_SECRETS,
            house: G::HOUSE,
        }
    }
}

impl PyGame {
    #[inline]
    pub fn facts(&self) -> Facts {
        with_game!(&self.0, loaded => Facts::of(loaded))
    }
}

#[pymethods]
impl PyGame {
    /// (name, value, least, most) of each constant of the search, which a bot's `tune.NAME` sets.
    fn _search_parameters(&self) -> Vec<(&'static str, f32, f32, f32)> {
        let game = self.name();
        let row = |row: &Parameter| (row.name, row.of(game), *row.range.start(), *row.range.end());
        Parameters::TABLE.iter().map(row).collect()
    }

    /// The name on the box.
    #[getter]
    fn title(&self) -> &'static str {
        self.facts().title
    }

    /// The values that the option `players` can take.
    #[getter]
    fn player_counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.facts().players.collect::<Vec<_>>())
    }

    /// Whether a player can know what another does not.
    #[getter]
    fn has_secrets(&self) -> bool {
        self.facts().has_secrets
    }

    /// The name, without "the", of the contender that the rules play; None if there is none.
    #[getter]
    fn house(&self) -> Option<&'static str> {
        self.facts().house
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
