//! Hidden cards: what the table knows of them, and dealing them anew.

use meeplekit_core::{Player, Rng};

use crate::Position;
use crate::pieces::cards::{CardPile, Cards};
use crate::pieces::djinns::Djinns;
use crate::pieces::seat::Seat;
use crate::pieces::turn::Power;

impl Seat {
    /// Deals them so many hidden cards, which `deck` must hold.
    pub fn deal_hidden(&mut self, count: usize, deck: &mut CardPile, rng: &mut Rng) {
        for card in (0..count).filter_map(|_| rng.take(&mut deck.0)) {
            self.take_unseen(card);
        }
    }
}

impl Djinns {
    /// Takes so many at random out of the set, or all if it has fewer.
    pub fn deal(&mut self, count: usize, rng: &mut Rng) -> Self {
        let mut dealt = Self::NONE;
        for _ in 0..count.min(self.len()) {
            let djinn = self.iter().nth(rng.below(self.len()));
            dealt = djinn.map_or(dealt, |djinn| dealt.with(djinn));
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
    #[inline]
    pub(crate) fn unseen_djinns(&self) -> Djinns {
        self.supply.djinn_deck | self.hidden_offer()
    }

    /// The djinns that only the mover knows, while Sibittis is at work.
    #[inline]
    pub(crate) fn hidden_offer_mut(&mut self) -> Option<&mut Djinns> {
        match &mut self.power {
            Some(Power::Sibittis(offer)) => Some(&mut offer.hidden),
            _ => None,
        }
    }

    /// Returns the others' hidden cards to their piles, leaving stand-ins that keep their number.
    #[inline]
    pub(crate) fn conceal(&mut self, viewer: Player) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            if player != viewer && !seat.hidden.is_empty() {
                self.supply.deck.add(seat.hidden);
                seat.cards = Cards::from_counts(seat.known_cards());
                seat.hidden = Cards::of_fakirs(seat.hidden.len());
            }
        }
        let (is_mover, unseen) = (viewer == self.player(), self.unseen_djinns());
        if !is_mover && let Some(offer) = self.hidden_offer_mut() {
            *offer = Djinns::first(offer.len());
            self.supply.djinn_deck = unseen;
        }
    }

    /// Deals real cards for the stand-ins that [`Position::conceal`] left.
    #[inline]
    pub(crate) fn redeal(&mut self, viewer: Player, rng: &mut Rng) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            if player != viewer && !seat.hidden.is_empty() {
                let count = std::mem::take(&mut seat.hidden).len();
                seat.deal_hidden(count, &mut self.supply.deck, rng);
            }
        }
        if viewer != self.player()
            && let Some(Power::Sibittis(offer)) = &mut self.power
        {
            offer.hidden = self.supply.djinn_deck.deal(offer.hidden.len(), rng);
        }
    }
}
