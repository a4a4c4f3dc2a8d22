//! Moving meeples, and collecting them.

use meeplekit_core::{Action, ActionSet, Error, Log, Result};

use crate::board::{Colour, Hand, Heading, Pile, Tile, TileSet, own_match_fault};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::turn::{Claim, EmptiedBy, Turn};
use crate::rules::actions::{LAND, LIFT, Move, PASS, offer_by_colour, on_tile};
use crate::rules::effects::{Deed, Effect};
use crate::{FiveTribes, Position};

impl Position {
    /// Like the other offers of a step in which powers may be used, this returns the djinns whose
    /// moment it is.
    #[inline]
    pub(crate) fn offer_lifts(&self, legal: &mut ActionSet) -> Djinns {
        match self.liftable.is_empty() {
            true => legal.add(PASS, 1),
            false => legal.add(LIFT, self.liftable.bits().into()),
        }
        Djinns::NONE
    }

    #[inline]
    pub(crate) fn lift(&mut self, start: Tile, log: impl Log<Effect>) {
        let pile = self.board.lift(start);
        (self.liftable, self.turn) = (TileSet::EMPTY, Turn::Landing { start, pile });
        log.note(|| self.by_mover(Deed::Lift { tile: start, pile }));
    }

    #[inline]
    pub(crate) fn offer_landings(&self, start: Tile, pile: Pile, legal: &mut ActionSet) {
        offer_by_colour(legal, LAND, self.board.landings_from(start, pile));
    }

    /// Steps on, and leaves a meeple that is not the last.
    #[inline(always)]
    pub(crate) fn drop_meeple(
        &mut self,
        hand: &mut Hand,
        (heading, tribe): (Heading, Colour),
        log: impl Log<Effect>,
    ) {
        let source = hand.at;
        let tile = hand.drop(&mut self.board, heading, tribe);
        log.note(|| {
            self.by_mover(Deed::Drop {
                source,
                tile,
                tribe,
                last: false,
            })
        });
        self.pay_tribute(Djinn::Marid, Some(tile), log);
    }

    /// Makes each drop that leaves no choice, and collects if that ends the sowing.
    #[inline(always)]
    pub(crate) fn sow(&mut self, game: &FiveTribes, mut hand: Hand, log: impl Log<Effect>) {
        while hand.pile.len() > 1 {
            let drops = hand.drops(&self.board);
            match drops.only() {
                Some(forced) => self.drop_meeple(&mut hand, forced, log),
                None => return self.turn = Turn::Sowing { drops, hand },
            }
        }
        self.collect(game, &hand, log);
    }

    /// Lands the last meeple, takes its tribe off the tile, and goes on to the camel.
    #[inline(always)]
    fn collect(&mut self, game: &FiveTribes, hand: &Hand, log: impl Log<Effect>) {
        let (source, tile, tribe) = (hand.at, hand.end, hand.colour);
        log.note(|| {
            self.by_mover(Deed::Drop {
                source,
                tile,
                tribe,
                last: true,
            })
        });
        self.pay_tribute(Djinn::Marid, Some(tile), log);
        let count = self.board.collect(tile, tribe) + 1;
        let kept = self.keep_or_bag(tribe, count);
        log.note(|| {
            self.by_mover(Deed::Collect {
                tile,
                tribe,
                count,
                kept,
            })
        });
        self.test_for_sowings(log);
        let emptied_by = EmptiedBy::Sowing { tribe, count };
        self.take_control(
            game,
            Claim {
                tile,
                end: tile,
                emptied_by,
            },
            log,
        );
    }

    /// Viziers and elders stay with the mover; the other tribes go to the bag. True if they stay.
    #[inline(always)]
    pub(crate) fn keep_or_bag(&mut self, tribe: Colour, count: u8) -> bool {
        let [viziers, elders, g, b, r] = Pile::of(tribe, count).counts();
        let seat = self.mover_mut();
        seat.viziers += viziers;
        seat.elders += elders;
        self.bag = self.bag + Pile::from_counts([0, 0, g, b, r]);
        viziers + elders > 0
    }

    /// Notes which piles can be sown, and triggers the end if none can.
    #[inline]
    pub(crate) fn test_for_sowings(&mut self, log: impl Log<Effect>) {
        self.liftable = self.board.liftable();
        self.trigger_end_if(self.liftable.is_empty(), log);
    }

    /// The actions that play a whole sowing from `start`, given as each drop's tile and colour.
    pub fn sowing_actions(&self, start: Tile, steps: &[(Tile, Colour)]) -> Result<Vec<Action>> {
        let refuse = |cause: &str| {
            Err(Error::IllegalAction(format!(
                "that sowing cannot be played: {cause}"
            )))
        };
        if self.turn != Turn::Lifting || self.power.is_some() {
            return refuse("no player is about to lift a pile");
        }
        let mut board = self.board;
        let pile = board.lift(start);
        let (Some(&(end, colour)), true) = (steps.last(), steps.len() == pile.len()) else {
            return refuse(&format!("tile {start} holds '{pile}'"));
        };
        let mut hand = Hand::new(start, pile, end, colour);
        let mut actions = vec![LIFT + start.index() as Action, on_tile(LAND, colour, end)];
        for &(tile, colour) in steps {
            let drops = hand.drops(&board);
            let Some(heading) = hand
                .at
                .heading_to(tile)
                .filter(|&way| drops.contains(way, colour))
            else {
                return refuse("it is not legal on this board");
            };
            if drops.only().is_none() {
                actions.push(Move::Drop(heading, colour).id());
            }
            hand.drop(&mut board, heading, colour);
        }
        if !self.board.landings_in(start, pile, colour).contains(end) {
            return refuse(&own_match_fault(colour, end));
        }
        Ok(actions)
    }
}
