//! Arguments that choose rows of a batch, or that give each row a value.

use meeplekit_core::{Game, Player, Rng, State, memory};
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PySlice};

use crate::arrays::{as_array, copied, unexpected};
use crate::convert::{self, int, within};
use crate::errors::{InvalidInput, OrRaise};
use crate::indexing;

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
            return indexing::sliced(slice, len).map(Self::Many);
        }
        if !has_items(key) {
            return indexing::row(key, len, "states").map(Self::One);
        }
        let array = as_array(key)?;
        let misfit = || match (array.dtype().kind(), array.shape()) {
            (b'b', &[rows]) => {
                InvalidInput::new_err(format!("a mask must have shape ({len},), not ({rows},)"))
            }
            _ => unexpected(
                "an index",
                "an integer, a slice, or a flat array of integers or bools",
                &array,
            ),
        };
        let rows = indexing::picked(&array, len, "states")?;
        rows.map(Self::Many).ok_or_else(misfit)
    }

    pub fn into_rows(self) -> Vec<usize> {
        match self {
            Self::One(row) => vec![row],
            Self::Many(rows) => rows,
        }
    }
}
