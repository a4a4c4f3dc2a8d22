//! What the states of a batch are, as arrays with a row a state.

use meeplekit_batch::Work;
use meeplekit_batch::encoding;
use meeplekit_core::prelude::*;
use meeplekit_core::{Actor, Result};
use numpy::{Element, PyArray1, PyArrayDyn};
use pyo3::prelude::*;

use super::arguments::Seats;
use super::{PyStates, with_states};
use crate::arrays::{flat, or_empty, shaped, writable};
use crate::convert;
use crate::interrupt::interruptible;
use crate::observations::Format;
use crate::state::actor_number;

impl PyStates {
    /// An array of what `value` gives for each row.
    fn column<'py, T: Element + Clone + Default>(
        &self,
        py: Python<'py>,
        value: impl Fn(usize) -> T + Sync,
    ) -> PyResult<Bound<'py, PyArray1<T>>> {
        let value = |row| Ok(value(row));
        let values = interruptible(py, |watch| Work::light(1, watch).column(self.len, value))?;
        flat(py, values)
    }

    /// An array, states x players, of the first of the numbers that `by_seat` gives for each row.
    fn table<'py, T: Element + Copy + Default, const SEATS: usize>(
        &self,
        py: Python<'py>,
        by_seat: impl Fn(usize) -> [T; SEATS] + Sync,
    ) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
        let players = self.game.num_players();
        let write = |index, row: &mut [T]| -> Result<()> {
            row.copy_from_slice(&by_seat(index)[..players]);
            Ok(())
        };
        let values = interruptible(py, |watch| {
            Work::light(1, watch).table(self.len, players, write)
        })?;
        shaped(py, values, &[self.len, players])
    }

    pub(super) fn seats(&self, player: &Bound<'_, PyAny>) -> PyResult<Seats> {
        Seats::new(player, self.len, self.game.num_players())
    }
}

#[pymethods]
impl PyStates {
    /// int8: each state's seat to move, `CHANCE` or `TERMINAL`.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        with_states!(self, game, states => {
            self.column(py, |row| actor_number(game.actor(&states[row].position)))
        })
    }

    /// int64: each state's `turn_number()`.
    #[getter]
    fn turn_numbers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        with_states!(self, game, states => {
            self.column(py, |row| game.turn_number(&states[row].position).into())
        })
    }

    /// uint64: each state's `key(player)`. `player` is None, one seat, or one for each state.
    #[pyo3(signature = (player = None))]
    fn keys<'py>(
        &self,
        py: Python<'py>,
        player: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let seats = player.map(|player| self.seats(player)).transpose()?;
        let viewer = |row| seats.as_ref().map(|seats| seats.of(row));
        with_states!(self, game, states => {
            self.column(py, |row| game.key ^ states[row].key(game, viewer(row)))
        })
    }

    /// int32, states x players: the points if each game ended now. It sees hidden cards.
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        with_states!(self, game, states => self.table(py, |row| game.scores(&states[row].position)))
    }

    /// int32: each state's `house_score()`; None in a game without a house.
    fn house_scores<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray1<i32>>>> {
        with_states!(self, game, states => {
            let score = |row: usize| game.house_score(&states[row].position).unwrap_or(0);
            game.house_score(&game.start()).map(|_| self.column(py, score)).transpose()
        })
    }

    /// float64, states x players: the shares of the win; 0 until a game is over.
    fn returns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        with_states!(self, game, states => self.table(py, |row| states[row].returns(game)))
    }

    /// int8, states x actions: each state's `legal_actions_mask()`.
    #[pyo3(signature = (out = None, threads = 1))]
    fn masks<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = [self.len, self.game.num_distinct_actions()];
        let out = or_empty(py, out, &shape, "int8")?;
        let mut array = writable("out", &out, &shape)?;
        let rows = array.as_slice_mut()?;
        interruptible(py, |watch| {
            with_states!(self, game, states => {
                encoding::masks(&***game, states, rows, Work::light(threads, watch))
            })
        })?;
        Ok(out)
    }

    /// States x observation: what `player` knows, who is one seat or one for each state. For None
    /// it is each state's mover, and a row is zeros where a draw waits or the game is over.
    ///
    /// `dtype` is int16 or float32. `scaled` gives float32, with typical values from 0 to 1.
    #[pyo3(signature = (player = None, dtype = None, scaled = false, out = None, threads = 1))]
    fn observations<'py>(
        &self,
        py: Python<'py>,
        player: Option<&Bound<'py, PyAny>>,
        dtype: Option<&Bound<'py, PyAny>>,
        scaled: bool,
        out: Option<Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let seats = player.map(|player| self.seats(player)).transpose()?;
        let format = Format::new(&self.game, dtype, scaled, out.as_ref())?;
        let (width,) = self.game.observation_shape();
        let out = or_empty(py, out, &[self.len, width], format.dtype())?;
        format.lend("out", &out, &[self.len, width], |rows| {
            with_states!(self, game, states => {
                let viewer = |row: usize| match (&seats, game.actor(&states[row].position)) {
                    (Some(seats), _) => Some(seats.of(row)),
                    (None, Actor::Player(mover)) => Some(mover),
                    (None, _) => None,
                };
                interruptible(py, |watch| {
                    let work = Work::light(threads, watch);
                    encoding::observations(&***game, states, viewer, width, rows, work)
                })
            })
        })?;
        Ok(out)
    }
}
