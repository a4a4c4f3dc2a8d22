//! Taking control of tiles.

use meeplekit_core::Log;

use crate::board::{Tile, TileSet};
use crate::pieces::turn::{Claim, Collected, EmptiedBy, Turn};
use crate::rules::effects::{Deed, Effect, Event};
use crate::{FiveTribes, Position};

impl Position {
    /// Whether `tile` has no meeple and no camel, and the mover has a camel for it.
    #[inline(always)]
    pub(crate) fn can_claim(&self, tile: Tile) -> bool {
        !(self.board.occupied() | self.claimed()).contains(tile) & (self.mover().camels > 0)
    }

    /// Gives the mover the tile if they have just emptied it, or asks them if they may decline.
    #[inline]
    pub(crate) fn take_control(&mut self, game: &FiveTribes, claim: Claim, log: impl Log<Effect>) {
        let won = self.can_claim(claim.tile);
        if game.optional_claim && won {
            self.turn = Turn::Claiming(claim);
        } else {
            self.settle_claim(game, claim, won, log);
        }
    }

    /// [`Position::settle_claim`] for a player who was asked, which is rare.
    #[inline(never)]
    pub(crate) fn answer_claim(
        &mut self,
        game: &FiveTribes,
        claim: Claim,
        takes: bool,
        log: impl Log<Effect>,
    ) {
        self.settle_claim(game, claim, takes, log);
    }

    /// Places the camel if the mover `takes` the tile, and goes on with the turn.
    #[inline(always)]
    fn settle_claim(
        &mut self,
        game: &FiveTribes,
        claim: Claim,
        takes: bool,
        log: impl Log<Effect>,
    ) {
        self.place_camel_if(takes, claim.tile, log);
        let end = claim.end;
        match claim.emptied_by {
            EmptiedBy::Sowing { tribe, count } => {
                self.begin_tribe_action(tribe, Collected { end, count }, log);
            }
            EmptiedBy::Kill { cards_due } => self.end_assassination(game, end, cards_due, log),
        }
    }

    /// Puts one of the mover's camels on `tile`, without a branch. Their last triggers the end.
    #[inline(always)]
    pub(crate) fn place_camel_if(&mut self, placed: bool, tile: Tile, log: impl Log<Effect>) {
        let seat = self.mover_mut();
        seat.tiles |= TileSet::of(tile).when(placed);
        seat.camels -= u8::from(placed);
        log.note_if(placed, || self.by_mover(Deed::Claim(tile)));
        self.trigger_end_if(self.mover().camels == 0, log);
    }

    /// Nothing undoes the end once it is triggered.
    #[inline]
    pub(crate) fn trigger_end_if(&mut self, triggered: bool, log: impl Log<Effect>) {
        log.note_if(triggered && !self.last_round, || {
            Effect::Table(Event::LastRound)
        });
        self.last_round |= triggered;
    }
}
