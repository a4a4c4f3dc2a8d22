//! The order of play: which chapter offers and takes each action, and what runs on after it.

use meeplekit_core::{Action, ActionSet};

use crate::actions::{CLAIM, END_TURN, PASS, SELL, USE};
use crate::position::{Phase, Turn};
use crate::{FiveTribes, Position};

impl Position {
    /// Adds the mover's actions.
    #[inline(always)]
    pub(crate) fn legal_actions(&self, game: &FiveTribes, legal: &mut ActionSet) {
        if !self.turn.pending.is_empty() {
            return self.offer_resolutions(game, legal);
        }
        let moment = match self.phase {
            Phase::Bidding => return self.offer_bids(legal),
            Phase::Lifting => self.offer_lifts(legal),
            Phase::Landing => return self.offer_landings(legal),
            Phase::Sowing => return self.offer_drops(legal),
            Phase::Claiming => {
                legal.add(CLAIM, 1);
                return legal.add(PASS, 1);
            }
            Phase::Builders => self.offer_builds(legal),
            Phase::Assassins => self.offer_assassinations(game, legal),
            Phase::TileAction => self.offer_tile_action(legal),
            Phase::Sale => self.offer_sale(legal),
            Phase::Setup | Phase::CleanUp | Phase::Over => return,
        };
        self.offer_powers(game, moment, legal);
    }

    /// Plays a legal action, and runs on to the next decision or draw.
    #[inline(always)]
    pub(crate) fn apply(&mut self, game: &FiveTribes, action: Action) {
        if action >= USE {
            return self.apply_power(game, action);
        }
        match self.phase {
            Phase::Bidding => return self.take_bid(action),
            Phase::Lifting if action == PASS => self.phase = Phase::Sale,
            Phase::Lifting => return self.lift(action),
            Phase::Landing => self.choose_landing(action),
            Phase::Sowing => self.drop_meeple(action),
            Phase::Claiming => self.answer_claim(game, action == CLAIM),
            Phase::Builders => self.take_build(action),
            Phase::Assassins => self.assassinate(game, action),
            Phase::TileAction => self.take_tile_action(action),
            Phase::Sale if action == END_TURN => return self.end_turn(game),
            Phase::Sale => self.sell(usize::from(action - SELL)),
            Phase::Setup | Phase::CleanUp | Phase::Over => return,
        }
        self.advance(game);
    }

    /// Plays each phase from the current one that public facts leave without a decision.
    #[inline(always)]
    fn advance(&mut self, game: &FiveTribes) {
        if self.phase == Phase::Sowing {
            if !self.make_forced_drops() {
                return;
            }
            self.collect(game);
        }
        if !self.turn.pending.is_empty() {
            return;
        }
        if self.phase == Phase::Builders && !self.asks_builders() {
            self.build(0);
        }
        if self.phase == Phase::Assassins && !self.asks_assassins(game) {
            self.end_tribe_action();
        }
        if self.phase == Phase::TileAction && !self.asks_tile_action() {
            self.take_compulsory_tile_action();
        }
        if self.phase == Phase::Sale && !self.asks_sale() {
            self.end_turn(game);
        }
    }

    /// [`Position::advance`] for rare callers, so that hot loops hold one copy of it.
    #[inline(never)]
    pub(crate) fn run_on(&mut self, game: &FiveTribes) {
        self.advance(game);
    }

    /// Sends the next marker back to the bid track, and starts its turn.
    #[inline(always)]
    pub(crate) fn begin_turn(&mut self) {
        let player = self.turn_order.remove(0);
        self.bid_order.push(player);
        (self.player, self.phase) = (player as u8, Phase::Lifting);
    }

    #[inline(always)]
    fn end_turn(&mut self, game: &FiveTribes) {
        self.turn = Turn::default();
        if !self.turn_order.is_empty() && (game.finish_round || !self.last_round) {
            return self.begin_turn();
        }
        self.player = 0;
        if self.last_round {
            self.phase = Phase::Over;
        } else {
            self.phase = Phase::CleanUp;
            self.refill(game);
        }
    }

    /// How many bids and turns are finished.
    #[inline(always)]
    pub(crate) fn turn_number(&self, game: &FiveTribes) -> u32 {
        let (markers, in_turn) = (game.markers(), usize::from(self.phase.in_turn()));
        let in_round = match self.phase {
            Phase::Setup | Phase::Bidding => self.turn_order.len(),
            _ => markers + self.bid_order.len() - in_turn,
        };
        (usize::from(self.round - 1) * 2 * markers + in_round) as u32
    }
}
