//! The points that a player can expect at the end.
//!
//! Each attraction, built or yet to be, gets a chance of ending with a ticket. Those give the odds
//! of each set and of variety, so the estimate follows the components' score values. The lie of the
//! land adds a few points that fade as turns run out. The weights were fitted, by least squares on
//! temporal-difference targets, to games that the greedy player played with this very estimate.

use meeplekit_core::{Action, ActionSet, Rules, Standing, cpu};

use super::Paths;
use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::paths::flood;
use crate::kernels::placements::fitting_shapes;
use crate::kernels::shapes::{MAX_SIZE, ShapeSet};
use crate::pieces::fairground::Fairground;
use crate::pieces::numbers::NUMBERS;
use crate::pieces::offer::of_size;
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::pieces::tricks::Ability;

/// A chance that rises with some amount, such as the turns left, towards `limit` or until certain.
#[derive(Clone, Copy)]
struct Rising {
    limit: f32,
    /// The amount at which it is half that.
    half: f32,
}

impl Rising {
    #[inline(always)]
    fn at(self, amount: f32) -> f32 {
        (self.limit * amount / (amount + self.half)).min(1.0)
    }
}

const fn rising(limit: f32, half: f32) -> Rising {
    Rising { limit, half }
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
    /// Enough sites for a whole set, by the sites to come for each cell of one attraction.
    material: Rising,
    /// Tickets to come: for each turn left, and for each that guests' attractions have room for.
    tickets_to_come: [f32; 2],
    /// The doubt about that, in tickets for the root of each turn left.
    ticket_doubt: f32,
    /// How the worth of the land and of abilities fades with the turns left.
    fade: Rising,
    /// Points for each ability.
    abilities: [f32; Ability::ALL.len()],
    /// Points for each turn left.
    turn: f32,
    /// Points for each number that is unused this round.
    numbers: [f32; NUMBERS as usize],
}

const WEIGHTS: Weights = Weights {
    visit: [rising(2.37, 1.54), rising(0.99, 0.21), rising(0.87, 7.44)],
    build: [
        rising(1.47, 10.7),
        rising(1.9, 30.2),
        rising(1.96, 36.9),
        rising(1.22, 9.78),
        rising(1.32, 18.6),
    ],
    build_again: [
        rising(1.92, 30.6),
        rising(2.07, 36.8),
        rising(3.21, 54.1),
        rising(2.43, 40.9),
        rising(2.18, 42.5),
    ],
    room: rising(1.87, 9.16),
    material: rising(2.03, 13.2),
    tickets_to_come: [0.54, 0.73],
    ticket_doubt: 0.62,
    fade: rising(2.06, 27.5),
    abilities: [2.6, 2.96, 0.58, 7.24, 5.16, 2.92],
    turn: 0.35,
    numbers: [-0.22, -0.05, -0.03, 0.11, 0.27],
};

#[inline(always)]
fn count(cells: CellSet) -> f32 {
    cells.len() as f32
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
                    + ground.numbers_left.0.count_ones() as u8;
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
    now: Paths,
    /// Where they could if every empty slot were walkways.
    later: Paths,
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
            Paths::new(game, ground, CellSet::EMPTY),
            Paths::new(game, ground, ground.unlaid()),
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
        self.sets_and_variety(&odds)
            + scoring.tickets as f32 * enough_tickets
            + (barkers + big_top + mallets) as f32
            + fade * (self.land() + weighted(&w.abilities, ground.abilities))
            + w.turn * self.turns
            + weighted(&w.numbers, ground.numbers_left.0)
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
        let near = flood(
            ground.guests | entries & self.now.reach,
            self.now.reach,
            3,
            false,
        )
        .beside(false);
        let turns_each = self.turns / f32::from(ground.ticketless.max(1));
        let mut room = CellSet::EMPTY;
        for cells in ground.attractions_on(self.later.front) {
            room |= cells.when(cells.meets(self.now.front));
            if !cells.meets(ground.tickets) {
                let distance =
                    usize::from(!cells.meets(near)) + usize::from(!cells.meets(self.now.front));
                let chance = w.visit[distance].at(turns_each);
                let odds = &mut odds[cells.len() as usize - 1];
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
        let fitting = fitting_shapes(offer.shapes, self.usable);
        let (mut sets, mut variety) = (0.0, scoring.variety as f32);
        for (index, [none, one, two, more]) in odds.iter().copied().enumerate() {
            let size = index as u8 + 1;
            let fits = (fitting & ShapeSet::sized(size)).any();
            let room = if fits { 1.0 } else { w.room.at(tiles) };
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

    /// Points for what else tells a promising fairground from a poor one.
    #[inline(always)]
    fn land(&self) -> f32 {
        let (ground, components) = (self.ground, &self.game.components);
        let (sites, unlaid, reach) = (self.usable, ground.unlaid(), self.now.reach);
        let [left, right] = components
            .entries
            .map(|entry| entry.meets((ground.walkways | unlaid | reach) & !ground.barkers));
        let has_exit = f32::from(reach.meets(components.gates));
        let may_have_exit = f32::from(self.later.reach.meets(components.gates));
        let barker_in_sight = f32::from(left && right && self.position.barker_supply > 0);
        let ticket_room = ground.built & !ground.tickets;
        let terms = [
            (-0.44, 1.0),
            // Room to build.
            (0.15, count(sites)),
            (0.91, count(sites & self.now.front)),
            (0.11, count(sites & unlaid.beside(false))),
            (0.48, count(sites & sites.beside(false))),
            // Room to walk, and to grow.
            (-0.17, count(unlaid) / 4.0),
            (0.68, count(self.now.front & unlaid).min(4.0)),
            (-0.65, count(self.later.reach & unlaid) / 4.0),
            // Barkers.
            (
                1.31,
                barker_in_sight * f32::from(ground.entrances.0 != 0b11),
            ),
            (1.76, barker_in_sight),
            (0.13, count(ground.barkers)),
            // Guests, on their way to the big top.
            (-1.4, count(ground.guests)),
            (0.13, count(ground.guests & CellSet::TOP_HALF)),
            (1.49, count(ground.guests & CellSet::TOP_HALF) * has_exit),
            (1.49, count(ground.guests & CellSet::RANK_8)),
            (0.64, has_exit),
            (0.27, may_have_exit),
            // Tickets.
            (0.31, count(ticket_room & self.now.front)),
            (0.36, f32::from(ground.ticketless)),
        ];
        terms.iter().map(|(points, amount)| points * amount).sum()
    }
}
