//! What is in the box, each kind of piece with the small type that holds it.

pub mod cards;
pub mod components;
pub mod djinns;
pub mod lanes;
pub mod line;
pub mod sultanate;
