//! The rules of Al Cabohne. `docs/al_cabohne.md` gives the steps of a turn and the view.
//!
//! `game` is the way in. `pieces` holds what is on the table, `rules` what may be done with it, and
//! `views` what it shows; each uses only those before it.

mod arrange;
mod game;
mod knowledge;
mod pieces;
mod rules;
mod views;

pub use pieces::components::{
    BEAN_NAMES, BEANOMETERS, BOSS_NAMES, BOSS_PRICES, Bean, Boss, COPIES, PRINTED_NAMES,
};
pub use pieces::position::Position;
pub use rules::effects::Effect;
pub use rules::options::AlCabohne;
