//! What a position shows: to people, to networks and to hash tables.

mod follow;
pub mod effects;
mod observation;
mod refusal;
pub mod secrets;
mod view;
pub mod words;
