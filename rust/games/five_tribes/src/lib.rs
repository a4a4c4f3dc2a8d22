//! The rules of Five Tribes. `docs/five_tribes.md` gives the steps of a turn and the view.
//!
//! `game` is the way in, and `rules` is the rulebook, each chapter of which adds its rules to
//! [`Position`]. [`board`] holds the sowing rule and its kernels, which need no game.

mod arrange;
pub mod board;
mod game;
mod knowledge;
mod pieces;
mod rules;
mod views;

pub use pieces::components::{CARD_NAMES, TILE_NAMES, TILE_VALUES, TRIBE_NAMES};
pub use pieces::djinns::{DJINN_NAMES, DJINN_POINTS, DJINN_TEXTS};
pub use pieces::position::Position;
pub use rules::options::FiveTribes;
pub use views::tiles::TileFacts;
