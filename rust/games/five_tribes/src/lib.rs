//! The rules of Five Tribes. `docs/five_tribes.md` gives the steps of a turn and the view.
//!
//! `game` is the way in, and `rules` is the rulebook, each chapter of which adds its rules to
//! [`Position`]. [`board`] holds the sowing rule and its kernels, which need no game.

mod actions;
mod arrange;
pub mod board;
mod game;
mod knowledge;
mod options;
mod pieces;
mod position;
mod rules;
mod views;

pub use options::FiveTribes;
pub use pieces::components::{CARD_NAMES, TILE_NAMES, TILE_VALUES, TRIBE_NAMES};
pub use pieces::djinns::{DJINN_NAMES, DJINN_POINTS};
pub use pieces::sultanate::TileFacts;
pub use position::Position;
