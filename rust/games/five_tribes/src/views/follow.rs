//! Guessing hidden cards and Sibittis's offer, for whoever follows a real game.
//!
//! The view forgets one thing. When the pile runs out, counting tells which cards the others hide
//! between them, and how many each has, though not always who has which.

use meeplekit_core::{Action, Followable, MAX_PLAYERS, Player, Rng, counts};

use crate::pieces::cards::{CardPile, Cards};
use crate::pieces::components::{CARD_KINDS, Card};
use crate::pieces::djinns::Djinns;
use crate::{FiveTribes, Position};

/// The cards that the others hid when the pile last ran out, and still hide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct OldCards {
    between_them: [u8; CARD_KINDS],
    /// How many of them each seat holds.
    by_seat: [u8; MAX_PLAYERS],
}

impl OldCards {
    /// What is left if the `card` that `seat` gives up is one of these.
    fn without(mut self, seat: Player, card: Card) -> Option<Self> {
        self.between_them[card] = self.between_them[card].checked_sub(1)?;
        self.by_seat[seat] = self.by_seat[seat].checked_sub(1)?;
        Some(self)
    }
}

/// The `cases`, or before the pile has run out, the one case of no old cards.
fn or_none(cases: &[OldCards]) -> Vec<OldCards> {
    match cases {
        [] => vec![OldCards::default()],
        _ => cases.to_vec(),
    }
}

impl Followable for FiveTribes {
    /// Each case that is still possible: a card that is given up may have been old or new.
    type Clues = Vec<OldCards>;

    fn clues_after(
        &self,
        mut cases: Vec<OldCards>,
        viewer: Player,
        world: &Position,
        _action: Action,
        next: &Position,
    ) -> Vec<OldCards> {
        let hidden = next.hidden_from(viewer);
        let pile = counts::total(&world.supply.deck.0);
        if pile == 0 || pile == 1 && next.supply.deck != world.supply.deck {
            return vec![hidden];
        }
        for seat in (0..world.seats.len()).filter(|&seat| seat != viewer) {
            let [before, after] = [world, next].map(|at| at.seats[seat].hidden.counts());
            let given_up: [u8; CARD_KINDS] =
                std::array::from_fn(|card| before[card].saturating_sub(after[card]));
            for card in counts::items(given_up) {
                let if_old = Vec::from_iter(cases.iter().filter_map(|old| old.without(seat, card)));
                cases.extend(if_old);
                cases.sort_unstable();
                cases.dedup();
            }
        }
        let unseen = next.unseen_by(viewer);
        cases.retain(|old| {
            counts::less(unseen, old.between_them).is_ok()
                && counts::less(hidden.by_seat, old.by_seat).is_ok()
        });
        cases
    }

    fn guess(
        &self,
        world: &Position,
        viewer: Player,
        cases: &Vec<OldCards>,
        rng: &mut Rng,
    ) -> Position {
        let cases = or_none(cases);
        let old = &cases[rng.below(cases.len())];
        let mut world = world.rearranged(viewer, old, |cards| rng.shuffle(cards));
        if world.hides_offer_from(viewer) {
            let offer = world.unseen_djinns().deal(world.hidden_offer().len(), rng);
            world = world.offering(offer);
        }
        world
    }

    fn extremes(&self, world: &Position, viewer: Player, cases: &Vec<OldCards>) -> Vec<Position> {
        if world.hides_offer_from(viewer) {
            // Until a djinn is kept, nothing can show a card.
            let offers = subsets(world.unseen_djinns(), world.hidden_offer().len());
            return Vec::from_iter(offers.into_iter().map(|offer| world.offering(offer)));
        }
        if world.hidden_from(viewer) == OldCards::default() {
            return Vec::new();
        }
        let mut worlds = Vec::new();
        for old in or_none(cases) {
            for (kind, last) in (0..CARD_KINDS).flat_map(|kind| [(kind, false), (kind, true)]) {
                let order = |cards: &mut [Card]| cards.sort_by_key(|&card| (card == kind) == last);
                worlds.push(world.rearranged(viewer, &old, order));
            }
        }
        worlds
    }
}

impl Position {
    /// The hidden cards of all but `viewer`, as if the pile had just run out.
    fn hidden_from(&self, viewer: Player) -> OldCards {
        let (mut cards, mut by_seat) = (CardPile::default(), [0; MAX_PLAYERS]);
        for player in (0..self.seats.len()).filter(|&player| player != viewer) {
            cards.add(self.seats[player].hidden);
            by_seat[player] = self.seats[player].hidden.len() as u8;
        }
        let between_them = cards.0;
        OldCards {
            between_them,
            by_seat,
        }
    }

    /// The pile, and the hidden cards of all but `viewer`.
    fn unseen_by(&self, viewer: Player) -> [u8; CARD_KINDS] {
        let hidden = self.hidden_from(viewer).between_them;
        std::array::from_fn(|card| self.supply.deck.0[card] + hidden[card])
    }

    /// This position with the others' hidden cards dealt anew in `order`, to the mover first: to
    /// each their number of the `old` cards, and the rest from the other unseen ones.
    fn rearranged(
        &self,
        viewer: Player,
        old: &OldCards,
        mut order: impl FnMut(&mut [Card]),
    ) -> Self {
        let (mut world, unseen) = (*self, self.unseen_by(viewer));
        let newer = std::array::from_fn(|card| unseen[card] - old.between_them[card]);
        let [mut old_cards, mut pile] = [old.between_them, newer].map(|counts| {
            let mut cards = Vec::from_iter(counts::items(counts));
            order(&mut cards);
            cards
        });

        let seats = self.seats.len();
        let from_mover = (0..seats).map(|step| (self.player() + step) % seats);
        for player in from_mover.filter(|&player| player != viewer) {
            let (seat, olds) = (&mut world.seats[player], usize::from(old.by_seat[player]));
            let news = seat.hidden.len() - olds;
            let cards = Vec::from_iter(old_cards.drain(..olds).chain(pile.drain(..news)));
            let known = Cards::from_counts(seat.known_cards());
            seat.cards = cards.iter().copied().fold(known, Cards::with);
            seat.hidden = cards.into_iter().fold(Cards::NONE, Cards::with);
        }
        world.supply.deck = CardPile::default();
        pile.iter().for_each(|&card| world.supply.deck.0[card] += 1);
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
