//! The rules of The Grand Carnival. `docs/grand_carnival.md` gives the steps of a turn and the view.
//!
//! `game` is the way in, and `turn` strings the rulebook's chapters together. [`cells`], [`shapes`],
//! [`placements`] and [`paths`] are kernels on 64-bit boards, which need no game.

mod actions;
mod arrange;
pub mod cells;
mod components;
mod draws;
mod fairground;
mod foundations;
mod game;
mod guests;
mod key;
mod knowledge;
mod moves;
mod observation;
mod options;
pub mod paths;
pub mod placements;
mod position;
mod reading;
mod refusal;
mod scoring;
pub mod shapes;
mod tricks;
mod turn;
mod view;

pub use fairground::{Attraction, Fairground};
pub use guests::Spot;
pub use moves::GuestMove;
pub use options::GrandCarnival;
pub use position::Position;
pub use tricks::Ability;
