//! What is in the box and on the table.

pub mod components;
pub mod fairground;
pub mod foundations;
pub mod migrations;
pub mod numbers;
pub mod offer;
pub mod position;
pub mod reading;
pub mod spots;
pub mod tricks;
pub mod values;
