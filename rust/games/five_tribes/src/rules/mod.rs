//! The rulebook, a chapter a file. `turn` strings the chapters together.

mod bidding;
mod draws;
pub mod powers;
mod sale;
pub mod scoring;
pub mod sowing;
pub mod tile_actions;
mod tribes;
mod turn;
