//! Chance: set-up, clean-up, the djinns' draws and reshuffles.

use std::mem::take;

use meeplekit_core::{Draw, Log, MAX_PLAYERS};

use crate::board::{Colour, TILES, Tile};
use crate::pieces::components::{MEEPLES, MEEPLES_A_TILE, ROW_CARDS, ROW_DJINNS, TILE_COUNTS};
use crate::pieces::djinns::Djinn;
use crate::pieces::position::{MAX_ROUND, Source};
use crate::pieces::turn::{Offer, Power, Turn};
use crate::rules::effects::{Deed, Effect, Event};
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

    /// Lays out what set-up or clean-up drew, and calls for what comes next.
    #[inline(always)]
    pub(crate) fn lay_out(&mut self, game: &FiveTribes, kind: usize, log: impl Log<Effect>) {
        match self.drawing {
            Some(Source::Cards) => {
                self.supply.deck.0[kind] -= 1;
                self.supply.row.push(kind);
                log.note(|| Effect::Table(Event::RevealCard(kind)));
            }
            Some(Source::Djinns) => {
                let djinn = self.take_from_djinn_deck(kind);
                self.supply.djinn_row = self.supply.djinn_row.with(djinn);
                log.note(|| Effect::Table(Event::RevealDjinn(djinn)));
            }
            Some(Source::Tiles) => {
                let tile = Tile::new(self.sultanate.laid().len());
                self.sultanate.kinds[kind] = self.sultanate.kinds[kind].with(tile);
                log.note(|| Effect::Table(Event::LayTile { tile, kind }));
                if tile.index() + 1 == TILES {
                    self.drawing = Some(Source::Bag);
                }
                return;
            }
            Some(Source::Bag) => {
                let tile = Tile::new((MEEPLES.len() - self.bag.len()) / MEEPLES_A_TILE);
                self.move_from_bag(Colour::new(kind), tile, log);
                if !self.bag.is_empty() {
                    return;
                }
            }
            Some(Source::Markers) | None => {
                self.bid_order.push(kind);
                log.note(|| Effect::Table(Event::AddMarker(kind)));
            }
        }
        self.refill(game, log);
    }

    #[inline]
    fn take_from_djinn_deck(&mut self, kind: usize) -> Djinn {
        let djinn = Djinn::new(kind);
        self.supply.djinn_deck = self.supply.djinn_deck.without(djinn);
        djinn
    }

    #[inline]
    fn move_from_bag(&mut self, tribe: Colour, tile: Tile, log: impl Log<Effect>) {
        self.bag = self.bag.without(tribe);
        self.board.drop(tile, tribe);
        log.note(|| Effect::Table(Event::AddMeeple { tile, tribe }));
    }

    /// Calls for the next draw that the rows, or set-up's markers, need; or else opens the bidding.
    #[inline(always)]
    pub(crate) fn refill(&mut self, game: &FiveTribes, log: impl Log<Effect>) {
        self.drawing = if self.supply.row.len() < ROW_CARDS && self.restock_cards(game, log) {
            Some(Source::Cards)
        } else if self.supply.djinn_row.len() < ROW_DJINNS && self.restock_djinns(log) {
            Some(Source::Djinns)
        } else if let Turn::CleanUp = self.turn {
            self.round = (self.round + 1).min(MAX_ROUND);
            self.begin_round(log);
            None
        } else {
            self.finish_setup(game, log)
        };
    }

    #[inline(never)]
    fn finish_setup(&mut self, game: &FiveTribes, log: impl Log<Effect>) -> Option<Source> {
        if self.bid_order.len() < game.markers() {
            return Some(Source::Markers);
        }
        self.test_for_sowings(log);
        self.begin_round(log);
        None
    }

    #[inline]
    fn begin_round(&mut self, log: impl Log<Effect>) {
        log.note(|| Effect::Table(Event::BeginRound(self.round)));
        self.call_bidder();
    }

    /// Makes the discards the new pile if it has run out. False if no card can be drawn.
    #[inline]
    fn restock_cards(&mut self, game: &FiveTribes, log: impl Log<Effect>) -> bool {
        !self.supply.deck.is_empty() || self.reshuffle_cards(game, log)
    }

    #[cold]
    fn reshuffle_cards(&mut self, game: &FiveTribes, log: impl Log<Effect>) -> bool {
        if self.supply.discards.is_empty() {
            return false;
        }
        // With the old pile gone, counting tells everyone the hidden cards, unless some onlooker
        // faces two holders and cannot tell who has which.
        let holders = self.seats.iter().filter(|seat| !seat.hidden.is_empty());
        if game.players == 2 || holders.count() == 1 {
            for (player, seat) in self.seats.iter_mut().enumerate() {
                let shown = take(&mut seat.hidden);
                log.note_if(!shown.is_empty(), || {
                    Effect::Player(player, Deed::ShowCards(shown))
                });
            }
        }
        self.supply.deck = take(&mut self.supply.discards);
        log.note(|| Effect::Table(Event::ReshuffleCards));
        true
    }

    /// As [`Position::restock_cards`].
    #[inline]
    fn restock_djinns(&mut self, log: impl Log<Effect>) -> bool {
        !self.supply.djinn_deck.is_empty() || self.reshuffle_djinns(log)
    }

    /// What Sibittis drew from the old pile becomes known.
    #[cold]
    fn reshuffle_djinns(&mut self, log: impl Log<Effect>) -> bool {
        if let Some(Power::Sibittis(offer)) = &mut self.power {
            let shown = take(&mut offer.hidden);
            offer.known = offer.known | shown;
            log.note_if(!shown.is_empty(), || self.by_mover(Deed::ShowDjinns(shown)));
        }
        self.supply.djinn_deck = take(&mut self.supply.djinn_discards);
        let restocked = !self.supply.djinn_deck.is_empty();
        log.note_if(restocked, || Effect::Table(Event::ReshuffleDjinns));
        restocked
    }

    /// Calls for the next draw of a power that draws. If none is due or left, the power is over,
    /// but for Sibittis, whose djinns are still to be chosen from.
    #[inline(never)]
    pub(crate) fn draw_for_power(&mut self, game: &FiveTribes, log: impl Log<Effect>) {
        self.drawing = match self.power {
            Some(Power::Filling { draws: 1.., .. }) => Some(Source::Bag),
            Some(Power::Sibittis(Offer { draws: 1.., .. })) => {
                self.restock_djinns(log).then_some(Source::Djinns)
            }
            Some(Power::Sloar | Power::Kandicha { draws: 1.. }) => {
                self.restock_cards(game, log).then_some(Source::Cards)
            }
            _ => None,
        };
        match (self.drawing, &mut self.power) {
            (Some(_), _) => {}
            (None, Some(Power::Sibittis(offer))) => offer.draws = 0,
            (None, power) => *power = None,
        }
    }

    /// Takes what a power drew.
    #[inline(never)]
    pub(crate) fn receive(&mut self, game: &FiveTribes, kind: usize, log: impl Log<Effect>) {
        self.power = match self.power {
            Some(Power::Filling { tile, draws }) => {
                self.move_from_bag(Colour::new(kind), tile, log);
                if draws == 1 {
                    self.test_for_sowings(log);
                }
                Some(Power::Filling {
                    tile,
                    draws: draws - 1,
                })
            }
            Some(Power::Sibittis(offer)) => {
                let djinn = self.take_from_djinn_deck(kind);
                log.note(|| self.by_mover(Deed::DrawDjinn(Some(djinn))));
                let (hidden, draws) = (offer.hidden.with(djinn), offer.draws - 1);
                Some(Power::Sibittis(Offer {
                    hidden,
                    draws,
                    ..offer
                }))
            }
            power => {
                self.supply.deck.0[kind] -= 1;
                self.mover_mut().take_unseen(kind);
                log.note(|| self.by_mover(Deed::DrawCard(Some(kind))));
                match power {
                    Some(Power::Kandicha { draws }) => Some(Power::Kandicha { draws: draws - 1 }),
                    _ => None,
                }
            }
        };
        self.draw_for_power(game, log);
    }
}
