//! The rules of Five Tribes.
