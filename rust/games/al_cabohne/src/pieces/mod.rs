//! What is in the box and on the table.

pub mod cards;
pub mod components;
pub mod discards;
pub mod hand;
pub mod mafia;
pub mod position;
pub mod reading;
