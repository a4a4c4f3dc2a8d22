//! What the policy weighs. The values were set by hand. The networks' features rest on them, so
//! none may change.

use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::numbers::NUMBERS;
use crate::rules::scoring::SET;

/// On a scale of its own: only differences count.
pub type Merit = i32;

/// A weight in the first round and in the last, which changes in a straight line between them.
pub type Timed = [Merit; 2];

/// The numbers of the policy.
pub struct Weights {
    /// Using up each number.
    pub number: [Merit; NUMBERS as usize],

    /// Laying a tile, and for each large size that the player lacks.
    pub lay: Timed,
    pub lay_lacking: Merit,
    /// What a face-down tile is taken to be worth.
    pub blind: Merit,
    pub site: Timed,
    pub site_beside_site: Merit,
    pub site_beside_unlaid: Merit,
    pub site_on_entry: Merit,
    /// A walkway that joins the paths, and one on the cell that an entrance leads into.
    pub walkway_on_front: Merit,
    pub walkway_on_entry: Merit,
    /// A tile that carries the paths on towards empty slots, or that takes the last such way.
    pub way_on: Timed,
    pub dead_end: Merit,
    /// A joined walkway beside an attraction or a site that guests cannot get to yet.
    pub opens_up: Merit,
    /// A joined walkway beside a walkway that guests cannot get to yet, or the big top.
    pub bridges: Merit,

    /// Building, and for each attraction that still waits for a ticket.
    pub build: Timed,
    pub build_waiting: Merit,
    /// By size: the first, the second and the third attraction of it.
    pub build_nth: [[Merit; SET as usize]; MAX_SIZE],
    /// Instead, one that the offer cannot make into a set, or one after a set.
    pub build_spare: Merit,
    /// One with no turn left to bring it a ticket.
    pub build_too_late: Merit,
    pub on_front: Timed,
    pub near_guest: Merit,
    /// An empty slot, and each free site, beside it: room for a larger one, lost.
    pub beside_unlaid: Timed,
    pub cuts_site: Timed,

    pub walk: Timed,
    /// A first ticket, and more if it counts towards variety or completes a set.
    pub first_ticket: Timed,
    pub key_ticket: Timed,
    /// The first and the second ticket of a move, while more are needed.
    pub tickets: [Timed; 2],
    /// Coming nearer to an attraction that waits.
    pub approach: Merit,
    pub big_top: Timed,
    pub past_halfway: Merit,
    pub leaves_entrance: Merit,
    pub earns_barker: Merit,
    pub blocks_entry: Merit,

    /// A barker on a cell that guests can reach, and for each open cell beside it.
    pub barker_in_way: Merit,
    pub barker_crossroads: Merit,
}

pub const WEIGHTS: Weights = Weights {
    number: [6, -16, -31, -41, -59],
    lay: [58, -53],
    lay_lacking: 39,
    blind: 49,
    site: [26, 8],
    site_beside_site: 33,
    site_beside_unlaid: -12,
    site_on_entry: -94,
    walkway_on_front: 34,
    walkway_on_entry: 40,
    way_on: [62, 9],
    dead_end: -74,
    opens_up: 27,
    bridges: 28,
    build: [17, 14],
    build_waiting: 0,
    build_nth: [
        [44, 23, 49],
        [122, 48, 63],
        [126, 90, 129],
        [167, 49, 204],
        [236, 81, 225],
    ],
    build_spare: -31,
    build_too_late: -124,
    on_front: [44, 113],
    near_guest: 30,
    beside_unlaid: [-43, -4],
    cuts_site: [-37, -11],
    walk: [-111, -6],
    first_ticket: [28, 29],
    key_ticket: [-22, 126],
    tickets: [[-11, 44], [47, 55]],
    approach: -28,
    big_top: [73, 105],
    past_halfway: 33,
    leaves_entrance: 17,
    earns_barker: 75,
    blocks_entry: -36,
    barker_in_way: -73,
    barker_crossroads: -37,
};
