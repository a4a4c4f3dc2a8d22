//! What fields are worth to one player.

use super::per_bean::{PerBean, larger};
use super::weights::Weights;
use crate::Position;
use crate::pieces::components::{BEANOMETERS, KINDS};
use crate::pieces::position::Farm;

/// The cards of each bean that pay 1, 2, 3 and 4 coins.
const PRICES: [PerBean; 4] = {
    let mut prices = [PerBean::all(0.0); 4];
    let mut tier = 0;
    while tier < 4 {
        let (mut cards, mut bean) = ([0.0; KINDS], 0);
        while bean < KINDS {
            cards[bean] = BEANOMETERS[bean][tier] as f32;
            bean += 1;
        }
        prices[tier] = PerBean::new(cards);
        tier += 1;
    }
    prices
};

/// The coins that fields of these sizes pay now.
#[inline]
pub fn payout(cards: PerBean) -> PerBean {
    (cards.reaches(PRICES[0]) + cards.reaches(PRICES[1]))
        + (cards.reaches(PRICES[2]) + cards.reaches(PRICES[3]))
}

/// What lies ahead for everybody.
pub struct Future {
    /// The cards that are yet to be drawn, from this deck and the later ones.
    pub cards: f32,
    /// From 1 in the early game to 0 at its end.
    pub time: f32,
    /// Each bean's part of the next cards.
    pub supply: PerBean,
    /// The cards on top of the discard pile, which the next reveal may chain.
    pub chain: PerBean,
}

impl Future {
    #[inline(always)]
    pub fn of(position: &Position, weights: &Weights) -> Self {
        let deck = f32::from(position.deck.len());
        let [first, second] = &position.farms;
        let gone = first.coins + second.coins + position.mafia.coins;
        let gone = f32::from(gone + first.hand.len() + second.hand.len());
        let next = larger(weights.next_deck - gone - weights.deck_loss * deck, 0.0);
        let later_decks = [1.0 + weights.last_deck, 1.0, 0.0, 0.0];
        let cards = deck + next * later_decks[usize::from(position.run_outs % 4)];
        // A short deck says little about the cards after it, which are taken to be evenly mixed.
        const MIXED: f32 = 2.0;
        let supply = PerBean::from(position.deck.counts()) + MIXED;
        let discards = &position.discards;
        Self {
            cards,
            time: cards / (cards + weights.endgame),
            supply: supply * (1.0 / (deck + MIXED * KINDS as f32)),
            chain: PerBean::from(discards.top()) * f32::from(discards.top_cards()),
        }
    }
}

/// How quickly one player's fields can be expected to fill.
pub struct Outlook {
    /// The charge for waiting for one card.
    wait: PerBean,
    /// The cards that are as good as planted.
    coming: PerBean,
    time: f32,
}

impl Outlook {
    /// For `farm`, whose player is the next to reveal or not.
    #[inline(always)]
    pub fn of(
        position: &Position,
        [farm, rival]: [&Farm; 2],
        reveals_next: bool,
        future: &Future,
        weights: &Weights,
    ) -> Self {
        let taxed = PerBean::from(position.mafia.beans());
        let wait = PerBean::new(weights.wait) - future.supply * weights.wait_supply
            + taxed * weights.wait_boss
            + PerBean::from(rival.fields.beans()) * weights.wait_rival
            + weights.wait_endgame * (1.0 - future.time);
        let chain = future.chain * weights.chain[usize::from(reveals_next)];
        let mut coming = PerBean::from(farm.hand.sorted().counts()) * (weights.held * future.time)
            + PerBean::from(!position.mafia.beans()) * chain
            - taxed * weights.tribute;
        for (place, &weight) in (0..).zip(&weights.held_in_front) {
            coming = coming + PerBean::from(farm.hand.at(place)) * weight;
        }
        Self {
            wait,
            coming,
            time: future.time,
        }
    }

    /// What fields of these sizes would gain by being kept rather than harvested now.
    #[inline(always)]
    pub fn promise(&self, cards: PerBean, weights: &Weights) -> PerBean {
        let (zero, expected) = (PerBean::all(0.0), cards + self.coming);
        let mut worth = zero;
        for (&price, &coins) in PRICES.iter().zip(&weights.prices) {
            let lacking = (price - expected).max(zero);
            worth = worth.max(PerBean::all(coins) - lacking * self.wait);
        }
        (worth - payout(cards)).max(zero) * self.time
    }
}
