//! The engine's knowledge and bots, on a batch.

use meeplekit_core::MAX_PLAYERS;
use meeplekit_search::Estimate;
use meeplekit_search::states::{self as batch, Work};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use super::{PyStates, Seeds, with_states};
use crate::arrays::shaped;
use crate::convert::{self, int, within};
use crate::interrupt::interruptible;
use crate::network::knowledge;
use crate::playouts::{self, MAX_PLAYOUTS, Playouts};

#[pymethods]
impl PyStates {
    /// float32, states x players: each state's `evaluate(network)`. It sees hidden cards.
    #[pyo3(signature = (network = None, threads = 1))]
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        network: Option<&Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        self.estimates(py, network, threads, |it| it.standing.points)
    }

    /// float32, states x players: each state's `win_chances(network)`. It sees hidden cards.
    #[pyo3(signature = (network = None, threads = 1))]
    fn win_chances<'py>(
        &self,
        py: Python<'py>,
        network: Option<&Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        self.estimates(py, network, threads, |it| it.win_chances)
    }

    /// Plays `n` games from each state, as `playouts` does. The arrays are states x n x players.
    #[pyo3(
        signature = (n, seed = Seeds::Shared(0), policy = "random", threads = 1),
        text_signature = "($self, n, seed=0, policy='random', threads=1)"
    )]
    fn playouts<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = int)] n: i64,
        #[pyo3(from_py_with = Seeds::new)] seed: Seeds,
        policy: &str,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let name = format!("n, for {} states,", self.len);
        let games = within(&name, n, 0..=MAX_PLAYOUTS / self.len.max(1))?;
        let (seeds, policy) = (seed.for_rows(self.len)?, playouts::policy(policy)?);
        let played = interruptible(py, |watch| {
            let (seed, work) = (|row| seeds.of(row), Work::medium(threads, watch));
            with_states!(self, game, states => {
                batch::playouts(&***game, states, games, policy, seed, work)
            })
        })?;
        let shape = [self.len, games, self.game.num_players()];
        py.get_type::<Playouts>().call1((
            shaped(py, played.scores, &shape)?,
            shaped(py, played.returns, &shape)?,
            played.decisions,
        ))
    }
}

impl PyStates {
    /// One `part` of each state's estimate, by seat.
    fn estimates<'py>(
        &self,
        py: Python<'py>,
        network: Option<&Bound<'py, PyAny>>,
        threads: usize,
        part: fn(&Estimate) -> [f32; MAX_PLAYERS],
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        let values = with_states!(self, game, states => {
            let knowledge = knowledge(game, network)?;
            interruptible(py, |watch| {
                batch::estimates(&***game, &*knowledge, states, part, Work::medium(threads, watch))
            })?
        });
        shaped(py, values, &[self.len, self.game.num_players()])
    }
}
