//! What a position shows: to people, to networks and to hash tables.

mod follow;
mod key;
pub mod moves;
mod observation;
mod refusal;
mod view;
