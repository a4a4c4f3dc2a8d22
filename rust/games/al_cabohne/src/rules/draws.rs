//! What the deck decides: the set-up, the reveal, the draw, reshuffles and the end.

use crate::pieces::cards::Discards;
use crate::pieces::components::Bean;
use crate::pieces::position::Phase;
use crate::{AlCabohne, Position};

/// The piles, or cards, at which the reveal stops.
pub const REVEALED: u8 = 3;
/// The game ends when the deck has run out this often.
pub const LAST_RUN_OUT: u8 = 3;

impl AlCabohne {
    /// Plays the card that was drawn.
    #[inline(always)]
    pub(crate) fn play_card(&self, position: &mut Position, bean: Bean) {
        position.deck.remove(bean);
        if position.phase == Phase::Reveal {
            let taken = u8::from(position.mafia.beans().has(bean));
            position.table.add(bean, 1 - taken);
            position.feed(bean, taken);
            if self.reveal_is_done(position) {
                self.end_reveal(position);
            }
        } else if position.phase == Phase::Draw {
            position.farm_mut().hand.push(bean);
            position.drawn = !position.drawn;
            if !position.drawn {
                self.start_next_turn(position);
            }
        } else {
            self.set_up_with(position, bean);
        }
        self.ensure_card(position);
    }

    #[cold]
    fn set_up_with(&self, position: &mut Position, bean: Bean) {
        match self.seat_to_deal(position) {
            Some(seat) if position.phase == Phase::Deal => {
                position.farm_of_mut(seat).hand.push(bean)
            }
            _ => position.give(position.mafia.first_empty(), bean, 1),
        }
        self.continue_setup(position);
    }

    fn seat_to_deal(&self, position: &Position) -> Option<usize> {
        (0..self.players.into()).find(|&seat| position.farm_of(seat).hand.len() < self.hand_size)
    }

    /// Moves past the parts of the set-up that are done.
    pub(crate) fn continue_setup(&self, position: &mut Position) {
        if !position.mafia.has_empty_boss() {
            position.phase = Phase::Deal;
        }
        if position.phase == Phase::Deal && self.seat_to_deal(position).is_none() {
            position.turn = 1;
            position.phase = self.first_asked(position, self.opening_phase());
        }
    }

    /// The table is clear when a reveal starts, so all that lies there counts.
    #[inline(always)]
    pub(crate) fn reveal_is_done(&self, position: &Position) -> bool {
        match self.reveal_counts_cards {
            true => position.table.total() >= REVEALED,
            false => position.table.beans().len() >= REVEALED,
        }
    }

    /// Runs the discard chain: while the top discard matches a boss or a pile, it moves there.
    #[inline(always)]
    pub(crate) fn end_reveal(&self, position: &mut Position) {
        loop {
            let top = position.discards.top() & (position.mafia.beans() | position.table.beans());
            if !top.any() {
                break;
            }
            let bean = top.first();
            // A boss stops taking when he sells. A bean that none grows has no such limit.
            let cards = position
                .discards
                .top_cards()
                .min(position.mafia.lacks(bean));
            let taken = cards * u8::from(position.mafia.beans().has(bean));
            position.discards.pop(cards);
            position.table.add(bean, cards - taken);
            position.feed(bean, taken);
        }
        position.phase = self.first_asked(position, Phase::Cultivate);
    }

    /// The deck runs out when a card is needed and none is left.
    #[inline(always)]
    pub(crate) fn ensure_card(&self, position: &mut Position) {
        if position.deck.is_empty() {
            self.run_out(position);
        }
    }

    #[cold]
    fn run_out(&self, position: &mut Position) {
        while position.deck.is_empty() && position.phase.is_chance() {
            let deck = position.run_outs;
            position.run_outs = LAST_RUN_OUT.min(deck + 1);
            if position.run_outs < LAST_RUN_OUT {
                position.deck = position.discards.shuffled();
                position.discards = Discards::EMPTY;
                for farm in &mut position.farms {
                    farm.hand.close_deck(deck.into());
                }
            } else if position.phase == Phase::Reveal {
                self.end_reveal(position);
            } else {
                (position.phase, position.drawn) = (Phase::Over, false);
            }
        }
    }
}
