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

    // The policy
    /// The third field is bought while more cards than this are to come.
    pub buy_before: f32,
    /// The merit of a field or pile of the front card's bean.
    pub front_match: f32,
    /// The merit of each card in it.
    pub wasted_card: f32,
    /// How much readier a field is harvested for each coin that it pays.
    pub cash: f32,
    /// The gain for which a leftover takes an empty field, or causes a harvest.
    pub leftover_bars: [f32; 2],
    /// The same for a revealed pile.
    pub pile_bars: [f32; 2],
    /// The same for the second hand card.
    pub card_bars: [f32; 2],
    /// The merit of harvesting a field that would pay a coin less after tribute.
    pub tribute_coin: f32,
    /// The merit for which a field is harvested to avoid tribute.
    pub tribute_bar: f32,
    /// The merit of harvesting before the reveal, for each coin paid.
    pub ripe_coin: f32,
    /// Less, if a boss would chain the discards.
    pub ripe_boss: f32,
    /// The merit for which it is done.
    pub ripe_bar: f32,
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
    next_deck: 92.0,
    deck_loss: -0.025,
    last_deck: 0.92,
    endgame: 3.72,
    prices: [1.41, 2.42, 3.12, 3.92],
    wait: [0.6, 0.69, 0.64, 0.71, 0.64, 0.69, 0.75],
    wait_supply: 1.28,
    wait_boss: 0.052,
    wait_rival: 0.02,
    wait_endgame: 0.92,
    held: 0.59,
    held_in_front: [-0.027, 0.54, 0.02, 0.11],
    chain: [-0.071, 0.072],
    tribute: 2.01,
    piles_left: -0.176,
    displacement: [0.35, 0.79],
    income: 0.099,
    third_field: 0.018,
    third_field_price: 2.75,
    savings: 0.24,
    tempo: [-1.4, -0.42],
    hand_card: 0.074,
    mafia_income: 0.029,
    mafia_start: -0.92,
    boss_busy: 0.73,
    boss_start: -0.015,
    boss_crop: 0.42,
    boss_tribute: [0.21, 0.57],
    boss_chain: 0.25,
    boss_supply: 9.08,
    gift_demand: 0.078,
    mafia_gift: 2.83,
    gift_loss: 0.54,
    buy_before: 103.0,
    front_match: 0.24,
    wasted_card: 0.168,
    cash: 0.25,
    leftover_bars: [0.144, 0.026],
    pile_bars: [-0.16, -0.53],
    card_bars: [-1.23, -2.22],
    tribute_coin: 1.19,
    tribute_bar: -0.119,
    ripe_coin: 0.25,
    ripe_boss: 0.85,
    ripe_bar: 0.67,
    gift: [-0.094, -0.157, -0.185, 0.053, -0.045, 0.084, -0.33],
    gift_supply: 7.36,
    gift_chain: -0.063,
    gift_own: 1.12,
    gift_rival: 0.5,
    gift_front: -0.098,
};

static SOLO: Weights = Weights {
    next_deck: 106.0,
    deck_loss: 0.105,
    last_deck: 0.78,
    endgame: 48.0,
    prices: [1.31, 3.0, 3.57, 6.48],
    wait: [0.52, 0.54, 0.52, 0.55, 0.51, 0.56, 0.59],
    wait_supply: 2.63,
    wait_boss: 0.153,
    wait_rival: 0.027,
    wait_endgame: 1.1,
    held: 1.18,
    held_in_front: [1.21, 0.77, 0.1, 0.057],
    chain: [-0.28, 0.72],
    tribute: 1.52,
    piles_left: -0.21,
    displacement: [-0.161, -0.006],
    income: 0.12,
    third_field: 0.041,
    third_field_price: 2.87,
    savings: 0.22,
    tempo: [4.36, 4.47],
    hand_card: 0.42,
    mafia_income: 0.032,
    mafia_start: -4.34,
    boss_busy: 0.95,
    boss_start: 1.24,
    boss_crop: 0.27,
    boss_tribute: [0.07, 0.98],
    boss_chain: 0.055,
    boss_supply: 10.0,
    gift_demand: 0.185,
    mafia_gift: 1.83,
    gift_loss: 0.97,
    buy_before: 121.0,
    front_match: 0.44,
    wasted_card: 0.184,
    cash: 0.48,
    leftover_bars: [0.7, 0.79],
    pile_bars: [-1.47, 0.55],
    card_bars: [-1.12, -2.68],
    tribute_coin: 1.5,
    tribute_bar: -1.0,
    ripe_coin: 0.004,
    ripe_boss: -0.45,
    ripe_bar: 0.52,
    gift: [-0.65, -0.65, 0.38, -0.49, -0.57, -0.29, 0.21],
    gift_supply: 10.0,
    gift_chain: 0.51,
    gift_own: 1.88,
    gift_rival: 0.4,
    gift_front: 0.131,
};
