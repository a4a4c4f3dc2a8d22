//! The inputs of a network, in order. `features` works them out.

use meeplekit_core::features::Layout;
use meeplekit_core::inputs;

use crate::pieces::components::{BEAN_NAMES, FIELD_PRICE};

pub const LAYOUT: Layout = Layout {
    versions: 2..=3,
    shared: shared::GROUPS,
    own: own::GROUPS,
    reads_rivals: true,
};

/// The most cards of one crop that are told apart, and the most that a boss lacks for a sale.
pub const CROP: usize = 10;
pub const BOSS_LACKS: usize = 8;
/// The cards to a field's next coin: none is left to gain, 1, 2, or more.
pub const LACKS: usize = 4;
/// A player is the next to reveal, or the other one, or has cards to draw first.
const ROLES: [&str; 3] = ["reveals", "waits", "draws"];
const TAXED: [&str; 2] = ["free", "taxed"];

inputs! {
    mod shared;
    STAGE: 1 of [in ["deal", "over", "reveal", "one_to_draw", "two_to_draw"]];
    PILES: 1 of [3];
    RUN_OUTS: 1 of [4] {so_far, by_deck};
    DECK: 1 of [in ["early", "last"]][32];
    TIME: {left, root};
    PILES_TO_COME: 1 of [in ["no_free_field", "free_field"]] {coins, growth, cards};
    TOP_DISCARDS: 1 of [in TAXED];
    MAFIA_GAIN: ;
    /// Who has no crop, by the hands of the player who reveals and of the other.
    EMPTY_BOSSES: 1 of [in ["none", "al", "don", "both"]][3][in ["2", "3", "4"]] {now, by_time};
    AL_CROP: 1 of [in BEAN_NAMES][1..=CROP];
    AL_LACKS: 1 of [1..=BOSS_LACKS] {
        grows, haste, coins, chained, gain, sells, drawn, supply, waiter_grows, revealer_grows,
        in_a_hand,
    };
    DON_CROP: 1 of [in BEAN_NAMES][1..=CROP];
    DON_LACKS: 1 of [1..=BOSS_LACKS] {
        grows, haste, coins, chained, gain, sells, drawn, supply, waiter_grows, revealer_grows,
        in_a_hand,
    };
    JOE_CROP: 1 of [in BEAN_NAMES][1..=CROP];
    JOE_LACKS: 1 of [1..=BOSS_LACKS] {
        grows, haste, coins, chained, gain, sells, drawn, supply, waiter_grows, revealer_grows,
        in_a_hand,
    };
    RULES: [in [
        "opener_plants", "reveal_cards", "mafia_gifts", "protect_single_cards", "turned_deck",
        "run_out_on_last_card", "hand_size",
    ]] {on, by_time} since 3;
}

inputs! {
    mod own;
    COINS: {gained, held, lead_over_mafia};
    /// The coins towards the third field, and last the field itself.
    SAVINGS: 1 of [FIELD_PRICE as usize + 2] {held, by_time};
    /// The free fields, by the new beans at the front of the hand.
    ROOM: 1 of [in ROLES][4][4];
    HAND: 1 of [in ROLES][8] {cards, by_time, by_haste};
    GIFTS: 1 of [in ROLES][4];
    IN_HAND: [in BEAN_NAMES];
    HAND_CARD: 3 of [1..=3][in ROLES] {in_field, repeats, taxed, rival_grows, in_discards};
    CROP_SIZE: 3 of [in BEAN_NAMES][1..=CROP];
    FIELD_COINS: 3 of [in ROLES][LACKS][in ["none", "at_risk", "safe"]][in TAXED];
    FIELD: 3 of [in ROLES][LACKS] {
        first_card, second_card, later_cards, planned_coins, promise, promise_by_haste, gain,
        growth, gain_by_haste, shared, shared_growth, supply, supply_growth,
    };
    /// What harvesting loses, by the new beans that need room.
    CHEAPEST_FIELDS: 1 of [in ROLES][3] {first, second};
}
