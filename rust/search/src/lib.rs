//! Playouts, perft, tree search and batches, generic over [`Game`](meeplekit_core::Game).
//! This crate knows no game.

mod parallel;
mod perft;
mod playout;
pub mod step;

pub use perft::perft;
pub use playout::{Playouts, Policy, playouts};
