//! How good a way to finish a turn looks at a glance: a weighted count of a few patterns of cells.

use super::Paths;
use super::weights::{Merit, Timed, Weights};
use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::paths::flood;
use crate::kernels::placements::mask;
use crate::kernels::shapes::{MAX_SIZE, Orientation, Shape};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::{Slot, Tile};
use crate::pieces::offer::of_size;
use crate::pieces::position::{Position, ROUNDS};
use crate::pieces::spots::{Ends, Spot};
use crate::pieces::tricks::Ability;
use crate::rules::scoring::SET;

/// Below any real merit, and safe to add to.
pub const NONE: Merit = Merit::MIN / 2;

#[inline]
fn count(cells: CellSet) -> Merit {
    cells.len() as Merit
}

#[inline]
fn any(cells: CellSet) -> Merit {
    Merit::from(cells.any())
}

/// What the mover's attractions still want.
#[derive(Default)]
pub struct Needs {
    /// How many there are of each size.
    built: [u8; MAX_SIZE],
    /// The cells from which a guest gives some attraction its first ticket.
    first: CellSet,
    /// Those of them at which that counts towards variety or a set.
    key: CellSet,
    /// The cells within three steps of `first`.
    approach: CellSet,
    /// The cells from which a guest gives at least one ticket, and at least two, that are needed.
    tickets: [CellSet; 2],
}

impl Needs {
    #[inline(always)]
    pub fn new(game: &GrandCarnival, position: &Position) -> Self {
        let ground = position.own();
        let mut needs = Self {
            built: ground.ticketed,
            ..Self::default()
        };
        for cells in ground.attractions_on(!ground.tickets) {
            let around = cells.beside(ground.can(Ability::DiagonalTickets));
            let (index, is_waiting) = (cells.len() as usize - 1, !cells.meets(ground.tickets));
            needs.built[index] += u8::from(is_waiting);
            let is_key = ground.ticketed[index] == 0 || needs.built[index] >= SET;
            needs.first |= around.when(is_waiting);
            needs.key |= around.when(is_waiting & is_key);
            needs.tickets[1] |= needs.tickets[0] & around;
            needs.tickets[0] |= around;
        }
        needs.approach = flood(needs.first & ground.walkways, ground.walkways, 3, false);
        if count(ground.tickets) >= game.components.scoring.tickets_needed {
            needs.tickets = [CellSet::EMPTY; 2];
        }
        needs
    }
}

/// Gives the merit of each way for the mover to finish a turn.
pub struct Judge<'a> {
    weights: &'a Weights,
    position: &'a Position,
    ground: &'a Fairground,
    paths: Paths,
    /// The cells that the entrances lead into.
    entries: CellSet,
    beside_sites: CellSet,
    /// The cells beside sites and attractions that guests cannot get to.
    beside_cut_off: CellSet,
    /// The cells beside walkways that guests cannot get to, and beside the big top.
    bridges: CellSet,
    /// The cells beside those within three steps of a guest.
    near_guests: CellSet,
}

impl<'a> Judge<'a> {
    #[inline(always)]
    pub fn new(game: &GrandCarnival, weights: &'a Weights, position: &'a Position) -> Self {
        let (ground, components) = (position.own(), &game.components);
        let (paths, sites) = (Paths::new(game, ground, CellSet::EMPTY), ground.sites);
        let entries = components.entries[0] | components.entries[1];
        Self {
            weights,
            position,
            ground,
            entries,
            beside_sites: sites.beside(false),
            beside_cut_off: ((sites | ground.built) & !paths.front).beside(false),
            bridges: (ground.vacant_walkways() & !paths.reach).beside(false) | components.gates,
            near_guests: flood(ground.guests | entries & paths.reach, paths.reach, 3, false)
                .beside(false),
            paths,
        }
    }

    #[inline]
    fn now(&self, [first, last]: Timed) -> Merit {
        first + (last - first) * Merit::from(self.position.round) / Merit::from(ROUNDS - 1)
    }

    /// Taking the tile at a railyard position.
    #[inline(always)]
    pub fn take(&self, position: u8, needs: &Needs) -> Merit {
        let w = self.weights;
        let tile = match position {
            1 => w.blind,
            _ => self.best_slot(Tile(
                self.position.railyard.face_up.to_le_bytes()[usize::from(position) - 2],
            )),
        };
        let lacking = needs.built[2..].iter().filter(|&&built| built == 0).count();
        tile + self.now(w.lay) + w.lay_lacking * lacking as Merit
    }

    #[inline(always)]
    pub fn lay(&self, tile: Tile, slot: Slot) -> Merit {
        let (w, front) = (self.weights, self.paths.front);
        let (sites, unlaid) = (tile.sites_on(slot), self.ground.unlaid() ^ slot.cells());
        let walkways = slot.cells() ^ sites;
        let joined = walkways & (front | (walkways & front).beside(false));
        let beside_unlaid = unlaid.beside(false);
        let way_on = joined & beside_unlaid;
        self.now(w.site) * count(sites)
            + w.site_beside_site * count(sites & self.beside_sites)
            + w.site_beside_unlaid * count(sites & beside_unlaid)
            + w.site_on_entry * any(sites & self.entries)
            + w.walkway_on_front * any(joined)
            + w.walkway_on_entry * any(walkways & self.entries)
            + self.now(w.way_on) * any(way_on)
            + w.dead_end * any(front & slot.cells()) * (1 - any(way_on | front & unlaid))
            + w.opens_up * any(joined & self.beside_cut_off)
            + w.bridges * any(joined & self.bridges)
    }

    /// Laying a tile on its best slot.
    #[inline(always)]
    pub fn best_slot(&self, tile: Tile) -> Merit {
        let mut most = NONE;
        for slot in Slot::each_of(self.ground.empty_slots) {
            most = most.max(self.lay(tile, slot));
        }
        most
    }

    #[inline]
    pub fn place(&self, cells: CellSet) -> Merit {
        let (w, around) = (self.weights, cells.beside(false) & !cells);
        let room_lost = self.now(w.beside_unlaid) * any(around & self.ground.unlaid())
            + self.now(w.cuts_site) * count(around & self.ground.sites);
        self.now(w.on_front) * any(cells & self.paths.front)
            + w.near_guest * any(cells & self.near_guests)
            + room_lost * (6 - count(cells)) / 4
    }

    #[inline(always)]
    pub fn best_place(&self, orientation: Orientation) -> Merit {
        let mut most = NONE;
        for anchor in mask(orientation, self.ground.free_sites()).iter() {
            most = most.max(self.place(orientation.at(anchor)));
        }
        most
    }

    /// Building a shape in its best place.
    #[inline(always)]
    pub fn build(&self, shape: Shape, needs: &Needs) -> Merit {
        let (w, position, index) = (self.weights, self.position, usize::from(shape.size()) - 1);
        let mut place = NONE;
        for turn in 0..shape.orientation_count() {
            place = place.max(self.best_place(Orientation(shape.first_orientation().0 + turn)));
        }
        let built = usize::from(needs.built[index]);
        let is_spare = built >= SET.into()
            || (built == 1 && of_size(&position.offer.counts, shape.size()) < 2);
        let turns_after = self.ground.numbers_left.0.count_ones() - u32::from(position.number == 0);
        let is_too_late = position.round == ROUNDS - 1 && turns_after == 0;
        place
            + self.now(w.build)
            + if is_spare {
                w.build_spare
            } else {
                w.build_nth[index][built]
            }
            + w.build_waiting * Merit::from(self.ground.ticketless)
            + w.build_too_late * Merit::from(is_too_late)
    }

    #[inline(always)]
    pub fn walk(&self, start: Spot, end: Spot, needs: &Needs) -> Merit {
        let (w, cell) = (self.weights, end.cell());
        let entered = |cells| any(cell & cells) - any(start.cell() & cells);
        let is_last_to_enter =
            !start.entrance().is_empty() && start.entrance() == self.ground.entrances;
        self.now(w.walk)
            + self.now(w.first_ticket) * any(cell & needs.first)
            + self.now(w.key_ticket) * any(cell & needs.key)
            + self.now(w.tickets[0]) * any(cell & needs.tickets[0])
            + self.now(w.tickets[1]) * any(cell & needs.tickets[1])
            + w.approach * any(cell & needs.approach)
            + self.now(w.big_top) * Merit::from(end == Spot::BIG_TOP)
            + w.past_halfway * entered(CellSet::TOP_HALF)
            + w.leaves_entrance * Merit::from(!start.entrance().is_empty())
            + w.earns_barker * Merit::from(is_last_to_enter && self.position.barker_supply > 0)
            + w.blocks_entry * entered(self.entries)
    }

    #[inline(always)]
    pub fn best_walk(&self, start: Spot, ends: Ends, needs: &Needs) -> Merit {
        let mut most = NONE;
        for end in ends.iter() {
            most = most.max(self.walk(start, end, needs));
        }
        most
    }

    #[inline]
    pub fn barker(&self, cell: CellSet) -> Merit {
        let w = self.weights;
        w.barker_in_way * any(cell & (self.paths.reach | self.entries))
            + w.barker_crossroads
                * count(cell.beside(false) & (self.ground.walkways | self.ground.unlaid()))
    }
}
