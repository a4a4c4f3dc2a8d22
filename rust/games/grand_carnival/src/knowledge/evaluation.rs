//! The points that a player can expect at the end.
//!
//! Each attraction, built or yet to be, gets a chance of ending with a ticket. Those give the odds
//! of each set and of variety, so the estimate follows the components' score values. The lie of the
//! land adds a few points that fade as turns run out. The weights were fitted, by least squares on
//! temporal-difference targets, to games that the greedy player played with this very estimate.

use meeplekit_core::{Action, ActionSet, Game, Standing, cpu};

use super::Network;
use crate::GrandCarnival;
use crate::cells::{CellSet, RANK_8, TOP_HALF, beside};
use crate::chance::of_size;
use crate::fairground::Fairground;
use crate::paths::flood;
use crate::placements::fitting_shapes;
use crate::position::{NUMBERS, Phase, Position, ROUNDS};
use crate::shapes::{MAX_SIZE, Shape};
use crate::tricks::Ability;

/// A chance that rises with some amount, such as the turns left, towards `most`.
#[derive(Clone, Copy)]
struct Rising {
    most: f32,
    /// The amount at which it is half that.
    half: f32,
}

impl Rising {
    #[inline(always)]
    fn at(self, amount: f32) -> f32 {
        (self.most * amount / (amount + self.half.abs() + 0.01)).clamp(0.0, 1.0)
    }
}

const fn rising(most: f32, half: f32) -> Rising {
    Rising { most, half }
}

struct Weights {
    /// A ticket for an attraction that is near a guest, within their reach, or within reach if
    /// tiles are laid well; by the turns left for each attraction that waits.
    visit: [Rising; 3],
    /// Building and visiting an attraction of each size, by the turns left.
    build: [Rising; MAX_SIZE],
    /// Doing so a second and a third time.
    build_again: [Rising; MAX_SIZE],
    /// Room for a size that does not fit yet, by the tiles still to be laid.
    room: Rising,
    /// How much of that remains if the next smaller size does not fit either.
    far_from_room: f32,
    /// Enough sites for a whole set, by the sites to come for each cell of one attraction.
    material: Rising,
    /// Tickets to come: for each turn left, and for each that guests' attractions have room for.
    tickets_to_come: [f32; 2],
    /// The doubt about that, in tickets for the root of each turn left.
    ticket_doubt: f32,
    /// How the weights below fade with the turns left.
    fade: Rising,
    /// Points for each of [`Outlook::land`].
    land: [f32; LAND],
    /// Points for each ability.
    abilities: [f32; Ability::ALL.len()],
    /// Points for each turn left.
    turn: f32,
    /// Points for each number that is unused this round.
    numbers: [f32; NUMBERS as usize],
}

const LAND: usize = 19;

const WEIGHTS: Weights = Weights {
    visit: [rising(2.06, 1.35), rising(0.97, 0.19), rising(0.46, 8.75)],
    build: [
        rising(1.51, 11.8),
        rising(2.02, 34.2),
        rising(2.02, 37.8),
        rising(1.28, 11.5),
        rising(1.37, 19.7),
    ],
    build_again: [
        rising(1.9, 28.2),
        rising(1.83, 29.1),
        rising(2.39, 40.0),
        rising(2.2, 30.4),
        rising(2.24, 35.1),
    ],
    room: rising(2.01, 10.6),
    far_from_room: 0.99,
    material: rising(1.71, 10.6),
    tickets_to_come: [0.51, 0.69],
    ticket_doubt: 0.52,
    fade: rising(2.03, 26.5),
    land: [
        -0.36, 0.07, 0.88, 0.18, 0.49, 0.05, -0.27, 0.7, 1.06, 2.01, -1.11, 0.15, 1.43, 0.74, 0.29,
        0.16, 0.24, -0.56, 0.41,
    ],
    abilities: [2.15, 3.22, 0.8, 7.64, 5.5, 3.04],
    turn: 0.35,
    numbers: [-0.16, -0.05, -0.04, 0.07, 0.29],
};

#[inline(always)]
fn count(cells: CellSet) -> f32 {
    cells.count_ones() as f32
}

impl GrandCarnival {
    #[inline(always)]
    pub(crate) fn expected_standing(&self, position: &Position) -> Standing {
        let mut standing = Standing {
            players: self.players(),
            points: Default::default(),
            house: None,
        };
        for (seat, points) in (0..self.players).zip(&mut standing.points) {
            *points = match seat == position.player {
                true => self.after_best_finish(position),
                false => self.expected_points(position, seat),
            };
        }
        standing
    }

    /// The mover's expected points once a half-made turn is finished in the best way.
    fn after_best_finish(&self, position: &Position) -> f32 {
        let after = |play: &dyn Fn(&mut Position)| {
            let mut next = *position;
            play(&mut next);
            match self.turn_number(&next) == self.turn_number(position) {
                true => self.after_best_finish(&next),
                false => self.expected_points(&next, position.player),
            }
        };
        match position.phase {
            Phase::Deal | Phase::Number | Phase::Refresh | Phase::Refill | Phase::Over => {
                self.expected_points(position, position.player)
            }
            Phase::Draw => {
                let draw = self.next_draw(position);
                let worth = |(tile, copies): (Action, u8)| {
                    f32::from(copies) * after(&|next| self.apply_outcome(next, tile))
                };
                draw.outcomes().map(worth).sum::<f32>() / draw.total() as f32
            }
            _ => {
                let mut legal = ActionSet::new();
                self.legal_actions(position, &mut legal);
                let worth = |action| after(&|next| self.apply(next, action));
                legal.iter().map(worth).fold(f32::NEG_INFINITY, f32::max)
            }
        }
    }

    /// A player's expected points, between their turns.
    #[inline(never)]
    fn expected_points(&self, position: &Position, seat: u8) -> f32 {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let ground = position.fairground(seat.into());
                let turns = NUMBERS * (ROUNDS - 1 - position.round)
                    + ground.numbers_left.count_ones() as u8;
                match turns {
                    0 => self
                        .components
                        .scoring
                        .by_category(ground)
                        .iter()
                        .sum::<i32>() as f32,
                    _ => Outlook::new(self, position, ground, turns).points(),
                }
            },
        )
    }
}

/// One fairground, as it bears on the turns left.
struct Outlook<'a> {
    game: &'a GrandCarnival,
    position: &'a Position,
    ground: &'a Fairground,
    turns: f32,
    /// Where guests can go.
    now: Network,
    /// Where they could if every empty slot were walkways.
    later: Network,
    /// The free sites that are joined to a cell beside that.
    usable: CellSet,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    fn new(
        game: &'a GrandCarnival,
        position: &'a Position,
        ground: &'a Fairground,
        turns: u8,
    ) -> Self {
        let (now, later) = (
            Network::new(game, ground, 0),
            Network::new(game, ground, ground.unlaid()),
        );
        let usable = flood(later.front & ground.sites, ground.sites, 4, false);
        Self {
            game,
            position,
            ground,
            turns: turns.into(),
            now,
            later,
            usable,
        }
    }

    #[inline(always)]
    fn points(&self) -> f32 {
        let (w, ground, scoring) = (&WEIGHTS, self.ground, &self.game.components.scoring);
        let (odds, ticket_room) = self.ticketed_odds();
        let fade = w.fade.at(self.turns);

        let to_come = w.tickets_to_come[0] * self.turns + w.tickets_to_come[1] * fade * ticket_room;
        let missing = scoring.tickets_needed as f32 - count(ground.tickets);
        let lead = (to_come - missing) / (w.ticket_doubt * self.turns.sqrt());
        let enough_tickets = if missing <= 0.0 {
            1.0
        } else {
            0.5 + 0.5 * lead / (1.0 + lead * lead).sqrt()
        };

        let [_, _, _, barkers, big_top, mallets] = scoring.by_category(ground);
        let weighted = |weights: &[f32], bits: u8| -> f32 {
            (0..)
                .zip(weights)
                .map(|(bit, weight)| weight * f32::from(bits >> bit & 1))
                .sum()
        };
        let land: f32 = self
            .land()
            .iter()
            .zip(w.land)
            .map(|(amount, weight)| amount * weight)
            .sum();
        self.sets_and_variety(&odds)
            + scoring.tickets as f32 * enough_tickets
            + (barkers + big_top + mallets) as f32
            + fade * (land + weighted(&w.abilities, ground.abilities))
            + w.turn * self.turns
            + weighted(&w.numbers, ground.numbers_left)
    }

    /// By size, the odds that 0, 1, 2 and more of the attractions built end with a ticket; and how
    /// many more tickets those that guests can reach would take.
    #[inline(always)]
    fn ticketed_odds(&self) -> ([[f32; 4]; MAX_SIZE], f32) {
        let (w, ground) = (&WEIGHTS, self.ground);
        let mut odds = ground
            .ticketed
            .map(|ticketed| [0, 1, 2, 3].map(|n| f32::from(ticketed.min(3) == n)));
        let entries = self.game.components.entries[0] | self.game.components.entries[1];
        let near = beside(
            flood(
                ground.guests | entries & self.now.reach,
                self.now.reach,
                3,
                false,
            ),
            false,
        );
        let turns_each = self.turns / f32::from(ground.ticketless.max(1));
        let mut room = 0;
        for cells in ground.attractions_on(self.later.front) {
            room |= cells * u64::from(cells & self.now.front != 0);
            if cells & ground.tickets == 0 {
                let distance =
                    usize::from(cells & near == 0) + usize::from(cells & self.now.front == 0);
                let chance = w.visit[distance].at(turns_each);
                let odds = &mut odds[cells.count_ones() as usize - 1];
                let moved = odds.map(|odds| odds * chance);
                *odds = [
                    odds[0] - moved[0],
                    odds[1] + moved[0] - moved[1],
                    odds[2] + moved[1] - moved[2],
                    odds[3] + moved[2],
                ];
            }
        }
        (odds, count(room & !ground.tickets))
    }

    /// The expected points for sets and variety, with the attractions yet to be built.
    #[inline(always)]
    fn sets_and_variety(&self, odds: &[[f32; 4]; MAX_SIZE]) -> f32 {
        let (w, ground, offer) = (&WEIGHTS, self.ground, &self.position.offer);
        let scoring = &self.game.components.scoring;
        // Building takes one turn and the ticket another, and those that wait need theirs first.
        let turns = (self.turns - 1.0 - 0.5 * f32::from(ground.ticketless)).max(0.0);
        let tiles = (count(self.later.reach & ground.unlaid()) / 4.0).min(turns / 2.0);
        let fitting = fitting_shapes(Shape::up_to(5), self.usable);
        let (mut sets, mut variety) = (0.0, scoring.variety as f32);
        for (index, [none, one, two, more]) in odds.iter().copied().enumerate() {
            let size = index as u8 + 1;
            let room = if fitting & offer.shapes & Shape::sized(size) != 0 {
                1.0
            } else if size == 1 || fitting & Shape::sized(size - 1) != 0 {
                w.room.at(tiles)
            } else {
                w.room.at(tiles) * w.far_from_room
            };
            let on_offer = of_size(&offer.counts, size);
            let if_offered = |copies, chance: f32| if on_offer >= copies { chance } else { 0.0 };
            let first = if_offered(1, w.build[index].at(turns) * room);
            let material = w
                .material
                .at((count(self.usable) + 2.0 * tiles) / f32::from(size));
            let again = w.build_again[index].at(turns) * material;
            let (second, third) = (
                first * if_offered(2, again),
                first * if_offered(3, again * again),
            );
            let set = more + two * first + one * second + none * third;
            let further = ground.ticketed[index].saturating_sub(3);
            sets += set * scoring.sets[index] as f32
                + f32::from(further) * scoring.further[index] as f32;
            variety *= 1.0 - none * (1.0 - first);
        }
        sets + variety
    }

    /// What else tells a promising fairground from a poor one.
    #[inline(always)]
    fn land(&self) -> [f32; LAND] {
        let (ground, components) = (self.ground, &self.game.components);
        let (sites, unlaid, reach) = (self.usable, ground.unlaid(), self.now.reach);
        let [left, right] = components
            .entries
            .map(|entry| entry & (ground.walkways | unlaid | reach) & !ground.barkers != 0);
        let has_exit = f32::from(reach & components.gates != 0);
        let may_have_exit = f32::from(self.later.reach & components.gates != 0);
        let barker_in_sight = f32::from(left && right && self.position.barker_supply > 0);
        let ticketless = ground.built & !ground.tickets;
        [
            1.0,
            count(sites),
            count(sites & self.now.front),
            count(sites & beside(unlaid, false)),
            count(sites & beside(sites, false)),
            count(reach),
            count(unlaid) / 4.0,
            count(self.now.front & unlaid).min(4.0),
            barker_in_sight * f32::from(ground.entrances != 0b11),
            barker_in_sight,
            count(ground.guests),
            count(ground.guests & TOP_HALF),
            count(ground.guests & TOP_HALF) * has_exit + count(ground.guests & RANK_8),
            has_exit,
            may_have_exit,
            count(ground.barkers),
            count(ticketless & self.now.front),
            count(self.later.reach & unlaid) / 4.0,
            f32::from(ground.ticketless),
        ]
    }
}
