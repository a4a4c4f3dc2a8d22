//! The bosses: what they take, and when they sell.

use crate::Position;
use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, Boss};

impl Position {
    /// Adds some cards, or none, to the field of the boss who grows `bean`. He sells the moment
    /// that it is worth his price.
    #[inline(always)]
    pub(crate) fn feed(&mut self, bean: Bean, cards: u8) {
        if self.mafia.grow(bean, cards) {
            let crop = self.mafia.end_crop(bean);
            self.mafia.coins += self.sell(bean, crop);
        }
    }

    /// Gives cards to the boss who grows `bean` or, if none does, to the empty `boss`.
    #[inline(always)]
    pub(crate) fn give(&mut self, boss: Boss, bean: Bean, cards: u8) {
        if !self.mafia.beans().has(bean) {
            self.mafia.start_crop(boss, bean);
        }
        self.feed(bean, cards);
    }

    /// The active player's beans on which tribute is due.
    #[inline(always)]
    pub(crate) fn tribute_due(&self) -> Beans {
        self.farm().fields.beans() & self.mafia.beans()
    }

    /// Each boss in turn takes a card from the active player's field of his bean.
    #[inline(always)]
    pub(crate) fn pay_tribute(&mut self) {
        for bean in self.mafia.in_order(self.tribute_due()) {
            self.farm_mut().fields.remove(bean);
            self.feed(bean, 1);
        }
    }
}
