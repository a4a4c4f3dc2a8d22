//! What a network reads of each fairground: counts of patterns, wherever on the board they lie.
//!
//! What can still score is given in proportion to its points, so that a network follows components
//! that it was not trained on.

use std::array::from_fn;
use std::f32::consts::FRAC_1_SQRT_2;

use meeplekit_core::features::{Features, Row};

use super::inputs::{DISTANCES, ENTRY_STATES, LACKS, PLOT, STEPS, TURNS, own};
use super::surroundings::Surroundings;
use super::{Paths, spread};
use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::paths::flood;
use crate::kernels::placements::fitting_shapes;
use crate::kernels::shapes::{MAX_SIZE, ShapeSet};
use crate::pieces::fairground::Fairground;
use crate::pieces::offer::of_size;
use crate::pieces::position::Position;
use crate::pieces::tricks::Ability;
use crate::rules::walks::Walks;

/// Places among the [`DISTANCES`].
const SEVERAL_MOVES: usize = 3;
const BEYOND_SLOTS: usize = 4;

#[inline]
fn count(cells: CellSet) -> f32 {
    cells.len().into()
}

/// Writes the row of each seat for which anything differs from the position `before`.
#[inline(always)]
pub(super) fn write(
    game: &GrandCarnival,
    position: &Position,
    before: Option<&Position>,
    out: &mut Features,
) {
    let is_corrected = out.version >= 2;
    for (player, out) in out.seats[..game.players.into()].iter_mut().enumerate() {
        let (ground, around) = (
            position.fairground(player),
            Surroundings::of(game, position, player),
        );
        if let Some(before) = before
            && before.fairground(player) == ground
            && Surroundings::of(game, before, player) == around
        {
            continue;
        }
        let plain;
        let survey = Survey::new(
            game,
            if is_corrected && ground.can(Ability::WalkOnSites) {
                plain = without_walks_on_sites(ground);
                &plain
            } else {
                ground
            },
            around,
        );
        survey.write_time(out.begin());
        let attractions = survey.write_attractions(out);
        let plots = survey.write_sites(out);
        survey.write_sets(&attractions, out);
        survey.write_tickets(&attractions, &plots, out);
        survey.write_guests(out);
        survey.write_tricks(ground, out);
    }
}

/// A site serves as a path or as a plot, never both. A network that is shown both plans on both, and
/// so loses points by the Trick. Here a site is a walkway while a guest is on it, and else a plot.
#[cold]
fn without_walks_on_sites(ground: &Fairground) -> Fairground {
    Fairground {
        abilities: ground.abilities & !Ability::WalkOnSites.bit(),
        walkways: ground.walkways | ground.sites & ground.guests,
        sites: ground.free_sites(),
        ..*ground
    }
}

/// The cells that touch at least one, two and three of some groups of cells.
#[derive(Clone, Copy, Default)]
struct Touching([CellSet; 3]);

impl Touching {
    #[inline]
    fn add(&mut self, around: CellSet) {
        let [one, two, three] = self.0;
        self.0 = [one | around, two | one & around, three | two & around];
    }
}

/// What the attractions built can still gain.
#[derive(Default)]
struct Attractions {
    /// By size, those without a ticket that are not cut off.
    waiting: [u8; MAX_SIZE],
    /// The cells beside those without a ticket.
    first_tickets: Touching,
    /// The cells beside those with room for a ticket.
    tickets: Touching,
    /// The tickets that those within the guests' reach have room for.
    room: u8,
}

/// One fairground, and how far its guests can get.
struct Survey<'a> {
    game: &'a GrandCarnival,
    ground: &'a Fairground,
    around: Surroundings<'a>,
    walks: Walks,
    /// The part of the game that is left.
    time: f32,
    /// The cells on which a guest can stop, for each distance but the last.
    stops: [CellSet; BEYOND_SLOTS + 1],
    /// The cells that gain a ticket from those.
    served: [CellSet; BEYOND_SLOTS + 1],
    now: Paths,
    /// The free sites that are joined to a cell that could be served.
    usable: CellSet,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    fn new(game: &'a GrandCarnival, ground: &'a Fairground, around: Surroundings<'a>) -> Self {
        let walks = Walks::new(game, ground, 1);
        let now = Paths::new(game, ground, CellSet::EMPTY);
        let later = Paths::new(game, ground, ground.unlaid());
        let step = |from, steps| flood(from, walks.passable, steps, walks.diagonal);
        let [left, right] = game.components.entries;
        let entered = (left | right) & now.reach & walks.passable & waiting_at(game, ground);
        let one = step(step(ground.guests, 1) | entered, ground.barkers.len());
        let three = step(one, 2);
        let stops = [
            one & walks.open,
            three & walks.open,
            step(three, 2) & walks.open,
            now.reach,
            later.reach,
        ];
        let diagonal = ground.can(Ability::DiagonalTickets);
        let served = stops.map(|cells| cells.beside(diagonal));
        Self {
            game,
            ground,
            walks,
            time: f32::from(around.turns) / f32::from(TURNS),
            around,
            stops,
            served,
            now,
            usable: spread(served[BEYOND_SLOTS] & ground.sites, ground.sites, false),
        }
    }

    #[inline]
    fn distance(&self, cells: CellSet) -> usize {
        let misses = self.served.map(|served| usize::from(!served.meets(cells)));
        misses.iter().sum()
    }

    #[inline(always)]
    fn write_time(&self, out: &mut Row) {
        let (around, numbers) = (&self.around, self.ground.numbers_left);
        out.one_hot(own::TURNS_LEFT, around.turns.into());
        out.numbers(own::TIME, [self.time, self.time.sqrt()]);
        out.set(own::NUMBER_LEFT, numbers.0.into(), 1.0);
        out.one_hot(own::NUMBERS_LEFT_AS_BITS, numbers.0.into());
        let awaits_tile = f32::from(around.awaits_tile);
        out.numbers(own::AWAITS_TILE, [awaits_tile, awaits_tile * self.time]);
        out.numbers(own::FINISHED, [around.has_finished.into()]);
    }

    #[inline(always)]
    fn write_attractions(&self, out: &mut Row) -> Attractions {
        let (ground, mut found) = (self.ground, Attractions::default());
        let mut room = [0; DISTANCES.len()];
        for cells in ground.attractions_on(!ground.tickets) {
            let (size, distance) = (usize::from(cells.len()) - 1, self.distance(cells));
            let waits = !cells.meets(ground.tickets);
            let around = cells.beside(ground.can(Ability::DiagonalTickets));
            out.add(
                own::WITHOUT_TICKET,
                size * DISTANCES.len() + distance,
                waits.into(),
            );
            found.waiting[size] += u8::from(waits & (distance <= BEYOND_SLOTS));
            found.first_tickets.add(around.when(waits));
            found.tickets.add(around);
            room[distance] += (cells & !ground.tickets).len();
        }
        found.room = room[..=SEVERAL_MOVES].iter().sum();
        for (distance, room) in room.into_iter().enumerate() {
            out.put(own::TICKET_ROOM, distance, [f32::from(room) / 8.0]);
        }
        found
    }

    /// Each plot, a group of joined sites, by its size and whether it can grow. Gives the cells
    /// beside the plots.
    #[inline(always)]
    fn write_sites(&self, out: &mut Row) -> Touching {
        let (ground, sites, unlaid) = (self.ground, self.usable, self.ground.unlaid());
        let (mut rest, mut touching) = (sites, Touching::default());
        while rest.any() {
            let plot = spread(rest.first(), sites, false);
            let (size, edge) = (
                usize::from(plot.len()).min(PLOT) - 1,
                plot.beside(false) & unlaid,
            );
            let distance =
                self.distance(plot).clamp(SEVERAL_MOVES - 1, BEYOND_SLOTS) - (SEVERAL_MOVES - 1);
            out.add(
                own::PLOTS,
                (size * 3 + distance) * 2 + usize::from(edge.any()),
                0.5,
            );
            out.add(own::PLOT_EDGE, size, count(edge) / 4.0);
            touching.add(plot.beside(ground.can(Ability::DiagonalTickets)));
            rest &= !plot;
        }
        let mallet = -self.game.components.scoring.mallet as f32;
        let slots = usize::from(unlaid.len() / 4);
        out.one_hot(own::EMPTY_SLOTS, slots);
        out.set(own::EMPTY_SLOT, ground.empty_slots.into(), 0.25);
        out.numbers(
            own::GROUND,
            [
                count(sites) / 8.0,
                count(sites & self.served[SEVERAL_MOVES]) / 8.0,
                count(sites & sites.beside(false)) / 8.0,
                count(sites & unlaid.beside(false)) / 8.0,
                mallet * count(ground.sites) / 8.0,
                mallet * slots as f32 / 8.0,
                count(self.stops[BEYOND_SLOTS] & unlaid) / 32.0,
                count(self.now.reach) / 16.0,
                count(ground.walkways & !self.now.reach & self.stops[BEYOND_SLOTS]) / 8.0,
                count(ground.walkways & !self.stops[BEYOND_SLOTS]) / 8.0,
            ],
        );
        out.one_hot(own::WAYS_ON, (self.now.front & unlaid).len().into());
        touching
    }

    /// How near each set is, and variety.
    #[inline(always)]
    fn write_sets(&self, attractions: &Attractions, out: &mut Row) {
        let (ground, offer, scoring) = (
            self.ground,
            self.around.offer,
            &self.game.components.scoring,
        );
        let fitting = fitting_shapes(offer.shapes, self.usable);
        let (mut unbuilt, mut unfit, mut sold_out, mut turns_needed) = (0, 0, false, 0);
        // A call for each size, as a loop would look up what is here a constant.
        let mut write_size = std::convert::identity(
            #[inline(always)]
            |index: usize, by_state, by_offer| {
                let size = index as u8 + 1;
                let (ticketed, waiting) = (
                    usize::from(ground.ticketed[index]),
                    usize::from(attractions.waiting[index]),
                );
                let (on_offer, fits) = (
                    of_size(&offer.counts, size),
                    (fitting & ShapeSet::sized(size)).any(),
                );
                let lacking = 3usize.saturating_sub(ticketed + waiting);
                let prize = match ticketed {
                    ..3 => scoring.sets[index] * i32::from(on_offer >= lacking),
                    _ => scoring.further[index],
                };
                let prize = prize as f32 / 12.0;
                let state = (ticketed.min(3) * 3 + waiting.min(2)) * 2 + usize::from(fits);
                out.put(by_state, state, [prize, prize * self.time]);
                let spare = on_offer.saturating_sub(lacking);
                out.one_hot(by_offer, lacking * 3 + spare.min(2));

                let is_unbuilt = ticketed + waiting == 0;
                unbuilt |= usize::from(is_unbuilt) << index;
                unfit |= u32::from(is_unbuilt & !fits) << index;
                sold_out |= is_unbuilt & (on_offer == 0);
                turns_needed +=
                    u8::from(ticketed == 0) + u8::from(is_unbuilt) + u8::from(is_unbuilt & !fits);
            },
        );
        write_size(0, own::SET_OF_1, own::OFFER_OF_1);
        write_size(1, own::SET_OF_2, own::OFFER_OF_2);
        write_size(2, own::SET_OF_3, own::OFFER_OF_3);
        write_size(3, own::SET_OF_4, own::OFFER_OF_4);
        write_size(4, own::SET_OF_5, own::OFFER_OF_5);
        let [sets, variety, ..] = scoring.by_category(ground);
        let prize = f32::from((variety == 0) & !sold_out) * scoring.variety as f32 / 22.0;
        out.numbers(
            own::SCORED,
            [sets as f32 / 30.0, variety as f32 / 22.0, prize],
        );
        out.put(own::SIZES_UNBUILT_AS_BITS, unbuilt, [prize]);
        out.set(own::NO_ROOM_FOR, unfit, prize);
        out.put(
            own::TURNS_SPARE_FOR_VARIETY,
            (self.around.turns + 2).saturating_sub(turns_needed).into(),
            [prize],
        );
    }

    #[inline(always)]
    fn write_tickets(&self, attractions: &Attractions, plots: &Touching, out: &mut Row) {
        let scoring = &self.game.components.scoring;
        let missing =
            (scoring.tickets_needed - i32::from(self.ground.tickets.len())).max(0) as usize;
        let prize = f32::from(missing > 0) * scoring.tickets as f32 / 12.0;
        out.one_hot(own::TICKETS_MISSING, missing);
        out.numbers(own::TICKETS, [prize, prize * missing as f32 / 15.0]);
        let due = 6 * missing as u32 / u32::from(self.around.turns.max(1));
        out.put(own::TICKETS_DUE_IN_SIX_TURNS, due as usize, [prize]);
        out.put(
            own::TICKET_ROOM_MISSING,
            missing.saturating_sub(attractions.room.into()),
            [prize],
        );

        // Half the square root of their number, up to 4.
        const FEW: [f32; 5] = [0.0, 0.5, FRAC_1_SQRT_2, 0.866_025_4, 1.0];
        let few = |cells: CellSet| FEW[usize::from(cells.len().min(4))];
        let ([a, b, c], [first, two_first, _]) =
            (attractions.tickets.0, attractions.first_tickets.0);
        for (distance, stops) in self.stops.into_iter().enumerate() {
            let gains = [
                prize * few(a & stops),
                prize * few(b & stops),
                prize * few(c & stops),
                few(first & stops),
                few(two_first & stops),
            ];
            out.put(own::STOPS, distance, gains);
        }
        // Where one stop could serve several attractions, once the plots are built on.
        let [d, e, f] = plots.0;
        let (two, three) = (b | e | a & d, c | f | b & d | a & e);
        let later = self.stops[BEYOND_SLOTS] & self.ground.walkways;
        for (distance, stops) in [self.stops[SEVERAL_MOVES], later].into_iter().enumerate() {
            out.put(
                own::FUTURE_STOPS,
                distance,
                [count(two & stops) / 8.0, count(three & stops) / 4.0],
            );
        }
    }

    /// The guests' way to the big top, and the barkers that they can earn at the entrances.
    #[inline(always)]
    fn write_guests(&self, out: &mut Row) {
        let (ground, components, walks) = (self.ground, &self.game.components, &self.walks);
        let (scoring, around) = (&components.scoring, &self.around);
        let big_top = scoring.big_top as f32 / 4.0;
        let [left, right] = components.entries;
        let (entries, open) = (left | right, walks.open | ground.guests);

        // By steps over the walkways of today; and for those with no such way, by their row.
        let (mut reached, mut wider) = (CellSet::EMPTY, components.gates & open);
        let mut steps = 0;
        while wider != reached {
            let (ring, place) = (wider & !reached, steps.min(STEPS - 1));
            out.add(
                own::GUESTS_BY_STEPS,
                place,
                big_top * count(ring & ground.guests),
            );
            out.add(
                own::ENTRANCES_BY_STEPS,
                place,
                big_top * count(ring & entries),
            );
            (reached, wider, steps) = (wider, flood(wider, open, 1, walks.diagonal), steps + 1);
        }
        let may_leave = self.stops[BEYOND_SLOTS].meets(components.gates);
        for cell in (ground.guests & !reached).iter() {
            out.add(
                own::BLOCKED_GUESTS_BY_ROW,
                usize::from(may_leave) * 8 + cell / 8,
                1.0,
            );
        }
        let highest_row = self.now.reach.0.trailing_zeros() as usize / 8;
        out.one_hot(own::HIGHEST_ROW, usize::from(may_leave) * 9 + highest_row);
        out.numbers(
            own::GUESTS,
            [
                big_top * f32::from(reached.meets(self.now.reach)),
                count(ground.guests) / 4.0,
            ],
        );

        let [left, right]: [usize; 2] = from_fn(|side| {
            let entry = components.entries[side];
            let state = usize::from(entry.meets(ground.unlaid()))
                + 2 * usize::from(entry.meets(walks.open))
                + 3 * usize::from(entry.meets(ground.guests));
            2 * state + usize::from(ground.entrances.0 >> side & 1)
        });
        let barker = f32::from(around.barker_supply > 0) * scoring.barker as f32 / 3.0;
        let state = left.min(right) * ENTRY_STATES + left.max(right);
        out.put(own::ENTRANCES, state, [1.0, barker]);
        out.one_hot(own::BARKER_SUPPLY, around.barker_supply.into());
        out.one_hot(own::GUEST_SUPPLY, around.guest_supply.into());
        out.put(own::BARKERS, ground.barkers.len().into(), [1.0, self.time]);
        out.numbers(
            own::RIVALS_NEAR_A_BARKER,
            [barker * f32::from(around.rivals_near_a_barker)],
        );
    }

    #[inline(always)]
    fn write_tricks(&self, ground: &Fairground, out: &mut Row) {
        let tricks = self.around.tricks;
        let guests = count(ground.sites & ground.guests) / 2.0;
        out.numbers(own::GUESTS_ON_SITES, [guests, guests * self.time]);
        out.set(own::ABILITY, ground.abilities.into(), 1.0);
        out.set(own::ABILITY_BY_TIME, ground.abilities.into(), self.time);
        for (place, trick) in tricks.rules.iter().enumerate() {
            let is_settled = (ground.claimed | ground.closed) >> place & 1 == 1;
            let is_open = f32::from(!is_settled & (place < tricks.cards.count_ones() as usize));
            let (lack, is_behind) = self.around.races[place];
            // Once a rival has it, there is one turn left to match them.
            let is_last_chance = tricks.claimed >> place & 1 == 1;
            let race = usize::from(is_behind).max(2 * usize::from(is_last_chance));
            let case = (trick.requirement as usize * LACKS + usize::from(lack).min(LACKS - 1)) * 3;
            out.put(own::TRICK_LACKS.pick(place), case + race, [is_open]);
            let ability = 2 * trick.ability as usize + usize::from(is_last_chance);
            let nearness = is_open / (1.0 + f32::from(lack));
            out.put(own::TRICK_NEARNESS.pick(place), ability, [nearness]);
        }
    }
}

/// The cells that the waiting guests step on first.
#[inline]
fn waiting_at(game: &GrandCarnival, ground: &Fairground) -> CellSet {
    let entry =
        |side: usize| game.components.entries[side].when(ground.entrances.0 >> side & 1 == 1);
    entry(0) | entry(1)
}
