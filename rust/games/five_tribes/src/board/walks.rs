//! Where a walk that never steps straight back can end, for any number of steps.
//!
//! A walk *revisits* its end if an earlier step also arrives there (standing on the start does not
//! count). That is what lets a pile with two meeples of a colour make its own match.

use super::grid::{Heading, SLOTS, TILES, Tile, TileSet};

/// Rows of the tables. Walks of 14 steps reach everything that longer even ones do, and likewise
/// 15 for odd ones.
const LENGTHS: usize = 16;

#[inline]
fn row(steps: usize) -> usize {
    steps.min(LENGTHS - 2 + steps % 2)
}

/// The tiles on which some walks end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ends {
    /// The ends of all of them.
    pub all: TileSet,
    /// The ends of those that revisit their end.
    pub revisited: TileSet,
}

impl Ends {
    const NONE: Ends = Ends {
        all: TileSet::EMPTY,
        revisited: TileSet::EMPTY,
    };

    const fn union(self, other: Ends) -> Ends {
        Ends {
            all: TileSet::from_bits(self.all.bits() | other.all.bits()),
            revisited: TileSet::from_bits(self.revisited.bits() | other.revisited.bits()),
        }
    }
}

/// The ends of the walks of `steps` steps from `start`.
#[inline]
pub(super) fn ends(start: Tile, steps: usize) -> Ends {
    ENDS[row(steps)][start.index()]
}

/// The first steps of some walks: bit `i` for the heading with index `i`.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    /// Those that begin any of them.
    pub all: u8,
    /// Those that begin one whose end is revisited after the first step.
    pub revisiting: u8,
}

/// The first steps of the walks of `steps` steps from `from` to `end`.
#[inline]
pub(super) fn ways(from: Tile, end: Tile, steps: usize) -> Ways {
    let both = WAYS[row(steps)][end.index()][from.index()];
    Ways {
        all: both & 0xf,
        revisiting: both >> 4,
    }
}

/// By steps, tile and heading: the ends of the walks that leave the tile that way. A revisit by
/// the first step is left out, since the caller knows which meeple that step drops.
type ByHeading = [[Ends; 4]; TILES];

static BY_HEADING: [ByHeading; LENGTHS] = {
    let mut table = [[[Ends::NONE; 4]; TILES]; LENGTHS];
    const_for!(steps in 1, LENGTHS => {
        table[steps] = one_step_longer(&table[steps - 1], steps);
    });
    table
};

const fn one_step_longer(shorter: &ByHeading, steps: usize) -> ByHeading {
    let mut table = [[Ends::NONE; 4]; TILES];
    const_for!(tile in 0, TILES => {
        const_for!(way in 0, 4 => {
            let heading = Heading::ALL[way];
            if let Some(next) = Tile::new(tile).neighbour(heading) {
                table[tile][way] = if steps == 1 {
                    Ends { all: TileSet::of(next), revisited: TileSet::EMPTY }
                } else {
                    onward(shorter, next, Some(heading.opposite()), steps - 1)
                };
            }
        });
    });
    table
}

/// The ends of the walks of `steps` steps that leave `from` by any way but `back`.
const fn onward(table: &ByHeading, from: Tile, back: Option<Heading>, steps: usize) -> Ends {
    let mut ends = Ends::NONE;
    const_for!(way in 0, 4 => {
        let is_back = matches!(back, Some(back) if back.index() == way);
        if let (false, Some(next)) = (is_back, from.neighbour(Heading::ALL[way])) {
            let mut these = table[from.index()][way];
            if steps > 1 && these.all.contains(next) {
                these.revisited = these.revisited.with(next);
            }
            ends = ends.union(these);
        }
    });
    ends
}

static ENDS: [[Ends; SLOTS]; LENGTHS] = {
    let mut table = [[Ends::NONE; SLOTS]; LENGTHS];
    const_for!(steps in 1, LENGTHS => {
        const_for!(tile in 0, TILES => {
            table[steps][tile] = onward(&BY_HEADING[steps], Tile::new(tile), None, steps);
        });
    });
    table
};

/// [`BY_HEADING`] turned round: by steps, end and tile, a [`Ways`] in one byte.
static WAYS: [[[u8; SLOTS]; SLOTS]; LENGTHS] = {
    let mut table = [[[0; SLOTS]; SLOTS]; LENGTHS];
    const_for!(steps in 1, LENGTHS => {
        const_for!(from in 0, TILES => {
            const_for!(way in 0, 4 => {
                let ends = BY_HEADING[steps][from][way];
                let (all, revisited) = (ends.all.bits(), ends.revisited.bits());
                const_for!(end in 0, TILES => {
                    table[steps][end][from] |= ((all >> end & 1 | (revisited >> end & 1) << 4) << way) as u8;
                });
            });
        });
    });
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_table_only_parity_matters() {
        let mut table = BY_HEADING[LENGTHS - 1];
        for steps in LENGTHS..LENGTHS + 2 {
            table = one_step_longer(&table, steps);
            assert_eq!(table, BY_HEADING[row(steps)], "{steps} steps");
        }
    }
}
