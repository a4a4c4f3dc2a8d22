//! Laying a foundation: taking a tile, turning it, and what becomes of the railyard.

use meeplekit_core::Log;
use meeplekit_core::counts::total;

use crate::pieces::foundations::{BLIND, Slot, Tile};
use crate::pieces::position::{Phase, Position};
use crate::pieces::tricks::Ability;
use crate::rules::effects::Effect;

// Each step returns the next one, or `None` if it ends the turn.
impl Position {
    #[inline]
    pub(crate) fn take_tile(&mut self, position: u8, log: impl Log<Effect>) -> Option<Phase> {
        let tile = (position != BLIND).then(|| self.railyard.take(position));
        log.note(|| Effect::TakeTile {
            player: self.seat(),
            position,
            tile,
        });
        match tile {
            Some(tile) => Some(self.holding(tile)),
            None => self.await_tile(Phase::Draw, log),
        }
    }

    /// The step after taking a tile.
    #[inline]
    pub(crate) fn holding(&self, tile: Tile) -> Phase {
        match self.own().can(Ability::TurnFoundations) && tile.turns().count_ones() > 1 {
            true => Phase::Rotate(tile),
            false => Phase::Lay(tile),
        }
    }

    #[inline]
    pub(crate) fn lay(&mut self, tile: Tile, slot: Slot, log: impl Log<Effect>) -> Option<Phase> {
        self.own_mut().lay(tile, slot);
        log.note(|| Effect::Lay {
            player: self.seat(),
            tile,
            slot,
        });
        // The number 1 reaches only the blind draw.
        if self.number == BLIND {
            Some(Phase::Refresh)
        } else {
            self.refill(log)
        }
    }

    #[inline]
    pub(crate) fn refresh(&mut self, log: impl Log<Effect>) -> Option<Phase> {
        log.note(|| Effect::Refresh {
            player: self.seat(),
            tiles: self.railyard.face_up.to_le_bytes().map(Tile),
        });
        self.railyard.discard_face_up();
        self.refill(log)
    }

    /// Puts a drawn tile face up, behind the others.
    #[inline]
    pub(crate) fn turn_up(&mut self, tile: Tile, log: impl Log<Effect>) {
        self.railyard.show(tile);
        log.note(|| Effect::TurnUp {
            tile,
            position: BLIND + self.railyard.shown,
        });
    }

    /// Calls for a tile if the railyard lacks one.
    #[inline]
    pub(crate) fn refill(&mut self, log: impl Log<Effect>) -> Option<Phase> {
        if self.railyard.is_full() {
            None
        } else {
            self.await_tile(Phase::Refill, log)
        }
    }

    #[inline]
    fn await_tile(&mut self, draw: Phase, log: impl Log<Effect>) -> Option<Phase> {
        let reshuffled = self.railyard.prepare_draw();
        log.note_if(reshuffled, || Effect::Reshuffle {
            tiles: total(&self.railyard.pile),
        });
        Some(draw)
    }
}
