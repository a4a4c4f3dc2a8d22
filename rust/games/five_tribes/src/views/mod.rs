//! A position as players, programs and files see it. No rule depends on these.

mod effects;
mod follow;
mod key;
mod observation;
mod refusal;
mod secrets;
mod turn;
mod view;
mod words;
pub mod narration;
pub mod pad;
pub mod tiles;
