//! Hidden cards: what the table knows of them, and dealing them anew.

use meeplekit_core::{Player, Rng};

use crate::Position;
use crate::pieces::cards::{CardPile, Cards};
use crate::pieces::components::CARD_KINDS;
use crate::pieces::djinns::{Djinn, Djinns};
use crate::position::Seat;

impl Seat {
    /// The cards that everyone knows them to hold.
    #[inline(always)]
    pub fn known_cards(&self) -> [u8; CARD_KINDS] {
        let mut known = self.cards.counts();
        if !self.hidden.is_empty() {
            known
                .iter_mut()
                .zip(self.hidden.counts())
                .for_each(|(all, hidden)| *all -= hidden);
        }
        known
    }

    /// The most fakirs that they could hold, for all that the others know.
    #[inline(always)]
    pub fn possible_fakirs(&self) -> usize {
        self.cards.fakirs() - self.hidden.fakirs() + self.hidden.len()
    }

    /// Whether they could hold a fakir, for all that the others know.
    #[inline(always)]
    pub fn might_have_fakir(&self) -> bool {
        (self.cards.fakirs() > 0) | !self.hidden.is_empty()
    }

    /// Deals them so many hidden cards, which `deck` must hold.
    pub fn deal_hidden(&mut self, count: usize, deck: &mut CardPile, rng: &mut Rng) {
        for card in (0..count).filter_map(|_| rng.take(&mut deck.0)) {
            (self.cards, self.hidden) = (self.cards.with(card), self.hidden.with(card));
        }
    }
}

impl Djinns {
    /// Takes so many at random out of the set, or all if it has fewer.
    pub fn deal(&mut self, count: usize, rng: &mut Rng) -> Self {
        let mut dealt = Self::NONE;
        for _ in 0..count.min(self.len()) {
            let djinn = self.iter().nth(rng.below(self.len()));
            dealt = djinn.map_or(dealt, |djinn: Djinn| dealt.with(djinn));
            *self = *self - dealt;
        }
        dealt
    }
}

impl Position {
    /// The pile of cards and all hidden cards together: what counting cards gives.
    #[inline(always)]
    pub(crate) fn unseen_cards(&self) -> CardPile {
        let mut unseen = self.supply.deck;
        for seat in self.seats.iter().filter(|seat| !seat.hidden.is_empty()) {
            unseen.add(seat.hidden);
        }
        unseen
    }

    /// The pile of djinns and Sibittis's hidden offer together.
    #[inline(always)]
    pub(crate) fn unseen_djinns(&self) -> Djinns {
        self.supply.djinn_deck | self.turn.hidden_offer
    }

    /// Returns the others' hidden cards to their piles, leaving stand-ins that keep their number.
    #[inline(always)]
    pub(crate) fn conceal(&mut self, viewer: Player) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            if player != viewer && !seat.hidden.is_empty() {
                self.supply.deck.add(seat.hidden);
                seat.cards = Cards::from_counts(seat.known_cards());
                seat.hidden = Cards::of_fakirs(seat.hidden.len());
            }
        }
        if viewer != self.player() {
            self.supply.djinn_deck = self.unseen_djinns();
            self.turn.hidden_offer = Djinns((1 << self.turn.hidden_offer.len()) - 1);
        }
    }

    /// Deals real cards for the stand-ins that [`Position::conceal`] left.
    #[inline(always)]
    pub(crate) fn redeal(&mut self, viewer: Player, rng: &mut Rng) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            if player != viewer && !seat.hidden.is_empty() {
                let count = std::mem::take(&mut seat.hidden).len();
                seat.deal_hidden(count, &mut self.supply.deck, rng);
            }
        }
        if viewer != self.player() && !self.turn.hidden_offer.is_empty() {
            self.turn.hidden_offer = self
                .supply
                .djinn_deck
                .deal(self.turn.hidden_offer.len(), rng);
        }
    }
}
