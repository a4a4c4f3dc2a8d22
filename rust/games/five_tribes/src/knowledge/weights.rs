//! What the policy weighs. The values were set by hand. The networks' features rest on them, so
//! none may change.

use crate::pieces::djinns::DJINNS;

/// The numbers of the policy, in points.
pub struct Weights {
    /// The turns left at which a thing of use has half the worth that it would have in an endless game.
    pub half_time: f32,
    /// The variance that each vizier yet to be taken adds to a lead in viziers.
    pub vizier_drift: f32,
    /// In an endless game: the chance to find a missing good for each of its copies, a fakir's worth,
    /// and an elder's beyond its points.
    pub find: f32,
    pub fakir_worth: f32,
    pub elder: f32,
    /// What each djinn brings for every turn that its owner has left, in the order of their names.
    pub services: [f32; DJINNS],
    /// One bid in this many is for the second cheapest slot.
    pub bold_bids: i32,
    /// The policy looks no further than its action, so it overrates what it also keeps from a rival.
    pub keenness: f32,
    /// What winning a tile is worth beyond its points, in an endless game.
    pub camel: f32,
    /// What a kill brings, what a sacred place does, and what a market does for each kind of good held.
    pub kill: f32,
    pub summons: f32,
    pub shopping: f32,
}

pub const WEIGHTS: Weights = Weights {
    half_time: 5.0,
    vizier_drift: 4.0,
    find: 0.16,
    fakir_worth: 6.0,
    elder: 1.6,
    services: [
        0.3, 0.1, 0.8, 0.4, 0.8, 0.5, 0.3, 0.2, 0.6, 0.1, 0.5, 0.9, 0.1, 0.1, 0.9, 2.0, 0.9, 1.2,
        0.3, 0.9, 0.4, 1.1,
    ],
    bold_bids: 5,
    keenness: 1.7,
    camel: 12.0,
    kill: 2.5,
    summons: 3.5,
    shopping: 0.4,
};
