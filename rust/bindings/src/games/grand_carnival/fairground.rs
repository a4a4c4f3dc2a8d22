//! One player's board, as cell sets.

use meeplekit_games::grand_carnival as engine;
use meeplekit_games::grand_carnival::cells::CellSet;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::InvalidInput;

fn damaged() -> PyErr {
    InvalidInput::new_err("the pickle is damaged, or from a newer meeplekit")
}

/// One player's board at one moment. Made by `State.fairground`.
#[pyclass(frozen, eq, hash, module = "meeplekit.grand_carnival")]
#[derive(PartialEq, Hash)]
pub struct Fairground(pub engine::Fairground);

#[pymethods]
impl Fairground {
    /// The construction sites that an attraction may cover: bare, and with no guest.
    #[getter]
    fn free_sites(&self) -> u64 {
        self.0.free_sites().0
    }

    /// The walkways, vacant or not.
    #[getter]
    fn walkways(&self) -> u64 {
        self.0.walkways.0
    }

    /// The cells on which a guest stands.
    #[getter]
    fn guests(&self) -> u64 {
        self.0.guests.0
    }

    /// The cells on which a barker stands.
    #[getter]
    fn barkers(&self) -> u64 {
        self.0.barkers.0
    }

    /// The cells of the slots that have no tile.
    #[getter]
    fn empty_slots(&self) -> u64 {
        self.0.unlaid().0
    }

    /// The attractions, in the order of their first cells.
    #[getter]
    fn attractions(&self) -> Vec<Attraction> {
        self.0.attractions().map(Attraction).collect()
    }

    /// The numbers not yet covered this round, ascending.
    #[getter]
    fn numbers_left(&self) -> Vec<u32> {
        self.0.numbers()
    }

    /// Which of "left" and "right" hold a guest.
    #[getter]
    fn entrances(&self) -> Vec<&'static str> {
        self.0.waiting()
    }

    /// How many guests are in the big top.
    #[getter]
    fn big_top(&self) -> u8 {
        self.0.big_top
    }

    /// The abilities of the Tricks claimed.
    #[getter]
    fn abilities(&self) -> Vec<&'static str> {
        self.0.ability_names()
    }

    #[staticmethod]
    fn _from_words(words: [u64; 5], attractions: Vec<PyRef<'_, Attraction>>) -> PyResult<Self> {
        let attractions: Vec<_> = attractions.iter().map(|built| built.0).collect();
        engine::Fairground::from_words(words, &attractions)
            .map(Self)
            .ok_or_else(damaged)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rebuild = py.get_type::<Self>().getattr("_from_words")?;
        (rebuild, (self.0.to_words(), self.attractions())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!(
            "<Fairground free_sites={:#x} walkways={:#x} guests={:#x} barkers={:#x} attractions={}>",
            self.free_sites(),
            self.walkways(),
            self.guests(),
            self.barkers(),
            self.0.attractions().count(),
        )
    }
}

/// An attraction on a fairground.
#[pyclass(frozen, eq, hash, module = "meeplekit.grand_carnival")]
#[derive(PartialEq, Hash)]
pub struct Attraction(engine::Attraction);

#[pymethods]
impl Attraction {
    /// The name of its shape, such as "t4".
    #[getter]
    fn shape(&self) -> &'static str {
        self.0.shape().name()
    }

    /// How many cells it covers, which is also the most tickets that it takes.
    #[getter]
    fn size(&self) -> u32 {
        self.0.cells.len().into()
    }

    /// The cell set that it covers.
    #[getter]
    fn cells(&self) -> u64 {
        self.0.cells.0
    }

    /// How many tickets it has.
    #[getter]
    fn tickets(&self) -> u8 {
        self.0.tickets
    }

    #[staticmethod]
    fn _from_cells(cells: u64, tickets: u8) -> PyResult<Self> {
        engine::Attraction::new(CellSet(cells), tickets)
            .map(Self)
            .ok_or_else(damaged)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rebuild = py.get_type::<Self>().getattr("_from_cells")?;
        (rebuild, (self.cells(), self.tickets())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let cells = self.0.cells.names().join(" ");
        format!(
            "<Attraction {} on {cells}, tickets={}>",
            self.shape(),
            self.tickets()
        )
    }
}
