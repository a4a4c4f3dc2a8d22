//! Searches and bots, generic over [`Game`](meeplekit_core::Game).
//!
//! There are two searches. `plan` works over whole turns, with [`Knowledge`] that judges positions
//! in points. `tree` works over single actions, with whatever gives priors and values.

mod analyse;
mod bot;
mod budget;
mod context;
mod evaluator;
mod keys;
mod knowledge;
mod parameters;
mod plan;
mod play;
mod result;
mod root;
mod settings;
pub mod states;
mod tree;
mod turns;

pub use analyse::{Request, analyse, search};
pub use bot::{Bot, BotSpec};
pub use budget::{Budget, Limit};
pub use evaluator::{Answer, Evaluator, Judge, Leaves, Priors};
pub use knowledge::{Estimate, Knowledge};
pub use parameters::{Overrides, Parameter, Parameters};
pub use play::{PlayedGame, Seat, play_game};
pub use result::{RatedAction, RatedTurn, SearchResult};
pub use settings::Settings;
pub use tree::{Forest, RootReport, Schedule};
pub use turns::{TurnList, Wanted, best_turns_of_each, finish_turn, policy_action, turns};
