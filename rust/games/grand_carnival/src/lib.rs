//! The rules of The Grand Carnival.
