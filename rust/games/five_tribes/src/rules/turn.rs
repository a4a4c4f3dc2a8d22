//! The order of play: which chapter offers and takes each action, and what runs on after it.

use meeplekit_core::{ActionSet, Log};

use crate::board::Hand;
use crate::pieces::djinns::Djinns;
use crate::pieces::slots::Slots;
use crate::pieces::turn::Turn;
use crate::rules::actions::{CLAIM, DROP, Move, PASS};
use crate::rules::effects::{Deed, Effect, Event};
use crate::{FiveTribes, Position};

impl Position {
    /// Adds the mover's actions.
    #[inline(always)]
    pub(crate) fn legal_actions(&self, game: &FiveTribes, legal: &mut ActionSet) {
        if self.power.is_some() {
            return self.offer_resolutions(game, legal);
        }
        let moment = match self.turn {
            Turn::Bidding { sold } => return self.offer_bids(sold, legal),
            Turn::Lifting => self.offer_lifts(legal),
            Turn::Landing { start, pile } => return self.offer_landings(start, pile, legal),
            Turn::Sowing { drops, .. } => return legal.add(DROP, drops.bits().into()),
            Turn::Claiming(_) => {
                legal.add(CLAIM, 1);
                return legal.add(PASS, 1);
            }
            Turn::Builders(_) => self.offer_builds(legal),
            Turn::Assassins(assassins) => self.offer_kills(game, assassins, legal),
            Turn::TileAction { end } => self.offer_tile_action(end, legal),
            Turn::Sale { sold } => self.offer_sale(sold, legal),
            Turn::Setup | Turn::CleanUp | Turn::Over => return,
        };
        self.offer_powers(game, moment, legal);
    }

    /// Plays a legal move, and runs on to the next decision or draw.
    #[inline(always)]
    pub(crate) fn apply(&mut self, game: &FiveTribes, action: Move, log: impl Log<Effect>) {
        match (action, self.turn) {
            (Move::Bid(bid), _) => {
                self.bid(bid, log);
                return self.end_bid(log);
            }
            (Move::Lift(start), _) => return self.lift(start, log),
            (Move::Land(tribe, tile), Turn::Landing { start, pile }) => {
                log.note(|| self.by_mover(Deed::Aim { tile, tribe }));
                self.sow(game, Hand::new(start, pile, tile, tribe), log);
            }
            (Move::Drop(heading, tribe), Turn::Sowing { mut hand, .. }) => {
                self.drop_meeple(&mut hand, (heading, tribe), log);
                self.sow(game, hand, log);
            }
            (Move::Claim, Turn::Claiming(claim)) => self.answer_claim(game, claim, true, log),
            (Move::Build(fakirs), Turn::Builders(builders)) => {
                self.discard_fakirs(fakirs.into(), log);
                self.pay_builders(builders, fakirs, log);
            }
            (Move::Kill(tribe, tile), Turn::Assassins(assassins)) => {
                self.kill_on(game, assassins, tribe, tile, log);
            }
            (Move::KillHeld(seats_on, tribe), Turn::Assassins(assassins)) => {
                let opponent = game.seat_after(self.player(), seats_on.into());
                self.kill_held(assassins, tribe, opponent, log);
            }
            (Move::Place(piece), Turn::TileAction { end }) => {
                self.place(piece, end, log);
                self.turn = Turn::SALE;
            }
            (Move::Buy(place), Turn::TileAction { end }) => {
                self.buy(end, [place], log);
                self.turn = Turn::SALE;
            }
            (Move::BuyPair(places), Turn::TileAction { end }) => {
                self.buy(end, places, log);
                self.turn = Turn::SALE;
            }
            (Move::Summon(payment, djinn), _) => {
                self.summon(payment, djinn, log);
                self.turn = Turn::SALE;
            }
            (Move::Sell(good), Turn::Sale { sold }) => {
                self.turn = Turn::Sale {
                    sold: self.sell(sold, good.into(), log),
                };
            }
            (Move::Sell(good), Turn::Bidding { sold }) => {
                return self.turn = Turn::Bidding {
                    sold: self.sell(sold, good.into(), log),
                };
            }
            (Move::EndTurn, _) => return self.end_turn(game, log),
            (Move::Pass, _) => self.pass(game, log),
            (Move::Use((payment, djinn)), _) => self.invoke(game, payment, djinn, log),
            (Move::Target(tile), _) => self.aim(game, tile, log),
            (Move::Keep(djinn), _) => self.keep(djinn, log),
            _ => unreachable!("the move belongs to another step"),
        }
        self.advance(game, log);
    }

    /// Leaves out the current step.
    #[inline]
    fn pass(&mut self, game: &FiveTribes, log: impl Log<Effect>) {
        if let Turn::Bidding { .. } = self.turn {
            self.bid_nothing(log);
            return self.end_bid(log);
        }
        log.note(|| self.by_mover(Deed::Pass(self.phase())));
        match self.turn {
            Turn::Claiming(claim) => self.answer_claim(game, claim, false, log),
            Turn::Assassins(assassins) => {
                (self.power, self.turn) = (None, Turn::TileAction { end: assassins.end });
            }
            _ => self.turn = Turn::SALE,
        }
    }

    /// Plays a possible outcome, and runs on to the next decision or draw.
    #[inline]
    pub(crate) fn apply_outcome(&mut self, game: &FiveTribes, kind: usize, log: impl Log<Effect>) {
        if self.power.is_none() {
            return self.lay_out(game, kind, log);
        }
        self.receive(game, kind, log);
        self.run_on(game, log);
    }

    /// Plays each step from the current one that public facts leave without a decision.
    #[inline(always)]
    fn advance(&mut self, game: &FiveTribes, log: impl Log<Effect>) {
        if self.power.is_some() {
            return;
        }
        if let Turn::Builders(builders) = self.turn
            && !self.asks_builders()
        {
            self.pay_builders(builders, 0, log);
        }
        if let Turn::Assassins(assassins) = self.turn
            && !self.asks_assassins(game, assassins)
        {
            self.turn = Turn::TileAction { end: assassins.end };
        }
        if let Turn::TileAction { end } = self.turn
            && !self.asks_tile_action(end)
        {
            if let Some(piece) = self.piece_due(end) {
                self.place(piece, end, log);
            }
            self.turn = Turn::SALE;
        }
        if let Turn::Sale { sold } = self.turn
            && !self.asks_sale(sold)
        {
            self.end_turn(game, log);
        }
    }

    /// Plays on from any position to its next decision or draw. It is for rare callers, and out of
    /// line so that hot loops hold no second copy of [`Position::advance`].
    #[inline(never)]
    pub(crate) fn run_on(&mut self, game: &FiveTribes, log: impl Log<Effect>) {
        if let Turn::Sowing { hand, .. } = self.turn {
            self.sow(game, hand, log);
        }
        self.advance(game, log);
    }

    #[inline]
    fn end_bid(&mut self, log: impl Log<Effect>) {
        if self.bid_order.is_empty() {
            self.paid_slots = Slots::NONE;
            self.begin_turn(log);
        } else {
            self.call_bidder();
        }
    }

    /// Sends the next marker back to the bid track, and starts its turn.
    #[inline(always)]
    fn begin_turn(&mut self, log: impl Log<Effect>) {
        let player = self.turn_order.remove(0);
        self.bid_order.push(player);
        (self.player, self.turn) = (player as u8, Turn::Lifting);
        log.note(|| self.by_mover(Deed::BeginTurn));
    }

    #[inline(always)]
    fn end_turn(&mut self, game: &FiveTribes, log: impl Log<Effect>) {
        log.note(|| self.by_mover(Deed::EndTurn));
        self.used = Djinns::NONE;
        if !self.turn_order.is_empty() && (game.finish_round || !self.last_round) {
            return self.begin_turn(log);
        }
        self.player = 0;
        if self.last_round {
            self.turn = Turn::Over;
            log.note(|| {
                Effect::Table(Event::EndGame {
                    scores: self.scores(game.players).map(Some),
                    secret: self.seats.map(|seat| !seat.hidden.is_empty()),
                })
            });
        } else {
            self.turn = Turn::CleanUp;
            self.refill(game, log);
        }
    }

    /// How many bids and turns are finished.
    #[inline]
    pub(crate) fn turn_number(&self, game: &FiveTribes) -> u32 {
        let (markers, in_turn) = (game.markers(), usize::from(self.phase().in_turn()));
        let in_round = match self.turn {
            Turn::Setup | Turn::Bidding { .. } => self.turn_order.len(),
            _ => markers + self.bid_order.len() - in_turn,
        };
        (usize::from(self.round - 1) * 2 * markers + in_round) as u32
    }
}
