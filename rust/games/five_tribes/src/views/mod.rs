//! A position as players, programs and files see it. No rule depends on these.

mod effects;
mod follow;
mod key;
pub mod narration;
mod observation;
mod refusal;
mod secrets;
mod symmetry;
pub mod tiles;
mod turn;
mod view;
mod words;
