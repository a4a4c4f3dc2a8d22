//! Whole turns: runs of one player's decisions, up to the end of the turn or its next draw.

mod beam;
mod choice;
mod expander;
mod judged;
mod listing;
mod policy;

pub(crate) use beam::Beam;
pub use beam::Wanted;
pub(crate) use choice::{Blocks, Choice, Quota};
pub use expander::ends_turn;
pub use judged::{TurnList, best_turns_of_each};
pub use listing::turns;
pub use policy::{finish_turn, policy_action};
