//! A sowing in stages: the tile to lift, then the landing, then the drops on the way.
//!
//! Every choice offered here can be completed to a legal sowing, and every legal sowing is one
//! run of such choices.

use super::grid::{Heading, Tile, TileSet};
use super::meeples::{COLOURS, Colour, Pile};
use super::{Board, walks};

impl Board {
    /// Whether some path of so many steps leads from `start` to `end`, whatever stands there.
    pub fn can_walk(start: Tile, steps: usize, end: Tile) -> bool {
        walks::ends(start, steps).all.contains(end)
    }

    /// Where the last meeple of `pile`, sown from `start`, can land if it has this colour.
    ///
    /// The answer is the same whether or not the pile has been lifted yet.
    #[inline]
    pub fn landings_in(&self, start: Tile, pile: Pile, colour: Colour) -> TileSet {
        let ends = walks::ends(start, pile.len());
        let matched = ends.all.without(start) & self.holding(colour);
        let count = pile.count(colour);
        matched.when(count >= 1) | (ends.revisited & self.loop_ends).when(count >= 2)
    }

    /// [`Board::landings_in`] for each colour.
    #[inline]
    pub fn landings_from(&self, start: Tile, pile: Pile) -> [TileSet; COLOURS] {
        let mut landings = [TileSet::EMPTY; COLOURS];
        for colour in Colour::ALL {
            landings[colour.index()] = self.landings_in(start, pile, colour);
        }
        landings
    }

    /// Whether the pile on `tile` has a legal sowing.
    #[inline]
    pub fn can_lift(&self, tile: Tile) -> bool {
        let landings = self.landings_from(tile, self.pile(tile));
        !landings
            .into_iter()
            .fold(TileSet::EMPTY, |all, these| all | these)
            .is_empty()
    }
}

/// The meeples still in hand once the landing is chosen, and where the hand is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    /// The meeples to drop, the last one included.
    pub pile: Pile,
    /// The tile of the latest drop, or the start before the first.
    pub at: Tile,
    /// The direction of the latest step; `None` before the first.
    pub heading: Option<Heading>,
    /// Where the last meeple lands.
    pub end: Tile,
    /// The last meeple's colour.
    pub colour: Colour,
}

impl Hand {
    /// The hand that has lifted `pile` from `start`, bound for one of its landings.
    #[inline]
    pub fn new(start: Tile, pile: Pile, end: Tile, colour: Colour) -> Hand {
        Hand {
            pile,
            at: start,
            heading: None,
            end,
            colour,
        }
    }

    /// The next drops from which the landing can still be made; `board` has the pile lifted.
    ///
    /// With one meeple left there is one. Any hand may be asked, and one that cannot make its
    /// landing has none.
    #[inline]
    pub fn drops(&self, board: &Board) -> Drops {
        self.drops_given(board.holding(self.colour).contains(self.end))
    }

    /// [`Hand::drops`], given whether the end tile holds the last colour.
    #[inline(always)]
    pub(super) fn drops_given(&self, matched: bool) -> Drops {
        let when = |ways: u8, condition: bool| ways & u8::from(condition).wrapping_neg();
        let steps = self.pile.len();
        let held = self.pile.count(self.colour);
        let ways = walks::ways(self.at, self.end, steps);
        let onto_end = walks::ways(self.at, self.end, 1).all;
        let matched = when(ways.all, matched);

        // One meeple of the landing's colour is kept for last. Unless the end tile holds that
        // colour already, a second must be dropped there: by this step, or on a later visit.
        let with_other = when(matched, held >= 1) | when(ways.revisiting, held >= 2);
        let with_same = when(matched, held >= 2 || steps == 1 && held == 1)
            | when(ways.all & onto_end, held >= 2)
            | when(ways.revisiting, held >= 3);

        let forward = self
            .heading
            .map_or(0xf, |heading| 0xf ^ 8 >> heading.index());
        let spread = |ways: u8| SPREAD[usize::from(ways & forward & 0xf)];
        let same = 1 << self.colour.index();
        Drops((spread(with_other) * (self.pile.colour_bits() & !same)) | (spread(with_same) * same))
    }

    /// Steps on and drops a meeple, which must be one of [`Hand::drops`]. Returns the tile.
    #[inline]
    pub fn drop(&mut self, board: &mut Board, heading: Heading, colour: Colour) -> Tile {
        *self = self.after(heading, colour);
        board.drop(self.at, colour);
        self.at
    }

    /// The hand after a drop.
    #[inline]
    pub(super) fn after(self, heading: Heading, colour: Colour) -> Hand {
        Hand {
            pile: self.pile.without(colour),
            at: self.at.step(heading),
            heading: Some(heading),
            ..self
        }
    }
}

/// For each set of headings, the first bit of each one's group in [`Drops`].
const SPREAD: [u32; 16] = {
    let mut table = [0; 16];
    const_for!(ways in 0, 16 => {
        const_for!(way in 0, 4 => {
            table[ways] |= (ways as u32 >> way & 1) << (COLOURS * way);
        });
    });
    table
};

/// A set of drops: bit `5 * heading + colour`. Iterates in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drops(u32);

impl Drops {
    /// The number of a drop's bit.
    #[inline]
    pub const fn index(heading: Heading, colour: Colour) -> usize {
        COLOURS * heading.index() + colour.index()
    }

    /// The drop with this number, which must be under [`Drops::COUNT`].
    #[inline]
    pub const fn from_index(index: usize) -> (Heading, Colour) {
        (
            Heading::ALL[index / COLOURS % 4],
            Colour::new(index % COLOURS),
        )
    }

    /// The set as bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the set holds no drop.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The one drop of a set that is not empty, unless there are more.
    #[inline]
    pub const fn only(self) -> Option<(Heading, Colour)> {
        const BY_INDEX: &[(Heading, Colour); 33] =
            &meeplekit_core::listed!(33, |index| Drops::from_index(index));
        match self.0 & self.0.wrapping_sub(1) {
            0 => Some(BY_INDEX[self.0.trailing_zeros() as usize]),
            _ => None,
        }
    }

    /// Whether the set holds this drop.
    #[inline]
    pub const fn contains(self, heading: Heading, colour: Colour) -> bool {
        self.0 >> Drops::index(heading, colour) & 1 != 0
    }

    /// The drops, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = (Heading, Colour)> {
        std::iter::from_fn(move || self.pop())
    }

    /// Takes the lowest drop out of the set.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Heading, Colour)> {
        let lowest = (self.0 != 0).then(|| Drops::from_index(self.0.trailing_zeros() as usize));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
