//! Harvests, and the third field that their coins buy.

use meeplekit_core::Log;

use crate::pieces::components::{Bean, FIELD_PRICE};
use crate::pieces::position::Position;
use crate::rules::effects::Effect;

impl Position {
    /// Sells a field's cards: some become the coins that this gives, and the rest are discarded.
    #[inline(always)]
    pub(crate) fn sell(&mut self, bean: Bean, cards: u8) -> u8 {
        let coins = bean.harvest_value(cards);
        self.coin_cards[bean as usize] += coins;
        self.discards.push(bean, cards - coins);
        coins
    }

    #[inline]
    pub(crate) fn harvest(&mut self, bean: Bean, log: impl Log<Effect>) {
        let cards = self.farm_mut().fields.take(bean);
        let coins = self.sell(bean, cards);
        log.note(|| Effect::Harvest {
            player: self.seat(),
            bean,
            cards,
            coins,
        });
        let farm = self.farm_mut();
        farm.last_coins
            .push(bean, coins * u8::from(!farm.third_field));
        farm.coins += coins;
    }

    /// The four latest coins go on the discard pile, the latest first.
    #[cold]
    pub(crate) fn buy_third_field(&mut self, log: impl Log<Effect>) {
        let farm = self.farm_mut();
        farm.third_field = true;
        farm.coins -= FIELD_PRICE;
        let mut beans = [Bean::Blue; FIELD_PRICE as usize];
        for (paid, bean) in beans
            .iter_mut()
            .zip(std::mem::take(&mut farm.last_coins).iter())
        {
            self.coin_cards[bean as usize] -= 1;
            self.discards.push(bean, 1);
            *paid = bean;
        }
        log.note(|| Effect::BuyField {
            player: self.seat(),
            beans,
        });
    }
}
