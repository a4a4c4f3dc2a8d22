//! Kernels over many boards in one call.

use meeplekit_core::{Result, Watch, memory};
use meeplekit_games::five_tribes::board::{Board, COLOURS, Count, Counts, TILES};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::counts::read_counts;
use super::{PyBoard, QUICK_ITEMS, exact, run};
use crate::arrays::{flat, shaped, unexpected};
use crate::errors::OrRaise;
use crate::interrupt::interruptible;

/// The boards of one call.
struct Boards {
    counts: Vec<Counts>,
    /// Each one's `match_own_drops`.
    readings: Vec<bool>,
}

/// A list of `Board`s, or an array of counts. A `reading` that is given holds for all of them.
fn read_boards(boards: &Bound<'_, PyAny>, reading: Option<bool>) -> PyResult<Boards> {
    let listed = boards.is_instance_of::<PyList>() || boards.is_instance_of::<PyTuple>();
    if !listed
        || boards
            .get_item(0)
            .is_ok_and(|first| !first.is_instance_of::<PyBoard>())
    {
        let counts = read_counts("boards", boards, true)?;
        let readings = memory::filled(reading.unwrap_or(true), counts.len()).or_raise()?;
        return Ok(Boards { counts, readings });
    }
    let mut counts = memory::reserved(boards.len()?).or_raise()?;
    let mut readings = memory::reserved(boards.len()?).or_raise()?;
    for (index, item) in boards.try_iter()?.enumerate() {
        let item = item?;
        let misfit = |_| unexpected(&format!("boards[{index}]"), "a Board", &item);
        let board = &item.cast::<PyBoard>().map_err(misfit)?.get().0;
        counts.push(board.to_counts());
        readings.push(reading.unwrap_or(board.matches_own_drops()));
    }
    Ok(Boards { counts, readings })
}

impl Boards {
    fn len(&self) -> usize {
        self.counts.len()
    }

    /// Gives `work` each board and its index.
    fn for_each(
        &self,
        watch: Watch,
        mut work: impl FnMut(usize, &Board) -> Result<()>,
    ) -> Result<()> {
        for (index, (counts, &reading)) in self.counts.iter().zip(&self.readings).enumerate() {
            if index % 64 == 0 {
                watch()?;
            }
            let board = Board::from_counts(counts)
                .map_err(|fault| fault.at(format_args!("boards[{index}]")))?;
            work(index, &board.matching_own_drops(reading))?;
        }
        Ok(())
    }
}

/// The number of sowings of each board in a list of `Board`s or an n x 30 x 5 array of counts.
/// The array is int64, or holds Python ints if a count is too large for that.
///
/// Unless `match_own_drops` is given, a `Board` follows its own, and counts follow `True`.
#[pyfunction]
#[pyo3(signature = (boards, match_own_drops = None))]
fn count_sowings<'py>(
    boards: &Bound<'py, PyAny>,
    match_own_drops: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, boards) = (boards.py(), read_boards(boards, match_own_drops)?);
    let mut counts: Vec<i64> = memory::reserved(boards.len()).or_raise()?;
    let mut huge = Vec::<(usize, Count)>::new();
    interruptible(py, |watch| {
        boards.for_each(watch, |index, board| {
            let count = board.count_sowings(watch)?;
            let small = count.to_u64().and_then(|count| count.try_into().ok());
            counts.push(small.unwrap_or(0));
            match small {
                Some(_) => Ok(()),
                None => memory::push(&mut huge, (index, count)),
            }
        })
    })?;
    let mut array = flat(py, counts)?.into_any();
    if !huge.is_empty() {
        array = array.call_method1("astype", ("object",))?;
    }
    for (index, count) in huge {
        array.set_item(index, exact(py, &count)?)?;
    }
    Ok(array)
}

/// An int32 row (board, start, end, colour) for each landing of each board, in order.
#[pyfunction]
#[pyo3(signature = (boards, match_own_drops = None))]
fn landings<'py>(
    boards: &Bound<'py, PyAny>,
    match_own_drops: Option<bool>,
) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
    let (py, boards) = (boards.py(), read_boards(boards, match_own_drops)?);
    let mut rows = Vec::<[i32; 4]>::new();
    run(py, boards.len() <= QUICK_ITEMS, |watch| {
        boards.for_each(watch, |index, board| {
            let landings = board.landings();
            memory::reserve(&mut rows, landings.len())?;
            let row = |&[start, end, colour]: &[u8; 3]| {
                [index as i32, start.into(), end.into(), colour.into()]
            };
            rows.extend(landings.iter().map(row));
            Ok(())
        })
    })?;
    let shape = [rows.len(), 4];
    shaped(py, rows.into_flattened(), &shape)
}

/// The landings as uint32 bit sets, boards by 30 starts by 5 colours: bit e stands for end tile e.
#[pyfunction]
#[pyo3(signature = (boards, match_own_drops = None))]
fn landing_sets<'py>(
    boards: &Bound<'py, PyAny>,
    match_own_drops: Option<bool>,
) -> PyResult<Bound<'py, PyArrayDyn<u32>>> {
    let (py, boards) = (boards.py(), read_boards(boards, match_own_drops)?);
    let mut sets = memory::reserved(boards.len() * TILES * COLOURS).or_raise()?;
    run(py, boards.len() <= QUICK_ITEMS, |watch| {
        boards.for_each(watch, |_, board| {
            sets.extend(
                board
                    .landing_sets()
                    .as_flattened()
                    .iter()
                    .map(|ends| ends.bits()),
            );
            Ok(())
        })
    })?;
    shaped(py, sets, &[boards.len(), TILES, COLOURS])
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(count_sowings, module)?)?;
    module.add_function(wrap_pyfunction!(landings, module)?)?;
    module.add_function(wrap_pyfunction!(landing_sets, module)?)
}
