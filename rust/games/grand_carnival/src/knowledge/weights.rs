//! What the policy weighs. `fitted` holds the values.

use meeplekit_core::weights;

use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::numbers::NUMBERS;
use crate::rules::scoring::SET;

/// On a scale of its own: only differences count.
pub type Merit = i32;

/// A weight in the first round and in the last, which changes in a straight line between them.
pub type Timed = [Merit; 2];

weights! {
    /// The numbers of the policy.
    pub struct Weights {
        /// Using up each number.
        number: [Merit; NUMBERS as usize],

        /// Laying a tile, and for each large size that the player lacks.
        lay: Timed,
        lay_lacking: Merit,
        /// What a face-down tile is taken to be worth.
        blind: Merit,
        site: Timed,
        site_beside_site: Merit,
        site_beside_unlaid: Merit,
        site_on_entry: Merit,
        /// A walkway that joins the paths, and one on the cell that an entrance leads into.
        walkway_on_front: Merit,
        walkway_on_entry: Merit,
        /// A tile that carries the paths on towards empty slots, or that takes the last such way.
        way_on: Timed,
        dead_end: Merit,
        /// A joined walkway beside an attraction or a site that guests cannot get to yet.
        opens_up: Merit,
        /// A joined walkway beside a walkway that guests cannot get to yet, or the big top.
        bridges: Merit,

        /// Building, and for each attraction that still waits for a ticket.
        build: Timed,
        build_waiting: Merit,
        /// By size: the first, the second and the third attraction of it.
        build_nth: [[Merit; SET as usize]; MAX_SIZE],
        /// Instead, one that the offer cannot make into a set, or one after a set.
        build_spare: Merit,
        /// One with no turn left to bring it a ticket.
        build_too_late: Merit,
        on_front: Timed,
        near_guest: Merit,
        /// An empty slot, and each free site, beside it: room for a larger one, lost.
        beside_unlaid: Timed,
        cuts_site: Timed,

        walk: Timed,
        /// A first ticket, and more if it counts towards variety or completes a set.
        first_ticket: Timed,
        key_ticket: Timed,
        /// The first and the second ticket of a move, while more are needed.
        tickets: [Timed; 2],
        /// Coming nearer to an attraction that waits.
        approach: Merit,
        big_top: Timed,
        past_halfway: Merit,
        leaves_entrance: Merit,
        earns_barker: Merit,
        blocks_entry: Merit,

        /// A barker on a cell that guests can reach, and for each open cell beside it.
        barker_in_way: Merit,
        barker_crossroads: Merit,
    }
}
