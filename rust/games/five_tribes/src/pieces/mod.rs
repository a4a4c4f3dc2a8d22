//! What is in the box, each kind of piece with the small type that holds it, and the position
//! that they make.

pub mod cards;
pub mod components;
pub mod djinns;
pub mod line;
pub mod market;
pub mod position;
pub mod reading;
pub mod seat;
pub mod slots;
pub mod sultanate;
pub mod turn;
