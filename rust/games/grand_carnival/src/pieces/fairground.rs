//! One player's board, with the attractions on it.

use meeplekit_core::bits::ones;

use crate::kernels::cells::{CellSet, Joints};
use crate::kernels::shapes::{MAX_SIZE, Orientation, Shape};
use crate::pieces::foundations::{Slot, Tile};
use crate::pieces::numbers::Numbers;
use crate::pieces::spots::{Entrances, Starts};
use crate::pieces::tricks::Ability;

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
    /// The entrances at which a guest waits.
    pub(crate) entrances: Entrances,
    /// How many guests are in the big top.
    pub big_top: u8,
    /// The numbers that are not covered.
    pub(crate) numbers_left: Numbers,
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
        sites: CellSet::EMPTY,
        walkways: CellSet::EMPTY,
        built: CellSet::EMPTY,
        joined_right: CellSet::EMPTY,
        joined_down: CellSet::EMPTY,
        tickets: CellSet::EMPTY,
        guests: CellSet::EMPTY,
        barkers: CellSet::EMPTY,
        empty_slots: u16::MAX,
        entrances: Entrances::BOTH,
        big_top: 0,
        numbers_left: Numbers::ALL,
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
    #[inline]
    pub fn free_sites(&self) -> CellSet {
        self.sites & !self.guests
    }

    /// The walkways with neither a guest nor a barker.
    #[inline]
    pub fn vacant_walkways(&self) -> CellSet {
        self.walkways & !(self.guests | self.barkers)
    }

    /// The cells of the empty slots.
    #[inline]
    pub fn unlaid(&self) -> CellSet {
        !(self.sites | self.walkways | self.built)
    }

    /// The numbers that are not covered, ascending.
    pub fn numbers(&self) -> Vec<u32> {
        self.numbers_left.iter().map(u32::from).collect()
    }

    /// The guests on the board and at the entrances.
    #[inline]
    pub(crate) fn all_guests(&self) -> Starts {
        Starts {
            cells: self.guests,
            entrances: self.entrances,
        }
    }

    /// The entrances at which a guest waits: "left", "right", both or neither.
    pub fn waiting(&self) -> Vec<&'static str> {
        self.entrances.names()
    }

    /// The names of the player's abilities.
    pub fn ability_names(&self) -> Vec<&'static str> {
        ones(self.abilities)
            .map(|ability| Ability::NAMES[ability])
            .collect()
    }

    /// Whether a Trick has given the player that ability.
    #[inline]
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities & ability.bit() != 0
    }

    /// The attractions, in the order of their first cells.
    #[inline]
    pub fn attractions(&self) -> impl Iterator<Item = Attraction> + '_ {
        self.attractions_on(self.built).map(|cells| Attraction {
            cells,
            tickets: (cells & self.tickets).len(),
        })
    }

    /// The cells of each attraction that covers any of `cells`.
    #[inline]
    pub(crate) fn attractions_on(&self, cells: CellSet) -> Attractions {
        Attractions {
            rest: cells & self.built,
            joints: Joints {
                right: self.joined_right,
                down: self.joined_down,
            },
        }
    }

    /// Puts a tile on an empty slot.
    #[inline]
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
        let joints = Joints::within(cells);
        self.joined_right |= joints.right;
        self.joined_down |= joints.down;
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

    #[inline]
    fn neighbours_of(&self, attraction: CellSet) -> Attractions {
        self.attractions_on(attraction.beside(false) & !attraction)
    }

    /// Gives an attraction one more ticket, unless it has as many as cells.
    #[inline]
    pub(crate) fn give_ticket(&mut self, attraction: CellSet) {
        let is_first = u8::from(!attraction.meets(self.tickets));
        self.ticketed[usize::from(attraction.len()) - 1] += is_first;
        self.ticketless -= is_first;
        self.tickets |= (attraction & !self.tickets).first();
        self.most_tickets = self.most_tickets.max((attraction & self.tickets).len());
    }
}

/// Yields the cells of whole attractions.
pub(crate) struct Attractions {
    rest: CellSet,
    joints: Joints,
}

impl Iterator for Attractions {
    type Item = CellSet;

    #[inline]
    fn next(&mut self) -> Option<CellSet> {
        if self.rest.is_empty() {
            return None;
        }
        let mut cells = self.rest.first();
        for _ in 1..MAX_SIZE {
            cells = self.joints.grow(cells);
        }
        self.rest &= !cells;
        Some(cells)
    }
}
