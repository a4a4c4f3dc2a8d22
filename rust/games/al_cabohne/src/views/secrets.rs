//! What a player cannot know: the opponent's hand, but for what counting cards gives away.
//!
//! When a deck runs out, all its cards have been seen but those in the opponent's hand. So the
//! cards held from each earlier deck are known, and only their order is not. The rest of the hand
//! could be any of the cards unseen from the deck in play.
//!
//! A deck that was turned over hides nothing, so from then on the only secret is the order of the
//! cards held from the first deck.

use meeplekit_core::{Player, Rng};

use crate::pieces::cards::{Counts, Deck, sorted};
use crate::pieces::components::Bean;
use crate::pieces::hand::{EARLIER_DECKS, Hand};
use crate::pieces::position::Position;

// A solo player's opponent is the blank farm, whose empty hand hides nothing.
impl Position {
    /// The deck together with the cards that the opponent has drawn from it unseen.
    #[inline(always)]
    pub(crate) fn unseen(&self, viewer: Player) -> Deck {
        let (hand, mut unseen) = (&self.farm_of(1 - viewer).hand, self.deck);
        if self.is_deck_known() {
            return unseen;
        }
        let held = hand.between(hand.old_len(), hand.len());
        for bean in Bean::ALL {
            unseen.add(bean, held[bean as usize]);
        }
        unseen
    }

    /// Sorts the opponent's old cards, and returns the others to the deck, leaving dummies.
    #[inline(always)]
    pub(crate) fn conceal(&mut self, viewer: Player) {
        if self.is_deck_known() {
            let hand = &mut self.farm_of_mut(1 - viewer).hand;
            *hand = hand.with_first_deck(sorted(hand.old_cards()[0]));
            return;
        }
        self.deck = self.unseen(viewer);
        let hand = &mut self.farm_of_mut(1 - viewer).hand;
        let mut concealed = Hand::default();
        for (deck, cards) in hand.old_cards().into_iter().enumerate() {
            sorted(cards).for_each(|bean| concealed.push(bean));
            concealed.close_deck(deck);
        }
        while concealed.len() < hand.len() {
            concealed.push(Bean::Blue);
        }
        *hand = concealed;
    }

    /// Makes a concealed position playable again.
    #[inline]
    pub(crate) fn redeal(&mut self, viewer: Player, rng: &mut Rng) {
        let hand = self.farm_of(1 - viewer).hand;
        self.farm_of_mut(1 - viewer).hand = match self.is_deck_known() {
            true => hand.with_first_deck(Deck::new(hand.old_cards()[0]).shuffled(rng)),
            false => deal_hand(hand.old_cards(), hand.len(), &mut self.deck, rng),
        };
    }
}

/// A hand of `size` cards: those from each earlier deck shuffled, then some dealt from `pool`.
#[inline(always)]
pub fn deal_hand(old: [Counts; EARLIER_DECKS], size: u8, pool: &mut Deck, rng: &mut Rng) -> Hand {
    let mut hand = Hand::default();
    for (deck, mut cards) in old.map(Deck::new).into_iter().enumerate() {
        while !cards.is_empty() {
            hand.push(cards.deal(rng));
        }
        hand.close_deck(deck);
    }
    while hand.len() < size {
        hand.push(pool.deal(rng));
    }
    hand
}
