//! What a turned deck adds to a position: its order, and the cards known to be in the hands.

use meeplekit_core::counts::total;
use meeplekit_core::{Field, Result, Rng};

use super::given::{Given, GivenFarm};
use crate::pieces::cards::{Deck, tally};
use crate::pieces::components::{Bean, CARDS};
use crate::pieces::discards::Discards;
use crate::pieces::position::Position;
use crate::pieces::reading::cards;
use crate::rules::options::AlCabohne;

impl Given<'_> {
    /// Reads `deck_order` and `known_cards` into the deck and the hands that they amount to.
    pub fn read_turned(
        &mut self,
        game: &AlCabohne,
        root: &Field,
        run_outs: u8,
        rng: &mut Rng,
    ) -> Result<()> {
        let is_turned = game.turns_deck && run_outs > 0;
        let read = |place: &Field| {
            let named = cards(place, CARDS)?;
            place.ensure(
                named.is_none() || game.turns_deck,
                "needs the option new_deck='turned'",
            )?;
            place.ensure(
                is_turned || named.as_ref().is_none_or(Vec::is_empty),
                "must be empty while run_outs is 0, as the first deck is shuffled",
            )?;
            Ok(named.filter(|_| is_turned))
        };
        for farm in &mut self.farms {
            if let Some(known) = read(&farm.place.get("known_cards"))? {
                farm.add_known_cards(known, rng)?;
            }
        }
        if is_turned {
            // No card of a turned deck is drawn unseen.
            self.deck = self.deck.or(self.unseen.take());
        }
        let place = root.get("deck_order");
        self.deck_order = read(&place)?;
        if let Some(order) = &self.deck_order {
            let counts = tally(order.iter().copied());
            place.ensure(
                *self.deck.get_or_insert(counts) == counts,
                "must hold the cards that are named for the deck",
            )?;
        }
        Ok(())
    }
}

impl GivenFarm<'_> {
    /// The hand is the cards from the first deck, in some order, and then the known ones.
    fn add_known_cards(&mut self, known: Vec<Bean>, rng: &mut Rng) -> Result<()> {
        let first_deck = total(&self.old_cards[0]);
        let place = self.place.get("known_cards");
        place.ensure(
            first_deck + known.len() <= CARDS,
            format_args!("with old_cards makes a hand of more than {CARDS} cards"),
        )?;
        let shuffled = || {
            Deck::new(self.old_cards[0])
                .shuffled(rng)
                .chain(known.clone())
                .collect()
        };
        let hand = self.hand.get_or_insert_with(shuffled);
        place.ensure(
            hand.get(first_deck..) == Some(&known),
            "must be the cards of the hand behind the old_cards of the first deck",
        )
    }
}

impl Position {
    /// Puts the deck in the `order` named, or else in a random one, as if it had been turned.
    pub(super) fn lay_turned_deck(&mut self, order: Option<Vec<Bean>>, rng: &mut Rng) {
        let order = order.unwrap_or_else(|| self.deck.shuffled(rng).collect());
        let discards = std::mem::replace(&mut self.discards, Discards::EMPTY);
        order
            .into_iter()
            .for_each(|bean| self.discards.push(bean, 1));
        self.discards.turn_over();
        discards
            .runs()
            .for_each(|(bean, cards)| self.discards.push(bean, cards));
    }
}
