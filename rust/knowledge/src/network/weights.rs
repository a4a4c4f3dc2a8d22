//! A trained network, and what it is for.

use meeplekit_core::features::{Features, Layout};
use meeplekit_core::{Playbook, Result, invalid, quoted};

use super::columns::Columns;
use super::model::{Model, Sizes};
use super::quantised::Quantised;

/// What a network is for, and how it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The game's name.
    pub game: String,
    /// The number of players that it last learned with, and judges for.
    pub players: usize,
    /// The commands that trained it, a line each.
    pub command: String,
    /// The seed of the last of them.
    pub seed: u64,
    /// The games of self-play in all of them.
    pub games: u64,
}

/// Predicts final points and chances to win, for one game and number of players.
pub struct Network {
    /// What it is for, and how it was made.
    pub origin: Origin,
    pub(crate) model: Model,
    pub(crate) columns: Columns,
    /// The weights as integers, unless rounding would change its forecasts too much.
    pub(super) quantised: Option<Quantised>,
    /// Rows of zeros, which are quicker to copy than to lay out.
    pub(super) blank: Features,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.origin == other.origin
            && self.model == other.model
            && self.features_version() == other.features_version()
    }
}

impl Network {
    /// One that reads that `version` of the features.
    pub(crate) fn new(origin: Origin, model: Model, layout: &'static Layout, version: u32) -> Self {
        let columns = Columns::new(layout);
        Self {
            quantised: Quantised::new(&model, &columns, origin.players),
            blank: Features {
                version,
                ..Features::new(layout)
            },
            origin,
            model,
            columns,
        }
    }

    /// The sizes of its two hidden layers.
    pub fn sizes(&self) -> Sizes {
        self.model.sizes()
    }

    /// The version of its game's features that it learned from.
    pub fn features_version(&self) -> u32 {
        self.blank.version
    }

    /// Whether it judges in integers, which is about twice as fast.
    pub fn is_quantised(&self) -> bool {
        self.quantised.is_some()
    }

    /// Refuses a game that this network cannot judge.
    pub fn check<G: Playbook>(&self, game: &G) -> Result<()> {
        self.check_name::<G>()?;
        let (own, players) = (self.origin.players, game.players());
        if own != players {
            return Err(invalid!(
                "the network is for players={own}, not {players}; to adapt it, train on from it as the start"
            ));
        }
        Ok(())
    }

    /// Refuses another game, whatever its number of players.
    pub(crate) fn check_name<G: Playbook>(&self) -> Result<()> {
        if self.origin.game == G::NAME {
            return Ok(());
        }
        let own = quoted(&self.origin.game);
        Err(invalid!("the network is for {own}, not for '{}'", G::NAME))
    }
}
