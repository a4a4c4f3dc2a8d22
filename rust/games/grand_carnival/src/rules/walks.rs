//! Which guests can move, where to, and by what way.

use crate::kernels::cells::CellSet;
use crate::kernels::paths::flood;
use crate::pieces::fairground::Fairground;
use crate::pieces::spots::{Ends, Entrances, Route, Spot, Starts};
use crate::pieces::tricks::Ability;
use crate::rules::options::GrandCarnival;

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
        let with = |ability, cells: CellSet| cells.when(ground.can(ability));
        let open = ground.vacant_walkways() | with(Ability::WalkOnSites, ground.free_sites());
        Self {
            guests: ground.all_guests(),
            open,
            passable: open | with(Ability::PassGuests, ground.guests),
            diagonal: ground.can(Ability::DiagonalSteps),
            entries: game.components.entries,
            gates: game.components.gates,
            fewest_steps: if game.exact_steps { number } else { 1 },
            most_steps: number + ground.barkers.len(),
        }
    }

    /// The guests who have a move.
    #[inline(always)]
    pub fn movers(&self) -> Starts {
        if self.fewest_steps > 1 {
            return self.movers_one_by_one();
        }
        // Work back from the ends, through the guests that may be passed, if any.
        let one_step_away = self.open.beside(self.diagonal) | self.gates;
        let (mut cells, mut first_steps) = (one_step_away & self.guests.cells, self.open);
        if self.passable != self.open {
            for _ in 1..self.most_steps {
                first_steps = self.open | cells;
                cells |= cells.beside(self.diagonal) & self.guests.cells;
            }
        }
        let enters = |side: usize| self.entries[side].meets(first_steps);
        Starts {
            cells,
            entrances: self
                .guests
                .entrances
                .among(Entrances::new(enters(0), enters(1))),
        }
    }

    #[cold]
    fn movers_one_by_one(self) -> Starts {
        let mut movers = Starts::default();
        for start in self.guests.iter() {
            if !self.ends(start).is_empty() {
                movers.insert(start);
            }
        }
        movers
    }

    /// Where the guest on a cell or at an entrance can end a move.
    #[inline(always)]
    pub fn ends(&self, start: Spot) -> Ends {
        // The one way out of an entrance is a step already taken.
        let taken = u8::from(!start.is_on_board());
        let entry = self.entries[start.side()] & self.passable;
        let at = if start.is_on_board() {
            start.cell()
        } else {
            entry
        };
        let (fewest, most) = (self.fewest_steps - taken, self.most_steps - taken);
        match self.fewest_steps {
            1 => self.within(at, self.passable, most),
            _ => self.by_exact_steps(at, self.passable & !at, fewest, most),
        }
    }

    /// The ends that are `most` steps from `at` or nearer, `at` included.
    #[inline(always)]
    fn within(&self, at: CellSet, passable: CellSet, most: u8) -> Ends {
        let (mut before_last, mut reached) = (CellSet::EMPTY, at);
        for _ in 0..most {
            (before_last, reached) = (reached, flood(reached, passable, 1, self.diagonal));
        }
        Ends {
            cells: reached & self.open,
            big_top: before_last.meets(self.gates),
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
        for next in (at.beside(self.diagonal) & unvisited)
            .iter()
            .map(CellSet::of)
        {
            ends |= self.by_exact_steps(next, unvisited ^ next, fewest - 1, most - 1);
        }
        ends
    }

    /// A shortest of the routes by which a legal move can go. An action names only its end.
    pub fn route(&self, start: Spot, end: Spot) -> Route {
        let (route, unvisited) = (Route::starting_at(start), self.passable & !start.cell());
        (self.fewest_steps..=self.most_steps)
            .find_map(|steps| self.finish_route(route, unvisited, end, steps))
            .expect("a legal move has a route")
    }

    /// `route`, taken on to `end` in exactly `steps` steps over `unvisited`.
    fn finish_route(
        &self,
        route: Route,
        unvisited: CellSet,
        end: Spot,
        steps: u8,
    ) -> Option<Route> {
        let at = route.end();
        if at == end || steps == 0 || at == Spot::BIG_TOP {
            return (at == end && steps == 0).then_some(route);
        }
        let onward = match at.is_on_board() {
            true if !self.within(at.cell(), unvisited, steps).contains(end) => return None,
            true => at.cell().beside(self.diagonal),
            false => self.entries[at.side()],
        };
        let next = Ends {
            cells: onward & unvisited,
            big_top: at.cell().meets(self.gates),
        };
        next.iter().find_map(|next| {
            self.finish_route(route.then(next), unvisited & !next.cell(), end, steps - 1)
        })
    }
}
