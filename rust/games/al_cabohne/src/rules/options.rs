//! The number of players, and the points on which the sources of the rules differ.

use meeplekit_core::{Field, Result, Value, json};

use crate::pieces::components::Boss;

const REVEALS: [&str; 2] = ["piles", "cards"];

/// The rules of Al Cabohne under one choice of options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AlCabohne {
    pub(crate) players: u8,
    /// The cards dealt to each player.
    pub(crate) hand_size: u8,
    /// Whether the first turn starts with planting rather than with the reveal.
    pub(crate) opener_plants: bool,
    /// Whether the reveal stops at three cards rather than at three piles.
    pub(crate) reveal_counts_cards: bool,
    /// Whether piles and hand cards may be given to the bosses freely.
    pub(crate) mafia_gifts: bool,
    /// Whether a field of one card is safe from harvest while another has more.
    pub(crate) protect_single_cards: bool,
}

impl AlCabohne {
    pub(crate) fn read_options(options: &Field) -> Result<Self> {
        let flag = |key| Ok(options.get(key).bool()?.unwrap_or(false));
        Ok(Self {
            players: options.get("players").int(1..=2)?.unwrap_or(2),
            hand_size: options.get("hand_size").int(1..=10)?.unwrap_or(5),
            opener_plants: flag("opener_plants")?,
            reveal_counts_cards: options.get("reveal").name(&REVEALS)? == Some(1),
            mafia_gifts: flag("mafia_gifts")?,
            protect_single_cards: flag("protect_single_cards")?,
        })
    }

    pub(crate) fn write_options(&self) -> Value {
        json!({
            "players": self.players,
            "hand_size": self.hand_size,
            "opener_plants": self.opener_plants,
            "reveal": REVEALS[usize::from(self.reveal_counts_cards)],
            "mafia_gifts": self.mafia_gifts,
            "protect_single_cards": self.protect_single_cards,
        })
    }

    #[inline(always)]
    pub(crate) fn is_solo(&self) -> bool {
        self.players == 1
    }

    /// The bosses in the game.
    #[inline(always)]
    pub(crate) fn bosses(&self) -> &'static [Boss] {
        Boss::in_game(self.is_solo())
    }
}
