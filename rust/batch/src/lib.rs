//! Many games at once: batches of states, the vector environment, encodings, playouts and perft.
//! This crate knows no game, and nothing of search.

pub mod encoding;
pub mod parallel;
mod perft;
mod playout;
mod reward;
pub mod states;
pub mod vector;
mod work;

pub use perft::perft;
pub use playout::{Playouts, Policy, TurnNoise, playouts};
pub use reward::Reward;
pub use work::{Work, checked_len, in_row};
