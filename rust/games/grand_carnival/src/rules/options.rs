//! The game's options.

use meeplekit_core::bits::ones;
use meeplekit_core::{Field, Result, Value, json};

use crate::pieces::components::Components;
use crate::pieces::reading;
use crate::pieces::tricks::IN_PLAY;

/// The rules of The Grand Carnival under one choice of options and components.
#[derive(Clone, Debug, PartialEq)]
pub struct GrandCarnival {
    pub(crate) players: u8,
    /// The cards that the option `tricks` names, as bits by place in the deck; `None` draws them.
    pub(crate) tricks: Option<u16>,
    pub(crate) rotate_start: bool,
    pub(crate) exact_steps: bool,
    pub(crate) components: Components,
}

impl GrandCarnival {
    pub(crate) fn read_options(options: &Field) -> Result<Self> {
        let players = options.get("players");
        players.ensure(
            players.int(1..=1) != Ok(Some(1)),
            "must be 2 to 4, not 1: the rules of the printed solo mode could not be sourced",
        )?;
        let components = Components::read(&options.get("components"))?;
        Ok(Self {
            players: players.int(2..=4)?.unwrap_or(2),
            tricks: read_tricks(&options.get("tricks"), &components.trick_names())?,
            rotate_start: options.get("rotate_start").bool()?.unwrap_or(true),
            exact_steps: options.get("exact_steps").bool()?.unwrap_or(false),
            components,
        })
    }

    pub(crate) fn write_options(&self) -> Value {
        let names = self.components.trick_names();
        json!({
            "players": self.players,
            "tricks": self.tricks.map(|cards| ones(cards).map(|card| names[card]).collect::<Vec<_>>()),
            "rotate_start": self.rotate_start,
            "exact_steps": self.exact_steps,
            "components": self.components.to_table(),
        })
    }

    /// The keys of the components file whose values this game can use, though they are not the
    /// printed game's.
    pub fn stand_ins(&self) -> Vec<&str> {
        let names = self.components.trick_names();
        let is_in_use = |key: &&str| match (key.strip_prefix("tricks."), self.tricks) {
            (Some(card), Some(named)) => ones(named).any(|place| names[place] == card),
            _ => true,
        };
        self.components
            .stand_ins
            .iter()
            .map(String::as_str)
            .filter(is_in_use)
            .collect()
    }
}

/// A list of cards or, as a command line gives it, "none" or names parted by commas.
fn read_tricks(field: &Field, names: &[&str]) -> Result<Option<u16>> {
    let read_list = |list: &Field| {
        let cards = reading::set(list, IN_PLAY, |card| card.name(names))?;
        Ok(cards.map(|cards| cards as u16))
    };
    match field.text() {
        Ok(Some(text)) if text.trim().eq_ignore_ascii_case("none") => Ok(Some(0)),
        Ok(Some(text)) => read_list(&field.with_value(&text.split(',').collect())),
        _ => read_list(field),
    }
}
