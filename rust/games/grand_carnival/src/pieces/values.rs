//! The points that are printed on a player's board.

use crate::kernels::shapes::MAX_SIZE;

/// What each thing is worth.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scoring {
    /// For three ticketed attractions, by size.
    pub sets: [i32; MAX_SIZE],
    /// For each one after those, by size.
    pub further: [i32; MAX_SIZE],
    pub variety: i32,
    pub tickets: i32,
    pub tickets_needed: i32,
    pub barker: i32,
    pub big_top: i32,
    pub mallet: i32,
}
