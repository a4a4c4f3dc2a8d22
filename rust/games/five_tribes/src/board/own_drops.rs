//! Whether the last meeple may match one that was dropped earlier in the same sowing.
//!
//! The strict reading only takes landings away. Those that remain have their match from the start,
//! so the drops on the way to them, and the listings built on those, need not know the reading.

use meeplekit_core::{Result, invalid};

use super::{Afterstates, Board, Colour, Sowings, Tile, TileSet};

impl Board {
    /// Whether a sowing may end on a tile that has the last colour only from its own drops.
    #[inline]
    pub fn matches_own_drops(&self) -> bool {
        !self.loop_ends.is_empty()
    }

    /// The same meeples under this reading.
    #[inline]
    pub fn matching_own_drops(mut self, allowed: bool) -> Board {
        self.loop_ends = TileSet::ALL.when(allowed);
        self
    }

    /// Refuses the first of the sowings whose end tile lacked the last colour before the move.
    #[cold]
    pub(super) fn refuse_own_matches(&self, sowings: &Sowings, after: &Afterstates) -> Result<()> {
        for (index, row) in sowings.rows().enumerate() {
            let end = Tile::new(after.end[index].into());
            let colour = Colour::new(after.colour[index].into());
            if !self.holding(colour).without(row.start()).contains(end) {
                let cause = own_match_fault(colour, end);
                return Err(invalid!(
                    "sowing {index} is not legal on this board: {cause}"
                ));
            }
        }
        Ok(())
    }
}

/// Why a landing that only the strict reading forbids is refused.
pub(crate) fn own_match_fault(colour: Colour, end: Tile) -> String {
    format!(
        "the last {} on tile {end} would match only an earlier drop, {NEEDS_OWN_DROPS}",
        colour.name()
    )
}

/// How every refusal that is due to the strict reading ends.
pub(crate) const NEEDS_OWN_DROPS: &str = "which needs the option match_own_drops";
