//! Following a real game. Everything lies open, so there is nothing to guess.

use meeplekit_core::Followable;

use crate::GrandCarnival;

impl Followable for GrandCarnival {
    type Clues = ();
}
