//! The numbers behind the evaluation and the policy. Merits and charges are in coins.
//!
//! The evaluation's were fitted by least squares to the outcomes of self-play under the default
//! options, and the policy's were then tuned for its margin. They are no part of the rules.

use crate::AlCabohne;
use crate::components::KINDS;

/// One set of weights.
pub struct Weights {
    // The evaluation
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
    /// The part of a pile that counts for the rival before the active player has chosen.
    pub piles_left: f32,
    /// How surely the front card takes a field, in a later turn or in the next.
    pub displacement: [f32; 2],
    /// A player's coins for each card to come.
    pub income: f32,
    /// More, with a third field.
    pub third_field: f32,
    /// What that must earn to be worth saving for.
    pub third_field_price: f32,
    /// The part of its profit that each coin saved for it is worth.
    pub savings: f32,
    /// A player's other coins, if the rival reveals next or the player does.
    pub tempo: [f32; 2],
    /// What a card in the hand adds.
    pub hand_card: f32,
    /// The mafia's coins for each card to come.
    pub mafia_income: f32,
    /// Its other coins.
    pub mafia_start: f32,
    /// More, for each boss with a crop.
    pub boss_busy: f32,
    /// The cards that such a boss can count on.
    pub boss_start: f32,
    /// More, for each card that he has.
    pub boss_crop: f32,
    /// More, for a field of his bean whose player pays later, or next.
    pub boss_tribute: [f32; 2],
    /// More, for each top discard of his bean.
    pub boss_chain: f32,
    /// More, by the bean's part of the next cards.
    pub boss_supply: f32,
    /// The gifts that the bosses could take, for each card to come.
    pub gift_demand: f32,
    /// What the mafia gains by each gift that it gets.
    pub mafia_gift: f32,
    /// What a player loses by it.
    pub gift_loss: f32,

    // The policy. A pair is for before the turn's reveal, and after it.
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
    /// The gain of planting a pile, for each coin that it pays.
    pub pile_coin: [f32; 2],
    /// More, for each card.
    pub pile_card: [f32; 2],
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
    #[inline(always)]
    pub(super) fn weights(&self) -> &'static Weights {
        if self.is_solo() { &SOLO } else { &TWO_PLAYERS }
    }
}

static TWO_PLAYERS: Weights = Weights {
    next_deck: 91.0,
    deck_loss: -0.021,
    last_deck: 0.91,
    endgame: 2.96,
    prices: [1.43, 2.39, 3.23, 3.9],
    wait: [0.64, 0.72, 0.67, 0.74, 0.67, 0.72, 0.79],
    wait_supply: 1.37,
    wait_boss: 0.011,
    wait_rival: 0.025,
    wait_endgame: 0.98,
    held: 0.57,
    held_in_front: [-0.008, 0.55, -0.015, 0.069],
    chain: [-0.044, 0.072],
    tribute: 2.27,
    piles_left: -0.179,
    displacement: [0.33, 0.82],
    income: 0.102,
    third_field: 0.017,
    third_field_price: 2.84,
    savings: 0.3,
    tempo: [-1.31, -0.29],
    hand_card: 0.058,
    mafia_income: 0.015,
    mafia_start: -0.55,
    boss_busy: 1.08,
    boss_start: 0.049,
    boss_crop: 0.34,
    boss_tribute: [0.175, 0.5],
    boss_chain: 0.179,
    boss_supply: 6.86,
    gift_demand: 0.101,
    mafia_gift: 2.94,
    gift_loss: 0.5,
    buy_before: 103.0,
    front_match: [0.79, 0.47],
    second_match: [0.57, 0.041],
    cash: [0.33, 0.33],
    wasted_card: [0.079, 0.29],
    wasted_on_boss: [0.197, -0.165],
    pile_coin: [1.13, 1.0],
    pile_card: [0.27, 0.34],
    pile_for_empty: [0.029, -0.5],
    pile_for_harvest: [0.76, -0.82],
    order_coin: 0.109,
    order_card: -0.175,
    tribute_coin: 1.32,
    tribute_cash: 0.058,
    tribute_card: 0.089,
    tribute_bar: -0.055,
    ripe_coin: [0.14, 0.21],
    top_card: [0.04, -0.117],
    top_to_boss: [-0.25, -0.164],
    top_supply: [1.47, -1.68],
    buried: [0.25, -0.129],
    buried_boss: [-0.181, -0.087],
    ripe_bar: [1.23, -0.22],
    gift: [0.037, -0.24, -0.35, -0.28, 0.053, -0.25, -0.194],
    gift_supply: 6.33,
    gift_chain: -0.046,
    gift_own: 1.35,
    gift_rival: 0.9,
    gift_front: -0.137,
};

static SOLO: Weights = Weights {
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
    piles_left: -0.21,
    displacement: [-0.114, 0.051],
    income: 0.126,
    third_field: 0.048,
    third_field_price: 2.87,
    savings: 0.22,
    tempo: [4.07, 4.36],
    hand_card: 0.35,
    mafia_income: 0.013,
    mafia_start: -2.05,
    boss_busy: 1.0,
    boss_start: 1.32,
    boss_crop: 0.3,
    boss_tribute: [0.131, 0.78],
    boss_chain: 0.008,
    boss_supply: 8.74,
    gift_demand: 0.161,
    mafia_gift: 1.95,
    gift_loss: 0.86,
    buy_before: 111.0,
    front_match: [0.64, 0.35],
    second_match: [0.92, -0.13],
    cash: [0.43, 0.41],
    wasted_card: [0.129, 0.37],
    wasted_on_boss: [-0.161, -0.018],
    pile_coin: [0.87, 1.02],
    pile_card: [0.095, 0.129],
    pile_for_empty: [0.4, -0.53],
    pile_for_harvest: [0.027, -0.36],
    order_coin: 0.103,
    order_card: -0.153,
    tribute_coin: 1.08,
    tribute_cash: 0.049,
    tribute_card: 0.155,
    tribute_bar: 0.159,
    ripe_coin: [0.9, -0.36],
    top_card: [-0.013, -0.155],
    top_to_boss: [-0.23, -0.175],
    top_supply: [0.55, 0.41],
    buried: [0.46, 0.042],
    buried_boss: [-0.23, 0.017],
    ripe_bar: [0.96, 0.57],
    gift: [-0.62, -0.87, 0.153, -0.74, -0.5, -0.198, 0.73],
    gift_supply: 11.0,
    gift_chain: 0.48,
    gift_own: 1.82,
    gift_rival: 0.65,
    gift_front: 0.069,
};
