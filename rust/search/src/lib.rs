//! Playouts, perft, searches and batches, generic over [`Game`](meeplekit_core::Game).
//! This crate knows no game.

mod beam;
mod bots;
pub mod encoding;
mod evaluator;
mod follow;
mod forest;
mod growth;
mod gumbel;
mod knowledge;
mod lines;
mod matches;
mod mcts;
mod parallel;
mod perft;
mod planner;
mod playout;
mod selection;
mod settings;
pub mod states;
pub mod step;
mod tree;
mod trial;
mod turns;
pub mod vector;
mod walker;
mod work;

pub use beam::{TurnList, Wanted, best_turns_of_each, main_choice};
pub use bots::{Bot, BotSpec};
pub use evaluator::{Answer, Evaluator, Judge, Leaves, Priors};
pub use follow::{Follower, SavedFollower, Step};
pub use forest::{ActionReport, Forest, Plan, RootReport};
pub use knowledge::{Estimate, Knowledge};
pub use lines::RatedTurn;
pub use matches::{PlayedGame, Seat, play_game};
pub use mcts::{Findings, Rating, Searcher};
pub use perft::perft;
pub use playout::{Playouts, Policy, playouts};
pub use settings::{Budget, Settings};
pub use trial::Trial;
pub use turns::{finish_turn, policy_action, turns};
pub use vector::Reward;
