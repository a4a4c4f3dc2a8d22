//! The rules of Five Tribes. `docs/five_tribes.md` gives the steps of a turn and the view.
//!
//! `game` is the way in, and `turn` strings together the rulebook's chapters, each of which adds its
//! rules to [`Position`]. [`board`] holds the sowing rule and its kernels, which need no game.

mod actions;
mod arrange;
mod bidding;
pub mod board;
mod cards;
mod components;
mod djinns;
mod draws;
mod game;
mod key;
mod knowledge;
mod lanes;
mod line;
mod observation;
mod options;
mod position;
mod powers;
mod refusal;
mod sale;
mod scoring;
mod secrets;
mod sowing;
mod sultanate;
mod tile_actions;
mod tribes;
mod turn;
mod view;

pub use components::{CARD_NAMES, TILE_NAMES, TILE_VALUES, TRIBE_NAMES};
pub use djinns::{DJINN_NAMES, DJINN_POINTS};
pub use options::FiveTribes;
pub use position::Position;
pub use scoring::score_pad;
pub use sultanate::TileFacts;
