//! The rules of Al Cabohne. `docs/al_cabohne.md` gives the steps of a turn and the view.
//!
//! `game` is the way in. `legal` offers each step's actions, `turn` plays them, and `draws` plays
//! what the deck decides.

mod actions;
mod arrange;
mod cards;
mod components;
mod draws;
mod game;
mod hand;
mod knowledge;
mod legal;
mod mafia;
mod observation;
mod options;
mod position;
mod refusal;
mod secrets;
mod turn;
mod view;

pub use components::{BEAN_NAMES, BOSS_NAMES, BOSS_PRICES, Bean, COPIES};
pub use options::AlCabohne;
pub use position::Position;
