//! Guessing the opponent's hand, for whoever follows a real game.
//!
//! The view forgets one thing. Who gives an empty boss nothing shows that their whole hand is of
//! the other boss's bean.

use meeplekit_core::counts::total;
use meeplekit_core::{Action, Followable, Player, Rng};

use crate::pieces::cards::{Deck, sorted, tally};
use crate::pieces::components::Bean;
use crate::pieces::hand::{EARLIER_DECKS, Hand, HandCard};
use crate::pieces::position::Phase;
use crate::rules::actions::Move;
use crate::{AlCabohne, Position};

impl Followable for AlCabohne {
    /// How many of the opponent's cards, from the front, have been shown in that way.
    type Clues = u8;

    fn clues_after(
        &self,
        shown: u8,
        viewer: Player,
        world: &Position,
        action: Action,
        _next: &Position,
    ) -> u8 {
        if world.phase.is_chance() || world.seat() == viewer {
            return shown;
        }
        let hand = &world.farm().hand;
        match Move::of(action) {
            Move::EndTurn if world.phase == Phase::Gift => hand.len(),
            Move::Plant(_) => shown.saturating_sub(1),
            Move::GiveCard(HandCard { bean, earlier })
                if hand.front().has(bean) && earlier < shown =>
            {
                shown - 1
            }
            _ => shown,
        }
    }

    fn guess(&self, world: &Position, viewer: Player, shown: &u8, rng: &mut Rng) -> Position {
        world.rearranged(viewer, *shown, |cards| rng.shuffle(cards))
    }

    fn extremes(&self, world: &Position, viewer: Player, shown: &u8) -> Vec<Position> {
        let both_ways = |bean| {
            [false, true].map(|last| {
                let order = |cards: &mut [Bean]| cards.sort_by_key(|&card| (card == bean) == last);
                world.rearranged(viewer, *shown, order)
            })
        };
        Bean::ALL.into_iter().flat_map(both_ways).collect()
    }
}

impl Position {
    /// This position with the opponent's cards from each deck, behind the first `shown`, put in
    /// `order`. Those from the deck in play are ordered together with it, and dealt from the front.
    fn rearranged(&self, viewer: Player, shown: u8, mut order: impl FnMut(&mut [Bean])) -> Self {
        let (mut world, hand) = (*self, &self.farm_of(1 - viewer).hand);
        let (cards, mut dealt) = (Vec::from_iter(hand.iter()), Hand::default());
        let [first, second] = hand.old_cards().map(|old| total(&old));
        for (deck, end) in [first, first + second, cards.len()].into_iter().enumerate() {
            let start = usize::from(dealt.len());
            let is_public = deck > 0 && self.is_deck_known();
            let hidden_from = match is_public {
                true => end,
                false => usize::from(shown).clamp(start, end),
            };
            let mut pool = cards[hidden_from..end].to_vec();
            let is_in_play = deck == EARLIER_DECKS && !is_public;
            if is_in_play {
                pool.extend(sorted(self.deck.counts()));
            }
            order(&mut pool);
            let (held, left) = pool.split_at(end - hidden_from);
            (cards[start..hidden_from].iter().chain(held)).for_each(|&card| dealt.push(card));
            if is_in_play {
                world.deck = Deck::new(tally(left.iter().copied()));
            } else if deck < EARLIER_DECKS {
                dealt.close_deck(deck);
            }
        }
        world.farm_of_mut(1 - viewer).hand = dealt;
        world
    }
}
