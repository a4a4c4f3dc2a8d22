//! One sowing for each outcome: board, end tile, colour and number collected.
//!
//! Two sowings have the same outcome exactly when they share a start and a landing and drop the
//! same meeples on the same tiles. So of the paths that visit the same tiles equally often, the
//! first is kept; and of its orders, those that give each tile its colours in ascending order.

use std::collections::HashMap;

use meeplekit_core::{Result, Watch};

use super::grid::SLOTS;
use super::rows::{Row, Sowings};
use super::{Board, Colour, Tile, watch_rows};

/// Up to this height no tile is visited twice, and no two paths to an end share their tiles.
const ALWAYS_DISTINCT: usize = 4;

impl Board {
    /// The first sowing of each outcome. It is refused whenever [`Board::sowings`] is.
    pub fn distinct_sowings(&self, watch: Watch) -> Result<Sowings> {
        let Sowings { mut words, width } = self.sowings(watch)?;
        if self.tallest() > ALWAYS_DISTINCT {
            let (mut seen, mut kept) = (Seen::default(), 0);
            for index in 0..words.len() / width {
                watch_rows(index, watch)?;
                let span = index * width..(index + 1) * width;
                let row = Row(&words[span.clone()]);
                if row.height() <= ALWAYS_DISTINCT || seen.is_first(row) {
                    words.copy_within(span, kept);
                    kept += width;
                }
            }
            words.truncate(kept);
            words.shrink_to_fit();
        }
        Ok(Sowings { words, width })
    }
}

/// The paths met so far on the way to one landing, whose rows are listed together.
#[derive(Default)]
struct Seen {
    landing: Option<(Tile, Tile, Colour)>,
    /// From the visits to each tile (4 bits each) to the first path with them (5 bits a tile).
    /// Both fit: a pile of 25 has far more sowings than a list holds.
    first_paths: HashMap<u128, u128>,
    /// The latest path, and whether it is kept. Most rows repeat it.
    latest: (u128, bool),
}

impl Seen {
    fn is_first(&mut self, row: Row) -> bool {
        let (mut visits, mut path) = (0_u128, 0_u128);
        let mut colours = [Colour::Vizier; SLOTS];
        let mut steps = row.steps();
        for (tile, colour) in steps.by_ref().take(row.height() - 1) {
            if colour < std::mem::replace(&mut colours[tile.index()], colour) {
                return false;
            }
            visits += 1 << (4 * tile.index());
            path = path << 5 | (tile.index() + 1) as u128;
        }
        let landing = steps.next().map(|(end, colour)| (row.start(), end, colour));
        if landing != self.landing {
            (self.landing, self.latest) = (landing, (0, false));
            self.first_paths.clear();
        }
        if path != self.latest.0 {
            self.latest = (
                path,
                *self.first_paths.entry(visits).or_insert(path) == path,
            );
        }
        self.latest.1
    }
}
