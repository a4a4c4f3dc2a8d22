//! The rules of Five Tribes.

pub mod board;
