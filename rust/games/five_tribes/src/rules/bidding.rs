//! Bidding for turn order.

use meeplekit_core::bits::ones;
use meeplekit_core::{Action, ActionSet};

use crate::Position;
use crate::actions::{BID, PASS, SELL, bid_of, cut_bids};
use crate::pieces::cards::Cards;
use crate::pieces::components::{SLOT_COSTS, ZERO_SLOTS};
use crate::pieces::djinns::Djinn;
use crate::position::Phase;

const PAID_SLOTS: u64 = (1 << SLOT_COSTS.len()) - 2;

/// How many slots, cheapest first, this much gold pays for.
#[inline(always)]
fn slots_within(gold: u16) -> usize {
    const DEAREST: usize = SLOT_COSTS[SLOT_COSTS.len() - 1] as usize;
    const SLOTS: [u8; DEAREST + 1] = {
        let (mut slots, mut slot, mut gold) = ([0; DEAREST + 1], 0, 0);
        while gold <= DEAREST {
            slot += (SLOT_COSTS[slot] as usize == gold) as usize;
            slots[gold] = slot as u8;
            gold += 1;
        }
        slots
    };
    SLOTS[usize::from(gold).min(DEAREST)].into()
}

impl Position {
    /// The slots with room for a marker, a bit each.
    #[inline(always)]
    pub(crate) fn free_slots(&self) -> u64 {
        let zeros = self.turn_order.len() - self.paid_slots.count_ones() as usize;
        PAID_SLOTS & !u64::from(self.paid_slots) | u64::from(zeros < ZERO_SLOTS)
    }

    /// What each marker on the turn track has bid, while the bidding lasts.
    pub(crate) fn bids(&self) -> impl Iterator<Item = u16> {
        let taken = self.paid_slots;
        let paid = (0..SLOT_COSTS.len())
            .rev()
            .filter(move |slot| taken >> slot & 1 == 1);
        let markers = if self.phase == Phase::Bidding {
            self.turn_order.len()
        } else {
            0
        };
        paid.map(|slot| SLOT_COSTS[slot])
            .chain(std::iter::repeat(0))
            .take(markers)
    }

    #[inline(always)]
    pub(crate) fn offer_bids(&self, legal: &mut ActionSet) {
        let seat = self.mover();
        let mut bids = self.free_slots() & ((1 << slots_within(seat.gold)) - 1);
        if seat.djinns.has(Djinn::Kumarbi) {
            bids |= self.cut_bids();
        }
        legal.add(BID, bids);
        // A bidder who finds the zeros full and has no gold must sell, or else plays last.
        if bids == 0 || !self.turn.sold.is_empty() {
            let goods = self.sellable();
            legal.add_if(PASS, bids | goods == 0);
            legal.add(SELL, goods);
        }
    }

    /// The bids that the mover can pay for with Kumarbi's help, as bits from `BID`.
    #[inline(never)]
    fn cut_bids(&self) -> u64 {
        let seat = self.mover();
        let cuts_of = |slot: usize| {
            let fewest = (slot + 1).saturating_sub(slots_within(seat.gold)).max(1);
            let fakirs = fewest..=slot.min(seat.cards.fakirs());
            fakirs.map(move |fakirs| 1 << (usize::from(cut_bids(slot) - BID) + fakirs - 1))
        };
        ones(self.free_slots() & PAID_SLOTS).flat_map(cuts_of).sum()
    }

    #[inline(always)]
    pub(crate) fn take_bid(&mut self, action: Action) {
        let place = if action < PASS {
            let (slot, fakirs) = bid_of(action);
            if fakirs > 0 {
                self.discard_fakirs(fakirs);
            }
            self.mover_mut().gold -= SLOT_COSTS[slot - fakirs];
            // Behind the dearer bids only, so the latest of the zeros plays before the others.
            let dearer = (self.paid_slots >> slot).count_ones() as usize;
            self.paid_slots |= 1 << slot & PAID_SLOTS as u8;
            dearer
        } else if action == PASS {
            self.turn_order.len()
        } else {
            return self.sell(usize::from(action - SELL));
        };
        self.turn.sold = Cards::NONE;
        self.turn_order.insert(place, self.bid_order.remove(0));
        if self.bid_order.is_empty() {
            self.paid_slots = 0;
            self.begin_turn();
        } else {
            self.next_bid();
        }
    }

    /// Asks the first marker on the bid track.
    #[inline(always)]
    pub(crate) fn next_bid(&mut self) {
        (self.player, self.phase) = (self.bid_order.get(0) as u8, Phase::Bidding);
    }
}
