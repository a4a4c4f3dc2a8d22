//! A state joined with its game, as a Python object holds it.

use std::ops::Deref;
use std::sync::Arc;

use meeplekit_core::{ActionSet, Game, Player, Result, State, stable_key};
use pyo3::prelude::*;

use crate::convert::within;

/// A game, with what is too slow to ask it on every call.
pub struct Loaded<G> {
    game: G,
    pub observation_len: usize,
    /// A key of the name and the options.
    pub key: u64,
}

impl<G: Game> Loaded<G> {
    pub fn new(game: G) -> Arc<Self> {
        let key = stable_key(&(G::NAME, game.saved_options().to_string()));
        Arc::new(Self {
            observation_len: game.observation_len(),
            key,
            game,
        })
    }

    /// The argument `player`, if that seat is in the game.
    pub fn seat(&self, player: i64) -> PyResult<Player> {
        within("player", player, 0..=self.players() - 1)
    }

    /// [`Loaded::seat`], or nobody.
    pub fn viewer(&self, player: Option<i64>) -> PyResult<Option<Player>> {
        player.map(|player| self.seat(player)).transpose()
    }
}

impl<G> Deref for Loaded<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}

/// A state and its game.
pub struct Live<G: Game> {
    pub loaded: Arc<Loaded<G>>,
    pub state: State<G>,
}

impl<G: Game> Clone for Live<G> {
    #[inline]
    fn clone(&self) -> Self {
        self.with(self.state)
    }
}

impl<G: Game> Live<G> {
    #[inline]
    pub fn game(&self) -> &G {
        &self.loaded
    }

    #[inline]
    pub fn position(&self) -> &G::Position {
        &self.state.position
    }

    /// Another state of the same game.
    #[inline]
    pub fn with(&self, state: State<G>) -> Self {
        Self {
            loaded: self.loaded.clone(),
            state,
        }
    }

    #[inline]
    pub fn list(&self, legal: &mut ActionSet) {
        self.state.legal_actions(self.game(), legal);
    }

    /// Plays `action` if it is legal, and changes nothing if it is not.
    #[inline]
    pub fn play(&mut self, action: i64) -> Result<()> {
        self.state.play(&self.loaded, action)
    }
}
