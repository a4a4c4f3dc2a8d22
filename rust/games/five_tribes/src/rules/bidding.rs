//! Bidding for turn order.

use meeplekit_core::{ActionSet, Log};

use crate::Position;
use crate::pieces::cards::Cards;
use crate::pieces::components::{SLOT_COSTS, ZERO_SLOTS};
use crate::pieces::djinns::Djinn;
use crate::pieces::slots::{Bid, Slots, ZERO};
use crate::pieces::turn::Turn;
use crate::rules::actions::{BID, PASS, SELL};
use crate::rules::effects::{Deed, Effect, Reason};

impl Position {
    /// The slots with room for a marker.
    #[inline]
    pub(crate) fn free_slots(&self) -> Slots {
        let zeros = self.turn_order.len() - self.paid_slots.len();
        let paid = Slots::PAID.without(self.paid_slots);
        paid.with_if(ZERO, zeros < ZERO_SLOTS)
    }

    /// What each marker on the turn track has bid, while the bidding lasts.
    pub(crate) fn bids(&self) -> Vec<u16> {
        if !matches!(self.turn, Turn::Bidding { .. }) {
            return Vec::new();
        }
        let mut bids: Vec<_> = self
            .paid_slots
            .iter()
            .map(|slot| SLOT_COSTS[slot])
            .collect();
        bids.reverse();
        bids.resize(self.turn_order.len(), 0);
        bids
    }

    #[inline(always)]
    pub(crate) fn offer_bids(&self, sold: Cards, legal: &mut ActionSet) {
        let seat = self.mover();
        let mut bids = self
            .free_slots()
            .and(Slots::within(seat.gold))
            .bits()
            .into();
        if seat.djinns.has(Djinn::Kumarbi) {
            bids |= self.bids_with_fakirs();
        }
        legal.add(BID, bids);
        // A bidder who finds the zeros full and has no gold must sell, or else plays last.
        if bids == 0 || !sold.is_empty() {
            let goods = seat.cards.sellable_after(sold);
            legal.add_if(PASS, bids == 0 && goods == 0);
            legal.add(SELL, goods);
        }
    }

    /// The bids that the mover can pay for with Kumarbi's help, a bit for each of [`Bid::ALL`].
    #[inline(never)]
    fn bids_with_fakirs(&self) -> u64 {
        let (seat, mut bids) = (self.mover(), 0);
        for slot in self.free_slots().iter().map(|slot| slot as u8) {
            for fakirs in 1..slot.min(seat.cards.fakirs() as u8) + 1 {
                let bid = Bid { slot, fakirs };
                bids |= u64::from(bid.price() <= seat.gold) << bid.index();
            }
        }
        bids
    }

    /// Pays for a slot. The marker goes behind the dearer bids only, so the latest of the zeros
    /// plays before the others.
    #[inline(always)]
    pub(crate) fn bid(&mut self, bid: Bid, log: impl Log<Effect>) {
        self.pay_gold(bid.price(), Reason::Bid, log);
        if bid.fakirs > 0 {
            self.discard_fakirs(bid.fakirs.into(), log);
        }
        let slot = usize::from(bid.slot);
        let place = self.paid_slots.dearer_than(slot);
        self.paid_slots = self.paid_slots.with_if(slot, slot != ZERO);
        self.turn_order.insert(place, self.bid_order.remove(0));
        log.note(|| {
            self.by_mover(Deed::Bid {
                slot: Some(bid.printed()),
                place,
            })
        });
    }

    /// The marker of a bidder who has nothing to pay with goes last.
    #[cold]
    pub(crate) fn bid_nothing(&mut self, log: impl Log<Effect>) {
        let place = self.turn_order.len();
        self.turn_order.push(self.bid_order.remove(0));
        log.note(|| self.by_mover(Deed::Bid { slot: None, place }));
    }

    /// Asks the first marker on the bid track.
    #[inline]
    pub(crate) fn call_bidder(&mut self) {
        self.player = self.bid_order.get(0) as u8;
        self.turn = Turn::Bidding { sold: Cards::NONE };
    }
}
