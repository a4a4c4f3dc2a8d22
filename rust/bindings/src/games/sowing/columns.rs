//! Results that are a few arrays with a row for each sowing.

use meeplekit_games::five_tribes::board::{self, COLOURS, TILES};
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::{array, flat, shaped};

/// What `Board.after` gives: uint8 arrays with a row for each sowing.
#[pyclass(module = "meeplekit.five_tribes", frozen, get_all)]
pub struct Afterstates {
    /// The board once the last colour is collected: rows by 30 tiles by 5 colours.
    counts: Py<PyArrayDyn<u8>>,
    /// The tile of each sowing's last drop.
    end: Py<PyArray1<u8>>,
    /// The colour that each sowing collects, as an index of `COLOURS`.
    colour: Py<PyArray1<u8>>,
    /// How many meeples each sowing collects.
    collected: Py<PyArray1<u8>>,
}

impl Afterstates {
    pub(super) fn new(py: Python<'_>, outcomes: board::Afterstates) -> PyResult<Self> {
        let shape = [outcomes.counts.len(), TILES, COLOURS];
        Ok(Self {
            counts: shaped(
                py,
                outcomes.counts.into_flattened().into_flattened(),
                &shape,
            )?
            .unbind(),
            end: flat(py, outcomes.end)?.unbind(),
            colour: flat(py, outcomes.colour)?.unbind(),
            collected: flat(py, outcomes.collected)?.unbind(),
        })
    }
}

#[pymethods]
impl Afterstates {
    #[staticmethod]
    fn _from_arrays(
        #[pyo3(from_py_with = array)] counts: Py<PyArrayDyn<u8>>,
        end: Py<PyArray1<u8>>,
        colour: Py<PyArray1<u8>>,
        collected: Py<PyArray1<u8>>,
    ) -> Self {
        Self {
            counts,
            end,
            colour,
            collected,
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arrays = (&self.counts, &self.end, &self.colour, &self.collected);
        (py.get_type::<Self>().getattr("_from_arrays")?, arrays).into_bound_py_any(py)
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.end.bind(py).len()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!(
            "<Afterstates of {} sowings: counts, end, colour, collected>",
            self.__len__(py)
        )
    }
}

/// What `Sowings.unpack` gives: arrays with a row for each sowing.
#[pyclass(module = "meeplekit.five_tribes", frozen, get_all)]
pub struct Unpacked {
    /// uint8: the tile that each sowing lifts.
    start: Py<PyArray1<u8>>,
    /// uint8: each sowing's number of steps.
    length: Py<PyArray1<u8>>,
    /// uint8: the tile of each sowing's last drop.
    end: Py<PyArray1<u8>>,
    /// uint8: the colour of each sowing's last drop, as an index of `COLOURS`.
    colour: Py<PyArray1<u8>>,
    /// int8, sowings x steps: the tile of each drop, padded with -1.
    path: Py<PyArrayDyn<i8>>,
    /// int8, sowings x steps: the colour of each drop, padded with -1.
    colours: Py<PyArrayDyn<i8>>,
}

impl Unpacked {
    pub(super) fn new(py: Python<'_>, rows: board::Unpacked) -> PyResult<Self> {
        let shape = [rows.start.len(), rows.tallest];
        Ok(Self {
            start: flat(py, rows.start)?.unbind(),
            length: flat(py, rows.length)?.unbind(),
            end: flat(py, rows.end)?.unbind(),
            colour: flat(py, rows.colour)?.unbind(),
            path: shaped(py, rows.path, &shape)?.unbind(),
            colours: shaped(py, rows.colours, &shape)?.unbind(),
        })
    }
}

#[pymethods]
impl Unpacked {
    #[staticmethod]
    fn _from_arrays(
        #[pyo3(from_py_with = array)] start: Py<PyArray1<u8>>,
        length: Py<PyArray1<u8>>,
        end: Py<PyArray1<u8>>,
        colour: Py<PyArray1<u8>>,
        path: Py<PyArrayDyn<i8>>,
        colours: Py<PyArrayDyn<i8>>,
    ) -> Self {
        Self {
            start,
            length,
            end,
            colour,
            path,
            colours,
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let Self {
            start,
            length,
            end,
            colour,
            path,
            colours,
        } = self;
        (
            py.get_type::<Self>().getattr("_from_arrays")?,
            (start, length, end, colour, path, colours),
        )
            .into_bound_py_any(py)
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.end.bind(py).len()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!(
            "<Unpacked {} sowings: start, length, end, colour, path, colours>",
            self.__len__(py)
        )
    }
}
