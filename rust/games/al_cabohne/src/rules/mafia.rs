//! The bosses: what they take, and when they sell.

use meeplekit_core::Log;

use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, Boss};
use crate::pieces::hand::HandCard;
use crate::pieces::position::Position;
use crate::rules::deck::LAST_RUN_OUT;
use crate::rules::effects::Effect;

impl Position {
    /// The boss who grows `bean`, if any, sells the moment that it is worth his price.
    #[inline(always)]
    pub(crate) fn sell_if_ripe(&mut self, bean: Bean, log: impl Log<Effect>) {
        if self.mafia.is_ripe(bean) {
            log.note(|| {
                let (boss, cards) = (self.mafia.taker(bean), self.mafia.crops().count(bean));
                Effect::Sale {
                    boss,
                    bean,
                    cards,
                    coins: bean.harvest_value(cards),
                }
            });
            let crop = self.mafia.end_crop(bean);
            self.mafia.coins += self.sell(bean, crop);
        }
    }

    /// Cards that are turned up go to the boss who grows their bean, or else onto the table.
    #[inline]
    pub(crate) fn turn_up(&mut self, bean: Bean, cards: u8) {
        let taken = cards * u8::from(self.mafia.beans().has(bean));
        self.table.add(bean, cards - taken);
        self.mafia.grow(bean, taken);
    }

    /// The active player's beans on which tribute is due.
    #[inline]
    pub(crate) fn tribute_due(&self) -> Beans {
        self.farm().fields.beans() & self.mafia.beans()
    }

    /// Each boss in turn takes a card from the active player's field of his bean.
    #[inline(always)]
    pub(crate) fn pay_tribute(&mut self, log: impl Log<Effect>) {
        for bean in self.mafia.in_order(self.tribute_due()) {
            log.note(|| Effect::Tribute {
                player: self.seat(),
                bean,
                boss: self.mafia.taker(bean),
            });
            self.farm_mut().fields.remove(bean);
            self.mafia.grow(bean, 1);
            self.sell_if_ripe(bean, log);
        }
    }

    /// Whether the active player must answer an empty boss.
    #[inline]
    pub(crate) fn gift_due(&self) -> bool {
        self.mafia.has_empty_boss() & self.farm().hand.front().any()
    }

    /// A pile joins a boss whole, and only then may he sell.
    #[inline(always)]
    pub(crate) fn give_pile(&mut self, boss: Boss, bean: Bean, log: impl Log<Effect>) {
        let cards = self.table.take(bean);
        log.note(|| Effect::GivePile {
            player: self.seat(),
            bean,
            cards,
            boss,
        });
        self.mafia.receive(boss, bean, cards);
        self.sell_if_ripe(bean, log);
    }

    /// A hand card goes to the boss who grows its bean, or else to the first empty one.
    #[inline(always)]
    pub(crate) fn give_card(&mut self, card: HandCard, log: impl Log<Effect>) {
        log.note(|| self.gift_of(card));
        self.farm_mut().hand.remove(card);
        self.mafia.receive(self.mafia.first_empty(), card.bean, 1);
        self.sell_if_ripe(card.bean, log);
    }

    fn gift_of(&self, card: HandCard) -> Effect {
        let hand = &self.farm().hand;
        let place = hand.place_of(card);
        let in_play = self.run_outs.min(LAST_RUN_OUT - 1);
        let deck = 1 + hand.earlier_deck(place).unwrap_or(in_play);
        Effect::GiveCard {
            player: self.seat(),
            bean: card.bean,
            boss: self.mafia.taker(card.bean),
            deck,
            place: Some(place),
            is_public: self.is_deck_known() && deck > 1,
        }
    }
}
