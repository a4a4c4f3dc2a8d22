//! What plays well, for any game: a small network, its file and its training by self-play.
//! `docs/networks.md` gives the method. This crate knows no game.

mod network;
mod train;

pub use network::{Columns, Forecaster, Network, Origin, Revised, Sizes, at_rest, write_features};
pub use train::{Experience, Lesson, Mix, Trainer, self_play, trial};
