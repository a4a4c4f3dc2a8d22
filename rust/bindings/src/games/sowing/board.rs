//! `Board`.

use meeplekit_games::five_tribes::board::{Board, COLOURS, MAX_SOWINGS, TILES};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::columns::Afterstates;
use super::counts::read_counts;
use super::moves::{PySowings, SowingChunks};
use super::{QUICK_ITEMS, exact, run};
use crate::arrays::shaped;
use crate::convert::{int, within};
use crate::errors::{InvalidInput, OrRaise};

/// The tallest piles that are listed, and counted, in about a millisecond at worst.
const QUICK_TO_LIST: usize = 5;
const QUICK_TO_COUNT: usize = 16;

/// The meeples on the 30 tiles, numbered row by row. Immutable and hashable.
///
/// Make one with `from_text` or `from_counts`, or take a state's `board`. Each has its own
/// `match_own_drops`, which all its answers follow.
#[pyclass(name = "Board", module = "meeplekit.five_tribes", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);

#[pymethods]
impl PyBoard {
    /// Reads 5 lines of 6 piles, such as "wyy": y vizier, w elder, g merchant, b builder,
    /// r assassin, and "-" for an empty tile. A pile holds up to 90.
    #[staticmethod]
    #[pyo3(signature = (text, match_own_drops = true))]
    fn from_text(text: &Bound<'_, PyString>, match_own_drops: bool) -> PyResult<Self> {
        let board = Board::from_text(&text.to_string_lossy()).or_raise()?;
        Ok(Self(board.matching_own_drops(match_own_drops)))
    }

    /// The board with these counts: 30 tiles by 5 colours.
    #[staticmethod]
    #[pyo3(signature = (counts, match_own_drops = true))]
    fn from_counts(counts: &Bound<'_, PyAny>, match_own_drops: bool) -> PyResult<Self> {
        let board = Board::from_counts(&read_counts("counts", counts, false)?[0]).or_raise()?;
        Ok(Self(board.matching_own_drops(match_own_drops)))
    }

    /// Whether the last meeple may match one dropped earlier in the same sowing. If not, the end
    /// tile must hold its colour before the move. Equality and pickles include it; the text and the
    /// counts do not.
    #[getter]
    fn match_own_drops(&self) -> bool {
        self.0.matches_own_drops()
    }

    /// The text that `from_text` reads, with each pile's letters in colour order.
    fn to_text(&self) -> String {
        self.0.to_string()
    }

    /// A new uint8 array of 30 tiles by 5 colours.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        shaped(
            py,
            self.0.to_counts().as_flattened().to_vec(),
            &[TILES, COLOURS],
        )
    }

    /// An int32 row (start, end, colour) for each way that a sowing can begin and end, ordered by
    /// start, colour and end.
    fn landings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        let rows = self.0.landings();
        let shape = [rows.len(), 3];
        shaped(
            py,
            rows.as_flattened()
                .iter()
                .map(|&cell| cell.into())
                .collect(),
            &shape,
        )
    }

    /// The exact number of sowings, found without listing them. One pile of 22 can pass 2**64.
    fn count_sowings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let quick = self.0.tallest() <= QUICK_TO_COUNT;
        exact(py, &run(py, quick, |watch| self.0.count_sowings(watch))?)
    }

    /// Every legal sowing, by ascending start: one for each start, path and colour order. With
    /// `distinct`, one for each outcome: board after collecting, end tile, colour and number
    /// collected.
    ///
    /// Within one start, the order is the same on every CPU but may change between versions. A
    /// board with more than `MAX_SOWINGS` is refused at once, even with `distinct`; use
    /// `iter_sowings`.
    #[pyo3(signature = (distinct = false))]
    fn sowings(&self, py: Python<'_>, distinct: bool) -> PyResult<PySowings> {
        let quick = self.0.tallest() + usize::from(distinct) <= QUICK_TO_LIST;
        let list = if distinct {
            Board::distinct_sowings
        } else {
            Board::sowings
        };
        run(py, quick, |watch| list(&self.0, watch)).map(PySowings)
    }

    /// The list of `sowings()` at any length, as `Sowings` of `chunk` rows (20 million at most).
    #[pyo3(signature = (chunk = 65536))]
    fn iter_sowings(&self, #[pyo3(from_py_with = int)] chunk: i64) -> PyResult<SowingChunks> {
        let rows = within("chunk", chunk.min(MAX_SOWINGS as i64), 1..=MAX_SOWINGS)?;
        Ok(SowingChunks {
            stream: self.0.stream_sowings(),
            rows,
        })
    }

    /// What each sowing leads to, once its last colour is collected.
    ///
    /// `moves` is a `Sowings`, its packed array, one `Sowing` or a list of them. A move that this
    /// board does not allow is refused.
    fn after(&self, moves: &Bound<'_, PyAny>) -> PyResult<Afterstates> {
        let (py, moves) = (moves.py(), PySowings::read(moves)?);
        let sowings = &moves.get().0;
        let quick = sowings.len() <= QUICK_ITEMS;
        Afterstates::new(py, run(py, quick, |watch| self.0.after(sowings, watch))?)
    }

    /// The number of runs of exactly `depth` sowings, each followed by its collection alone.
    fn perft<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = int)] depth: i64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let depth = usize::try_from(depth)
            .map_err(|_| InvalidInput::new_err("depth must not be negative"))?;
        exact(py, &run(py, false, |watch| self.0.perft(depth, watch))?)
    }

    fn __str__(&self) -> String {
        self.to_text()
    }

    fn __repr__(&self) -> String {
        let reading = match self.match_own_drops() {
            true => "",
            false => ", match_own_drops=False",
        };
        format!("Board.from_text({:?}{reading})", self.to_text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (
            py.get_type::<Self>().getattr("from_text")?,
            (self.to_text(), self.match_own_drops()),
        )
            .into_pyobject(py)
    }
}
