//! One player's board, with the attractions on it.

use crate::kernels::cells::{CellSet, FILE_H, beside, first_of};
use crate::kernels::shapes::{MAX_SIZE, Orientation, Shape};
use crate::pieces::foundations::{Slot, Tile};
use crate::pieces::tricks::Ability;

/// The numbers 1 to 5, as bits 0 to 4.
pub(crate) const ALL_NUMBERS: u8 = 0x1f;

/// A player's board and belongings.
///
/// Attractions are not listed: each built cell says whether its attraction goes on to the right
/// and downwards, and tickets lie on an attraction's first cells. So the order of building leaves
/// no trace, and there is no limit on their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fairground {
    /// The construction sites that nothing is built on.
    pub(crate) sites: CellSet,
    /// The walkways, vacant or not.
    pub walkways: CellSet,
    /// The cells under attractions.
    pub(crate) built: CellSet,
    /// The built cells whose attraction also covers the cell to their right.
    pub(crate) joined_right: CellSet,
    /// The built cells whose attraction also covers the cell below.
    pub(crate) joined_down: CellSet,
    /// The built cells that hold a ticket.
    pub(crate) tickets: CellSet,
    /// The cells on which a guest stands.
    pub guests: CellSet,
    /// The cells on which a barker stands.
    pub barkers: CellSet,
    /// The slots without a tile, as bits by number.
    pub(crate) empty_slots: u16,
    /// Bit 0 for a guest at the left entrance, and bit 1 for one at the right.
    pub(crate) entrances: u8,
    /// How many guests are in the big top.
    pub big_top: u8,
    /// Bit `n - 1` for each number `n` that is not covered.
    pub(crate) numbers_left: u8,
    /// The Tricks claimed, as bits by their place among those in play.
    pub(crate) claimed: u8,
    /// Likewise those that the player missed for good.
    pub(crate) closed: u8,

    // The rest follows from the above, and is kept so that ending a turn and scoring are cheap.
    /// The abilities of the Tricks claimed, as bits.
    pub(crate) abilities: u8,
    /// How many attractions of each size have a ticket.
    pub(crate) ticketed: [u8; MAX_SIZE],
    /// How many attractions there are.
    pub(crate) attraction_count: u8,
    /// How many of them have no ticket.
    pub(crate) ticketless: u8,
    /// The most tickets on one of them.
    pub(crate) most_tickets: u8,
    /// The most others that one of them shares an edge with.
    pub(crate) most_neighbours: u8,
}

/// An attraction that has been built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attraction {
    /// The cells that it covers.
    pub cells: CellSet,
    /// How many tickets it has.
    pub tickets: u8,
}

impl Attraction {
    /// Its shape.
    pub fn shape(&self) -> Shape {
        Orientation::covering(self.cells)
            .expect("only shapes are built")
            .shape()
    }
}

impl Fairground {
    /// A board before the first turn.
    pub(crate) const UNTOUCHED: Self = Self {
        sites: 0,
        walkways: 0,
        built: 0,
        joined_right: 0,
        joined_down: 0,
        tickets: 0,
        guests: 0,
        barkers: 0,
        empty_slots: u16::MAX,
        entrances: 0b11,
        big_top: 0,
        numbers_left: ALL_NUMBERS,
        claimed: 0,
        closed: 0,
        abilities: 0,
        ticketed: [0; MAX_SIZE],
        attraction_count: 0,
        ticketless: 0,
        most_tickets: 0,
        most_neighbours: 0,
    };

    /// The construction sites that an attraction may cover: bare, and with no guest.
    #[inline(always)]
    pub fn free_sites(&self) -> CellSet {
        self.sites & !self.guests
    }

    /// The walkways with neither a guest nor a barker.
    #[inline(always)]
    pub fn vacant_walkways(&self) -> CellSet {
        self.walkways & !(self.guests | self.barkers)
    }

    /// The cells of the empty slots.
    #[inline(always)]
    pub fn unlaid(&self) -> CellSet {
        !(self.sites | self.walkways | self.built)
    }

    /// The numbers that are not covered, ascending.
    pub fn numbers(&self) -> Vec<u32> {
        (1..=5)
            .filter(|number| self.numbers_left >> (number - 1) & 1 == 1)
            .collect()
    }

    /// Whether a Trick has given the player that ability.
    #[inline(always)]
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities & ability.bit() != 0
    }

    /// The attractions, in the order of their first cells.
    #[inline(always)]
    pub fn attractions(&self) -> impl Iterator<Item = Attraction> + '_ {
        self.attractions_on(self.built).map(|cells| Attraction {
            cells,
            tickets: (cells & self.tickets).count_ones() as u8,
        })
    }

    /// The cells of each attraction that covers any of `cells`.
    #[inline(always)]
    pub(crate) fn attractions_on(&self, cells: CellSet) -> Attractions {
        Attractions {
            rest: cells & self.built,
            joined_right: self.joined_right,
            joined_down: self.joined_down,
        }
    }

    /// Puts a tile on an empty slot.
    #[inline(always)]
    pub(crate) fn lay(&mut self, tile: Tile, slot: Slot) {
        let sites = tile.sites_on(slot);
        self.sites |= sites;
        self.walkways |= slot.cells() ^ sites;
        self.empty_slots ^= 1 << slot.0;
    }

    /// Builds an attraction on free sites.
    #[inline(always)]
    pub(crate) fn build(&mut self, cells: CellSet) {
        self.sites ^= cells;
        self.built |= cells;
        self.joined_right |= cells & cells >> 1 & !FILE_H;
        self.joined_down |= cells & cells >> 8;
        self.attraction_count += 1;
        self.ticketless += 1;

        let mut neighbours = 0;
        for other in self.neighbours_of(cells) {
            neighbours += 1;
            self.most_neighbours = self
                .most_neighbours
                .max(self.neighbours_of(other).count() as u8);
        }
        self.most_neighbours = self.most_neighbours.max(neighbours);
    }

    #[inline(always)]
    fn neighbours_of(&self, attraction: CellSet) -> Attractions {
        self.attractions_on(beside(attraction, false) & !attraction)
    }

    /// Gives an attraction one more ticket, unless it has as many as cells.
    #[inline(always)]
    pub(crate) fn give_ticket(&mut self, attraction: CellSet) {
        let is_first = u8::from(attraction & self.tickets == 0);
        self.ticketed[attraction.count_ones() as usize - 1] += is_first;
        self.ticketless -= is_first;
        self.tickets |= first_of(attraction & !self.tickets);
        self.most_tickets = self
            .most_tickets
            .max((attraction & self.tickets).count_ones() as u8);
    }
}

/// Yields the cells of whole attractions.
pub(crate) struct Attractions {
    rest: CellSet,
    joined_right: CellSet,
    joined_down: CellSet,
}

impl Iterator for Attractions {
    type Item = CellSet;

    #[inline(always)]
    fn next(&mut self) -> Option<CellSet> {
        if self.rest == 0 {
            return None;
        }
        let (right, down) = (self.joined_right, self.joined_down);
        let mut cells = first_of(self.rest);
        for _ in 1..MAX_SIZE {
            cells |=
                (cells & right) << 1 | cells >> 1 & right | (cells & down) << 8 | cells >> 8 & down;
        }
        self.rest &= !cells;
        Some(cells)
    }
}
