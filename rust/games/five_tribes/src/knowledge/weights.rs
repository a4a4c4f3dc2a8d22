//! What the policy weighs. `fitted` holds the values, which the features share: when they change,
//! `FEATURES_VERSION` must rise.

use meeplekit_core::weights;

use crate::pieces::djinns::DJINNS;

weights! {
    /// The numbers of the policy, in points.
    pub struct Weights {
        /// The turns left at which a thing of use has half the worth that it would have in an endless game.
        half_time: f32,
        /// The variance that each vizier yet to be taken adds to a lead in viziers.
        vizier_drift: f32,
        /// In an endless game: the chance to find a missing good for each of its copies, a fakir's worth,
        /// and an elder's beyond its points.
        find: f32,
        fakir_worth: f32,
        elder: f32,
        /// What each djinn brings for every turn that its owner has left, in the order of their names.
        services: [f32; DJINNS],
        /// One bid in this many is for the second cheapest slot.
        bold_bids: i32,
        /// The policy looks no further than its action, so it overrates what it also keeps from a rival.
        keenness: f32,
        /// What winning a tile is worth beyond its points, in an endless game.
        camel: f32,
        /// What a kill brings, what a sacred place does, and what a market does for each kind of good held.
        kill: f32,
        summons: f32,
        shopping: f32,
    }
}
