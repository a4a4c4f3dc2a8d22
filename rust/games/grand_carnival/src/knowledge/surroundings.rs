//! All that a seat's features read beside its own fairground.

use meeplekit_core::Player;

use crate::GrandCarnival;
use crate::pieces::fairground::Fairground;
use crate::pieces::numbers::NUMBERS;
use crate::pieces::offer::Offer;
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::pieces::tricks::{IN_PLAY, Tricks};

/// Most turns leave a rival's as they were, and so the rival's features too.
#[derive(PartialEq)]
pub(super) struct Surroundings<'a> {
    /// The turns that the player has yet to begin.
    pub turns: u8,
    pub has_finished: bool,
    /// Whether they are about to be given a face-down tile.
    pub awaits_tile: bool,
    pub guest_supply: u8,
    pub barker_supply: u8,
    /// The rivals with one guest left at the entrances.
    pub rivals_near_a_barker: u8,
    /// For each Trick, what the player lacks for it and whether a rival lacks less.
    pub races: [(u8, bool); IN_PLAY],
    pub tricks: &'a Tricks,
    pub offer: &'a Offer,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub fn of(game: &GrandCarnival, position: &'a Position, player: Player) -> Self {
        let lacks = |ground: &Fairground| {
            let progress = ground.progress();
            (position.tricks.rules)
                .map(|trick| (trick.at_least).saturating_sub(progress[trick.requirement as usize]))
        };
        let mut races = lacks(position.fairground(player)).map(|own| (own, false));
        let mut rivals_near_a_barker = 0;
        for seat in (0..game.players.into()).filter(|&seat| seat != player) {
            let rival = position.fairground(seat);
            rivals_near_a_barker += u8::from(rival.entrances.len() == 1);
            for ((own, is_behind), theirs) in races.iter_mut().zip(lacks(rival)) {
                *is_behind |= theirs < *own;
            }
        }
        Self {
            turns: position.turns_left(player),
            has_finished: position.has_finished(player),
            awaits_tile: position.phase == Phase::Draw && position.seat() == player,
            guest_supply: position.guest_supply,
            barker_supply: position.barker_supply,
            rivals_near_a_barker,
            races,
            tricks: &position.tricks,
            offer: &position.offer,
        }
    }
}

impl Position {
    #[inline]
    fn turns_left(&self, player: Player) -> u8 {
        NUMBERS * (ROUNDS - 1 - self.round) + self.fairground(player).numbers_left.len()
    }

    #[inline]
    pub(super) fn has_finished(&self, player: Player) -> bool {
        // A Trick that the last tile earns is claimed only after the refill.
        let in_turn = self.phase != Phase::Number && self.seat() == player;
        self.turns_left(player) == 0 && !in_turn
    }
}
