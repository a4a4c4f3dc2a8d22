//! What a position shows: to people, to networks and to hash tables.

mod effects;
mod follow;
mod key;
pub mod moves;
mod observation;
mod packing;
mod refusal;
mod view;
mod words;
