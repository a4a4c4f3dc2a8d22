//! The rulebook, a chapter a file.

pub mod actions;
pub mod attractions;
pub mod draws;
pub mod effects;
pub mod foundations;
pub mod guests;
pub mod legal;
pub mod options;
pub mod pad;
pub mod rounds;
pub mod scoring;
pub mod tricks;
pub mod turn;
pub mod walks;
