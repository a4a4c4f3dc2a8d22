//! The rulebook, a chapter a file. `turn` strings the chapters together; `actions` is what they
//! are asked to do, and `effects` what they report.

pub mod actions;
mod assassins;
mod bank;
mod bidding;
mod control;
mod draws;
pub mod effects;
pub mod options;
pub mod pad;
pub mod powers;
mod sale;
pub mod scoring;
mod sowing;
mod tile_actions;
mod tribes;
mod turn;
