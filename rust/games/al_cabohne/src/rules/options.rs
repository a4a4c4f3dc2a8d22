//! The number of players, and the points on which the sources of the rules differ.

use meeplekit_core::{Field, Result, Value, json};

use crate::pieces::components::Boss;

const REVEALS: [&str; 2] = ["piles", "cards"];
const NEW_DECKS: [&str; 2] = ["shuffled", "turned"];
const RUN_OUTS: [&str; 2] = ["needed", "last_card"];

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
    /// Whether the discards are turned over as they lie, rather than shuffled, to make a deck.
    pub(crate) turns_deck: bool,
    /// Whether a deck runs out as its last card is drawn, rather than when the next is needed.
    pub(crate) runs_out_on_last_card: bool,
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
            turns_deck: options.get("new_deck").name(&NEW_DECKS)? == Some(1),
            runs_out_on_last_card: options.get("run_out").name(&RUN_OUTS)? == Some(1),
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
            "new_deck": NEW_DECKS[usize::from(self.turns_deck)],
            "run_out": RUN_OUTS[usize::from(self.runs_out_on_last_card)],
        })
    }

    pub(crate) fn write_presets(&self) -> Value {
        let mut presets = json!({
            "published": {
                "opener_plants": true,
                "reveal": "cards",
                "mafia_gifts": true,
                "protect_single_cards": true,
            },
            "summary": {"new_deck": "turned", "run_out": "last_card"},
        });
        if self.is_solo() {
            presets["published"]["hand_size"] = 7.into();
        }
        presets
    }

    #[inline]
    pub(crate) fn is_solo(&self) -> bool {
        self.players == 1
    }

    /// The bosses in the game.
    #[inline]
    pub(crate) fn bosses(&self) -> &'static [Boss] {
        Boss::in_game(self.is_solo())
    }
}
