//! The rulebook, a chapter a file.

pub mod actions;
pub mod draws;
pub mod legal;
pub mod mafia;
pub mod options;
pub mod turn;
