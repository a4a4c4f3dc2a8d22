//! Guessing hidden cards and Sibittis's offer, for whoever follows a real game.
//!
//! The view forgets one thing. When the pile runs out, counting tells which cards the others hide
//! between them, though not always who has which.

use meeplekit_core::{Action, Followable, Player, Rng, counts};

use crate::pieces::cards::{CardPile, Cards};
use crate::pieces::components::{CARD_KINDS, Card};
use crate::pieces::djinns::Djinns;
use crate::{FiveTribes, Position};

impl Followable for FiveTribes {
    /// The hidden cards that the others are sure to hold between them.
    type Clues = CardPile;

    fn clues_after(
        &self,
        mut held: CardPile,
        viewer: Player,
        world: &Position,
        _action: Action,
        next: &Position,
    ) -> CardPile {
        let (before, after) = (world.hidden_from(viewer), next.hidden_from(viewer));
        let pile = counts::total(&world.supply.deck.0);
        if pile == 0 || pile == 1 && next.supply.deck != world.supply.deck {
            return after;
        }
        for (card, sure) in held.0.iter_mut().enumerate() {
            *sure = sure.saturating_sub(before.0[card].saturating_sub(after.0[card]));
        }
        held
    }

    fn guess(&self, world: &Position, viewer: Player, held: &CardPile, rng: &mut Rng) -> Position {
        let mut world = world.rearranged(viewer, held, |cards| rng.shuffle(cards));
        if world.hides_offer_from(viewer) {
            let offer = world.unseen_djinns().deal(world.hidden_offer().len(), rng);
            world = world.offering(offer);
        }
        world
    }

    fn extremes(&self, world: &Position, viewer: Player, held: &CardPile) -> Vec<Position> {
        if world.hides_offer_from(viewer) {
            // Until a djinn is kept, nothing can show a card.
            let offers = subsets(world.unseen_djinns(), world.hidden_offer().len());
            return Vec::from_iter(offers.into_iter().map(|offer| world.offering(offer)));
        }
        if world.hidden_from(viewer).is_empty() {
            return Vec::new();
        }
        let both_ways = |kind| {
            [false, true].map(|last| {
                let order = |cards: &mut [Card]| cards.sort_by_key(|&card| (card == kind) == last);
                world.rearranged(viewer, held, order)
            })
        };
        (0..CARD_KINDS).flat_map(both_ways).collect()
    }
}

impl Position {
    /// The hidden cards of all but `viewer`.
    fn hidden_from(&self, viewer: Player) -> CardPile {
        let mut hidden = CardPile::default();
        for player in (0..self.seats.len()).filter(|&player| player != viewer) {
            hidden.add(self.seats[player].hidden);
        }
        hidden
    }

    /// This position with the others' hidden cards dealt anew, to the mover first: those that are
    /// surely `held`, and the first in `order` of the other unseen ones.
    fn rearranged(
        &self,
        viewer: Player,
        held: &CardPile,
        mut order: impl FnMut(&mut [Card]),
    ) -> Self {
        let (mut world, hidden) = (*self, self.hidden_from(viewer));
        let unsure: [u8; CARD_KINDS] = std::array::from_fn(|card| hidden.0[card] - held.0[card]);
        let mut pile =
            Vec::from_iter(counts::items(unsure).chain(counts::items(self.supply.deck.0)));
        order(&mut pile);
        let mut cards = Vec::from_iter(pile.drain(..counts::total(&unsure)));
        cards.extend(counts::items(held.0));
        order(&mut cards);
        world.supply.deck = CardPile::default();
        pile.iter().for_each(|&card| world.supply.deck.0[card] += 1);

        let seats = self.seats.len();
        let from_mover = (0..seats).map(|step| (self.player() + step) % seats);
        for player in from_mover.filter(|&player| player != viewer) {
            let seat = &mut world.seats[player];
            let (known, count) = (Cards::from_counts(seat.known_cards()), seat.hidden.len());
            seat.cards = cards[..count].iter().copied().fold(known, Cards::with);
            seat.hidden = cards.drain(..count).fold(Cards::NONE, Cards::with);
        }
        world
    }

    fn hides_offer_from(&self, viewer: Player) -> bool {
        viewer != self.player() && !self.hidden_offer().is_empty()
    }

    /// This position with these unseen djinns as the hidden offer.
    fn offering(&self, offer: Djinns) -> Self {
        let mut world = *self;
        world.supply.djinn_deck = self.unseen_djinns() - offer;
        if let Some(hidden) = world.hidden_offer_mut() {
            *hidden = offer;
        }
        world
    }
}

/// Every way to pick `size` of the djinns.
fn subsets(mut djinns: Djinns, size: usize) -> Vec<Djinns> {
    if size == 0 {
        return vec![Djinns::NONE];
    }
    let mut picks = Vec::new();
    for djinn in djinns.iter() {
        djinns = djinns.without(djinn);
        picks.extend(
            subsets(djinns, size - 1)
                .into_iter()
                .map(|rest| rest.with(djinn)),
        );
    }
    picks
}
