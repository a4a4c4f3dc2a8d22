//! A network at work, as the knowledge that a search is handed.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, ThreadId};

use meeplekit_core::features::Features;
use meeplekit_core::{Actor, Playbook, Result, quick_key};
use meeplekit_search::{Estimate, Knowledge};

use super::accumulator::Accumulator;
use super::columns::Inputs;
use super::forecast::{Base, Forecast, Odds};
use super::known::Known;
use super::model::{Outputs, Pass};
use super::rest::at_rest;
use super::weights::Network;

/// A network that judges the positions of one game, under one choice of options. Each thread's work
/// on a position serves for the next, but no answer depends on those before.
pub struct Forecaster<G: Playbook> {
    network: Arc<Network>,
    /// Each with the thread that last used it, in whose cache it still is.
    idle: Mutex<Vec<(ThreadId, Box<Workspace<G>>)>>,
}

/// What one thread judges positions in.
pub(crate) struct Workspace<G: Playbook> {
    network: Arc<Network>,
    features: Features,
    /// The position that they describe.
    described: Option<G::Position>,
    accumulator: Option<Accumulator>,
    known: Known,
}

impl<G: Playbook> Forecaster<G> {
    /// Refuses a network that is not for this game.
    pub fn new(network: Arc<Network>, game: &G) -> Result<Self> {
        network.check(game)?;
        let idle = Mutex::default();
        Ok(Self { network, idle })
    }

    pub(crate) fn with_workspace<T>(&self, work: impl FnOnce(&mut Workspace<G>) -> T) -> T {
        let (thread, mut workspace) = self.take_workspace();
        let result = work(&mut workspace);
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push((thread, workspace));
        result
    }

    fn take_workspace(&self) -> (ThreadId, Box<Workspace<G>>) {
        let thread = thread::current().id();
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        if !idle.is_empty() {
            let own = idle.iter().position(|&(last, _)| last == thread);
            return (thread, idle.swap_remove(own.unwrap_or(0)).1);
        }
        let workspace = Workspace {
            features: self.network.blank.clone(),
            described: None,
            accumulator: self.network.quantised.as_ref().map(Accumulator::new),
            known: Known::default(),
            network: self.network.clone(),
        };
        (thread, Box::new(workspace))
    }

    /// The forecast of any position.
    pub(crate) fn forecast(&self, game: &G, position: &G::Position) -> Forecast {
        self.with_workspace(|workspace| workspace.forecast(game, position))
    }
}

impl<G: Playbook> Workspace<G> {
    fn forecast(&mut self, game: &G, position: &G::Position) -> Forecast {
        match game.is_at_rest(position) {
            true => self.judge(game, position).0,
            false => self.judge(game, &at_rest(game, position)).0,
        }
    }

    /// Judges a position at rest.
    #[inline(never)]
    pub fn judge(&mut self, game: &G, position: &G::Position) -> (Forecast, Odds) {
        if game.actor(position) == Actor::Terminal {
            return (Base::of(game, position).result(), Odds::default());
        }
        let key = self.known.is_of_use().then(|| quick_key(position));
        if let Some(known) = key.and_then(|key| self.known.get(key)) {
            return known;
        }
        game.features(position, self.described.as_ref(), &mut self.features);
        self.described = Some(*position);
        let base = Base::of(game, position);
        let integers = self
            .network
            .quantised
            .as_ref()
            .zip(self.accumulator.as_mut());
        let outputs = integers
            .and_then(|(network, sums)| sums.forward(network, &mut self.features))
            .unwrap_or_else(|| in_floats(&self.network, &self.features));
        let odds = base.odds(&outputs);
        let judged = (odds.forecast(base.points(&outputs)), odds);
        if let Some(key) = key {
            self.known.insert(key, judged);
        }
        judged
    }
}

#[cold]
fn in_floats(network: &Network, features: &Features) -> Outputs {
    let inputs = Inputs::new(features, &network.columns, network.origin.players);
    let mut pass = Pass::new(&network.model);
    network.model.forward(&inputs, &mut pass);
    pass.outputs
}

impl<G: Playbook> Knowledge<G> for Forecaster<G> {
    fn estimate(&self, game: &G, position: &G::Position) -> Estimate {
        self.forecast(game, position).estimate(game)
    }

    fn estimate_many(&self, game: &G, positions: &[G::Position], out: &mut Vec<Estimate>) {
        self.with_workspace(|workspace| {
            let estimate = |at| workspace.forecast(game, at).estimate(game);
            out.extend(positions.iter().map(estimate));
        });
    }
}
