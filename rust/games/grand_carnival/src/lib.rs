//! The rules of The Grand Carnival. `docs/grand_carnival.md` gives the steps of a turn and the view.
//!
//! `game` is the way in. `pieces` holds what is on the table, `rules` what may be done with it, and
//! `views` what it shows; each uses only those before it. [`cells`], [`shapes`], [`placements`] and
//! [`paths`] are kernels on 64-bit boards, which need no game.

mod arrange;
mod game;
mod kernels;
mod knowledge;
mod pieces;
mod rules;
mod views;

pub use kernels::{cells, paths, placements, shapes};
pub use pieces::fairground::{Attraction, Fairground};
pub use pieces::position::{DAYS, Position};
pub use pieces::spots::Spot;
pub use pieces::tricks::Ability;
pub use rules::effects::Effect;
pub use rules::options::GrandCarnival;
pub use views::moves::GuestMove;
