//! One sowing, a list of them, and a stream of lists.

use meeplekit_core::{memory, quoted};
use meeplekit_games::five_tribes::board::{Colour, Sowing, Sowings, Stream, TILES, Tile};
use numpy::ndarray::{ArrayView1, ArrayView2};
use numpy::npyffi::NPY_ARRAY_WRITEABLE;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyUntypedArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PySlice, PyTuple};

use super::columns::Unpacked;
use super::{QUICK_ITEMS, run};
use crate::arrays::{as_array, load_numpy, readable, unexpected};
use crate::convert::{int, list, within};
use crate::errors::{InvalidInput, OrRaise};
use crate::indexing;

/// A whole move: the tile lifted, the tiles stepped on, and the colour dropped on each.
#[pyclass(name = "Sowing", module = "meeplekit.five_tribes", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PySowing(pub Sowing);

#[pymethods]
impl PySowing {
    #[new]
    fn new(start: &Bound<'_, PyAny>, path: &Bound<'_, PyAny>, colours: &str) -> PyResult<Self> {
        let path: Vec<Bound<PyAny>> = list("path", path)?;
        let tile = |name: &str, tile| within(name, int(tile)?, 0..=TILES - 1).map(Tile::new);
        if colours.chars().count() != path.len() {
            let (steps, colours) = (path.len(), quoted(colours));
            return Err(InvalidInput::new_err(format!(
                "colours must have a letter for each of the path's {steps} steps, not {colours}"
            )));
        }
        let mut steps = Vec::new();
        for (step, (place, letter)) in path.iter().zip(colours.chars()).enumerate() {
            let colour = Colour::from_letter(letter).ok_or_else(|| {
                InvalidInput::new_err(format!(
                    "colours[{step}] must be y, w, g, b or r, not {letter:?}"
                ))
            })?;
            steps.push((tile(&format!("path[{step}]"), place)?, colour));
        }
        Sowing::new(tile("start", start)?, steps)
            .or_raise()
            .map(Self)
    }

    /// The tile whose pile is lifted.
    #[getter]
    fn start(&self) -> usize {
        self.0.start.index()
    }

    /// The tile of each drop.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.steps.iter().map(|(tile, _)| tile.index()))
    }

    /// The colour of each drop, as letters.
    #[getter]
    fn colours(&self) -> String {
        self.0
            .steps
            .iter()
            .map(|(_, colour)| colour.letter())
            .collect()
    }

    /// The tile of the last drop.
    #[getter]
    fn end(&self) -> usize {
        self.0
            .steps
            .last()
            .map_or(self.start(), |(tile, _)| tile.index())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (start, path, colours) = (self.start(), self.path(py)?, self.colours());
        Ok(format!(
            "Sowing(start={start}, path={path}, colours='{colours}')"
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (
            py.get_type::<Self>(),
            (self.start(), self.path(py)?, self.colours()),
        )
            .into_pyobject(py)
    }
}

/// An immutable list of sowings, packed. An integer index gives a `Sowing`; a slice, an array of
/// indices or a boolean mask gives a `Sowings`.
#[pyclass(
    name = "Sowings",
    module = "meeplekit.five_tribes",
    frozen,
    eq,
    sequence
)]
#[derive(PartialEq)]
pub struct PySowings(pub Sowings);

#[pymethods]
impl PySowings {
    /// The list with these packed rows, taken from some `array`.
    #[staticmethod]
    fn from_array(rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        let array = readable::<u64>("rows", rows, "iu")?;
        let width = match *array.shape() {
            [_] => 1,
            [_, width] => width,
            _ => return Err(unexpected("rows", "an array of 1 or 2 dimensions", &array)),
        };
        let words = memory::copy_of(array.try_readonly()?.as_slice()?).or_raise()?;
        let quick = words.len() <= QUICK_ITEMS;
        run(rows.py(), quick, |watch| {
            Sowings::from_words(words, width, watch)
        })
        .map(Self)
    }

    /// The packed rows, read-only and not copied: one uint64 each, or with a pile of 12 or more
    /// on the board, a row of several.
    #[getter]
    fn array<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyUntypedArray>> {
        load_numpy(this.py())?;
        let (sowings, owner) = (&this.get().0, this.clone().into_any());
        let (words, shape) = (sowings.words(), (sowings.len(), sowings.width()));
        // SAFETY: the words never change or move while their frozen owner lives, which the array
        // ensures. numpy will not make it writeable again, as the owner offers no buffer.
        unsafe {
            let array = match sowings.width() {
                1 => PyArray1::borrow_from_array(&ArrayView1::from(words), owner).into_any(),
                _ => PyArray2::borrow_from_array(
                    &ArrayView2::from_shape_ptr(shape, words.as_ptr()),
                    owner,
                )
                .into_any(),
            };
            let array = array.cast_into_unchecked::<PyUntypedArray>();
            (*array.as_array_ptr()).fields.flags &= !NPY_ARRAY_WRITEABLE;
            Ok(array)
        }
    }

    /// Every row's start, path and colours, as arrays.
    fn unpack(&self, py: Python<'_>) -> PyResult<Unpacked> {
        Unpacked::new(
            py,
            run(py, self.0.len() <= QUICK_ITEMS, |watch| {
                self.0.unpack(watch)
            })?,
        )
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = key.py();
        let len = self.0.len();
        let indices = if let Ok(slice) = key.cast::<PySlice>() {
            indexing::sliced(slice, len)?
        } else if lists_rows(key)? {
            let key = as_array(key)?;
            let expected = || format!("a row of integers, or of {len} booleans");
            let rows = indexing::picked(&key, len, "sowings")?;
            rows.ok_or_else(|| unexpected("the index", &expected(), &key))?
        } else {
            let row = self.0.row(indexing::row(key, len, "sowings")?);
            return PySowing(row.to_sowing()).into_bound_py_any(py);
        };
        Self(self.0.select(&indices).or_raise()?).into_bound_py_any(py)
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        indexing::iterator(this, this.get().0.len())
    }

    fn __repr__(&self) -> String {
        format!(
            "<Sowings: {} of {} bytes each>",
            self.0.len(),
            8 * self.0.width()
        )
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        (
            this.get_type().getattr("from_array")?,
            (Self::array(this)?,),
        )
            .into_pyobject(this.py())
    }
}

impl PySowings {
    /// A `Sowings`, a packed array, one `Sowing` or any iterable of them, as a `Sowings`.
    pub(super) fn read<'py>(moves: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        if let Ok(sowings) = moves.cast::<Self>() {
            return Ok(sowings.clone());
        }
        load_numpy(moves.py())?;
        if moves
            .cast::<PyUntypedArray>()
            .is_ok_and(|array| array.dtype().kind() != b'O')
        {
            return Bound::new(moves.py(), Self::from_array(moves)?);
        }
        let sowings = match (moves.cast::<PySowing>(), moves.try_iter()) {
            (Ok(one), _) => vec![one.get().0.clone()],
            (_, Ok(items)) => {
                let mut sowings = Vec::new();
                for (index, item) in items.enumerate() {
                    // An endless iterator need run no bytecode.
                    let item = moves.py().check_signals().and(item)?;
                    let misfit = |_| unexpected(&format!("moves[{index}]"), "a Sowing", &item);
                    let sowing = item.cast::<PySowing>().map_err(misfit)?;
                    memory::push(&mut sowings, sowing.get().0.clone()).or_raise()?;
                }
                sowings
            }
            _ => return Err(unexpected("moves", "sowings or their packed array", moves)),
        };
        Bound::new(moves.py(), Self(Sowings::pack(&sowings).or_raise()?))
    }
}

/// Whether an index is a list or an array, rather than one number.
fn lists_rows(key: &Bound<'_, PyAny>) -> PyResult<bool> {
    if key.is_instance_of::<PyInt>() {
        return Ok(false);
    }
    load_numpy(key.py())?;
    let array = key.cast::<PyUntypedArray>();
    Ok(key.is_instance_of::<PyList>() || array.is_ok_and(|array| array.ndim() > 0))
}

/// The iterator that `Board.iter_sowings` gives.
#[pyclass(module = "meeplekit.five_tribes")]
pub struct SowingChunks {
    pub(super) stream: Stream,
    pub(super) rows: usize,
}

#[pymethods]
impl SowingChunks {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PySowings>> {
        // `list(chunks)` runs no bytecode, so nothing else would notice Ctrl-C.
        py.check_signals()?;
        let chunk = run(py, self.rows <= QUICK_ITEMS, |watch| {
            self.stream.next_chunk(self.rows, watch)
        })?;
        Ok((!chunk.is_empty()).then_some(PySowings(chunk)))
    }
}
