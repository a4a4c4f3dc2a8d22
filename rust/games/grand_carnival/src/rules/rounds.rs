//! The numbers, and the order of turns and rounds.

use meeplekit_core::Log;

use crate::pieces::numbers::{NUMBERS, Numbers};
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::rules::effects::Effect;
use crate::rules::options::GrandCarnival;

impl GrandCarnival {
    /// Who starts a round, counted from 0.
    #[inline]
    pub(crate) fn start_player(&self, round: u8) -> u8 {
        if self.rotate_start {
            round % self.players
        } else {
            0
        }
    }
}

impl Position {
    #[inline]
    pub(crate) fn cover(&mut self, number: u8, log: impl Log<Effect>) -> Option<Phase> {
        self.own_mut().numbers_left = self.own().numbers_left.without(number);
        self.number = number;
        log.note(|| Effect::Cover {
            player: self.seat(),
            number,
        });
        Some(Phase::Action)
    }

    /// A player with no action covers the lowest number, and does nothing.
    #[inline]
    pub(crate) fn pass(&mut self, log: impl Log<Effect>) -> Option<Phase> {
        let number = self.own().numbers_left.lowest();
        self.own_mut().numbers_left = self.own().numbers_left.without(number);
        log.note(|| Effect::Pass {
            player: self.seat(),
            number,
        });
        None
    }

    /// Goes to the turn's next step, or ends the turn if it has none.
    #[inline]
    pub(crate) fn go_on(
        &mut self,
        game: &GrandCarnival,
        next: Option<Phase>,
        log: impl Log<Effect>,
    ) {
        match next {
            Some(phase) => self.phase = phase,
            None => self.end_turn(game, log),
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, game: &GrandCarnival, log: impl Log<Effect>) {
        self.check_tricks(log);
        log.note(|| Effect::EndTurn {
            player: self.seat(),
        });
        (self.phase, self.number) = (Phase::Number, 0);
        self.turn += 1;
        self.player = if self.player + 1 == game.players {
            0
        } else {
            self.player + 1
        };
        if self.turn == NUMBERS * game.players {
            self.end_round(game, log);
        }
    }

    #[cold]
    fn end_round(&mut self, game: &GrandCarnival, log: impl Log<Effect>) {
        if self.round + 1 == ROUNDS {
            (self.phase, self.player) = (Phase::Over, 0);
            return log.note(|| Effect::GameOver);
        }
        self.round += 1;
        (self.turn, self.player) = (0, game.start_player(self.round));
        for ground in &mut self.fairgrounds {
            ground.numbers_left = Numbers::ALL;
        }
        log.note(|| Effect::Round {
            round: self.round,
            player: self.seat(),
        });
    }
}
