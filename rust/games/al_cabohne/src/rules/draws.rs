//! What the deck decides: the set-up, the reveal, the draw and the end.

use meeplekit_core::{Log, Player};

use crate::pieces::components::Bean;
use crate::pieces::position::{Phase, Position};
use crate::rules::deck::LAST_RUN_OUT;
use crate::rules::effects::Effect;
use crate::rules::options::AlCabohne;

/// The piles, or cards, at which the reveal stops.
pub const REVEALED: u8 = 3;

impl Position {
    /// Plays the card that was drawn.
    #[inline(always)]
    pub(crate) fn play_card(&mut self, game: &AlCabohne, bean: Bean, log: impl Log<Effect>) {
        self.take_from_deck(bean);
        if self.deck.is_empty() {
            return self.play_last_card(game, bean, log);
        }
        self.place_card(game, bean, log);
        self.after_card(game, bean, log);
    }

    /// Under `run_out="last_card"` the deck runs out now, before any boss sells.
    #[cold]
    fn play_last_card(&mut self, game: &AlCabohne, bean: Bean, log: impl Log<Effect>) {
        self.place_card(game, bean, log);
        if game.runs_out_on_last_card {
            self.run_out(game, log);
            if self.run_outs == LAST_RUN_OUT {
                self.sell_if_ripe(bean, log);
                return self.end_game(log);
            }
        }
        self.after_card(game, bean, log);
        self.ensure_card(game, log);
    }

    /// The seat to whose hand the next card goes, unless it is turned up.
    pub(crate) fn drawer(&self, game: &AlCabohne) -> Option<Player> {
        match self.phase {
            Phase::Draw => Some(self.seat()),
            Phase::Deal => self.seat_to_deal(game),
            _ => None,
        }
    }

    /// Puts a drawn card where it belongs.
    #[inline(always)]
    fn place_card(&mut self, game: &AlCabohne, bean: Bean, log: impl Log<Effect>) {
        if self.phase == Phase::Reveal {
            log.note(|| Effect::Reveal {
                bean,
                boss: self.mafia.grower(bean),
            });
            self.turn_up(bean, 1);
        } else if self.phase == Phase::Draw {
            self.take_in_hand(self.seat(), bean, log);
        } else {
            self.set_up_with(game, bean, log);
        }
    }

    /// Plays what follows from a card that has been placed.
    #[inline(always)]
    fn after_card(&mut self, game: &AlCabohne, bean: Bean, log: impl Log<Effect>) {
        if self.phase == Phase::Reveal {
            self.sell_if_ripe(bean, log);
            if self.reveal_is_done(game) {
                self.end_reveal(game, log);
            }
        } else if self.phase == Phase::Draw {
            self.drawn = !self.drawn;
            if !self.drawn {
                self.start_next_turn(game, log);
            }
        } else {
            self.sell_if_ripe(bean, log);
            self.continue_setup(game, log);
        }
    }

    #[inline(always)]
    fn take_in_hand(&mut self, player: Player, bean: Bean, log: impl Log<Effect>) {
        log.note(|| Effect::Draw {
            player,
            bean: Some(bean),
            is_public: self.is_deck_known(),
        });
        self.farm_of_mut(player).hand.push(bean);
    }

    /// A bean that a boss grows joins him, and a new one goes to the first empty boss. Once all
    /// have a crop, the hands are dealt.
    #[cold]
    fn set_up_with(&mut self, game: &AlCabohne, bean: Bean, log: impl Log<Effect>) {
        if let Some(player) = self.drawer(game) {
            return self.take_in_hand(player, bean, log);
        }
        let boss = self.mafia.taker(bean);
        log.note(|| Effect::Reveal {
            bean,
            boss: Some(boss),
        });
        self.mafia.receive(boss, bean, 1);
    }

    fn seat_to_deal(&self, game: &AlCabohne) -> Option<Player> {
        (0..game.players.into()).find(|&seat| self.farm_of(seat).hand.len() < game.hand_size)
    }

    /// Moves past the parts of the set-up that are done.
    #[cold]
    pub(crate) fn continue_setup(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        if !self.mafia.has_empty_boss() {
            self.phase = Phase::Deal;
        }
        if self.phase == Phase::Deal && self.seat_to_deal(game).is_none() {
            self.turn = 1;
            log.note(|| Effect::Turn {
                turn: 1,
                player: self.seat(),
            });
            self.phase = self.first_asked(game, game.opening_phase());
        }
    }

    /// The table is clear when a reveal starts, so all that lies there counts.
    #[inline]
    pub(crate) fn reveal_is_done(&self, game: &AlCabohne) -> bool {
        match game.reveal_counts_cards {
            true => self.table.total() >= REVEALED,
            false => self.table.beans().len() >= REVEALED,
        }
    }

    /// Runs the discard chain: while the top discard matches a boss or a pile, it moves there.
    #[inline(always)]
    pub(crate) fn end_reveal(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        loop {
            let top = self.discards.top() & (self.mafia.beans() | self.table.beans());
            if !top.any() {
                break;
            }
            let bean = top.first();
            // A boss stops taking when he sells. A bean that none grows has no such limit.
            let cards = self.discards.top_cards().min(self.mafia.lacks(bean));
            log.note(|| Effect::Chain {
                bean,
                cards,
                boss: self.mafia.grower(bean),
            });
            self.discards.pop(cards);
            self.turn_up(bean, cards);
            self.sell_if_ripe(bean, log);
        }
        self.phase = self.first_asked(game, Phase::Cultivate);
    }

    /// Sees to it that a step that needs a card has one, or that the game ends.
    #[inline]
    pub(crate) fn ensure_card(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        if self.deck.is_empty() {
            self.find_card(game, log);
        }
    }

    #[cold]
    fn find_card(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        while self.deck.is_empty() && self.phase.is_chance() {
            match (self.run_outs == LAST_RUN_OUT, game.runs_out_on_last_card) {
                // The turn of the last reveal is played out.
                (true, false) if self.phase == Phase::Reveal => self.end_reveal(game, log),
                (true, _) => self.end_game(log),
                // It ran out with its last card, when there were no discards to replace it.
                (false, true) if !self.discards.is_empty() => self.renew_deck(game, log),
                (false, _) => self.run_out(game, log),
            }
        }
    }

    fn end_game(&mut self, log: impl Log<Effect>) {
        (self.phase, self.drawn) = (Phase::Over, false);
        log.note(|| Effect::GameOver);
    }
}
