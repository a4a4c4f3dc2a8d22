//! The inputs of a network, in order. `features` works them out.

use meeplekit_core::features::Layout;
use meeplekit_core::inputs;

use crate::pieces::components::{GOODS, SLOT_COSTS, TRIBE_NAMES};
use crate::pieces::djinns::DJINN_NAMES;

pub const LAYOUT: Layout = Layout {
    versions: 1..=2,
    shared: shared::GROUPS,
    own: own::GROUPS,
    reads_rivals: true,
};

/// The markers of a round, at most.
pub const MARKERS: usize = 4;
/// Which of the markers on a track are a player's, as bits under a 1 that gives their number.
pub const PATTERNS: usize = 2 << MARKERS;
const STAGES: [&str; 2] = ["between_turns", "in_turn"];
/// What the board's offers are worth to a player depends on how soon they move.
const ROLES: [&str; 7] = [
    "done",
    "moving",
    "next",
    "later",
    "unplaced",
    "placed_first",
    "placed_later",
];

inputs! {
    mod shared;
    STEP: 1 of [in ["setup", "bidding", "clean_up", "turn", "last_round"]];
    HALF_ROUNDS_LEFT: 1 of [10];
    PAIRS_OF_LIFTABLE_PILES: 1 of [8];
    TRIBE: [in TRIBE_NAMES] {meeples, landings};
    TABLE: {
        rounds_left, occupied, one_tribe, lone, empty, one_tribe_points, occupied_points,
        sacred_places, cards, djinns,
    };
    DJINN_ON_OFFER: [in DJINN_NAMES];
    RULES: {ends_at_once, optional_claim, strict_loops} since 2;
}

inputs! {
    mod own;
    TURN_ORDER: 1 of [in STAGES][PATTERNS] {goes_on, last_round};
    BID_ORDER: 1 of [in STAGES][PATTERNS];
    /// Each marker that is placed: whose it is, its place, the player's bids to come, and its slot.
    BID: 4 of [in ["rival", "own"]][MARKERS][MARKERS][SLOT_COSTS.len()];
    PURSE: {turns_left, time, gold};
    CAMELS: 1 of [12];
    ELDERS: 1 of [7] {held, by_time};
    FAKIRS: 1 of [5] {held, by_time};
    FIRST_SET: 1 of [GOODS + 1] {held, by_time};
    SECOND_SET: 1 of [7] {held, by_time};
    DJINN: [in DJINN_NAMES];
    VIZIER_LEAD_PLUS_5: 1 of [11] {held, by_viziers_at_large};
    HOLDINGS: {
        vizier_bonus, viziers, elders, cheap_powers, dear_powers, set_growth, new_goods_in_row,
        rare_goods_lacking,
    };
    ROW_WORTH: {first_three, middle_three, last_three};
    SITES: [in ["palace", "palm"]] {owned, occupied};
    BEST_LANDING: 1 of [in ROLES] {
        vizier, elder, merchant, builder, assassin, first, second, third, without_claim, claim,
    };
}
