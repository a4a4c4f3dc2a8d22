//! A quick, plausible way to play: each step takes the action whose best finish has most merit.
//!
//! Merit is a weighted count of a few patterns of cells, with a little noise so that playouts
//! differ. The weights were tuned by the cross-entropy method, on games against the policy itself.

use meeplekit_core::bits::ones;
use meeplekit_core::{Action, ActionSet, Rng};

use super::Network;
use crate::GrandCarnival;
use crate::actions::*;
use crate::cells::{CellSet, TOP_HALF, beside, only};
use crate::fairground::Fairground;
use crate::foundations::{Slot, Tile};
use crate::guests::{Spot, Walks};
use crate::placements::{fitting_shapes, mask};
use crate::position::{NUMBERS, Phase, Position, ROUNDS};
use crate::shapes::{MAX_SIZE, Orientation, Shape};
use crate::tricks::Ability;

type Merit = i32;

struct Weights {
    /// Covering each number, and one of whose size an attraction fits.
    number: [Merit; NUMBERS as usize],
    number_fits: [Merit; NUMBERS as usize],

    /// Laying a tile: for itself, for each round to come, and for each unit of the number.
    lay: [Merit; 3],
    /// What a face-down tile is taken to be worth.
    blind: Merit,
    site: Merit,
    site_beside_site: Merit,
    site_on_front: Merit,
    site_on_entry: Merit,
    /// A walkway that joins the network, and one on the cell that an entrance leads into.
    walkway_on_front: Merit,
    walkway_on_entry: Merit,
    /// A tile that carries the network on towards empty slots.
    way_on: Merit,
    /// A tile that takes the last such way.
    dead_end: Merit,
    /// A joined walkway beside an attraction or a site that guests cannot reach yet.
    opens_up: Merit,

    /// Building, by size; by how many of that size the player has; for each unit of the number
    /// that is wasted; and for each round to come.
    build: [Merit; MAX_SIZE],
    build_nth: [Merit; 4],
    build_waste: Merit,
    build_early: Merit,
    on_front: Merit,
    beside_unlaid: Merit,
    /// For each free site beside it, which might have made a larger one.
    cuts_site: Merit,

    /// Moving a guest: for itself, for each round to come, and for each unit of the number.
    walk: [Merit; 3],
    /// A first ticket; the first and second tickets of a move, while more are needed.
    first_ticket: Merit,
    tickets: [Merit; 2],
    big_top: Merit,
    past_halfway: Merit,
    leaves_entrance: Merit,
    earns_barker: Merit,
    blocks_entry: Merit,

    /// A barker on a cell that guests can reach, and for each open cell beside it.
    barker_in_way: Merit,
    barker_crossroads: Merit,
}

const WEIGHTS: Weights = Weights {
    number: [30, -14, -10, -24, -4],
    number_fits: [-17, 9, 41, 20, 54],
    lay: [-99, 44, 4],
    blind: 56,
    site: 3,
    site_beside_site: 24,
    site_on_front: 3,
    site_on_entry: -50,
    walkway_on_front: 37,
    walkway_on_entry: 35,
    way_on: 47,
    dead_end: -56,
    opens_up: 56,
    build: [10, 48, 93, 114, 158],
    build_nth: [98, 19, 60, -28],
    build_waste: -5,
    build_early: -12,
    on_front: 115,
    beside_unlaid: -25,
    cuts_site: -30,
    walk: [-15, -51, 11],
    first_ticket: 89,
    tickets: [44, 39],
    big_top: 64,
    past_halfway: 15,
    leaves_entrance: 18,
    earns_barker: 90,
    blocks_entry: -48,
    barker_in_way: -44,
    barker_crossroads: -38,
};

/// The most noise in a merit, which is a power of two less one.
const NOISE: u64 = 15;

/// The legal action with most merit.
#[inline(always)]
fn best(legal: &ActionSet, rng: &mut Rng, mut merit: impl FnMut(Action) -> Merit) -> Action {
    let (mut best, mut noise) = ((Merit::MIN, 0), rng.next_u64());
    for action in legal.iter() {
        best = best.max((merit(action) + (noise & NOISE) as Merit, action));
        noise = noise.rotate_right(5);
    }
    best.1
}

#[inline(always)]
fn count(cells: CellSet) -> Merit {
    cells.count_ones() as Merit
}

#[inline(always)]
fn any(cells: CellSet) -> Merit {
    Merit::from(cells != 0)
}

impl GrandCarnival {
    #[inline(always)]
    pub(crate) fn advise(&self, position: &Position, legal: &ActionSet, rng: &mut Rng) -> Action {
        let w = &WEIGHTS;
        let judge = Judge::new(self, position);
        let ground = position.own();
        let past = |action: Action, first: Action| (action - first) as u8;
        match position.phase {
            Phase::Number => {
                let usable = crate::paths::flood(
                    judge.network.front & ground.free_sites(),
                    ground.free_sites(),
                    4,
                    false,
                );
                let fitting = fitting_shapes(position.offer.shapes, usable);
                best(
                    legal,
                    rng,
                    #[inline(always)]
                    |action| {
                        let (index, size) =
                            (usize::from(action - NUMBER), past(action, NUMBER) + 1);
                        w.number[index]
                            + w.number_fits[index] * Merit::from(fitting & Shape::sized(size) != 0)
                    },
                )
            }
            Phase::Action => {
                let needs = Needs::new(self, ground);
                let by_time = |[base, round, number]: [Merit; 3]| {
                    base + round * judge.rounds_to_come + number * Merit::from(position.number)
                };
                best(
                    legal,
                    rng,
                    #[inline(always)]
                    |action| match action {
                        TAKE => by_time(w.lay) + w.blind,
                        ..BUILD => {
                            let tile = position
                                .railyard
                                .face_up()
                                .nth(usize::from(action - TAKE - 1));
                            by_time(w.lay)
                                + tile.map_or(
                                    0,
                                    #[inline(always)]
                                    |tile| judge.best_slot(tile),
                                )
                        }
                        BUILD..MOVE => judge.build(Shape(past(action, BUILD)), &needs),
                        _ => {
                            let start = Spot(past(action, MOVE));
                            let mut most = Merit::MIN;
                            for end in Walks::new(self, ground, position.number).ends(start).iter()
                            {
                                most = most.max(judge.walk(start, end, &needs));
                            }
                            by_time(w.walk) + most
                        }
                    },
                )
            }
            Phase::Rotate(_) => best(
                legal,
                rng,
                #[inline(always)]
                |action| judge.best_slot(Tile(past(action, ROTATE))),
            ),
            Phase::Lay(tile) => best(
                legal,
                rng,
                #[inline(always)]
                |action| judge.lay(tile, Slot(past(action, LAY).into())),
            ),
            Phase::Orient(_) => best(
                legal,
                rng,
                #[inline(always)]
                |action| judge.best_place(Orientation(past(action, ORIENT))),
            ),
            Phase::Place(orientation) => best(
                legal,
                rng,
                #[inline(always)]
                |action| judge.place(orientation.at(past(action, PLACE).into())),
            ),
            Phase::Walk(start) => {
                let needs = Needs::new(self, ground);
                best(
                    legal,
                    rng,
                    #[inline(always)]
                    |action| judge.walk(start, end_of(action), &needs),
                )
            }
            Phase::Barker => best(
                legal,
                rng,
                #[inline(always)]
                |action| match action {
                    NO_BARKER => Merit::MIN / 2,
                    _ => judge.barker(only(past(action, BARKER).into())),
                },
            ),
            _ => best(legal, rng, |_| 0),
        }
    }
}

/// What the attractions built still want.
struct Needs {
    /// How many there are of each size.
    built: [u8; MAX_SIZE],
    /// The cells from which a guest gives some attraction its first ticket.
    first: CellSet,
    /// Those from which it gives at least one ticket, and at least two, that are still needed.
    tickets: [CellSet; 2],
}

impl Needs {
    #[inline(always)]
    fn new(game: &GrandCarnival, ground: &Fairground) -> Self {
        let mut needs = Self {
            built: ground.ticketed,
            first: 0,
            tickets: [0; 2],
        };
        for cells in ground.attractions_on(!ground.tickets) {
            let around = beside(cells, ground.can(Ability::DiagonalTickets));
            let is_waiting = cells & ground.tickets == 0;
            needs.built[cells.count_ones() as usize - 1] += u8::from(is_waiting);
            needs.first |= around * u64::from(is_waiting);
            needs.tickets[1] |= needs.tickets[0] & around;
            needs.tickets[0] |= around;
        }
        if count(ground.tickets) >= game.components.scoring.tickets_needed {
            needs.tickets = [0; 2];
        }
        needs
    }
}

/// Gives the merit of each way to finish a turn.
struct Judge<'a> {
    position: &'a Position,
    ground: &'a Fairground,
    network: Network,
    rounds_to_come: Merit,
    /// The cells that the entrances lead into.
    entries: CellSet,
    beside_sites: CellSet,
    /// The cells beside sites and attractions that guests cannot get to.
    beside_cut_off: CellSet,
}

impl<'a> Judge<'a> {
    #[inline(always)]
    fn new(game: &GrandCarnival, position: &'a Position) -> Self {
        let ground = position.own();
        let network = Network::new(game, ground, 0);
        Self {
            position,
            ground,
            rounds_to_come: (ROUNDS - 1 - position.round).into(),
            entries: game.components.entries[0] | game.components.entries[1],
            beside_sites: beside(ground.sites, false),
            beside_cut_off: beside((ground.sites | ground.built) & !network.front, false),
            network,
        }
    }

    #[inline(always)]
    fn lay(&self, tile: Tile, slot: Slot) -> Merit {
        let (w, front) = (&WEIGHTS, self.network.front);
        let (sites, unlaid) = (tile.sites_on(slot), self.ground.unlaid() ^ slot.cells());
        let walkways = slot.cells() ^ sites;
        let joined = walkways & (front | beside(walkways & front, false));
        let way_on = beside(joined, false) & unlaid;
        w.site * count(sites)
            + w.site_beside_site * count(sites & self.beside_sites)
            + w.site_on_front * count(sites & front)
            + w.site_on_entry * any(sites & self.entries)
            + w.walkway_on_front * any(joined)
            + w.walkway_on_entry * any(walkways & self.entries)
            + w.way_on * any(way_on)
            + w.dead_end * any(front & slot.cells()) * (1 - any(way_on | front & unlaid))
            + w.opens_up * any(joined & self.beside_cut_off)
    }

    #[inline(always)]
    fn best_slot(&self, tile: Tile) -> Merit {
        let mut most = Merit::MIN;
        for slot in ones(self.ground.empty_slots) {
            most = most.max(self.lay(tile, Slot(slot)));
        }
        most
    }

    #[inline(always)]
    fn place(&self, cells: CellSet) -> Merit {
        let (w, around) = (&WEIGHTS, beside(cells, false) & !cells);
        w.on_front * any(cells & self.network.front)
            + w.beside_unlaid * any(around & self.ground.unlaid())
            + w.cuts_site * count(around & self.ground.sites)
    }

    #[inline(always)]
    fn best_place(&self, orientation: Orientation) -> Merit {
        let mut most = Merit::MIN;
        for anchor in ones(mask(orientation, self.ground.free_sites())) {
            most = most.max(self.place(orientation.at(anchor)));
        }
        most
    }

    #[inline(always)]
    fn build(&self, shape: Shape, needs: &Needs) -> Merit {
        let (w, index) = (&WEIGHTS, usize::from(shape.size()) - 1);
        let mut most = Merit::MIN;
        for turn in 0..shape.orientation_count() {
            most = most.max(self.best_place(Orientation(shape.first_orientation().0 + turn)));
        }
        most + w.build[index]
            + w.build_nth[usize::from(needs.built[index].min(3))]
            + w.build_waste * Merit::from(self.position.number - shape.size())
            + w.build_early * self.rounds_to_come
    }

    #[inline(always)]
    fn walk(&self, start: Spot, end: Spot, needs: &Needs) -> Merit {
        let (w, cell) = (&WEIGHTS, end.cell());
        let is_last_to_enter = start.entrance() != 0 && start.entrance() == self.ground.entrances;
        w.first_ticket * any(cell & needs.first)
            + w.tickets[0] * any(cell & needs.tickets[0])
            + w.tickets[1] * any(cell & needs.tickets[1])
            + w.big_top * Merit::from(end == Spot::BIG_TOP)
            + w.past_halfway * (any(cell & TOP_HALF) - any(start.cell() & TOP_HALF))
            + w.leaves_entrance * Merit::from(start.entrance() != 0)
            + w.earns_barker * Merit::from(is_last_to_enter && self.position.barker_supply > 0)
            + w.blocks_entry * (any(cell & self.entries) - any(start.cell() & self.entries))
    }

    #[inline(always)]
    fn barker(&self, cell: CellSet) -> Merit {
        let w = &WEIGHTS;
        w.barker_in_way * any(cell & (self.network.reach | self.entries))
            + w.barker_crossroads
                * count(beside(cell, false) & (self.ground.walkways | self.ground.unlaid()))
    }
}
