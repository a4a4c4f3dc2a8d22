//! A turn, step by step: the chapter to which each move belongs.

use meeplekit_core::Log;

use crate::pieces::position::{Phase, Position};
use crate::rules::actions::Move;
use crate::rules::effects::Effect;
use crate::rules::options::GrandCarnival;

impl Position {
    /// Plays a legal move.
    #[inline(always)]
    pub(crate) fn play(&mut self, game: &GrandCarnival, chosen: Move, log: impl Log<Effect>) {
        let player = self.seat();
        let next = match (chosen, self.phase) {
            (Move::Number(number), _) => self.cover(number, log),
            (Move::Pass, _) => self.pass(log),

            (Move::Take(position), _) => self.take_tile(position, log),
            (Move::Rotate(tile), _) => {
                log.note(|| Effect::Rotate { player, tile });
                Some(Phase::Lay(tile))
            }
            (Move::Lay(slot), Phase::Lay(tile)) => self.lay(tile, slot, log),
            (Move::Refresh, _) => self.refresh(log),
            (Move::Keep, _) => {
                log.note(|| Effect::Keep { player });
                None
            }

            (Move::Build(shape), _) => self.take_attraction(shape, log),
            (Move::Orient(orientation), _) => self.orient(orientation, log),
            (Move::Place(anchor), Phase::Place(orientation)) => {
                self.build(orientation, anchor.into(), log)
            }

            (Move::Guest(guest), _) => {
                log.note(|| Effect::ChooseGuest { player, guest });
                Some(Phase::Walk(guest))
            }
            (Move::To(end), Phase::Walk(start)) => self.walk(game, start, end, log),
            (Move::Barker(cell), _) => self.place_barker(cell.into(), log),
            (Move::NoBarker, _) => {
                log.note(|| Effect::NoBarker { player });
                None
            }

            (Move::Lay(_) | Move::Place(_) | Move::To(_), _) => {
                unreachable!("these moves are legal only with their piece in hand")
            }
        };
        self.go_on(game, next, log);
    }
}
