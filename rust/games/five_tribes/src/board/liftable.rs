//! Which piles have a legal sowing, for all tiles at once.
//!
//! [`Board::can_lift`] is the plain statement of the rule. This is the same answer by shifts of
//! the colours' tile sets, with no branch, because every turn of a playout asks for it.

use super::grid::{COLUMNS, TileSet};
use super::meeples::COLOURS;
use super::piles::{Board, above};

/// One lane for each colour, padded to a whole vector register.
const LANES: usize = 8;

/// A pile this tall repeats a colour and can walk a loop, so it can make its own match.
const ALWAYS_LIFTABLE: u8 = 6;

impl Board {
    /// The tiles whose piles have a legal sowing.
    #[inline(always)]
    pub fn liftable(&self) -> TileSet {
        let heights = self.heights();
        let from = |height: u8| above(&heights, height - 1).bits();
        let (one, two, three, four, five) = (from(1), from(2), from(3), from(4), from(5));
        let tall = from(ALWAYS_LIFTABLE);
        let by_height = [one ^ two, two ^ three, three ^ four, four ^ five];

        let mut lanes = [0; LANES];
        for (lane, holding) in lanes.iter_mut().zip(self.holding) {
            *lane = holding.bits();
        }
        let mut low = 0;
        for holding in lanes {
            low |= matched(holding, by_height);
        }

        // Five meeples repeat a colour, or else have every colour and match any pile in reach.
        // Where loops make no match of their own, every pile of five or more is in doubt.
        let motley = (0..COLOURS).fold(TileSet::from_bits(!tall), |set, c| set & self.holding[c]);
        let mut stuck = TileSet::EMPTY;
        for tile in motley | TileSet::from_bits(five) & !self.loop_ends {
            stuck |= TileSet::of(tile).when(!self.can_lift(tile));
        }
        TileSet::from_bits(low | five) & !stuck
    }
}

/// The tiles of `holding` whose pile can end on another of them, given the piles of 1 to 4.
///
/// One or two steps end exactly that far away. Three and four can also bend, and end two nearer.
#[inline]
fn matched(holding: u32, [one, two, three, four]: [u32; 4]) -> u32 {
    let across = |columns| sideways(holding, columns);
    let (across_1, across_2, across_3) = (across(1), across(2), across(3));
    let at_1 = across_1 | upright(holding, 1);
    let at_2 = across_2 | upright(across_1, 1) | upright(holding, 2);
    let at_3 = across_3 | upright(across_2, 1) | upright(across_1, 2) | upright(holding, 3);
    let at_4 = across(4)
        | upright(across_3, 1)
        | upright(across_2, 2)
        | upright(across_1, 3)
        | upright(holding, 4);
    holding & (at_1 & (one | three) | at_2 & (two | four) | at_3 & three | at_4 & four)
}

/// The tiles exactly `columns` to the left or right of one in `tiles`.
#[inline]
fn sideways(tiles: u32, columns: usize) -> u32 {
    const FIRST_COLUMN: u32 = 0b000001_000001_000001_000001_000001;
    let with_room = FIRST_COLUMN * ((1 << (COLUMNS - columns)) - 1);
    (tiles & with_room) << columns | (tiles >> columns) & with_room
}

/// The tiles exactly `rows` above or below one in `tiles`, and perhaps bits past the last tile.
#[inline]
fn upright(tiles: u32, rows: usize) -> u32 {
    tiles << (COLUMNS * rows) | tiles >> (COLUMNS * rows)
}
