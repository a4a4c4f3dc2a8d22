//! The Grand Carnival's classes.

mod fairground;
mod kernels;

use meeplekit_core::Action;
use meeplekit_games::grand_carnival::cells::CellSet;
use meeplekit_games::grand_carnival::{DAYS, Spot};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use self::fairground::{Attraction, Fairground};
use crate::arrays::shaped;
use crate::classes::grand_carnival::{Game, Rules, State};
use crate::convert::{int, within};
use crate::errors::OrRaise;
use crate::pad;

#[pymethods]
impl Game {
    /// The keys of the components file whose values in this game are not the printed game's.
    #[getter]
    fn stand_ins<'py>(slf: PyRef<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(slf.py(), slf.as_super().rules::<Rules>().stand_ins())
    }
}

fn number(object: &Bound<'_, PyAny>) -> PyResult<u8> {
    Ok(within("number", int(object)?, 1..=5)? as u8)
}

fn spot(name: &str, value: i64) -> PyResult<Spot> {
    Ok(Spot(within(name, value, 0..=Spot::BIG_TOP.0.into())? as u8))
}

fn cells(object: &Bound<'_, PyAny>) -> PyResult<CellSet> {
    kernels::read_cell_set("cells", object)
}

#[pymethods]
impl State {
    /// That player's board, as cell sets for the kernels.
    fn fairground(
        slf: PyRef<'_, Self>,
        #[pyo3(from_py_with = int)] player: i64,
    ) -> PyResult<Fairground> {
        let live = slf.as_super().live::<Rules>();
        Ok(Fairground(
            *live.position().fairground(live.loaded.seat(player)?),
        ))
    }

    /// int64, ascending: a row (start, end, tickets gained) for each guest move that the player to
    /// move has at that number, with the entrances, the big top and their Tricks.
    ///
    /// Like `placement_actions` and `guest_actions`, it is for the phase "number", or "action" with
    /// that number covered.
    fn guest_moves<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = number)] number: u8,
    ) -> PyResult<Bound<'py, PyArrayDyn<i64>>> {
        let moves = {
            let state = slf.as_super().try_borrow()?;
            let live = state.live::<Rules>();
            live.game()
                .guest_moves(live.position(), number)
                .or_raise()?
        };
        let rows = moves
            .iter()
            .flat_map(|row| [row.start.0, row.end.0, row.tickets]);
        shaped(slf.py(), rows.map(i64::from).collect(), &[moves.len(), 3])
    }

    /// The action ids that build an attraction on that cell set at that number.
    fn placement_actions(
        slf: PyRef<'_, Self>,
        #[pyo3(from_py_with = number)] number: u8,
        #[pyo3(from_py_with = cells)] cells: CellSet,
    ) -> PyResult<Vec<Action>> {
        let live = slf.as_super().live::<Rules>();
        live.game()
            .placement_actions(live.position(), number, cells)
            .or_raise()
    }

    /// The action ids that move a guest from `start` to `end` at that number, up to any barker.
    fn guest_actions(
        slf: PyRef<'_, Self>,
        #[pyo3(from_py_with = number)] number: u8,
        #[pyo3(from_py_with = int)] start: i64,
        #[pyo3(from_py_with = int)] end: i64,
    ) -> PyResult<Vec<Action>> {
        let live = slf.as_super().live::<Rules>();
        let (start, end) = (spot("start", start)?, spot("end", end)?);
        live.game()
            .guest_actions(live.position(), number, start, end)
            .or_raise()
    }
}

/// A score pad: from a dict of counts for each player, their points by category.
///
/// The keys are `name`, `attractions` (the size of each that has a ticket), `tickets`, `barkers`,
/// `big_top`, `mallets` and `tricks` (names). A missing key is 0. `game` gives the values of your
/// own components. Points that would rest on a stand-in are None, and so is their total.
///
/// It refuses tickets that the attractions could not hold, more than a board has room for, and more
/// pieces than that many players have. A single line may be from a table of any size.
#[pyfunction]
#[pyo3(signature = (players, game = None))]
fn score<'py>(
    players: &Bound<'py, PyAny>,
    game: Option<PyRef<'py, Game>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let game = match game {
        Some(game) => game.as_super().rules::<Rules>().clone(),
        None => pad::default_rules()?,
    };
    pad::points(&game, players, None)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("DAYS", PyTuple::new(module.py(), DAYS)?)?;
    module.add_function(wrap_pyfunction!(score, module)?)?;
    module.add("LEFT_ENTRANCE", Spot::LEFT_ENTRANCE.0)?;
    module.add("RIGHT_ENTRANCE", Spot::RIGHT_ENTRANCE.0)?;
    module.add("BIG_TOP", Spot::BIG_TOP.0)?;
    module.add_class::<Fairground>()?;
    module.add_class::<Attraction>()?;
    kernels::register(module)
}
