//! Boards as arrays of counts.

use meeplekit_core::memory;
use meeplekit_games::five_tribes::board::{COLOURS, Counts, MAX_PILE, TILES};
use numpy::PyArrayDyn;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{load_numpy, readable};
use crate::errors::{InvalidInput, OrRaise};

/// The argument `name` as one board's counts, or with `many` as an array of them.
pub fn read_counts(name: &str, object: &Bound<'_, PyAny>, many: bool) -> PyResult<Vec<Counts>> {
    let check_shape = |shape: &[usize]| match (many, shape) {
        (false, [TILES, COLOURS]) | (true, [_, TILES, COLOURS]) => Ok(()),
        _ => Err(InvalidInput::new_err(format!(
            "{name} must have shape ({}{TILES}, {COLOURS}), not {}",
            if many { "n, " } else { "" },
            PyTuple::new(object.py(), shape)?
        ))),
    };
    load_numpy(object.py())?;
    if object.is_instance_of::<PyArrayDyn<u8>>() {
        let array = readable::<u8>(name, object, "u")?.try_readonly()?;
        check_shape(array.shape())?;
        let (piles, _) = array.as_slice()?.as_chunks();
        return memory::copy_of(piles.as_chunks().0).or_raise();
    }
    let array = readable::<i64>(name, object, "iu")?.try_readonly()?;
    check_shape(array.shape())?;
    let mut boards =
        memory::filled([[0; COLOURS]; TILES], array.len() / (TILES * COLOURS)).or_raise()?;
    let places = boards.as_flattened_mut().as_flattened_mut().iter_mut();
    for (index, (place, &count)) in places.zip(array.as_slice()?).enumerate() {
        *place = count.try_into().map_err(|_| {
            let (board, tile, colour) = (
                index / COLOURS / TILES,
                index / COLOURS % TILES,
                index % COLOURS,
            );
            let board = if many {
                format!("{board}, ")
            } else {
                String::new()
            };
            InvalidInput::new_err(format!(
                "{name}[{board}{tile}, {colour}] must be 0 to {MAX_PILE}, not {count} (tile {tile})"
            ))
        })?;
    }
    Ok(boards)
}
