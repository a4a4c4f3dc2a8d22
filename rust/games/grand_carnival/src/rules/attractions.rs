//! Building an attraction.

use meeplekit_core::Log;

use crate::kernels::cells::Cell;
use crate::kernels::placements::fitting_shapes;
use crate::kernels::shapes::{Orientation, Shape, ShapeSet};
use crate::pieces::position::{Phase, Position};
use crate::rules::effects::Effect;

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

    #[inline]
    pub(crate) fn take_attraction(&mut self, shape: Shape, log: impl Log<Effect>) -> Option<Phase> {
        self.offer.take(shape);
        log.note(|| Effect::TakeAttraction {
            player: self.seat(),
            shape,
        });
        match shape.orientation_count() {
            1 => self.orient(shape.first_orientation(), log),
            _ => Some(Phase::Orient(shape)),
        }
    }

    #[inline]
    pub(crate) fn orient(&self, orientation: Orientation, log: impl Log<Effect>) -> Option<Phase> {
        log.note(|| Effect::Orient {
            player: self.seat(),
            orientation,
        });
        Some(Phase::Place(orientation))
    }

    #[inline(always)]
    pub(crate) fn build(
        &mut self,
        orientation: Orientation,
        anchor: Cell,
        log: impl Log<Effect>,
    ) -> Option<Phase> {
        let cells = orientation.at(anchor);
        self.own_mut().build(cells);
        log.note(|| Effect::Build {
            player: self.seat(),
            shape: orientation.shape(),
            cells,
        });
        None
    }
}
