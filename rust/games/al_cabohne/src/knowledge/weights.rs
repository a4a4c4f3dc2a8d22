//! What the policy weighs. The values were set by hand. The networks' features rest on them, so
//! none may change.

use crate::AlCabohne;
use crate::pieces::components::KINDS;

/// The numbers of the policy. Merits and charges are in coins.
pub struct Weights {
    // What a field promises
    /// The next deck's size, before coins and hands are taken off.
    pub next_deck: f32,
    /// What each card still in the deck takes off it, by becoming a coin or being held.
    pub deck_loss: f32,
    /// The third deck's size, as a part of the second's.
    pub last_deck: f32,
    /// The cards to come at which promise counts half.
    pub endgame: f32,
    /// What reaching each price is worth.
    pub prices: [f32; 4],
    /// The charge for waiting for one card of each bean.
    pub wait: [f32; KINDS],
    /// Less, by the bean's part of the next cards.
    pub wait_supply: f32,
    /// More, if a boss grows it.
    pub wait_boss: f32,
    /// More, if the rival grows it.
    pub wait_rival: f32,
    /// More, as time runs out.
    pub wait_endgame: f32,
    /// The part of a hand card that counts as planted.
    pub held: f32,
    /// More, for the first four.
    pub held_in_front: [f32; 4],
    /// The same for a top discard, if the rival reveals next or the player does.
    pub chain: [f32; 2],
    /// The cards that a boss of the same bean will cost.
    pub tribute: f32,

    // The choices. A pair is for before the turn's reveal, and after it.
    /// The third field is bought while more cards than this are to come.
    pub buy_before: f32,
    /// The merit of a field or pile of the front card's bean.
    pub front_match: [f32; 2],
    /// The same for the second card.
    pub second_match: [f32; 2],
    /// When room is needed, the merit of a harvest for each coin that it pays.
    pub cash: [f32; 2],
    /// Less, for each card of the field.
    pub wasted_card: [f32; 2],
    /// Less again, if a boss grows its bean.
    pub wasted_on_boss: [f32; 2],
    /// The same if the rival does.
    pub wasted_on_rival: [f32; 2],
    /// The same by the bean's part of the next cards.
    pub wasted_supply: [f32; 2],
    /// The part of the top discards' worth that such a harvest loses.
    pub wasted_top: [f32; 2],
    /// The most that a harvest for the second hand card may lose.
    pub second_card: f32,
    /// The gain of planting a pile, for each coin that it pays.
    pub pile_coin: [f32; 2],
    /// More, for each card.
    pub pile_card: [f32; 2],
    /// More again, if the rival grows its bean.
    pub pile_rival: [f32; 2],
    /// The same if a boss does.
    pub pile_boss: [f32; 2],
    /// The gain for which a pile takes an empty field.
    pub pile_for_empty: [f32; 2],
    /// The gain, beyond the loss, for which it causes a harvest.
    pub pile_for_harvest: [f32; 2],
    /// How much sooner a pile is planted for each coin that it pays.
    pub order_coin: f32,
    /// The same for each card.
    pub order_card: f32,
    /// The merit of harvesting a field that would pay a coin less after tribute.
    pub tribute_coin: f32,
    /// More, for each coin that it pays.
    pub tribute_cash: f32,
    /// Less, for each card.
    pub tribute_card: f32,
    /// The merit for which a field is harvested to avoid tribute.
    pub tribute_bar: f32,
    /// The merit of a harvest just before a reveal, for each coin that it pays.
    pub ripe_coin: [f32; 2],
    /// More, for each card that it puts on top of the discards.
    pub top_card: [f32; 2],
    /// More again, if a boss grows that bean.
    pub top_to_boss: [f32; 2],
    /// More, by its cards and the bean's part of the next cards.
    pub top_supply: [f32; 2],
    /// Less, for each top discard that it buries.
    pub buried: [f32; 2],
    /// Less again, if a boss grows that bean.
    pub buried_boss: [f32; 2],
    /// The merit for which it is done.
    pub ripe_bar: [f32; 2],
    /// The merit of each bean as a gift.
    pub gift: [f32; KINDS],
    /// Less, by the bean's part of the next cards.
    pub gift_supply: f32,
    /// Less, for each top discard of it.
    pub gift_chain: f32,
    /// Less, if the giver grows it.
    pub gift_own: f32,
    /// More, if the rival grows it.
    pub gift_rival: f32,
    /// More, for the front card.
    pub gift_front: f32,
}

impl AlCabohne {
    #[inline]
    pub(super) fn weights(&self) -> &'static Weights {
        if self.is_solo() { &SOLO } else { &TWO_PLAYERS }
    }
}

const TWO_PLAYERS: Weights = Weights {
    next_deck: 92.0,
    deck_loss: 0.021,
    last_deck: 0.86,
    endgame: 2.13,
    prices: [1.48, 2.28, 3.05, 4.18],
    wait: [0.62, 0.72, 0.68, 0.74, 0.68, 0.73, 0.79],
    wait_supply: 1.21,
    wait_boss: 0.072,
    wait_rival: -0.033,
    wait_endgame: 0.49,
    held: 0.65,
    held_in_front: [0.048, 0.75, 0.067, -0.145],
    chain: [-0.063, -0.5],
    tribute: 1.27,
    buy_before: 88.0,
    front_match: [1.31, 0.64],
    second_match: [0.72, 0.22],
    cash: [0.22, 0.42],
    wasted_card: [0.158, -0.083],
    wasted_on_boss: [0.24, -0.21],
    wasted_on_rival: [0.037, 0.02],
    wasted_supply: [-0.74, 3.95],
    wasted_top: [-0.31, 0.27],
    second_card: 3.37,
    pile_coin: [1.49, 0.95],
    pile_card: [0.26, 0.46],
    pile_rival: [0.0, 0.094],
    pile_boss: [0.067, 0.133],
    pile_for_empty: [-0.27, -0.37],
    pile_for_harvest: [0.62, -0.97],
    order_coin: 0.28,
    order_card: -0.3,
    tribute_coin: 1.56,
    tribute_cash: 0.34,
    tribute_card: 0.143,
    tribute_bar: 0.123,
    ripe_coin: [0.19, 0.4],
    top_card: [-0.092, -0.118],
    top_to_boss: [-0.32, -0.114],
    top_supply: [2.23, -2.85],
    buried: [0.157, -0.115],
    buried_boss: [-0.25, -0.104],
    ripe_bar: [1.71, -0.42],
    gift: [0.23, 0.012, -0.155, -0.59, -0.21, -0.32, -0.31],
    gift_supply: 9.38,
    gift_chain: -0.135,
    gift_own: 1.11,
    gift_rival: 1.08,
    gift_front: 0.22,
};

const SOLO: Weights = Weights {
    next_deck: 104.0,
    deck_loss: 0.103,
    last_deck: 0.82,
    endgame: 43.0,
    prices: [1.6, 3.74, 3.57, 6.67],
    wait: [0.58, 0.6, 0.59, 0.59, 0.57, 0.59, 0.62],
    wait_supply: 3.27,
    wait_boss: 0.141,
    wait_rival: 0.027,
    wait_endgame: 1.45,
    held: 1.37,
    held_in_front: [0.81, 0.59, 0.161, 0.142],
    chain: [-0.25, 0.71],
    tribute: 1.81,
    buy_before: 134.0,
    front_match: [0.75, 0.38],
    second_match: [1.16, -0.07],
    cash: [0.44, 0.74],
    wasted_card: [0.053, 0.29],
    wasted_on_boss: [-0.158, -0.016],
    wasted_on_rival: [-0.064, 0.056],
    wasted_supply: [0.99, 1.88],
    wasted_top: [-0.79, 0.33],
    second_card: 5.11,
    pile_coin: [1.23, 1.03],
    pile_card: [-0.039, 0.078],
    pile_rival: [0.092, 0.0],
    pile_boss: [-0.108, -0.089],
    pile_for_empty: [0.71, -0.25],
    pile_for_harvest: [0.154, -0.64],
    order_coin: 0.143,
    order_card: -0.198,
    tribute_coin: 0.81,
    tribute_cash: 0.173,
    tribute_card: 0.149,
    tribute_bar: 0.083,
    ripe_coin: [0.88, -0.32],
    top_card: [-0.037, -0.26],
    top_to_boss: [-0.29, -0.21],
    top_supply: [0.83, 0.39],
    buried: [0.5, 0.013],
    buried_boss: [-0.154, 0.041],
    ripe_bar: [0.99, 0.55],
    gift: [-0.68, -0.86, 0.17, -0.8, -0.43, -0.24, 0.98],
    gift_supply: 11.0,
    gift_chain: 0.47,
    gift_own: 1.7,
    gift_rival: 0.62,
    gift_front: -0.059,
};
