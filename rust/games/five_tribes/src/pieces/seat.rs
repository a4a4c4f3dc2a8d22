//! One player's belongings, and what the others can tell of their hand.

use crate::board::TileSet;
use crate::pieces::cards::Cards;
use crate::pieces::components::{CARD_KINDS, Card};
use crate::pieces::djinns::Djinns;

/// Gold stops here, far past what a game can earn, so that it fits an observation.
pub const MAX_GOLD: u16 = 30_000;

/// One player's belongings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seat {
    /// The whole hand.
    pub cards: Cards,
    /// The part of the hand that the others have not seen.
    pub hidden: Cards,
    pub djinns: Djinns,
    /// The tiles that carry their camels.
    pub tiles: TileSet,
    pub gold: u16,
    pub viziers: u8,
    pub elders: u8,
    /// The camels not yet placed.
    pub camels: u8,
}

impl Seat {
    /// Takes gold from the bank, and gives how much that came to.
    #[inline]
    pub fn earn(&mut self, gold: usize) -> u16 {
        let before = self.gold;
        self.gold = (before + gold as u16).min(MAX_GOLD);
        self.gold - before
    }

    /// Whether they hold a fakir.
    #[inline]
    pub fn has_fakir(&self) -> bool {
        self.cards.fakirs() > 0
    }

    /// Takes a card that the others do not see.
    #[inline]
    pub fn take_unseen(&mut self, card: Card) {
        (self.cards, self.hidden) = (self.cards.with(card), self.hidden.with(card));
    }

    /// Gives up a good, a known one if there is any. True if it was hidden.
    #[inline(always)]
    pub fn give_up_good(&mut self, good: Card) -> bool {
        self.cards = self.cards.without_good(good);
        let hidden = !self.hidden.is_empty() && self.hidden.count(good) > self.cards.count(good);
        if hidden {
            self.hidden = self.hidden.without_good(good);
        }
        hidden
    }

    /// Gives up fakirs, the known ones first. Says how many were hidden.
    #[inline]
    pub fn give_up_fakirs(&mut self, fakirs: usize) -> usize {
        self.cards = self.cards.without_fakirs(fakirs);
        let hidden = self.hidden.fakirs().saturating_sub(self.cards.fakirs());
        self.hidden = self.hidden.without_fakirs(hidden);
        hidden
    }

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
    #[inline]
    pub fn possible_fakirs(&self) -> usize {
        self.cards.fakirs() - self.hidden.fakirs() + self.hidden.len()
    }

    /// Whether they could hold a fakir, for all that the others know.
    #[inline]
    pub fn might_have_fakir(&self) -> bool {
        self.has_fakir() | !self.hidden.is_empty()
    }
}
