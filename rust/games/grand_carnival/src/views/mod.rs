//! What a position shows: to people, to networks and to hash tables.

mod key;
mod observation;
mod refusal;
mod view;
