//! Indexing, as numpy does it, for the classes that hold rows. `things` names those in an error.

use std::fmt::Display;

use meeplekit_core::memory;
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyRange, PySlice};

use crate::arrays::readable;
use crate::convert::int;
use crate::errors::OrRaise;

/// The row at the integer `key`.
pub fn row(key: &Bound<'_, PyAny>, len: usize, things: &str) -> PyResult<usize> {
    row_at(int(key)?, len).ok_or_else(|| out_of_range(key, len, things))
}

/// The rows of a slice.
pub fn sliced(slice: &Bound<'_, PySlice>, len: usize) -> PyResult<Vec<usize>> {
    let span = slice.indices(len as isize)?;
    let mut rows = memory::reserved(span.slicelength).or_raise()?;
    let steps = 0..span.slicelength as isize;
    rows.extend(steps.map(|step| (span.start + step * span.step) as usize));
    Ok(rows)
}

/// The rows that a flat array of indices, or a mask of all rows, picks; `None` for any other array.
pub fn picked(
    key: &Bound<'_, PyUntypedArray>,
    len: usize,
    things: &str,
) -> PyResult<Option<Vec<usize>>> {
    let kind = key.dtype().kind();
    let given = match (kind, key.shape()) {
        (b'b', &[rows]) if rows == len => key.call_method0("nonzero")?.get_item(0)?,
        (b'i' | b'u', [_]) | (_, [0]) => key.clone().into_any(),
        _ => return Ok(None),
    };
    let indices = readable::<i64>("the indices", &given, "iu")?.try_readonly()?;
    let mut rows = memory::reserved(indices.len()).or_raise()?;
    for &index in indices.as_slice()? {
        // An unsigned index that turned negative is too large, not one from the end.
        match row_at(index, len).filter(|_| kind != b'u' || index >= 0) {
            Some(row) => rows.push(row),
            None => return Err(out_of_range(given.get_item(rows.len())?, len, things)),
        }
    }
    Ok(Some(rows))
}

/// An iterator over `rows[0]` to `rows[len - 1]`.
pub fn iterator<'py>(rows: &Bound<'py, PyAny>, len: usize) -> PyResult<Bound<'py, PyAny>> {
    let indices = PyRange::new(rows.py(), 0, len as isize)?;
    let builtins = rows.py().import("builtins")?;
    builtins.call_method1("map", (rows.getattr("__getitem__")?, indices))
}

/// The row at `index`, which counts from the end if it is negative.
fn row_at(index: i64, len: usize) -> Option<usize> {
    let from_start = if index < 0 { index + len as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&row| row < len)
}

fn out_of_range(index: impl Display, len: usize, things: &str) -> PyErr {
    PyIndexError::new_err(format!("index {index} is out of range for {len} {things}"))
}
