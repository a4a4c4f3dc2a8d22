//! Arguments that choose rows of a batch, or that give each row a value.

use meeplekit_core::{Game, Player, Rng, State, memory};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PySlice};

use crate::arrays::{copied, unexpected};
use crate::convert::{self, int, within};
use crate::errors::{InvalidInput, OrRaise};

/// Whether the argument is a list or an array rather than one number.
fn has_items(object: &Bound<'_, PyAny>) -> bool {
    !object.is_instance_of::<PyInt>() && object.len().is_ok()
}

/// The argument `player`: one seat for all rows, or one for each.
pub enum Seats {
    Shared(Player),
    Own(Vec<Player>),
}

impl Seats {
    pub fn new(object: &Bound<'_, PyAny>, rows: usize, players: usize) -> PyResult<Self> {
        if !has_items(object) {
            return within("player", int(object)?, 0..=players - 1).map(Self::Shared);
        }
        let seat = |(row, seat): (usize, i64)| match usize::try_from(seat) {
            Ok(seat) if seat < players => Ok(seat),
            _ => within(&format!("player[{row}]"), seat, 0..=players - 1),
        };
        let seats = copied::<i64>("player", object, "iu", &[rows])?;
        let seats = seats.into_iter().enumerate().map(seat);
        seats.collect::<PyResult<_>>().map(Self::Own)
    }

    #[inline]
    pub fn of(&self, row: usize) -> Player {
        match self {
            Self::Shared(seat) => *seat,
            Self::Own(seats) => seats[row],
        }
    }
}

/// The argument `seed`: one from which every row takes its own, or one for each row.
pub enum Seeds {
    Shared(u64),
    Own(Vec<u64>),
}

impl Seeds {
    /// Use it as `from_py_with`, and then call [`Seeds::for_rows`].
    pub fn new(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if !has_items(object) {
            return convert::seed(object).map(Self::Shared);
        }
        let len = object.len()?;
        let mut seeds = memory::reserved(len).or_raise()?;
        for seed in object.try_iter()?.take(len) {
            object.py().check_signals()?;
            seeds.push(convert::seed(&seed?)?);
        }
        Ok(Self::Own(seeds))
    }

    /// [`Seeds::new`], for an argument whose default is `None`.
    pub fn or_entropy(py: Python<'_>, object: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Self::new(object.unwrap_or(py.None().bind(py)))
    }

    /// The seeds, if they suit that many rows.
    pub fn for_rows(self, rows: usize) -> PyResult<Self> {
        match self {
            Self::Own(seeds) if seeds.len() != rows => Err(InvalidInput::new_err(format!(
                "seed must be one number, or one for each of {rows} states, not {}",
                seeds.len()
            ))),
            _ => Ok(self),
        }
    }

    /// The seed with which the method of a single state gives this row's result.
    #[inline]
    pub fn of(&self, row: usize) -> u64 {
        match self {
            Self::Shared(seed) if row == 0 => *seed,
            // The complement keeps these apart from the deals that the same seed gives.
            Self::Shared(seed) => Rng::stream(!seed, row as u64).next_u64(),
            Self::Own(seeds) => seeds[row],
        }
    }

    /// The seed for a choice in this row's `state`. A shared one is mixed with the mover's view,
    /// or a loop that keeps its seed would make the same choices at every step.
    pub fn at<G: Game>(&self, row: usize, game: &G, state: &State<G>) -> u64 {
        match (self, state.mover(game)) {
            (Self::Shared(_), Ok(mover)) => self.of(row) ^ state.key(game, Some(mover)),
            _ => self.of(row),
        }
    }
}

/// The rows that an index chooses, as in numpy.
pub enum Selection {
    One(usize),
    Many(Vec<usize>),
}

impl Selection {
    pub fn new(key: &Bound<'_, PyAny>, len: usize) -> PyResult<Self> {
        if let Ok(slice) = key.cast::<PySlice>() {
            let span = slice.indices(len as isize)?;
            let mut rows = memory::reserved(span.slicelength).or_raise()?;
            let steps = 0..span.slicelength as isize;
            rows.extend(steps.map(|step| (span.start + step * span.step) as usize));
            return Ok(Self::Many(rows));
        }
        if !has_items(key) {
            let row = row_of(int(key)?, len).ok_or_else(|| out_of_range(key, len));
            return row.map(Self::One);
        }
        let array = key.py().import("numpy")?.call_method1("asarray", (key,))?;
        let array = array.cast_into::<PyUntypedArray>()?;
        match (array.dtype().kind(), array.shape()) {
            (b'b', &[_]) => {
                let mask = copied::<u8>("a mask", &array, "b", &[len])?;
                Ok(Self::Many((0..len).filter(|&row| mask[row] != 0).collect()))
            }
            (kind @ (b'i' | b'u'), &[count]) | (kind, &[count @ 0]) => {
                let row = |(place, index): (usize, i64)| {
                    // An unsigned index that turned negative is too large, not one from the end.
                    let row = row_of(index, len).filter(|_| kind != b'u' || index >= 0);
                    row.map_or_else(|| Err(out_of_range(&array.get_item(place)?, len)), Ok)
                };
                let indices = copied::<i64>("the indices", &array, "iu", &[count])?;
                let rows = indices.into_iter().enumerate().map(row);
                rows.collect::<PyResult<_>>().map(Self::Many)
            }
            _ => Err(unexpected(
                "an index",
                "an integer, a slice, or a flat array of integers or bools",
                &array,
            )),
        }
    }
}

/// The row at `index`, which counts from the end if it is negative.
fn row_of(index: i64, len: usize) -> Option<usize> {
    let from_start = if index < 0 { index + len as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&row| row < len)
}

fn out_of_range(index: &Bound<'_, PyAny>, len: usize) -> PyErr {
    PyIndexError::new_err(format!("index {index} is out of range for {len} states"))
}
