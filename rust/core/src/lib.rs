//! What every game shares: the [`Game`] trait, the [`State`] that plays one, chance, random
//! numbers and errors. This crate knows no game.

mod action;
pub mod bits;
mod chance;
pub mod counts;
pub mod cpu;
mod error;
mod field;
mod game;
mod key;
pub mod memory;
mod notation;
mod observation;
pub mod packing;
mod playbook;
mod rng;
pub mod saved;
mod standing;
mod state;
mod words;

pub use action::{Action, ActionSet, MAX_ACTIONS};
pub use chance::{Draw, Luck, MAX_OUTCOMES, MAX_PILES};
pub use error::{Error, Result, Watch, quoted, suggestion, unwatched};
pub use field::Field;
pub use game::{Actor, Game, MAX_PLAYERS, Player, Slice};
pub use key::stable_key;
pub use observation::Writer;
pub use playbook::Playbook;
pub use rng::Rng;
pub use serde_json::{Map, Value, json};
pub use standing::Standing;
pub use state::State;
pub use words::{counted, lines};
