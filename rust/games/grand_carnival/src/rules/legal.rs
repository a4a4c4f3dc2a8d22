//! Which actions each step offers. Only those that can be finished are.

use meeplekit_core::{Action, ActionSet};

use crate::kernels::placements::{fitting_orientations, mask};
use crate::pieces::numbers::{NUMBERS, Numbers};
use crate::pieces::position::{Phase, Position};
use crate::pieces::tricks::Ability;
use crate::rules::actions::{
    BARKER, BUILD, KEEP, LAY, MOVE, MOVE_FROM_ENTRANCE, NO_BARKER, NUMBER, ORIENT, PASS, PLACE,
    REFRESH, ROTATE, TAKE, TO, TO_BIG_TOP,
};
use crate::rules::options::GrandCarnival;
use crate::rules::walks::Walks;

impl Position {
    #[inline(always)]
    pub(crate) fn offer(&self, game: &GrandCarnival, legal: &mut ActionSet) {
        let (ground, number) = (self.own(), self.number);
        match self.phase {
            Phase::Number => match self.playable_numbers(game) {
                Numbers::NONE => legal.add_if(PASS, true),
                playable => legal.add(NUMBER, playable.0.into()),
            },
            Phase::Action => {
                if ground.empty_slots != 0 {
                    legal.add(TAKE, Numbers::up_to(number).0.into());
                }
                legal.add(BUILD, self.buildable(number).0.into());
                let movers = Walks::new(game, ground, number).movers();
                legal.add(MOVE, movers.cells.0);
                legal.add(MOVE_FROM_ENTRANCE, movers.entrances.0.into());
            }
            Phase::Rotate(tile) => legal.add(ROTATE, tile.turns().into()),
            Phase::Lay(_) => legal.add(LAY, ground.empty_slots.into()),
            Phase::Refresh => {
                legal.add_if(REFRESH, true);
                legal.add_if(KEEP, true);
            }
            Phase::Orient(shape) => {
                let first = ORIENT + Action::from(shape.first_orientation().0);
                legal.add(first, fitting_orientations(shape, ground.free_sites()));
            }
            Phase::Place(orientation) => legal.add(PLACE, mask(orientation, ground.free_sites()).0),
            Phase::Walk(start) => {
                let ends = Walks::new(game, ground, number).ends(start);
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
    fn playable_numbers(&self, game: &GrandCarnival) -> Numbers {
        let ground = self.own();
        // The blind draw is open to every number.
        if ground.empty_slots != 0 {
            return ground.numbers_left;
        }
        // So is a guest's single step, unless steps are exact.
        if !game.exact_steps && !Walks::new(game, ground, 1).movers().is_empty() {
            return ground.numbers_left;
        }
        let smallest = self.buildable(NUMBERS).iter().next();
        let to_build = smallest.map_or(Numbers::NONE, |shape| {
            ground.numbers_left.at_least(shape.size())
        });
        // A guest with no single step has no move at all, unless other guests may be passed.
        if !game.exact_steps && !ground.can(Ability::PassGuests) {
            return to_build;
        }
        ground.numbers_left.filter(
            #[inline(always)]
            |number| {
                to_build.contains(number) || !Walks::new(game, ground, number).movers().is_empty()
            },
        )
    }
}
