//! The landings of all piles at once, asked from either end: for choosing a move without a list.

use super::grid::{SLOTS, Tile, TileSet};
use super::meeples::Colour;
use super::{Board, walks};

/// Where the walks of each pile of a board can end. Its answers agree with
/// [`Board::landings_in`], in loops that compile to vector instructions.
pub struct Reach<'a> {
    board: &'a Board,
    /// By start, the other tiles on which a walk can end.
    elsewhere: [TileSet; SLOTS],
    /// By start, the tiles on which a walk can end after visiting them before.
    revisited: [TileSet; SLOTS],
}

impl Board {
    /// The reach of every pile.
    #[inline(always)]
    pub fn reach(&self) -> Reach<'_> {
        let (mut elsewhere, mut revisited) = ([TileSet::EMPTY; SLOTS], [TileSet::EMPTY; SLOTS]);
        for (start, height) in Tile::all().zip(self.heights()) {
            let ends = walks::ends(start, height.into());
            elsewhere[start.index()] = ends.all.without(start);
            revisited[start.index()] = ends.revisited;
        }
        if !self.matches_own_drops() {
            revisited = [TileSet::EMPTY; SLOTS];
        }
        Reach {
            board: self,
            elsewhere,
            revisited,
        }
    }
}

impl Reach<'_> {
    #[inline]
    fn landings(&self, start: usize, colour: Colour) -> TileSet {
        let count = self.board.counts[colour.index()][start];
        (self.elsewhere[start] & self.board.holding(colour)).when(count >= 1)
            | self.revisited[start].when(count >= 2)
    }

    /// The tiles on which some sowing ends with this colour.
    #[inline]
    pub fn ends(&self, colour: Colour) -> TileSet {
        let mut ends = TileSet::EMPTY;
        for start in 0..SLOTS {
            ends |= self.landings(start, colour);
        }
        ends
    }

    /// The tiles from which some sowing ends on `end` with this colour.
    #[inline]
    pub fn starts(&self, colour: Colour, end: Tile) -> TileSet {
        let mut starts = 0;
        for start in 0..SLOTS {
            starts |= u32::from(self.landings(start, colour).contains(end)) << start;
        }
        TileSet::from_bits(starts)
    }
}

#[cfg(test)]
mod tests {
    use meeplekit_core::Rng;

    use super::*;

    #[test]
    fn both_ends_agree_with_each_piles_landings() {
        let mut rng = Rng::new(3);
        for meeples in 0..150 {
            let mut board = Board::EMPTY.matching_own_drops(meeples % 3 != 0);
            for _ in 0..meeples {
                board.drop(Tile::new(rng.below(30)), Colour::new(rng.below(5)));
            }
            for colour in Colour::ALL {
                let landings = |start| board.landings_in(start, board.pile(start), colour);
                assert_eq!(
                    board.reach().ends(colour),
                    Tile::all().flat_map(landings).collect()
                );
                for end in Tile::all() {
                    let starts = Tile::all().filter(|&start| landings(start).contains(end));
                    assert_eq!(board.reach().starts(colour, end), starts.collect());
                }
            }
        }
    }
}
