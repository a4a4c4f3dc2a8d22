//! The rulebook, a chapter a file.

pub mod actions;
pub mod deck;
pub mod draws;
pub mod effects;
pub mod harvest;
pub mod legal;
pub mod mafia;
pub mod options;
pub mod scoring;
pub mod steps;
pub mod turn;
