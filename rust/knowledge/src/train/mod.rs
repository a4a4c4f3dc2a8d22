//! Training by self-play: games of the search crate's bot, their TD(λ) targets, and the optimiser.

mod adam;
mod checkpoint;
mod episode;
mod luck;
mod parameters;
mod replay;
mod self_play;
mod targets;
mod trainer;

pub use episode::Experience;
pub use self_play::{Mix, self_play, trial};
pub use trainer::{Lesson, Trainer};
