//! Moving a guest: who can move, where to, and the tickets that it brings.

use std::ops::BitOrAssign;

use meeplekit_core::bits::ones;

use crate::GrandCarnival;
use crate::kernels::cells::{CellSet, beside, cell_name, only};
use crate::kernels::paths::flood;
use crate::pieces::fairground::Fairground;
use crate::pieces::tricks::Ability;

/// The names of the two entrances.
pub(crate) const ENTRANCES: [&str; 2] = ["left", "right"];

/// Where a guest can be: a cell from 0 to 63, an entrance or the big top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub u8);

impl Spot {
    /// The entrance on the left.
    pub const LEFT_ENTRANCE: Self = Self(64);
    /// The entrance on the right.
    pub const RIGHT_ENTRANCE: Self = Self(65);
    /// The big top.
    pub const BIG_TOP: Self = Self(66);

    /// "c4", "left entrance" or "big top".
    pub fn name(self) -> String {
        match self {
            Self::LEFT_ENTRANCE => "left entrance".to_owned(),
            Self::RIGHT_ENTRANCE => "right entrance".to_owned(),
            Self::BIG_TOP => "big top".to_owned(),
            Self(cell) => cell_name(cell.into()),
        }
    }

    /// Its cell as a set; empty if it is off the board.
    #[inline(always)]
    pub(crate) fn cell(self) -> CellSet {
        u64::from(self.0 < 64) << (self.0 & 63)
    }

    /// Its bit in [`Fairground::entrances`]; 0 unless it is an entrance.
    #[inline(always)]
    pub(crate) fn entrance(self) -> u8 {
        u8::from(self == Self::LEFT_ENTRANCE) | u8::from(self == Self::RIGHT_ENTRANCE) << 1
    }
}

/// Some of a fairground's guests.
#[derive(Clone, Copy)]
pub(crate) struct Starts {
    pub cells: CellSet,
    pub entrances: u8,
}

impl Starts {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.cells | u64::from(self.entrances) == 0
    }

    pub fn contains(self, spot: Spot) -> bool {
        self.cells & spot.cell() != 0 || self.entrances & spot.entrance() != 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let entrances = ones(self.entrances).map(|side| 64 + side);
        ones(self.cells)
            .chain(entrances)
            .map(|spot| Spot(spot as u8))
    }
}

/// The places where a move can end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ends {
    pub cells: CellSet,
    pub big_top: bool,
}

impl Ends {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Spot> {
        let big_top = self.big_top.then_some(Spot::BIG_TOP);
        ones(self.cells).map(|cell| Spot(cell as u8)).chain(big_top)
    }
}

impl BitOrAssign for Ends {
    fn bitor_assign(&mut self, other: Self) {
        self.cells |= other.cells;
        self.big_top |= other.big_top;
    }
}

/// What one fairground allows its guests, at one number.
#[derive(Clone, Copy)]
pub(crate) struct Walks {
    guests: Starts,
    /// The cells on which a guest may stop.
    pub open: CellSet,
    /// The cells that a guest may step on.
    pub passable: CellSet,
    pub diagonal: bool,
    /// The cells that the entrances lead into.
    entries: [CellSet; 2],
    /// The cells that lead into the big top.
    gates: CellSet,
    pub fewest_steps: u8,
    pub most_steps: u8,
}

impl Walks {
    #[inline(always)]
    pub fn new(game: &GrandCarnival, ground: &Fairground, number: u8) -> Self {
        let with = |ability, cells: CellSet| cells & u64::from(ground.can(ability)).wrapping_neg();
        let open = ground.vacant_walkways() | with(Ability::WalkOnSites, ground.free_sites());
        Self {
            guests: ground.all_guests(),
            open,
            passable: open | with(Ability::PassGuests, ground.guests),
            diagonal: ground.can(Ability::DiagonalSteps),
            entries: game.components.entries,
            gates: game.components.gates,
            fewest_steps: if game.exact_steps { number } else { 1 },
            most_steps: number + ground.barkers.count_ones() as u8,
        }
    }

    /// The guests who have a move.
    #[inline(always)]
    pub fn movers(&self) -> Starts {
        if self.fewest_steps > 1 {
            return self.movers_one_by_one();
        }
        // Work back from the ends, through the guests that may be passed, if any.
        let one_step_away = beside(self.open, self.diagonal) | self.gates;
        let (mut cells, mut first_steps) = (one_step_away & self.guests.cells, self.open);
        if self.passable != self.open {
            for _ in 1..self.most_steps {
                first_steps = self.open | cells;
                cells |= beside(cells, self.diagonal) & self.guests.cells;
            }
        }
        let enters = |side: usize| u8::from(self.entries[side] & first_steps != 0) << side;
        Starts {
            cells,
            entrances: self.guests.entrances & (enters(0) | enters(1)),
        }
    }

    #[cold]
    fn movers_one_by_one(self) -> Starts {
        let mut movers = Starts {
            cells: 0,
            entrances: 0,
        };
        for start in self
            .guests
            .iter()
            .filter(|&start| self.ends(start).iter().next().is_some())
        {
            movers.cells |= start.cell();
            movers.entrances |= start.entrance();
        }
        movers
    }

    /// Where the guest on a cell or at an entrance can end a move.
    #[inline(always)]
    pub fn ends(&self, start: Spot) -> Ends {
        // The one way out of an entrance is a step already taken.
        let taken = u8::from(start.0 >= 64);
        let entry = self.entries[usize::from(start.0 & 1)] & self.passable;
        let at = if start.0 >= 64 { entry } else { start.cell() };
        let (fewest, most) = (self.fewest_steps - taken, self.most_steps - taken);
        match self.fewest_steps {
            1 => self.within(at, self.passable, most),
            _ => self.by_exact_steps(at, self.passable & !at, fewest, most),
        }
    }

    /// The ends that are `most` steps from `at` or nearer, `at` included.
    #[inline(always)]
    fn within(&self, at: CellSet, passable: CellSet, most: u8) -> Ends {
        let (mut before_last, mut reached) = (0, at);
        for _ in 0..most {
            (before_last, reached) = (reached, flood(reached, passable, 1, self.diagonal));
        }
        Ends {
            cells: reached & self.open,
            big_top: before_last & self.gates != 0,
        }
    }

    /// The ends of the paths of `fewest` (1 or more) to `most` steps over `unvisited`. Only the
    /// steps that must be taken are tried one by one: after them, a shortest path revisits nothing.
    #[cold]
    fn by_exact_steps(self, at: CellSet, unvisited: CellSet, fewest: u8, most: u8) -> Ends {
        if fewest == 1 {
            let ends = self.within(at, unvisited, most);
            return Ends {
                cells: ends.cells & !at,
                ..ends
            };
        }
        let mut ends = Ends::default();
        for next in ones(beside(at, self.diagonal) & unvisited).map(only) {
            ends |= self.by_exact_steps(next, unvisited ^ next, fewest - 1, most - 1);
        }
        ends
    }
}

impl Fairground {
    /// The guests on the board and at the entrances.
    #[inline(always)]
    pub(crate) fn all_guests(&self) -> Starts {
        Starts {
            cells: self.guests,
            entrances: self.entrances,
        }
    }

    /// The entrances at which a guest waits: "left", "right", both or neither.
    pub fn waiting(&self) -> Vec<&'static str> {
        ones(self.entrances).map(|side| ENTRANCES[side]).collect()
    }

    /// Moves a guest, and gives a ticket to each attraction beside the end of the move.
    #[inline(always)]
    pub(crate) fn move_guest(&mut self, start: Spot, end: Spot) {
        self.guests ^= start.cell() | end.cell();
        self.entrances ^= start.entrance();
        self.big_top += u8::from(end == Spot::BIG_TOP);
        for attraction in
            self.attractions_on(beside(end.cell(), self.can(Ability::DiagonalTickets)))
        {
            self.give_ticket(attraction);
        }
    }

    /// New guests come to the two empty entrances, from the left, while `supply` lasts.
    #[inline(always)]
    pub(crate) fn admit_guests(&mut self, supply: &mut u8) {
        let arriving = (*supply).min(2);
        self.entrances = (1 << arriving) - 1;
        *supply -= arriving;
    }
}
