//! A position as players, programs and files see it. No rule depends on these.

mod follow;
mod key;
mod observation;
mod refusal;
mod secrets;
mod view;
