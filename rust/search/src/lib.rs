//! Searches and bots, generic over [`Game`](meeplekit_core::Game).
//! This crate knows no game.

mod beam;
mod bots;
mod evaluator;
mod forest;
mod growth;
mod gumbel;
mod knowledge;
mod lines;
mod matches;
mod mcts;
mod planner;
mod rollout;
mod selection;
mod settings;
pub mod states;
mod tree;
mod trial;
mod tuning;
mod turns;
mod walker;

pub use beam::{TurnList, Wanted, best_turns_of_each, main_choice};
pub use bots::{Bot, BotSpec};
pub use evaluator::{Answer, Evaluator, Judge, Leaves, Priors};
pub use forest::{ActionReport, Forest, Plan, RootReport};
pub use knowledge::{Estimate, Knowledge};
pub use lines::RatedTurn;
pub use matches::{PlayedGame, Seat, play_game};
pub use mcts::{Findings, Rating, Searcher};
pub use settings::{Budget, Settings};
pub use trial::Trial;
pub use tuning::Tuning;
pub use turns::{finish_turn, policy_action, turns};
