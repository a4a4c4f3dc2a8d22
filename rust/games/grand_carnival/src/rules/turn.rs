//! A turn, step by step: what may be chosen, and what a choice does.

use meeplekit_core::{Action, ActionSet};

use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::placements::{fitting_orientations, fitting_shapes, mask};
use crate::kernels::shapes::{Orientation, Shape, ShapeSet};
use crate::pieces::foundations::{Slot, Tile};
use crate::pieces::numbers::{NUMBERS, Numbers};
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::pieces::spots::Spot;
use crate::pieces::tricks::Ability;
use crate::rules::actions::*;
use crate::rules::guests::Walks;

impl GrandCarnival {
    #[inline(always)]
    pub(crate) fn list_actions(&self, position: &Position, legal: &mut ActionSet) {
        let (ground, number) = (position.own(), position.number);
        match position.phase {
            Phase::Number => {
                let playable = self.playable_numbers(position);
                legal.add(
                    NUMBER,
                    u64::from(playable.0) | u64::from(playable.is_empty()) << (PASS - NUMBER),
                );
            }
            Phase::Action => {
                let positions = u64::from(ground.empty_slots != 0) * ((1 << number) - 1);
                let shapes = u64::from(position.buildable(number).0);
                let movers = Walks::new(self, ground, number).movers();
                legal.add(TAKE, positions | shapes << (BUILD - TAKE));
                legal.add(MOVE, movers.cells.0);
                legal.add(MOVE_FROM_ENTRANCE, movers.entrances.0.into());
            }
            Phase::Rotate(tile) => legal.add(ROTATE, tile.turns().into()),
            Phase::Lay(_) => legal.add(LAY, ground.empty_slots.into()),
            Phase::Refresh => legal.add(REFRESH, 0b11),
            Phase::Orient(shape) => {
                let first = ORIENT + Action::from(shape.first_orientation().0);
                legal.add(first, fitting_orientations(shape, ground.free_sites()));
            }
            Phase::Place(orientation) => legal.add(PLACE, mask(orientation, ground.free_sites()).0),
            Phase::Walk(start) => {
                let ends = Walks::new(self, ground, number).ends(start);
                legal.add(TO, ends.cells.0);
                legal.add_if(TO_BIG_TOP, ends.big_top);
            }
            Phase::Barker => {
                legal.add(BARKER, ground.vacant_walkways().0);
                legal.add_if(NO_BARKER, true);
            }
            Phase::Deal | Phase::Draw | Phase::Refill | Phase::Over => {}
        }
    }

    /// The unused numbers at which the player has some action.
    #[inline(always)]
    pub(crate) fn playable_numbers(&self, position: &Position) -> Numbers {
        let ground = position.own();
        // The blind draw is open to every number.
        if ground.empty_slots != 0 {
            return ground.numbers_left;
        }
        // So is a guest's single step, unless steps are exact.
        if !self.exact_steps && !Walks::new(self, ground, 1).movers().is_empty() {
            return ground.numbers_left;
        }
        let shapes = position.buildable(NUMBERS);
        ground.numbers_left.filter(
            #[inline(always)]
            |number| {
                (shapes & ShapeSet::up_to(number)).any()
                    || !Walks::new(self, ground, number).movers().is_empty()
            },
        )
    }

    #[inline(always)]
    pub(crate) fn play(&self, position: &mut Position, action: Action) {
        let past = |first: Action| (action - first) as u8;
        let next = match position.phase {
            Phase::Number => position.cover(action),
            Phase::Action => Some(match action {
                TAKE => position.draw_tile(Phase::Draw),
                ..BUILD => {
                    let tile = position.railyard.take(past(TAKE) + 1);
                    position.holding(tile)
                }
                BUILD..MOVE => position.take_attraction(Shape(past(BUILD))),
                _ => Phase::Walk(Spot(past(MOVE))),
            }),
            Phase::Rotate(_) => Some(Phase::Lay(Tile(past(ROTATE)))),
            Phase::Lay(tile) => position.lay(tile, Slot(past(LAY))),
            Phase::Refresh if action == REFRESH => {
                position.railyard.discard_face_up();
                position.refill()
            }
            Phase::Orient(_) => Some(Phase::Place(Orientation(past(ORIENT)))),
            Phase::Place(orientation) => {
                position.own_mut().build(orientation.at(past(PLACE).into()));
                None
            }
            Phase::Walk(start) => position.walk(start, end_of(action)),
            Phase::Barker => {
                let placed = action != NO_BARKER;
                position.own_mut().barkers |= CellSet::of(past(BARKER).into()).when(placed);
                position.barker_supply -= u8::from(placed);
                None
            }
            Phase::Refresh | Phase::Deal | Phase::Draw | Phase::Refill | Phase::Over => None,
        };
        self.go_on(position, next);
    }

    /// Goes to the turn's next step, or ends the turn if it has none.
    #[inline(always)]
    pub(crate) fn go_on(&self, position: &mut Position, next: Option<Phase>) {
        match next {
            Some(phase) => position.phase = phase,
            None => self.end_turn(position),
        }
    }

    #[inline(always)]
    fn end_turn(&self, position: &mut Position) {
        position.check_tricks();
        (position.phase, position.number) = (Phase::Number, 0);
        position.turn += 1;
        position.player = if position.player + 1 == self.players {
            0
        } else {
            position.player + 1
        };
        if position.turn == NUMBERS * self.players {
            self.end_round(position);
        }
    }

    #[cold]
    fn end_round(&self, position: &mut Position) {
        if position.round + 1 == ROUNDS {
            (position.phase, position.player) = (Phase::Over, 0);
            return;
        }
        position.round += 1;
        (position.turn, position.player) = (0, self.start_player(position.round));
        for ground in &mut position.fairgrounds {
            ground.numbers_left = Numbers::ALL;
        }
    }

    /// Who starts a round, counted from 0.
    #[inline(always)]
    pub(crate) fn start_player(&self, round: u8) -> u8 {
        if self.rotate_start {
            round % self.players
        } else {
            0
        }
    }
}

// Each step returns the next one, or `None` if it ends the turn.
impl Position {
    /// The shapes on offer that the player can build at `number`.
    #[inline(always)]
    pub(crate) fn buildable(&self, number: u8) -> ShapeSet {
        fitting_shapes(
            self.offer.shapes & ShapeSet::up_to(number),
            self.own().free_sites(),
        )
    }

    #[inline(always)]
    fn cover(&mut self, action: Action) -> Option<Phase> {
        let numbers = &mut self.own_mut().numbers_left;
        if action == PASS {
            *numbers = numbers.without(numbers.lowest());
            return None;
        }
        *numbers = numbers.without((action - NUMBER) as u8 + 1);
        self.number = (action - NUMBER) as u8 + 1;
        Some(Phase::Action)
    }

    #[inline(always)]
    fn draw_tile(&mut self, draw: Phase) -> Phase {
        self.railyard.prepare_draw();
        draw
    }

    /// The step after taking a tile.
    #[inline(always)]
    pub(crate) fn holding(&self, tile: Tile) -> Phase {
        match self.own().can(Ability::TurnFoundations) && tile.turns().count_ones() > 1 {
            true => Phase::Rotate(tile),
            false => Phase::Lay(tile),
        }
    }

    #[inline(always)]
    fn lay(&mut self, tile: Tile, slot: Slot) -> Option<Phase> {
        self.own_mut().lay(tile, slot);
        // The number 1 reaches only the blind draw.
        if self.number == 1 {
            Some(Phase::Refresh)
        } else {
            self.refill()
        }
    }

    /// Turns up a tile if the railyard lacks one.
    #[inline(always)]
    pub(crate) fn refill(&mut self) -> Option<Phase> {
        if self.railyard.is_full() {
            None
        } else {
            Some(self.draw_tile(Phase::Refill))
        }
    }

    #[inline(always)]
    fn take_attraction(&mut self, shape: Shape) -> Phase {
        self.offer.take(shape);
        match shape.orientation_count() {
            1 => Phase::Place(shape.first_orientation()),
            _ => Phase::Orient(shape),
        }
    }

    #[inline(always)]
    fn walk(&mut self, start: Spot, end: Spot) -> Option<Phase> {
        let ground = &mut self.fairgrounds[usize::from(self.player & 3)];
        ground.move_guest(start, end);
        if !ground.entrances.is_empty() || self.guest_supply == 0 {
            return None;
        }
        ground.admit_guests(&mut self.guest_supply);
        self.can_place_barker().then_some(Phase::Barker)
    }

    #[inline(always)]
    pub(crate) fn can_place_barker(&self) -> bool {
        self.barker_supply > 0 && self.own().vacant_walkways().any()
    }
}
