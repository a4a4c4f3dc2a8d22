//! Claiming Tricks of the Trade, and missing them.

use meeplekit_core::Log;
use meeplekit_core::bits::ones;

use crate::kernels::cells::CellSet;
use crate::pieces::fairground::Fairground;
use crate::pieces::position::Position;
use crate::pieces::tricks::{Requirement, Tricks};
use crate::rules::effects::Effect;

impl Fairground {
    /// How far the player has come with each [`Requirement`], in the order of their list. All are
    /// worked out, as that costs less than a branch on the three in play.
    #[inline]
    pub(crate) fn progress(&self) -> [u8; Requirement::ALL.len()] {
        [
            self.tickets.len(),
            self.most_tickets,
            self.ticketless,
            (self.guests & CellSet::TOP_HALF).len() + self.big_top,
            self.most_neighbours,
            self.barkers.len(),
            self.attraction_count,
            self.empty_slots.count_zeros() as u8,
            self.big_top,
        ]
    }

    /// Claims some of the Tricks in play, given as bits.
    #[inline]
    pub(crate) fn claim(&mut self, tricks: &mut Tricks, claims: u8) {
        self.claimed |= claims;
        tricks.claimed |= claims;
        for place in ones(claims) {
            self.abilities |= tricks.rules[place].ability.bit();
        }
    }
}

impl Position {
    /// As a turn ends, its player claims each Trick that they meet, and misses for good each other
    /// one that somebody holds: this was their first turn since that claim.
    #[inline(always)]
    pub(crate) fn check_tricks(&mut self, log: impl Log<Effect>) {
        let player = self.seat();
        let ground = &mut self.fairgrounds[player];
        let (progress, mut met) = (ground.progress(), 0);
        for (place, trick) in self.tricks.rules.iter().enumerate() {
            met |= u8::from(progress[trick.requirement as usize] >= trick.at_least) << place;
        }
        let open = !(ground.claimed | ground.closed);
        let (claims, misses) = (open & met, open & !met & self.tricks.claimed);
        if claims | misses == 0 {
            return;
        }
        ground.claim(&mut self.tricks, claims);
        ground.closed |= misses;
        for card in self.tricks.cards_at(claims) {
            log.note(|| Effect::Claim { player, card });
        }
        for card in self.tricks.cards_at(misses) {
            log.note(|| Effect::Miss { player, card });
        }
    }
}
