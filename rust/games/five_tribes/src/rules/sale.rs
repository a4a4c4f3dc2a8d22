//! Selling goods, and spending fakirs. A player gives up known cards before hidden ones.

use meeplekit_core::ActionSet;

use crate::Position;
use crate::actions::{END_TURN, SELL};
use crate::pieces::components::{Card, FAKIR};
use crate::pieces::djinns::Djinns;

impl Position {
    /// The goods that the mover can sell next, a bit each. A sale runs through the kinds in
    /// order, so that there is one way to sell any part of a hand.
    #[inline(always)]
    pub(crate) fn sellable(&self) -> u64 {
        let latest = (self.turn.sold.goods() | 1).ilog2();
        self.mover().cards.goods() & u64::MAX << latest
    }

    #[inline(always)]
    pub(crate) fn asks_sale(&self) -> bool {
        (self.sellable() != 0) | !self.mover().hidden.is_empty()
            || self.might_use_power(Djinns::NONE)
    }

    #[inline(always)]
    pub(crate) fn offer_sale(&self, legal: &mut ActionSet) -> Djinns {
        legal.add(SELL, self.sellable() | 1 << (END_TURN - SELL));
        Djinns::NONE
    }

    /// Adds a good to the sale, and pays what it adds to the sets sold.
    #[inline(always)]
    pub(crate) fn sell(&mut self, good: Card) {
        let gain = self.turn.sold.gain(good);
        self.turn.sold = self.turn.sold.with(good);
        self.supply.discards.0[good] += 1;
        let seat = self.mover_mut();
        seat.earn(gain.into());
        seat.cards = seat.cards.without_good(good);
        if !seat.hidden.is_empty() && seat.hidden.count(good) > seat.cards.count(good) {
            seat.hidden = seat.hidden.without_good(good);
        }
    }

    /// Discards so many of the mover's fakirs, perhaps none.
    #[inline(always)]
    pub(crate) fn discard_fakirs(&mut self, fakirs: usize) {
        self.supply.discards.0[FAKIR] += fakirs as u8;
        let seat = self.mover_mut();
        seat.cards = seat.cards.without_fakirs(fakirs);
        let revealed = seat.hidden.fakirs().saturating_sub(seat.cards.fakirs());
        seat.hidden = seat.hidden.without_fakirs(revealed);
    }
}
