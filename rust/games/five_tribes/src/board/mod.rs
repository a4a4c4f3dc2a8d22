//! The meeples on the tiles, and the sowing rule, with no game around them.
//!
//! The game sows in stages through [`Board::liftable`], [`Board::landings_from`] and [`Hand`].
//! Whole moves are counted by [`Board::count_sowings`] and listed by [`Board::sowings`].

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

mod columns;
mod count;
mod distinct;
mod grid;
mod hand;
mod liftable;
mod list;
mod meeples;
mod own_drops;
mod perft;
mod piles;
mod reach;
mod rows;
mod tables;
mod text;
mod walks;
mod write;

#[cfg(test)]
mod tests;

pub use columns::{Afterstates, Counts, Unpacked};
pub use count::Count;
pub use grid::{COLUMNS, Heading, MAX_DISTANCE, ROWS, TILES, Tile, TileIter, TileSet};
pub use hand::{Drops, Hand};
pub use list::{MAX_SOWINGS, Stream};
pub use meeples::{COLOURS, Colour, MAX_PILE, Pile};
pub(crate) use own_drops::{NEEDS_OWN_DROPS, own_match_fault};
pub use piles::Board;
pub use reach::Reach;
pub use rows::{Row, Sowing, Sowings};
pub(crate) use text::grid_words;
