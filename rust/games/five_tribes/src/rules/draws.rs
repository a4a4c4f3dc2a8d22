//! Chance: set-up, clean-up, the djinns' draws and reshuffles.

use std::mem::take;

use meeplekit_core::{Action, Draw, MAX_PLAYERS};

use crate::board::{Colour, TILES, Tile};
use crate::pieces::cards::Cards;
use crate::pieces::components::{
    CARD_NAMES, MEEPLES, MEEPLES_A_TILE, ROW_CARDS, ROW_DJINNS, TILE_COUNTS, TILE_NAMES,
    TRIBE_NAMES,
};
use crate::pieces::djinns::{DJINN_NAMES, Djinn};
use crate::position::{MAX_ROUND, Phase, Source};
use crate::{FiveTribes, Position};

impl Position {
    /// The pile of this chance node.
    #[inline(always)]
    pub(crate) fn draw(&self, game: &FiveTribes) -> Draw {
        let source = self.drawing.unwrap_or(Source::Cards);
        let pile = source as u8;
        match source {
            Source::Cards => Draw::new(pile, &self.supply.deck.0),
            Source::Djinns => Draw::one_of(pile, self.supply.djinn_deck.0),
            Source::Bag => Draw::new(pile, &self.bag.counts()),
            Source::Tiles => {
                let mut left = TILE_COUNTS;
                for (count, laid) in left.iter_mut().zip(self.sultanate.kinds) {
                    *count -= laid.len() as u8;
                }
                Draw::new(pile, &left)
            }
            Source::Markers => {
                let mut left = [0; MAX_PLAYERS];
                left[..game.players].fill(game.markers_each() as u8);
                self.bid_order.iter().for_each(|player| left[player] -= 1);
                Draw::new(pile, &left)
            }
        }
    }

    /// The text of an outcome of this chance node.
    pub(crate) fn outcome_text(&self, game: &FiveTribes, outcome: Action) -> Option<String> {
        let names: &[&str] = match self.drawing? {
            Source::Tiles => &TILE_NAMES,
            Source::Bag => &TRIBE_NAMES,
            Source::Cards => &CARD_NAMES,
            Source::Djinns => &DJINN_NAMES,
            Source::Markers => &["marker 0", "marker 1", "marker 2", "marker 3"][..game.players],
        };
        Some(format!(
            "draw {}",
            names.get(usize::from(outcome))?.to_lowercase()
        ))
    }

    /// Plays an outcome, and runs on to the next decision or draw.
    #[inline(always)]
    pub(crate) fn apply_outcome(&mut self, game: &FiveTribes, outcome: Action) {
        let kind = usize::from(outcome);
        if !self.turn.pending.is_empty() {
            return self.receive(game, kind);
        }
        match self.drawing {
            Some(Source::Cards) => {
                self.supply.deck.0[kind] -= 1;
                self.supply.row.push(kind);
            }
            Some(Source::Djinns) => {
                let djinn = self.take_from_djinn_deck(kind);
                self.supply.djinn_row = self.supply.djinn_row.with(djinn);
            }
            Some(Source::Tiles) => {
                let laid = self.sultanate.laid().len();
                self.sultanate.kinds[kind] = self.sultanate.kinds[kind].with(Tile::new(laid));
                if laid + 1 == TILES {
                    self.drawing = Some(Source::Bag);
                }
                return;
            }
            Some(Source::Bag) => {
                let tile = Tile::new((MEEPLES.len() - self.bag.len()) / MEEPLES_A_TILE);
                self.move_from_bag(Colour::new(kind), tile);
                if !self.bag.is_empty() {
                    return;
                }
            }
            Some(Source::Markers) | None => self.bid_order.push(kind),
        }
        self.refill(game);
    }

    #[inline(always)]
    fn take_from_djinn_deck(&mut self, kind: usize) -> Djinn {
        let djinn = Djinn::new(kind);
        self.supply.djinn_deck = self.supply.djinn_deck.without(djinn);
        djinn
    }

    #[inline(always)]
    fn move_from_bag(&mut self, colour: Colour, tile: Tile) {
        self.bag = self.bag.without(colour);
        self.board.drop(tile, colour);
    }

    /// Calls for the next draw that the rows, or set-up's markers, need; or else opens the bidding.
    #[inline(always)]
    pub(crate) fn refill(&mut self, game: &FiveTribes) {
        self.drawing = if self.supply.row.len() < ROW_CARDS && self.restock_cards(game) {
            Some(Source::Cards)
        } else if self.supply.djinn_row.len() < ROW_DJINNS && self.restock_djinns() {
            Some(Source::Djinns)
        } else if self.phase == Phase::CleanUp {
            self.round = (self.round + 1).min(MAX_ROUND);
            self.next_bid();
            None
        } else {
            self.finish_setup(game)
        };
    }

    #[inline(never)]
    fn finish_setup(&mut self, game: &FiveTribes) -> Option<Source> {
        if self.bid_order.len() < game.markers() {
            return Some(Source::Markers);
        }
        self.test_for_sowings();
        self.next_bid();
        None
    }

    /// Makes the discards the new pile if it has run out. False if no card can be drawn.
    #[inline(always)]
    fn restock_cards(&mut self, game: &FiveTribes) -> bool {
        !self.supply.deck.is_empty() || self.reshuffle_cards(game)
    }

    #[cold]
    fn reshuffle_cards(&mut self, game: &FiveTribes) -> bool {
        if self.supply.discards.is_empty() {
            return false;
        }
        self.supply.deck = take(&mut self.supply.discards);
        // With the old pile gone, counting tells everyone the hidden cards, unless some onlooker
        // faces two holders and cannot tell who has which.
        let holders = self
            .seats
            .iter()
            .filter(|seat| !seat.hidden.is_empty())
            .count();
        if game.players == 2 || holders == 1 {
            self.seats
                .iter_mut()
                .for_each(|seat| seat.hidden = Cards::NONE);
        }
        true
    }

    /// As [`Position::restock_cards`]. What Sibittis drew from the old pile becomes known.
    #[inline(always)]
    fn restock_djinns(&mut self) -> bool {
        if self.supply.djinn_deck.is_empty() {
            self.supply.djinn_deck = take(&mut self.supply.djinn_discards);
            self.turn.offer = self.turn.offer | take(&mut self.turn.hidden_offer);
        }
        !self.supply.djinn_deck.is_empty()
    }

    /// Calls for the pending djinn's next draw. If none is due or left, only Sibittis has more to do.
    #[inline(never)]
    pub(crate) fn draw_for_power(&mut self, game: &FiveTribes) {
        let pending = self.turn.pending;
        self.drawing = if self.turn.draws == 0 {
            None
        } else if pending.has(Djinn::AnunNak) {
            Some(Source::Bag)
        } else if pending.has(Djinn::Sibittis) {
            self.restock_djinns().then_some(Source::Djinns)
        } else {
            self.restock_cards(game).then_some(Source::Cards)
        };
        if self.drawing.is_none() {
            (self.turn.draws, self.turn.target) = (0, None);
            self.turn.pending = Djinn::Sibittis.when(pending.has(Djinn::Sibittis));
        }
    }

    /// Takes what the pending djinn drew.
    #[inline(never)]
    fn receive(&mut self, game: &FiveTribes, kind: usize) {
        if let Some(tile) = self.turn.target {
            self.move_from_bag(Colour::new(kind), tile);
            if self.turn.draws == 1 {
                self.test_for_sowings();
            }
        } else if self.drawing == Some(Source::Djinns) {
            let djinn = self.take_from_djinn_deck(kind);
            self.turn.hidden_offer = self.turn.hidden_offer.with(djinn);
        } else {
            self.supply.deck.0[kind] -= 1;
            let seat = self.mover_mut();
            (seat.cards, seat.hidden) = (seat.cards.with(kind), seat.hidden.with(kind));
        }
        self.turn.draws -= 1;
        self.draw_for_power(game);
        self.run_on(game);
    }
}
