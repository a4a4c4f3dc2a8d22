//! Selling goods.

use meeplekit_core::{ActionSet, Log};

use crate::Position;
use crate::pieces::cards::Cards;
use crate::pieces::components::Card;
use crate::pieces::djinns::Djinns;
use crate::rules::actions::{END_TURN, SELL, offer_together};
use crate::rules::effects::{Deed, Effect, Reason};

impl Position {
    #[inline]
    pub(crate) fn asks_sale(&self, sold: Cards) -> bool {
        let seat = self.mover();
        (seat.cards.sellable_after(sold) != 0) | !seat.hidden.is_empty()
            || self.might_use_power(Djinns::NONE)
    }

    #[inline]
    pub(crate) fn offer_sale(&self, sold: Cards, legal: &mut ActionSet) -> Djinns {
        let goods = self.mover().cards.sellable_after(sold);
        offer_together(legal, [(SELL, goods), (END_TURN, 1)]);
        Djinns::NONE
    }

    /// Pays what a good adds to the sets `sold`, and gives them with it.
    #[inline(always)]
    pub(crate) fn sell(&mut self, sold: Cards, card: Card, log: impl Log<Effect>) -> Cards {
        self.supply.discards.0[card] += 1;
        let hidden = self.mover_mut().give_up_good(card);
        log.note(|| self.by_mover(Deed::Sell { card, hidden }));
        self.earn_gold(sold.gain(card).into(), Reason::Sale, log);
        sold.with(card)
    }
}
