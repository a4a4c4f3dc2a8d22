//! The inputs of a network, in order. `features` works out a seat's, and `variants` the shared ones.

use meeplekit_core::features::Layout;
use meeplekit_core::inputs;

use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::foundations::SLOTS;
use crate::pieces::numbers::NUMBERS;
use crate::pieces::position::ROUNDS;
use crate::pieces::tricks::{Ability, Requirement};

pub const LAYOUT: Layout = Layout {
    versions: 1..=2,
    shared: shared::GROUPS,
    own: own::GROUPS,
    reads_rivals: false,
};

pub const TURNS: u8 = ROUNDS * NUMBERS;
/// How far cells are from the guests: one move of a 1, a 3 or a 5, several moves, beyond empty
/// slots, or cut off for good.
pub const DISTANCES: [&str; 6] = ["1", "3", "5", "moves", "beyond_slots", "cut_off"];
/// The most that are told apart: sites in a plot, steps to the big top, and steps to a Trick.
pub const PLOT: usize = 8;
pub const STEPS: usize = 14;
pub const LACKS: usize = 5;
/// What lies on an entrance's first cell, and whether a guest waits there.
pub const ENTRY_STATES: usize = 8;
const FITS: [&str; 2] = ["no_room", "fits"];
const WAY_OUT: [&str; 2] = ["shut_in", "may_leave"];

inputs! {
    mod shared;
    RULES: {fixed_start, exact_steps, tricks} since 2;
    SETS: [1..=MAX_SIZE] {points, further} since 2;
    POINTS: {variety, tickets, tickets_needed, barker, big_top, mallet} since 2;
    SUPPLY: {guests, barkers, attractions, sites} since 2;
    BOARD: {left_entrance, right_entrance, gates} since 2;
}

inputs! {
    mod own;
    TURNS_LEFT: 1 of [TURNS as usize + 1];
    TIME: {left, root};
    NUMBER_LEFT: [1..=NUMBERS as usize];
    NUMBERS_LEFT_AS_BITS: 1 of [1 << NUMBERS];
    AWAITS_TILE: {now, by_time};
    WITHOUT_TICKET: [1..=MAX_SIZE][in DISTANCES];
    TICKET_ROOM: [in DISTANCES];
    PLOTS: [1..=PLOT][in ["one_move", "moves", "beyond_slots"]][in ["closed", "open"]];
    PLOT_EDGE: [1..=PLOT];
    EMPTY_SLOTS: 1 of [SLOTS + 1];
    EMPTY_SLOT: [SLOTS];
    GROUND: {
        sites, served_sites, joined_sites, open_sites, site_mallets, slot_mallets, reachable_slots,
        reach, walkways_to_join, walkways_cut_off,
    };
    WAYS_ON: 1 of [6];
    /// The attractions of a size with a ticket and without; and those that its set lacks, by the
    /// spare ones on offer.
    SET_OF_1: 1 of [4][3][in FITS] {prize, by_time};
    OFFER_OF_1: 1 of [4][3];
    SET_OF_2: 1 of [4][3][in FITS] {prize, by_time};
    OFFER_OF_2: 1 of [4][3];
    SET_OF_3: 1 of [4][3][in FITS] {prize, by_time};
    OFFER_OF_3: 1 of [4][3];
    SET_OF_4: 1 of [4][3][in FITS] {prize, by_time};
    OFFER_OF_4: 1 of [4][3];
    SET_OF_5: 1 of [4][3][in FITS] {prize, by_time};
    OFFER_OF_5: 1 of [4][3];
    SCORED: {sets, variety, variety_prize};
    SIZES_UNBUILT_AS_BITS: 1 of [1 << MAX_SIZE];
    NO_ROOM_FOR: [1..=MAX_SIZE];
    TURNS_SPARE_FOR_VARIETY: 1 of [16];
    TICKETS_MISSING: 1 of [16];
    TICKETS: {prize, missing};
    TICKETS_DUE_IN_SIX_TURNS: 1 of [18];
    TICKET_ROOM_MISSING: 1 of [12];
    STOPS: [in ["1", "3", "5", "moves", "beyond_slots"]] {
        one_ticket, two_tickets, three_tickets, first_ticket, two_first_tickets,
    };
    FUTURE_STOPS: [in ["moves", "beyond_slots"]] {two_tickets, three_tickets};
    GUESTS_BY_STEPS: [STEPS];
    ENTRANCES_BY_STEPS: [STEPS];
    BLOCKED_GUESTS_BY_ROW: [in WAY_OUT][8];
    HIGHEST_ROW: 1 of [in WAY_OUT][9];
    GUESTS: {way_to_big_top, on_board};
    ENTRANCES: 1 of [ENTRY_STATES][ENTRY_STATES] {now, by_barker};
    BARKER_SUPPLY: 1 of [7];
    GUEST_SUPPLY: 1 of [4];
    BARKERS: 1 of [6] {held, by_time};
    RIVALS_NEAR_A_BARKER: ;
    ABILITY: [in Ability::NAMES];
    ABILITY_BY_TIME: [in Ability::NAMES];
    TRICK_LACKS: 3 of [in Requirement::NAMES][LACKS][in ["level", "behind", "last_chance"]];
    TRICK_NEARNESS: 3 of [in Ability::NAMES][in ["open", "last_chance"]];
    FINISHED: since 2;
    GUESTS_ON_SITES: {now, by_time} since 2;
}
