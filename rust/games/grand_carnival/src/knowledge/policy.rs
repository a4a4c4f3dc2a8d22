//! A quick, plausible way to play: each step takes the action whose best finish has most merit,
//! with a little noise so that playouts differ.

use meeplekit_core::{Action, ActionSet, Rng};

use super::merit::{Judge, NONE, Needs};
use super::weights::{Merit, Weights};
use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::foundations::{Slot, Tile};
use crate::pieces::numbers::NUMBERS;
use crate::pieces::position::{Phase, Position};
use crate::pieces::spots::{Ends, Spot};
use crate::rules::actions::*;
use crate::rules::walks::Walks;

/// The most noise in a merit: a power of two, less one.
const NOISE: u64 = 7;

impl GrandCarnival {
    #[inline(always)]
    pub(crate) fn advise(
        &self,
        weights: &Weights,
        position: &Position,
        legal: &ActionSet,
        rng: &mut Rng,
    ) -> Action {
        let (phase, judge) = (position.phase, Judge::new(self, weights, position));
        let needs = match phase {
            Phase::Number | Phase::Action | Phase::Walk(_) => Needs::new(self, position),
            _ => Needs::default(),
        };
        let by_number = match phase {
            Phase::Number => self.merit_by_number(position, &judge, &needs),
            _ => [NONE; NUMBERS as usize],
        };
        let (mut best, mut noise) = ((Merit::MIN, 0), rng.next_u64());
        for action in legal.iter() {
            let past = |first: Action| (action - first) as u8;
            let merit = match (phase, action) {
                (_, ..PASS) => {
                    by_number[usize::from(action)] + weights.number[usize::from(past(NUMBER))]
                }
                (_, TAKE..BUILD) => judge.take(past(TAKE) + 1, &needs),
                (_, BUILD..MOVE) => judge.build(Shape(past(BUILD)), &needs),
                (_, MOVE..ROTATE) => {
                    let (start, walks) = (
                        Spot(past(MOVE)),
                        Walks::new(self, position.own(), position.number),
                    );
                    judge.best_walk(start, walks.ends(start), &needs)
                }
                (_, ROTATE..LAY) => judge.best_slot(Tile(past(ROTATE))),
                (Phase::Lay(tile), _) => judge.lay(tile, Slot(past(LAY))),
                (_, ORIENT..PLACE) => judge.best_place(Orientation(past(ORIENT))),
                (Phase::Place(orientation), _) => judge.place(orientation.at(past(PLACE).into())),
                (Phase::Walk(start), TO_BIG_TOP) => judge.walk(start, Spot::BIG_TOP, &needs),
                (Phase::Walk(start), _) => judge.walk(start, Spot(past(TO)), &needs),
                (_, BARKER..NO_BARKER) => judge.barker(CellSet::of(past(BARKER).into())),
                (_, PASS | NO_BARKER) => NONE,
                _ => 0,
            };
            best = best.max((merit + (noise & NOISE) as Merit, action));
            noise = noise.rotate_right(5);
        }
        best.1
    }

    /// The merit of the best action at each unused number. What a number allows, a higher one
    /// nearly always does too, so each action is judged once.
    #[inline(always)]
    fn merit_by_number(
        &self,
        position: &Position,
        judge: &Judge,
        needs: &Needs,
    ) -> [Merit; NUMBERS as usize] {
        let ground = position.own();
        let highest = 8 - ground.numbers_left.0.leading_zeros() as u8;
        let mut merits = [NONE; NUMBERS as usize];
        let mut offer = |number: u8, merit: Merit| {
            let best = &mut merits[usize::from(number) - 1];
            *best = merit.max(*best);
        };
        for number in (1..=highest).filter(|_| ground.empty_slots != 0) {
            offer(number, judge.take(number, needs));
        }
        for shape in position.buildable(highest).iter() {
            offer(shape.size(), judge.build(shape, needs));
        }
        for start in Walks::new(self, ground, highest).movers().iter() {
            let mut seen = CellSet::EMPTY;
            for number in ground.numbers_left.iter() {
                let ends = Walks::new(self, ground, number).ends(start);
                offer(
                    number,
                    judge.best_walk(
                        start,
                        Ends {
                            cells: ends.cells & !seen,
                            ..ends
                        },
                        needs,
                    ),
                );
                seen = ends.cells;
            }
        }
        for number in 1..merits.len() {
            merits[number] = merits[number].max(merits[number - 1]);
        }
        merits
    }
}
