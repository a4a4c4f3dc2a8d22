//! A position under construction.

use meeplekit_core::{Field, Rng};

use crate::pieces::turn::Phase;
use crate::{FiveTribes, Position};

/// What was typed, and the position so far. Its bag and piles start full and serve as the box.
pub struct Table<'a> {
    pub game: &'a FiveTribes,
    pub fields: &'a Field<'a>,
    pub rng: &'a mut Rng,
    pub phase: Phase,
    pub position: Position,
}

impl Table<'_> {
    /// Whether what is left out is dealt, as it is unless the deal itself is under way.
    pub fn deals(&self) -> bool {
        self.phase != Phase::Setup
    }
}
