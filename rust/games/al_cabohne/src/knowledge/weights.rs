//! What the policy weighs. `fitted` and `fitted_solo` hold the values.

use meeplekit_core::weights;

use crate::pieces::components::KINDS;

weights! {
    /// The numbers of the policy. Merits and charges are in coins.
    pub struct Weights {
        // What a field promises
        /// The next deck's size, before coins and hands are taken off.
        next_deck: f32,
        /// What each card still in the deck takes off it, by becoming a coin or being held.
        deck_loss: f32,
        /// The third deck's size, as a part of the second's.
        last_deck: f32,
        /// The cards to come at which promise counts half.
        endgame: f32,
        /// What reaching each price is worth.
        prices: [f32; 4],
        /// The charge for waiting for one card of each bean.
        wait: [f32; KINDS],
        /// Less, by the bean's part of the next cards.
        wait_supply: f32,
        /// More, if a boss grows it.
        wait_boss: f32,
        /// More, if the rival grows it.
        wait_rival: f32,
        /// More, as time runs out.
        wait_endgame: f32,
        /// The part of a hand card that counts as planted.
        held: f32,
        /// More, for the first four.
        held_in_front: [f32; 4],
        /// The same for a top discard, if the rival reveals next or the player does.
        chain: [f32; 2],
        /// The cards that a boss of the same bean will cost.
        tribute: f32,

        // The choices. A pair is for before the turn's reveal, and after it.
        /// The third field is bought while more cards than this are to come.
        buy_before: f32,
        /// The merit of a field or pile of the front card's bean.
        front_match: [f32; 2],
        /// The same for the second card.
        second_match: [f32; 2],
        /// When room is needed, the merit of a harvest for each coin that it pays.
        cash: [f32; 2],
        /// Less, for each card of the field.
        wasted_card: [f32; 2],
        /// Less again, if a boss grows its bean.
        wasted_on_boss: [f32; 2],
        /// The same if the rival does.
        wasted_on_rival: [f32; 2],
        /// The same by the bean's part of the next cards.
        wasted_supply: [f32; 2],
        /// The part of the top discards' worth that such a harvest loses.
        wasted_top: [f32; 2],
        /// The most that a harvest for the second hand card may lose.
        second_card: f32,
        /// The gain of planting a pile, for each coin that it pays.
        pile_coin: [f32; 2],
        /// More, for each card.
        pile_card: [f32; 2],
        /// More again, if the rival grows its bean.
        pile_rival: [f32; 2],
        /// The same if a boss does.
        pile_boss: [f32; 2],
        /// The gain for which a pile takes an empty field.
        pile_for_empty: [f32; 2],
        /// The gain, beyond the loss, for which it causes a harvest.
        pile_for_harvest: [f32; 2],
        /// How much sooner a pile is planted for each coin that it pays.
        order_coin: f32,
        /// The same for each card.
        order_card: f32,
        /// The merit of harvesting a field that would pay a coin less after tribute.
        tribute_coin: f32,
        /// More, for each coin that it pays.
        tribute_cash: f32,
        /// Less, for each card.
        tribute_card: f32,
        /// The merit for which a field is harvested to avoid tribute.
        tribute_bar: f32,
        /// The merit of a harvest just before a reveal, for each coin that it pays.
        ripe_coin: [f32; 2],
        /// More, for each card that it puts on top of the discards.
        top_card: [f32; 2],
        /// More again, if a boss grows that bean.
        top_to_boss: [f32; 2],
        /// More, by its cards and the bean's part of the next cards.
        top_supply: [f32; 2],
        /// Less, for each top discard that it buries.
        buried: [f32; 2],
        /// Less again, if a boss grows that bean.
        buried_boss: [f32; 2],
        /// The merit for which it is done.
        ripe_bar: [f32; 2],
        /// The merit of each bean as a gift.
        gift: [f32; KINDS],
        /// Less, by the bean's part of the next cards.
        gift_supply: f32,
        /// Less, for each top discard of it.
        gift_chain: f32,
        /// Less, if the giver grows it.
        gift_own: f32,
        /// More, if the rival grows it.
        gift_rival: f32,
        /// More, for the front card.
        gift_front: f32,
    }
}
