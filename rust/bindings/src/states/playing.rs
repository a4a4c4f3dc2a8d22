//! The engine's knowledge and bots, on a batch.

use meeplekit_batch::{Work, states as batch};
use meeplekit_core::{Rng, State};
use meeplekit_knowledge::{at_rest, write_features};
use meeplekit_search::states::{bot_actions, estimates};
use meeplekit_search::{Estimate, finish_turn};
use numpy::{PyArray1, PyArrayDyn};
use pyo3::prelude::*;

use super::{PyStates, Seeds, with_states};
use crate::arrays::{flat, or_empty, shaped, writable};
use crate::bots::{Handed, built_in};
use crate::convert::{self, int, within};
use crate::interrupt::interruptible;
use crate::network::{columns, knowledge};
use crate::playouts::{self, MAX_PLAYOUTS, Playouts};

#[pymethods]
impl PyStates {
    /// float32, states x players: each state's `evaluate(network)`, and with `house` a last column
    /// for the house, in a game that has one. It sees hidden cards.
    #[pyo3(signature = (network = None, threads = 1, *, house = false))]
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        network: Option<&Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
        house: bool,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        let has_house = house && self.game.facts().house.is_some();
        let columns = self.game.num_players() + usize::from(has_house);
        self.estimates(
            py,
            network,
            threads,
            columns,
            |Estimate { standing, .. }, row| {
                let points = standing.points[..standing.players]
                    .iter()
                    .chain(&standing.house);
                row.iter_mut()
                    .zip(points)
                    .for_each(|(cell, points)| *cell = *points);
            },
        )
    }

    /// float32, states x players: each state's `win_chances(network)`. It sees hidden cards.
    #[pyo3(signature = (network = None, threads = 1))]
    fn win_chances<'py>(
        &self,
        py: Python<'py>,
        network: Option<&Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        self.estimates(
            py,
            network,
            threads,
            self.game.num_players(),
            |estimate, row| {
                row.copy_from_slice(&estimate.win_chances[..row.len()]);
            },
        )
    }

    /// The positions that a network judges in place of half-made turns: the cheap policy finishes
    /// each, with fixed luck. Their chance is explicit, as many wait for a draw.
    #[pyo3(signature = (threads = 1))]
    fn at_rest(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Self> {
        with_states!(self, game, states => {
            let rest = |_, state: &mut State<_>| {
                *state = State::explicit(at_rest(&***game, &state.position));
                Ok(())
            };
            let rested = interruptible(py, |watch| {
                Work::medium(threads, watch).derive(self.len, |row| &states[row], rest)
            })?;
            Ok(Self::of(game, rested))
        })
    }

    /// float32, states x players x inputs: what a network's first layer reads for each seat of each
    /// state at rest. It has hidden cards in it.
    #[pyo3(signature = (out = None, threads = 1))]
    fn features<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        let columns = columns(self.game.facts().name);
        let shape = [self.len, self.game.num_players(), columns.count()];
        let out = or_empty(py, out, &shape, "float32")?;
        let mut array = writable("out", &out, &shape)?;
        let rows = array.as_slice_mut()?;
        interruptible(py, |watch| {
            let work = Work::light(threads, watch);
            let parts = rows.chunks_mut(work.rows_per_job() * shape[1] * shape[2]);
            work.each_part(parts, |first, part| {
                with_states!(self, game, states => write_features(&***game, columns, &states[first..], part));
                Ok(())
            })
        })?;
        Ok(out)
    }

    /// What `bot_actions` gives.
    fn _engine_actions<'py>(
        &self,
        py: Python<'py>,
        bot: Handed<'py>,
        #[pyo3(from_py_with = Seeds::new)] seed: Seeds,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let seeds = seed.for_rows(self.len)?;
        let actions = with_states!(self, game, states => {
            let (spec, knowledge) = built_in(game, &bot)?;
            let seed = |row: usize| seeds.at(row, &***game, &states[row]);
            interruptible(py, |watch| {
                bot_actions(&***game, (spec, &*knowledge), states, seed, threads, watch)
            })?
        });
        flat(py, actions)
    }

    /// Each state with the rest of its turn played by the policy: through seeded draws, and up to
    /// an explicit one. A state without a mover stays as it is. Each choice rests on what its
    /// mover knows.
    #[pyo3(
        signature = (seed = Seeds::Shared(0), threads = 1),
        text_signature = "($self, seed=0, threads=1)"
    )]
    fn finish_turns(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = Seeds::new)] seed: Seeds,
        #[pyo3(from_py_with = convert::threads)] threads: usize,
    ) -> PyResult<Self> {
        let seeds = seed.for_rows(self.len)?;
        with_states!(self, game, states => {
            let finish = |row: usize, state: &mut _| {
                let mut rng = Rng::stream(seeds.at(row, &***game, state), 0);
                finish_turn(&***game, state, &mut rng);
                Ok(())
            };
            let ends = interruptible(py, |watch| {
                Work::medium(threads, watch).derive(self.len, |row| &states[row], finish)
            })?;
            Ok(Self::of(game, ends))
        })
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
    /// A row of so many `columns` for each state, which `write` fills from its estimate.
    fn estimates<'py>(
        &self,
        py: Python<'py>,
        network: Option<&Bound<'py, PyAny>>,
        threads: usize,
        columns: usize,
        write: fn(&Estimate, &mut [f32]),
    ) -> PyResult<Bound<'py, PyArrayDyn<f32>>> {
        let values = match (&self.forecasts, network) {
            (Some(forecasts), None) => {
                let mut values = vec![0.0; self.len * columns];
                let rows = forecasts.iter().zip(values.chunks_mut(columns));
                rows.for_each(|(forecast, row)| write(forecast, row));
                values
            }
            _ => with_states!(self, game, states => {
                let knowledge = knowledge(game, network)?;
                interruptible(py, |watch| {
                    estimates(&***game, &*knowledge, states, columns, write, Work::medium(threads, watch))
                })?
            }),
        };
        shaped(py, values, &[self.len, columns])
    }
}
