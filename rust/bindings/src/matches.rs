//! The arena's games between built-in bots.

use meeplekit_core::{Action, State, Watch};
use meeplekit_search::{PlayedGame, Seat, play_game};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::bots::{BuiltIn, Handed, built_in};
use crate::classes::Registered;
use crate::errors::InvalidInput;
use crate::interrupt::interruptible;
use crate::live::Loaded;
use crate::states::{PyStates, with_states};

/// Plays each of `starts` to its end. `lineups` has the place among `bots` of each seat of each
/// game, and `seeds` the seed that it gets.
///
/// A game comes back as its scores, shares of the win and seconds by seat, the house's score, and
/// its actions as the bytes of an `array("H")`.
#[pyfunction]
fn play_games<'py>(
    starts: &Bound<'py, PyAny>,
    bots: Vec<Option<Handed<'py>>>,
    lineups: Vec<usize>,
    seeds: Vec<u64>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let (py, batch) = (starts.py(), PyStates::gather(starts)?);
    with_states!(batch.get(), loaded, starts => {
        play_all(py, loaded, starts, &bots, &lineups, &seeds)
    })
}

fn play_all<'py, G: Registered>(
    py: Python<'py>,
    loaded: &Loaded<G>,
    starts: &[State<G>],
    bots: &[Option<Handed<'py>>],
    lineups: &[usize],
    seeds: &[u64],
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let (game, players): (&G, _) = (loaded, loaded.players());
    let bots: Vec<Option<BuiltIn<G>>> = bots
        .iter()
        .map(|bot| bot.as_ref().map(|bot| built_in(loaded, bot)).transpose())
        .collect::<PyResult<_>>()?;
    let seat = |(&bot, &seed): (&usize, &u64)| {
        let (spec, knowledge) = bots.get(bot)?.as_ref()?;
        Some(Seat {
            spec: *spec,
            knowledge: &**knowledge,
            seed,
        })
    };
    let seats: Option<Vec<_>> = lineups.iter().zip(seeds).map(seat).collect();
    let seats = seats
        .filter(|seats| seats.len() == starts.len() * players)
        .ok_or_else(|| InvalidInput::new_err("each seat needs a built-in bot and a seed"))?;
    let played = interruptible(py, |watch: Watch| {
        let mut actions = Vec::new();
        let play = |(&start, seats)| {
            actions.clear();
            let played = play_game(game, start, seats, None, &mut actions, watch)?;
            Ok((played, actions.clone()))
        };
        let games = starts.iter().zip(seats.chunks(players));
        games.map(play).collect::<meeplekit_core::Result<Vec<_>>>()
    })?;
    let convert = |(played, actions): &(_, Vec<_>)| as_tuple(py, played, actions);
    played.iter().map(convert).collect()
}

fn as_tuple<'py>(
    py: Python<'py>,
    PlayedGame { standing, seconds }: &PlayedGame,
    actions: &[Action],
) -> PyResult<Bound<'py, PyTuple>> {
    let seats = ..standing.players;
    let bytes: Vec<u8> = actions.iter().flat_map(|id| id.to_ne_bytes()).collect();
    let parts = (
        PyTuple::new(py, standing.points[seats].iter().map(|&at| at as i32))?,
        PyTuple::new(py, &standing.shares()[seats])?,
        PyTuple::new(py, &seconds[seats])?,
        standing.house.map(|points| points as i32),
        PyBytes::new(py, &bytes),
    );
    parts.into_pyobject(py)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(play_games, module)?)
}
