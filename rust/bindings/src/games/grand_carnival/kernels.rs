//! The functions on bare cell sets.

use std::time::Instant;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::memory;
use meeplekit_games::grand_carnival::cells::{self, Cell, CellSet};
use meeplekit_games::grand_carnival::shapes::Shape;
use meeplekit_games::grand_carnival::{paths, placements as fitting};
use numpy::prelude::*;
use numpy::{PyArray1, PyArrayDyn};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyList, PyMappingProxy, PyString, PyTuple};

use crate::arrays::{flat, readable, shaped, unexpected};
use crate::convert::{choice, int, within};
use crate::errors::{InvalidInput, OrRaise};
use crate::interrupt::interruptible;

/// No cell is further than this from another, whatever lies between.
const FURTHEST: usize = 63;
/// From this many steps, listing paths takes long enough to let other threads run.
const LONG_PATH: usize = 9;

/// The argument `name`, as a cell set.
#[inline]
pub fn read_cell_set(name: &str, object: &Bound<'_, PyAny>) -> PyResult<CellSet> {
    object.extract().map(CellSet).map_err(|error: PyErr| {
        match error.is_instance_of::<PyOverflowError>(object.py()) {
            true => InvalidInput::new_err(format!("{name} must be a cell set: 0 to 2**64 - 1")),
            false => error,
        }
    })
}

/// The argument `free`, as a flat array or list of cell sets.
fn read_cell_sets(object: &Bound<'_, PyAny>) -> PyResult<Vec<u64>> {
    // numpy would make floats of a list with numbers on both sides of 2**63.
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let mut sets = memory::reserved(object.len()?).or_raise()?;
        for item in object.try_iter()? {
            sets.push(read_cell_set("each of free", &item?)?.0);
        }
        return Ok(sets);
    }
    let array = readable::<u64>("free", object, "iu")?;
    match array.ndim() {
        1 => memory::copy_of(array.try_readonly()?.as_slice()?).or_raise(),
        _ => Err(unexpected(
            "free",
            "a one-dimensional array of cell sets",
            object,
        )),
    }
}

fn read_cell(object: &Bound<'_, PyAny>) -> PyResult<Cell> {
    within("cell", int(object)?, 0..=63)
}

fn read_shape(text: &str) -> PyResult<Shape> {
    Shape::parse(text).map_err(|fault| InvalidInput::new_err(format!("shape: {fault}")))
}

/// uint64: the cell set of each distinct way to lay a shape on `free`, turned or flipped, by
/// orientation and then by first cell.
///
/// A shape is a name, or a drawing in any orientation with "#" or "x" for its cells and "." or a
/// space for a gap: `"#.#/###"`. It may be indented or spread out. One that could be two shapes,
/// such as `"## / ##"`, is refused.
#[pyfunction]
fn placements<'py>(shape: &str, free: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let (py, shape, free) = (free.py(), read_shape(shape)?, read_cell_set("free", free)?);
    flat(py, fitting::placements(shape, free))
}

/// `placements` on each of an array of cell sets, as `(cells, offsets)`: those on `free[i]` are
/// `cells[offsets[i]:offsets[i + 1]]`.
#[pyfunction]
fn placements_many<'py>(shape: &str, free: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, shape, sets) = (free.py(), read_shape(shape)?, read_cell_sets(free)?);
    let found = interruptible(py, |watch| fitting::placements_many(shape, &sets, watch))?;
    (flat(py, found.cells)?, flat(py, found.offsets)?).into_pyobject(py)
}

/// The cell set within `steps` steps of `cell` over `open_cells`. The start need not be open, and
/// is left out.
#[pyfunction]
#[pyo3(signature = (cell, open_cells, steps, diagonal = false))]
fn reachable(
    #[pyo3(from_py_with = read_cell)] cell: Cell,
    open_cells: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = int)] steps: i64,
    diagonal: bool,
) -> PyResult<u64> {
    let open = read_cell_set("open_cells", open_cells)?;
    if steps < 0 {
        return Err(InvalidInput::new_err("steps must not be negative"));
    }
    let steps = steps.min(FURTHEST as i64) as u8;
    Ok(paths::reachable(cell, open, steps, diagonal).0)
}

/// int8, paths x `steps` (13 at most): each path of 1 to `steps` steps from `cell` over
/// `open_cells` that revisits no cell, as the cells stepped on, padded with -1. The start is not
/// listed, and the rows ascend.
#[pyfunction]
fn guest_paths<'py>(
    #[pyo3(from_py_with = read_cell)] cell: Cell,
    open_cells: &Bound<'py, PyAny>,
    #[pyo3(from_py_with = int)] steps: i64,
) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
    let (py, open) = (open_cells.py(), read_cell_set("open_cells", open_cells)?);
    let steps = within("steps", steps, 0..=paths::MAX_PATH)?;
    let list = || paths::guest_paths(cell, open, steps);
    let rows = if steps < LONG_PATH {
        list()
    } else {
        py.detach(list)
    };
    let rows = rows.or_raise()?;
    let count = rows.len().checked_div(steps).unwrap_or(0);
    shaped(py, rows, &[count, steps])
}

/// The number of a cell: "a8" is 0 and "h1" is 63.
#[pyfunction]
fn cell_index(name: &str) -> PyResult<Cell> {
    cells::parse_cell(name).map_err(InvalidInput::new_err)
}

/// The name of a cell: 0 is "a8" and 63 is "h1".
#[pyfunction]
fn cell_name(#[pyo3(from_py_with = read_cell)] cell: Cell) -> String {
    cells::cell_name(cell)
}

/// The cell set of the cells with those names.
#[pyfunction]
fn cell_set(names: &Bound<'_, PyAny>) -> PyResult<u64> {
    if names.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "names must be a list of cells' names, not one str",
        ));
    }
    names.try_iter()?.try_fold(0, |set, name| {
        // An endless iterator need run no bytecode.
        names.py().check_signals()?;
        Ok(set | CellSet::of(cell_index(name?.extract()?)?).0)
    })
}

/// The names of the cells of a cell set, in the order of their numbers.
#[pyfunction]
fn cell_names(cells: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    Ok(read_cell_set("cells", cells)?.names())
}

/// For the speed gate: the seconds that the masks of all orientations take on a CPU path, for each
/// of `free`, `repeats` times over; and how many placements one pass finds.
#[pyfunction]
fn _time_placement_masks(
    free: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = int)] repeats: i64,
    path: &str,
) -> PyResult<(f64, u64)> {
    let (sets, repeats) = (
        read_cell_sets(free)?,
        within("repeats", repeats, 1..=1 << 30)?,
    );
    let paths: Vec<Cpu> = Cpu::available().collect();
    let names: Vec<&str> = paths.iter().map(|cpu| cpu.name()).collect();
    let cpu = paths[choice("path", path, &names)?];
    interruptible(free.py(), |watch| {
        let count = |free| fitting::repeat_all_masks(cpu, free, 1);
        let found = sets.chunks(1).map(count).sum();
        let (start, per_look) = (Instant::now(), 1 + 50_000 / (sets.len() + 1));
        for done in (0..repeats).step_by(per_look) {
            watch()?;
            fitting::repeat_all_masks(cpu, &sets, per_look.min(repeats - done));
        }
        Ok((start.elapsed().as_secs_f64(), found))
    })
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    let drawings = Shape::all().map(|shape| (shape.name(), shape.drawing()));
    module.add(
        "SHAPES",
        PyMappingProxy::new(py, drawings.into_py_dict(py)?.as_mapping()),
    )?;
    module.add_function(wrap_pyfunction!(placements, module)?)?;
    module.add_function(wrap_pyfunction!(placements_many, module)?)?;
    module.add_function(wrap_pyfunction!(reachable, module)?)?;
    module.add_function(wrap_pyfunction!(guest_paths, module)?)?;
    module.add_function(wrap_pyfunction!(cell_index, module)?)?;
    module.add_function(wrap_pyfunction!(cell_name, module)?)?;
    module.add_function(wrap_pyfunction!(cell_set, module)?)?;
    module.add_function(wrap_pyfunction!(cell_names, module)?)?;
    module.add_function(wrap_pyfunction!(_time_placement_masks, module)?)
}
