//! One sowing for each outcome: board, end tile, colour and number collected.
//!
//! Two sowings have the same outcome exactly when they share a start and a landing and drop the
//! same meeples on the same tiles. So of the paths that visit the same tiles equally often, the
//! first is kept; and of its orders, those that give each tile its colours in ascending order.

use std::collections::HashMap;

use meeplekit_core::{Result, Watch, memory};

use super::grid::SLOTS;
use super::rows::{Row, Sowings, watch_rows};
use super::{Board, Colour, Tile};

/// Up to this height no tile is visited twice, and no two paths to an end share their tiles.
const ALWAYS_DISTINCT: usize = 4;

impl Board {
    /// The first sowing of each outcome. It is refused whenever [`Board::sowings`] is.
    pub fn distinct_sowings(&self, watch: Watch) -> Result<Sowings> {
        let all = self.sowings(watch)?;
        if self.tallest() <= ALWAYS_DISTINCT {
            return Ok(all);
        }
        let (mut route, mut words) = (Route::default(), Vec::new());
        for (index, row) in all.rows().enumerate() {
            watch_rows(index, watch)?;
            if row.height() > ALWAYS_DISTINCT {
                if index == 0 || !row.has_route_of(all.row(index - 1)) {
                    route.begin(row);
                }
                if !route.keeps(row) {
                    continue;
                }
            }
            memory::reserve(&mut words, all.width)?;
            words.extend(row.0.iter().copied());
        }
        words.shrink_to_fit();
        Ok(Sowings {
            words,
            width: all.width,
        })
    }
}

/// The path of the latest row, and those met before it on the way to the same landing.
#[derive(Default)]
struct Route {
    landing: Option<(Tile, Tile, Colour)>,
    /// From the visits to each tile (4 bits each) to the landing's first path with them (5 bits
    /// a tile). Both fit: a pile of 25 has far more sowings than a list holds.
    first_paths: HashMap<u128, u128>,
    is_first: bool,
    /// The slots of each visit to a tile and the next visit there, the last step aside.
    revisits: Vec<(usize, usize)>,
}

impl Route {
    fn begin(&mut self, row: Row) {
        let (mut visits, mut path) = (0_u128, 0_u128);
        let mut latest_slots = [0_u8; SLOTS];
        let mut steps = row.steps();
        self.revisits.clear();
        for (slot, (tile, _)) in (2..row.height() + 1).rev().zip(&mut steps) {
            let earlier = std::mem::replace(&mut latest_slots[tile.index()], slot as u8);
            if earlier != 0 {
                self.revisits.push((earlier.into(), slot));
            }
            visits += 1 << (4 * tile.index());
            path = path << 5 | tile.index() as u128;
        }
        let landing = steps.next().map(|(end, colour)| (row.start(), end, colour));
        if std::mem::replace(&mut self.landing, landing) != landing {
            self.first_paths.clear();
        }
        self.is_first = *self.first_paths.entry(visits).or_insert(path) == path;
    }

    #[inline]
    fn keeps(&self, row: Row) -> bool {
        let ascending =
            |&(earlier, later): &(usize, usize)| row.colour_code(earlier) <= row.colour_code(later);
        self.is_first && self.revisits.iter().all(ascending)
    }
}
