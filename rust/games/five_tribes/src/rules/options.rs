//! The game's options, and what follows from the number of players.

use meeplekit_core::{Field, MAX_PLAYERS, Player, Result, Value, json};

use crate::pieces::components::{FEWEST_CAMELS, MOST_CAMELS};

/// The rules of Five Tribes under one choice of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FiveTribes {
    pub(crate) players: usize,
    /// Whether the round in which the end is triggered is played out.
    pub(crate) finish_round: bool,
    /// Whether a player may decline a tile that they emptied.
    pub(crate) optional_claim: bool,
    /// Whether the last meeple may match one dropped earlier in the same sowing.
    pub(crate) match_own_drops: bool,
}

impl FiveTribes {
    pub(crate) fn read_options(options: &Field) -> Result<Self> {
        Ok(Self {
            players: options.get("players").int(2..=MAX_PLAYERS)?.unwrap_or(2),
            finish_round: options.get("finish_round").bool()?.unwrap_or(true),
            optional_claim: options.get("optional_claim").bool()?.unwrap_or(false),
            match_own_drops: options.get("match_own_drops").bool()?.unwrap_or(true),
        })
    }

    pub(crate) fn write_options(&self) -> Value {
        let mut options = self.write_saved_options();
        options["match_own_drops"] = self.match_own_drops.into();
        options
    }

    pub(crate) fn write_saved_options(&self) -> Value {
        let mut options = json!({
            "players": self.players,
            "finish_round": self.finish_round,
            "optional_claim": self.optional_claim,
        });
        if !self.match_own_drops {
            options["match_own_drops"] = false.into();
        }
        options
    }

    /// The presets: the rulebook is the default, and its French summary is looser on two points.
    pub(crate) fn write_presets() -> Value {
        json!({
            "published": {"finish_round": true, "optional_claim": false, "match_own_drops": true},
            "summary": {"finish_round": false, "optional_claim": true, "match_own_drops": true},
        })
    }

    /// The camels that each player starts with.
    #[inline]
    pub(crate) fn camels(&self) -> u8 {
        if self.players == 2 {
            MOST_CAMELS
        } else {
            FEWEST_CAMELS
        }
    }

    /// The turn markers of each player.
    #[inline]
    pub(crate) fn markers_each(&self) -> usize {
        markers_each(self.players)
    }

    /// The turn markers of all players, and so the turns in a round.
    #[inline]
    pub(crate) fn markers(&self) -> usize {
        self.players * self.markers_each()
    }

    /// The player so many seats after `player`, less than once round the table.
    #[inline]
    pub(crate) fn seat_after(&self, player: Player, seats: usize) -> Player {
        let seat = player + seats;
        seat.min(seat.wrapping_sub(self.players)) % MAX_PLAYERS
    }
}

/// The turn markers of each of so many players.
#[inline]
pub(crate) const fn markers_each(players: usize) -> usize {
    if players == 2 { 2 } else { 1 }
}
