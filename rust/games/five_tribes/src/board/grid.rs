//! The sultanate's grid: tiles, sets of tiles, headings and distances.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// Tiles in a row.
pub const COLUMNS: usize = 6;
/// Rows of tiles.
pub const ROWS: usize = 5;
/// Tiles on the board.
pub const TILES: usize = COLUMNS * ROWS;
/// The distance between opposite corners.
pub const MAX_DISTANCE: usize = COLUMNS + ROWS - 2;

/// The length of a table by tile: a power of two, so that indexing needs no bounds check.
pub(super) const SLOTS: usize = 32;

/// A place on the board: 0 to 29, row by row from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

impl Tile {
    /// Every tile, ascending.
    pub const ALL: [Tile; TILES] = meeplekit_core::listed!(TILES, |index| Tile::new(index));

    /// The tile with this number, which must be under 30.
    #[inline]
    pub const fn new(index: usize) -> Tile {
        debug_assert!(index < TILES);
        Tile(index as u8)
    }

    /// [`Tile::ALL`], counted off rather than read.
    #[inline]
    pub fn all() -> impl ExactSizeIterator<Item = Tile> + Clone {
        (0..TILES).map(Tile::new)
    }

    /// The tile's number. The compiler knows it to be under 32.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % SLOTS
    }

    /// The row, 0 at the top.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / COLUMNS
    }

    /// The column, 0 at the left.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % COLUMNS
    }

    /// The fewest orthogonal steps to `other`.
    #[inline]
    pub const fn distance(self, other: Tile) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// The next tile in this direction, unless that is off the board.
    #[inline]
    pub const fn neighbour(self, heading: Heading) -> Option<Tile> {
        let at_edge = match heading {
            Heading::Up => self.row() == 0,
            Heading::Left => self.column() == 0,
            Heading::Right => self.column() == COLUMNS - 1,
            Heading::Down => self.row() == ROWS - 1,
        };
        if at_edge {
            None
        } else {
            Some(self.step(heading))
        }
    }

    /// The next tile in this direction, which must be on the board.
    #[inline]
    pub const fn step(self, heading: Heading) -> Tile {
        const OFFSETS: [i8; 4] = [-(COLUMNS as i8), -1, 1, COLUMNS as i8];
        Tile(self.0.wrapping_add_signed(OFFSETS[heading.index()]))
    }

    /// The direction of `other`, if it is an orthogonal neighbour.
    pub fn heading_to(self, other: Tile) -> Option<Heading> {
        Heading::ALL
            .into_iter()
            .find(|&heading| self.neighbour(heading) == Some(other))
    }

    /// The tiles at most `distance` steps away, this one included: an assassin's range.
    #[inline]
    pub fn within(self, distance: usize) -> TileSet {
        WITHIN[distance.min(MAX_DISTANCE)][self.index()]
    }

    /// The 3 x 3 block around this tile, itself included: what builders count.
    #[inline]
    pub fn block(self) -> TileSet {
        BLOCKS[self.index()]
    }

    /// The up to eight tiles that touch this one by a side or a corner.
    #[inline]
    pub fn around(self) -> TileSet {
        self.block().without(self)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// The direction of one step, in the order of the tiles that the steps reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// Towards the first row.
    Up,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
}

impl Heading {
    /// Every heading, ascending.
    pub const ALL: [Heading; 4] = [Heading::Up, Heading::Left, Heading::Right, Heading::Down];

    /// The heading's place in [`Heading::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Heading {
        match self {
            Heading::Up => Heading::Down,
            Heading::Left => Heading::Right,
            Heading::Right => Heading::Left,
            Heading::Down => Heading::Up,
        }
    }

    /// The heading in lower case.
    pub const fn name(self) -> &'static str {
        ["up", "left", "right", "down"][self.index()]
    }
}

/// A set of tiles: bit `i` stands for tile `i`. Iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileSet(u32);

impl TileSet {
    /// No tile.
    pub const EMPTY: TileSet = TileSet(0);
    /// Every tile.
    pub const ALL: TileSet = TileSet((1 << TILES) - 1);

    /// The set with these bits; those past the last tile are dropped.
    #[inline]
    pub const fn from_bits(bits: u32) -> TileSet {
        TileSet(bits & TileSet::ALL.0)
    }

    /// The set of one tile.
    #[inline]
    pub const fn of(tile: Tile) -> TileSet {
        TileSet(1 << tile.index())
    }

    /// The set as bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// How many tiles the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `tile`.
    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.index() & 1 != 0
    }

    /// The set with `tile` added.
    #[inline]
    pub const fn with(self, tile: Tile) -> TileSet {
        TileSet(self.0 | TileSet::of(tile).0)
    }

    /// The set with `tile` left out.
    #[inline]
    pub const fn without(self, tile: Tile) -> TileSet {
        TileSet(self.0 & !TileSet::of(tile).0)
    }

    /// The set if `condition` holds, else the empty set, without a branch.
    #[inline]
    pub const fn when(self, condition: bool) -> TileSet {
        TileSet(self.0 & (condition as u32).wrapping_neg())
    }
}

impl BitAnd for TileSet {
    type Output = TileSet;
    #[inline]
    fn bitand(self, other: TileSet) -> TileSet {
        TileSet(self.0 & other.0)
    }
}

impl BitOr for TileSet {
    type Output = TileSet;
    #[inline]
    fn bitor(self, other: TileSet) -> TileSet {
        TileSet(self.0 | other.0)
    }
}

impl BitAndAssign for TileSet {
    #[inline]
    fn bitand_assign(&mut self, other: TileSet) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for TileSet {
    #[inline]
    fn bitor_assign(&mut self, other: TileSet) {
        self.0 |= other.0;
    }
}

impl Not for TileSet {
    type Output = TileSet;
    #[inline]
    fn not(self) -> TileSet {
        TileSet::from_bits(!self.0)
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> TileSet {
        tiles.into_iter().fold(TileSet::EMPTY, TileSet::with)
    }
}

impl IntoIterator for TileSet {
    type Item = Tile;
    type IntoIter = TileIter;
    #[inline]
    fn into_iter(self) -> TileIter {
        TileIter(self.0)
    }
}

/// The tiles of a [`TileSet`], ascending.
#[derive(Clone, Debug)]
pub struct TileIter(u32);

impl Iterator for TileIter {
    type Item = Tile;
    #[inline]
    fn next(&mut self) -> Option<Tile> {
        if self.0 == 0 {
            return None;
        }
        let tile = Tile::new(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(tile)
    }
}

static WITHIN: [[TileSet; SLOTS]; MAX_DISTANCE + 1] = {
    let mut table = [[TileSet::EMPTY; SLOTS]; MAX_DISTANCE + 1];
    const_for!(distance in 0, MAX_DISTANCE + 1 => {
        table[distance] = neighbourhoods(distance, distance);
    });
    table
};

static BLOCKS: [TileSet; SLOTS] = neighbourhoods(2, 1);

/// For each tile, those within `distance` steps and within `span` rows and columns.
const fn neighbourhoods(distance: usize, span: usize) -> [TileSet; SLOTS] {
    let mut sets = [TileSet::EMPTY; SLOTS];
    const_for!(centre in 0, TILES => {
        const_for!(other in 0, TILES => {
            let (a, b) = (Tile::new(centre), Tile::new(other));
            let in_span = a.row().abs_diff(b.row()) <= span && a.column().abs_diff(b.column()) <= span;
            if in_span && a.distance(b) <= distance {
                sets[centre] = sets[centre].with(b);
            }
        });
    });
    sets
}
