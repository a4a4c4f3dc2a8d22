//! What is in the box and on the table.

pub mod components;
pub mod fairground;
pub mod foundations;
pub mod position;
pub mod reading;
pub mod tricks;
