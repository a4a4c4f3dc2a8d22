//! Searches and bots, generic over [`Game`](meeplekit_core::Game).
//!
//! There are two searches. `plan` works over whole turns, with [`Knowledge`] that judges positions
//! in points. `tree` works over single actions, with whatever gives priors and values.

mod analyse;
mod bot;
mod budget;
mod context;
mod evaluator;
mod knowledge;
mod parameters;
mod plan;
mod play;
mod record;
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
pub use play::{Coach, PlayedGame, Seat, play_game};
pub use record::{Decision, RecordedGame, record_games};
pub use result::{RatedAction, RatedTurn, SearchResult};
pub use settings::Settings;
pub use tree::{Forest, RootReport, Schedule};
pub use turns::{
    TurnList, Wanted, best_turns_of_each, ends_turn, finish_turn, policy_action, turns,
};
