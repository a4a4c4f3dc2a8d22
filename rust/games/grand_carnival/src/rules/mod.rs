//! The rulebook, a chapter a file.

pub mod actions;
pub mod draws;
pub mod guests;
pub mod options;
pub mod scoring;
pub mod tricks;
pub mod turn;
