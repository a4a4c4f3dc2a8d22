//! What a network reads of each fairground: counts of patterns, wherever on the board they lie.
//!
//! What can still score is given in proportion to its points, so that a network follows components
//! that it was not trained on.

use std::array::from_fn;

use meeplekit_core::{Features, Inputs, Player};

use super::{Paths, spread};
use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::paths::flood;
use crate::kernels::placements::fitting_shapes;
use crate::kernels::shapes::{MAX_SIZE, ShapeSet};
use crate::pieces::fairground::Fairground;
use crate::pieces::numbers::NUMBERS;
use crate::pieces::offer::of_size;
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::pieces::tricks::{Ability, Requirement};
use crate::rules::walks::Walks;

const TURNS: u8 = ROUNDS * NUMBERS;
/// How far cells are from the guests: one move of a 1, a 3 or a 5, several moves, beyond empty
/// slots, or cut off for good.
const DISTANCES: usize = 6;
const SEVERAL_MOVES: usize = 3;
const BEYOND_SLOTS: usize = 4;
/// The most steps to the big top that are told apart.
const STEPS: usize = 14;

#[inline]
fn count(cells: CellSet) -> f32 {
    cells.len().into()
}

impl Position {
    /// The turns that the player has yet to begin.
    #[inline]
    pub(super) fn turns_left(&self, player: Player) -> u8 {
        NUMBERS * (ROUNDS - 1 - self.round) + self.fairground(player).numbers_left.len()
    }

    /// Whether the player is about to be given a face-down tile.
    #[inline]
    pub(super) fn awaits_tile(&self, player: Player) -> bool {
        self.phase == Phase::Draw && usize::from(self.player) == player
    }
}

#[inline(always)]
pub(super) fn write(game: &GrandCarnival, position: &Position, out: &mut Features) {
    for (player, out) in out.seats[..game.players.into()].iter_mut().enumerate() {
        let survey = Survey::new(game, position, player);
        survey.write_time(out);
        let attractions = survey.write_attractions(out);
        let plots = survey.write_sites(out);
        survey.write_sets(&attractions, out);
        survey.write_tickets(&attractions, &plots, out);
        survey.write_guests(out);
        survey.write_tricks(out);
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
    position: &'a Position,
    player: Player,
    ground: &'a Fairground,
    walks: Walks,
    turns: u8,
    /// The part of the game that is left.
    time: f32,
    /// The cells on which a guest can stop, for each distance but the last.
    stops: [CellSet; DISTANCES - 1],
    /// The cells that gain a ticket from those.
    served: [CellSet; DISTANCES - 1],
    now: Paths,
    /// The free sites that are joined to a cell that could be served.
    usable: CellSet,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    fn new(game: &'a GrandCarnival, position: &'a Position, player: Player) -> Self {
        let (ground, turns) = (position.fairground(player), position.turns_left(player));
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
            position,
            player,
            ground,
            walks,
            turns,
            time: f32::from(turns) / f32::from(TURNS),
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

    #[inline]
    fn rivals(&self) -> impl Iterator<Item = &Fairground> {
        let seats = (0..self.game.players.into()).filter(|&seat| seat != self.player);
        seats.map(|seat| self.position.fairground(seat))
    }

    #[inline(always)]
    fn write_time(&self, out: &mut Inputs) {
        let (position, numbers) = (self.position, self.ground.numbers_left);
        out.one_hot(self.turns.into(), usize::from(TURNS) + 1);
        out.numbers([self.time, self.time.sqrt()]);
        out.set(numbers.0.into(), NUMBERS.into(), 1.0);
        out.one_hot(numbers.0.into(), 1 << NUMBERS);
        let awaits_tile = f32::from(position.awaits_tile(self.player));
        out.numbers([awaits_tile, awaits_tile * self.time]);
    }

    #[inline(always)]
    fn write_attractions(&self, out: &mut Inputs) -> Attractions {
        let (ground, mut found) = (self.ground, Attractions::default());
        let (waiting, mut room) = (out.block(MAX_SIZE * DISTANCES), [0; DISTANCES]);
        for cells in ground.attractions_on(!ground.tickets) {
            let (size, distance) = (usize::from(cells.len()) - 1, self.distance(cells));
            let waits = !cells.meets(ground.tickets);
            let around = cells.beside(ground.can(Ability::DiagonalTickets));
            out.add(waiting + size * DISTANCES + distance, waits.into());
            found.waiting[size] += u8::from(waits & (distance <= BEYOND_SLOTS));
            found.first_tickets.add(around.when(waits));
            found.tickets.add(around);
            room[distance] += (cells & !ground.tickets).len();
        }
        found.room = room[..=SEVERAL_MOVES].iter().sum();
        out.numbers(room.map(|room| f32::from(room) / 8.0));
        found
    }

    /// Each plot, a group of joined sites, by its size and whether it can grow. Gives the cells
    /// beside the plots.
    #[inline(always)]
    fn write_sites(&self, out: &mut Inputs) -> Touching {
        const SIZES: usize = 8;
        let (ground, sites, unlaid) = (self.ground, self.usable, self.ground.unlaid());
        let (plots, growth) = (out.block(SIZES * 3 * 2), out.block(SIZES));
        let (mut rest, mut touching) = (sites, Touching::default());
        while rest.any() {
            let plot = spread(rest.first(), sites, false);
            let (size, edge) = (
                usize::from(plot.len()).min(SIZES) - 1,
                plot.beside(false) & unlaid,
            );
            let distance =
                self.distance(plot).clamp(SEVERAL_MOVES - 1, BEYOND_SLOTS) - (SEVERAL_MOVES - 1);
            out.add(
                plots + (size * 3 + distance) * 2 + usize::from(edge.any()),
                0.5,
            );
            out.add(growth + size, count(edge) / 4.0);
            touching.add(plot.beside(ground.can(Ability::DiagonalTickets)));
            rest &= !plot;
        }
        let mallet = -self.game.components.scoring.mallet as f32;
        let slots = usize::from(unlaid.len() / 4);
        out.one_hot(slots, 17);
        out.set(ground.empty_slots.into(), 16, 0.25);
        out.numbers([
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
        ]);
        out.one_hot((self.now.front & unlaid).len().into(), 6);
        touching
    }

    /// How near each set is, and variety.
    #[inline(always)]
    fn write_sets(&self, attractions: &Attractions, out: &mut Inputs) {
        let (ground, offer, scoring) = (
            self.ground,
            &self.position.offer,
            &self.game.components.scoring,
        );
        let fitting = fitting_shapes(offer.shapes, self.usable);
        let (mut unbuilt, mut unfit, mut sold_out, mut turns_needed) = (0, 0, false, 0);
        for index in 0..MAX_SIZE {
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
            out.by_case(state, 4 * 3 * 2, [prize, prize * self.time]);
            let spare = on_offer.saturating_sub(lacking);
            out.one_hot(lacking * 3 + spare.min(2), 4 * 3);

            let is_unbuilt = ticketed + waiting == 0;
            unbuilt |= usize::from(is_unbuilt) << index;
            unfit |= u64::from(is_unbuilt & !fits) << index;
            sold_out |= is_unbuilt & (on_offer == 0);
            turns_needed +=
                u8::from(ticketed == 0) + u8::from(is_unbuilt) + u8::from(is_unbuilt & !fits);
        }
        let [sets, variety, ..] = scoring.by_category(ground);
        let prize = f32::from((variety == 0) & !sold_out) * scoring.variety as f32 / 22.0;
        out.numbers([sets as f32 / 30.0, variety as f32 / 22.0, prize]);
        out.by_case(unbuilt, 1 << MAX_SIZE, [prize]);
        out.set(unfit, MAX_SIZE, prize);
        out.by_case(
            (self.turns + 2).saturating_sub(turns_needed).into(),
            16,
            [prize],
        );
    }

    #[inline(always)]
    fn write_tickets(&self, attractions: &Attractions, plots: &Touching, out: &mut Inputs) {
        let scoring = &self.game.components.scoring;
        let missing =
            (scoring.tickets_needed - i32::from(self.ground.tickets.len())).max(0) as usize;
        let prize = f32::from(missing > 0) * scoring.tickets as f32 / 12.0;
        out.one_hot(missing, 16);
        out.numbers([prize, prize * missing as f32 / 15.0]);
        out.by_case(6 * missing / usize::from(self.turns.max(1)), 18, [prize]);
        out.by_case(missing.saturating_sub(attractions.room.into()), 12, [prize]);

        let few = |cells: CellSet| f32::from(cells.len().min(4)).sqrt() / 2.0;
        let ([a, b, c], [first, two_first, _]) =
            (attractions.tickets.0, attractions.first_tickets.0);
        for stops in self.stops {
            out.numbers([a, b, c].map(|cells| prize * few(cells & stops)));
            out.numbers([first, two_first].map(|cells| few(cells & stops)));
        }
        // Where one stop could serve several attractions, once the plots are built on.
        let [d, e, f] = plots.0;
        let (two, three) = (b | e | a & d, c | f | b & d | a & e);
        for stops in [
            self.stops[SEVERAL_MOVES],
            self.stops[BEYOND_SLOTS] & self.ground.walkways,
        ] {
            out.numbers([count(two & stops) / 8.0, count(three & stops) / 4.0]);
        }
    }

    /// The guests' way to the big top, and the barkers that they can earn at the entrances.
    #[inline(always)]
    fn write_guests(&self, out: &mut Inputs) {
        let (ground, components, walks) = (self.ground, &self.game.components, &self.walks);
        let (scoring, position) = (&components.scoring, self.position);
        let big_top = scoring.big_top as f32 / 4.0;
        let [left, right] = components.entries;
        let (entries, open) = (left | right, walks.open | ground.guests);

        // By steps over the walkways of today; and for those with no such way, by their row.
        let (by_steps, from_entries) = (out.block(STEPS), out.block(STEPS));
        let (mut reached, mut wider) = (CellSet::EMPTY, components.gates & open);
        let mut steps = 0;
        while wider != reached {
            let (ring, place) = (wider & !reached, steps.min(STEPS - 1));
            out.add(by_steps + place, big_top * count(ring & ground.guests));
            out.add(from_entries + place, big_top * count(ring & entries));
            (reached, wider, steps) = (wider, flood(wider, open, 1, walks.diagonal), steps + 1);
        }
        let may_leave = self.stops[BEYOND_SLOTS].meets(components.gates);
        let by_row = out.block(2 * 8);
        for cell in (ground.guests & !reached).iter() {
            out.add(by_row + usize::from(may_leave) * 8 + cell / 8, 1.0);
        }
        let highest_row = self.now.reach.0.trailing_zeros() as usize / 8;
        out.one_hot(usize::from(may_leave) * 9 + highest_row, 2 * 9);
        out.numbers([
            big_top * f32::from(reached.meets(self.now.reach)),
            count(ground.guests) / 4.0,
        ]);

        const ENTRY_STATES: usize = 8;
        let [left, right]: [usize; 2] = from_fn(|side| {
            let entry = components.entries[side];
            let state = usize::from(entry.meets(ground.unlaid()))
                + 2 * usize::from(entry.meets(walks.open))
                + 3 * usize::from(entry.meets(ground.guests));
            2 * state + usize::from(ground.entrances.0 >> side & 1)
        });
        let barker = f32::from(position.barker_supply > 0) * scoring.barker as f32 / 3.0;
        let state = left.min(right) * ENTRY_STATES + left.max(right);
        out.by_case(state, ENTRY_STATES * ENTRY_STATES, [1.0, barker]);
        out.one_hot(position.barker_supply.into(), 7);
        out.one_hot(position.guest_supply.into(), 4);
        out.by_case(ground.barkers.len().into(), 6, [1.0, self.time]);
        let is_close = |rival: &&Fairground| rival.entrances.len() == 1;
        out.numbers([barker * self.rivals().filter(is_close).count() as f32]);
    }

    #[inline(always)]
    fn write_tricks(&self, out: &mut Inputs) {
        const LACKS: usize = 5;
        let (ground, tricks) = (self.ground, &self.position.tricks);
        out.set(ground.abilities.into(), Ability::ALL.len(), 1.0);
        out.set(ground.abilities.into(), Ability::ALL.len(), self.time);
        let by_requirement = out.block(Requirement::ALL.len() * LACKS * 3);
        let by_ability = out.block(Ability::ALL.len() * 2);
        for (place, trick) in tricks.rules.iter().enumerate() {
            let is_settled = (ground.claimed | ground.closed) >> place & 1 == 1;
            if is_settled || place >= tricks.cards.count_ones() as usize {
                continue;
            }
            let requirement = trick.requirement as usize;
            let lack = |ground: &Fairground| {
                usize::from(
                    trick
                        .at_least
                        .saturating_sub(ground.progress()[requirement]),
                )
            };
            let (own, rivals) = (lack(ground), self.rivals().map(lack).min().unwrap_or(0));
            // Once a rival has it, there is one turn left to match them.
            let is_last_chance = tricks.claimed >> place & 1 == 1;
            let race = if is_last_chance {
                2
            } else {
                usize::from(rivals < own)
            };
            out.add(
                by_requirement + (requirement * LACKS + own.min(LACKS - 1)) * 3 + race,
                1.0,
            );
            let ability = 2 * trick.ability as usize + usize::from(is_last_chance);
            out.add(by_ability + ability, 1.0 / (1 + own) as f32);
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
