//! What every game shares: the [`Game`] trait, the [`State`] that plays one, chance, random
//! numbers and errors. This crate knows no game.

mod action;
pub mod bits;
mod chance;
pub mod counts;
pub mod cpu;
mod effects;
mod endings;
pub mod entry;
mod error;
pub mod features;
mod field;
mod follow;
mod follower;
mod game;
mod key;
mod log;
pub mod memory;
mod moves;
mod notation;
mod observation;
pub mod packing;
pub mod pad;
mod playbook;
mod rng;
mod rules;
pub mod saved;
mod standing;
mod state;
mod story;
mod symmetry;
mod words;

pub use action::{Action, ActionSet, MAX_ACTIONS};
pub use chance::{Dice, Draw, Luck, MAX_OUTCOMES, MAX_PILES};
pub use endings::Endings;
pub use entry::{EntryPoints, Steps};
pub use error::{Error, Result, Watch, printable, quoted, suggestion, unwatched};
pub use field::Field;
pub use follow::Followable;
pub use follower::{Follower, SavedFollower, Step};
pub use game::{Breakdown, Effects, Game, Observe, Scoring, Setup, Views, Words};
pub use key::{ByKey, quick_key, stable_key};
pub use log::Log;
pub use notation::spelling;
pub use observation::{Extent, Slice, Writer, lanes};
pub use playbook::Playbook;
pub use rng::Rng;
pub use rules::{Actor, Rules};
pub use serde_json::{Map, Value, json};
pub use standing::{MAX_PLAYERS, Player, Standing};
pub use state::State;
pub use story::Story;
pub use symmetry::Symmetric;
pub use words::{counted, in_words, lines};

/// The methods of every part of [`Game`], for code that names a game's own type.
pub mod prelude {
    pub use crate::{
        Effects as _, EntryPoints as _, Observe as _, Rules as _, Scoring as _, Setup as _,
        Views as _, Words as _,
    };
}
