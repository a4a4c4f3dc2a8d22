//! Playouts, perft, tree search and batches, generic over [`Game`](meeplekit_core::Game).
//! This crate knows no game.

pub mod encoding;
mod follow;
mod knowledge;
mod lines;
mod mcts;
mod parallel;
mod perft;
mod playout;
mod puct;
pub mod states;
pub mod step;
mod tree;
mod turns;
mod value;
pub mod vector;
mod walker;

pub use follow::{Follower, SavedFollower, Step};
pub use knowledge::{Estimate, Heuristics, Knowledge};
pub use lines::RatedTurn;
pub use mcts::{Budget, Findings, Searcher, Settings};
pub use perft::perft;
pub use playout::{Playouts, Policy, playouts};
pub use puct::{Leaves, ManySearch, PuctSettings};
pub use turns::{greedy_turn, turns};
pub use vector::Reward;
