//! What a position shows: to people, to networks and to hash tables.

pub mod effects;
mod follow;
mod observation;
mod refusal;
pub mod secrets;
mod view;
pub mod words;
