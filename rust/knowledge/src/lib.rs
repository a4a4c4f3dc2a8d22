//! What plays well, for any game: a small network, its file and its training by self-play.
//! `docs/networks.md` gives the method. This crate knows no game.

mod adam;
mod experience;
mod file;
mod forecast;
mod layer;
mod model;
mod network;
mod revised;
mod self_play;
mod trainer;

pub use experience::Experience;
pub use network::{Network, Origin};
pub use revised::Revised;
pub use self_play::{Mix, self_play, trial};
pub use trainer::{Lesson, Trainer};
