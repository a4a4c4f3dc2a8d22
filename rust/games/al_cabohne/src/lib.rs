//! The rules of Al Cabohne. `docs/al_cabohne.md` gives the steps of a turn and the view.
//!
//! `game` is the way in. `legal` offers each step's actions, `turn` plays them, and `draws` plays
//! what the deck decides.

mod arrange;
mod game;
mod knowledge;
mod pieces;
mod rules;
mod views;

pub use pieces::components::{BEAN_NAMES, BOSS_NAMES, BOSS_PRICES, Bean, COPIES};
pub use pieces::position::Position;
pub use rules::options::AlCabohne;
