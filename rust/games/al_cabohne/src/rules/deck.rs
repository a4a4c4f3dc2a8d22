//! The deck: what it gives, when it runs out, and the new decks that the discards make.

use meeplekit_core::{Draw, Log};

use crate::pieces::cards::Deck;
use crate::pieces::components::Bean;
use crate::pieces::discards::Discards;
use crate::pieces::position::Position;
use crate::rules::effects::Effect;
use crate::rules::options::AlCabohne;

/// The game ends when the deck has run out this often.
pub const LAST_RUN_OUT: u8 = 3;

impl Position {
    /// What the next card can be: of a turned deck, only its top one.
    #[inline]
    pub(crate) fn next_draw(&self) -> Draw {
        let mut cards = self.deck;
        if self.is_deck_known() {
            cards = self.top_card();
        }
        cards.draw()
    }

    #[cold]
    #[inline]
    fn top_card(&self) -> Deck {
        Deck::of(self.discards.next_turned())
    }

    #[inline]
    pub(crate) fn take_from_deck(&mut self, bean: Bean) {
        self.deck.remove(bean);
        if self.is_deck_known() {
            self.discards.take_turned();
        }
    }

    /// The deck runs out. But for the last time, the discards replace it.
    pub(crate) fn run_out(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        let spent = usize::from(self.run_outs);
        self.run_outs += 1;
        log.note(|| Effect::RunOut {
            run_outs: self.run_outs,
        });
        if self.run_outs < LAST_RUN_OUT {
            for farm in &mut self.farms {
                farm.hand.close_deck(spent);
            }
            self.renew_deck(game, log);
        }
    }

    /// The discards, even none, become the deck: shuffled, or turned over as they lie.
    pub(crate) fn renew_deck(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        self.deck = self.discards.shuffled();
        match game.turns_deck {
            true => self.discards.turn_over(),
            false => self.discards = Discards::EMPTY,
        }
        log.note_if(!self.deck.is_empty(), || Effect::NewDeck {
            cards: self.deck.len(),
            turned: game.turns_deck,
        });
    }
}
