//! The meeples on the tiles, and the sowing rule, with no game around them.
//!
//! The game sows in stages through [`Board::liftable`], [`Board::landings_from`] and [`Hand`].

/// `for $i in $from..$to`, which constant evaluation does not offer.
macro_rules! const_for {
    ($i:ident in $from:expr, $to:expr => $body:block) => {
        let mut $i = $from;
        while $i < $to {
            $body
            $i += 1;
        }
    };
}

mod grid;
mod hand;
mod liftable;
mod meeples;
mod walks;

#[cfg(test)]
mod tests;

use grid::SLOTS;
pub use grid::{COLUMNS, Heading, MAX_DISTANCE, ROWS, TILES, Tile, TileIter, TileSet};
pub use hand::{Drops, Hand};
pub use meeples::{COLOURS, Colour, MAX_PILE, Pile};

/// The meeples on each of the 30 tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// By colour, then tile, so that all piles' heights are a few vector additions.
    counts: [[u8; SLOTS]; COLOURS],
    /// By colour, the tiles whose count is not zero.
    holding: [TileSet; COLOURS],
}

impl Board {
    /// The board with no meeple.
    pub const EMPTY: Board = Board {
        counts: [[0; SLOTS]; COLOURS],
        holding: [TileSet::EMPTY; COLOURS],
    };

    /// How many meeples of this colour stand on `tile`.
    #[inline(always)]
    pub fn count(&self, tile: Tile, colour: Colour) -> u8 {
        self.counts[colour.index()][tile.index()]
    }

    /// How many meeples of this colour stand on each tile.
    #[inline(always)]
    pub fn counts_of(&self, colour: Colour) -> &[u8] {
        &self.counts[colour.index()][..TILES]
    }

    /// How many meeples of this colour stand on the board.
    pub fn total(&self, colour: Colour) -> usize {
        self.counts_of(colour)
            .iter()
            .map(|&count| usize::from(count))
            .sum()
    }

    /// The meeples on `tile`.
    #[inline(always)]
    pub fn pile(&self, tile: Tile) -> Pile {
        let [y, w, g, b, r] = &self.counts;
        let i = tile.index();
        Pile::from_counts([y[i], w[i], g[i], b[i], r[i]])
    }

    /// The tiles with at least one meeple of this colour.
    #[inline(always)]
    pub fn holding(&self, colour: Colour) -> TileSet {
        self.holding[colour.index()]
    }

    /// The tiles with at least one meeple.
    #[inline(always)]
    pub fn occupied(&self) -> TileSet {
        let [y, w, g, b, r] = self.holding;
        y | w | g | b | r
    }

    /// Replaces the meeples on `tile`.
    #[inline(always)]
    pub fn set_pile(&mut self, tile: Tile, pile: Pile) {
        for colour in Colour::ALL {
            self.set_count(tile, colour, pile.count(colour));
        }
    }

    /// Takes every meeple off `tile`.
    #[inline(always)]
    pub fn lift(&mut self, tile: Tile) -> Pile {
        let pile = self.pile(tile);
        self.set_pile(tile, Pile::EMPTY);
        pile
    }

    /// Puts one meeple on `tile`.
    #[inline(always)]
    pub fn drop(&mut self, tile: Tile, colour: Colour) {
        self.counts[colour.index()][tile.index()] += 1;
        self.holding[colour.index()] |= TileSet::of(tile);
    }

    /// Takes every meeple of this colour off `tile`, and returns how many there were.
    #[inline(always)]
    pub fn collect(&mut self, tile: Tile, colour: Colour) -> u8 {
        let count = self.count(tile, colour);
        self.set_count(tile, colour, 0);
        count
    }

    /// Takes one meeple of this colour off `tile`, which must hold one.
    #[inline(always)]
    pub fn remove(&mut self, tile: Tile, colour: Colour) {
        self.set_count(tile, colour, self.count(tile, colour) - 1);
    }

    #[inline(always)]
    fn set_count(&mut self, tile: Tile, colour: Colour, count: u8) {
        self.counts[colour.index()][tile.index()] = count;
        let holding = &mut self.holding[colour.index()];
        *holding = holding.without(tile) | TileSet::of(tile).when(count > 0);
    }

    /// The height of each tile's pile.
    #[inline(always)]
    fn heights(&self) -> [u8; SLOTS] {
        let mut heights = [0; SLOTS];
        for counts in &self.counts {
            for (height, count) in heights.iter_mut().zip(counts) {
                *height += count;
            }
        }
        heights
    }
}
