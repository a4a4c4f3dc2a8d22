//! The action of the tile on which a sowing ends.

use meeplekit_core::{Action, ActionSet};

use crate::Position;
use crate::actions::{BUY, BUY_PAIR, PAIRS, PASS, PLACE, SUMMON, summons_of};
use crate::board::Tile;
use crate::pieces::components::{Market, Piece};
use crate::pieces::djinns::{DJINNS, Djinn, Djinns, Payment};
use crate::position::Phase;

/// The djinn that moves this piece to a neighbouring tile.
#[inline(always)]
pub fn mover_of(piece: Piece) -> Djinn {
    [Djinn::Hagis, Djinn::Lamia][piece as usize]
}

impl Position {
    /// The piece that the landing tile must be given, if it takes one and one is left.
    #[inline(always)]
    pub(crate) fn piece_due(&self) -> Option<Piece> {
        let piece = self.sultanate.piece_for(self.turn.hand.end);
        piece.filter(|&piece| self.sultanate.has_spare(piece))
    }

    /// What the mover can buy on the landing tile, as bits from `BUY`.
    #[inline(always)]
    fn purchases(&self) -> u64 {
        let (end, pairs_from) = (self.turn.hand.end, BUY_PAIR - BUY);
        let market = self.sultanate.market(end);
        let cards = self.supply.row.len().min(market.reach);
        let singles = (1 << cards) - 1;
        let pairs = ((1 << (cards * cards.saturating_sub(1) / 2)) - 1) << pairs_from;
        let choice = if (market == Market::LARGE) & (cards > 1) {
            pairs
        } else {
            singles
        };
        let open = self.sultanate.markets().contains(end) & (self.mover().gold >= market.price);
        choice * u64::from(open)
    }

    /// What the mover can summon on the landing tile, as bits from `SUMMON`.
    #[inline(always)]
    fn summonses(&self, has_fakir: bool) -> u64 {
        let sacred = self.sultanate.sacred_places().contains(self.turn.hand.end);
        let (djinns, elders) = (self.supply.djinn_row.when(sacred), self.mover().elders);
        let by_fakir = djinns.when(has_fakir & (elders >= 1));
        u64::from(djinns.when(elders >= 2).0) | u64::from(by_fakir.0) << DJINNS
    }

    /// Hagis or Lamia, if a piece of theirs is due.
    #[inline(always)]
    fn tile_moment(&self) -> Djinns {
        self.piece_due()
            .map_or(Djinns::NONE, |piece| mover_of(piece).alone())
    }

    #[inline(always)]
    pub(crate) fn asks_tile_action(&self) -> bool {
        self.purchases() | self.summonses(self.mover().might_have_fakir()) != 0
            || self.might_use_power(self.tile_moment())
    }

    #[inline(always)]
    pub(crate) fn offer_tile_action(&self, legal: &mut ActionSet) -> Djinns {
        match self.piece_due() {
            Some(piece) => legal.add(PLACE + piece as Action, 1),
            None => {
                let summonses = self.summonses(self.mover().cards.fakirs() > 0);
                legal.add(
                    BUY,
                    self.purchases() | summonses << (SUMMON - BUY) | 1 << (PASS - BUY),
                );
            }
        }
        self.tile_moment()
    }

    #[inline(always)]
    pub(crate) fn take_tile_action(&mut self, action: Action) {
        if (BUY..SUMMON).contains(&action) {
            self.mover_mut().gold -= self.sultanate.market(self.turn.hand.end).price;
            if action < BUY_PAIR {
                self.take_card(usize::from(action - BUY));
            } else {
                let [front, back] = PAIRS[usize::from(action - BUY_PAIR)];
                self.take_card(back.into());
                self.take_card(front.into());
            }
        } else if (SUMMON..PASS).contains(&action) {
            let (djinn, payment) = summons_of(action);
            self.summon(djinn, payment);
        } else {
            return self.take_compulsory_tile_action();
        }
        self.end_tile_action();
    }

    /// Places the piece that is due, if any, and buys nothing.
    #[inline(always)]
    pub(crate) fn take_compulsory_tile_action(&mut self) {
        if let Some(piece) = self.piece_due() {
            self.place(piece, self.turn.hand.end);
        }
        self.end_tile_action();
    }

    #[inline(always)]
    pub(crate) fn end_tile_action(&mut self) {
        (self.turn.hand.end, self.phase) = (Tile::default(), Phase::Sale);
    }

    /// Puts a piece from the supply on `tile`.
    #[inline(always)]
    pub(crate) fn place(&mut self, piece: Piece, tile: Tile) {
        self.sultanate.place(piece, tile);
        if self.summoned().has(Djinn::Monkir) && piece == Piece::Palace {
            self.pay_tribute(Djinn::Monkir, None);
        }
    }

    /// Gives the mover the card at this place in the row.
    #[inline(always)]
    pub(crate) fn take_card(&mut self, place: usize) {
        let card = self.supply.row.remove(place);
        self.mover_mut().cards = self.mover().cards.with(card);
    }

    #[inline(always)]
    fn summon(&mut self, djinn: Djinn, payment: Payment) {
        self.pay(payment, true);
        self.supply.djinn_row = self.supply.djinn_row.without(djinn);
        self.acquire(djinn);
    }

    /// Gives the mover a djinn. Ba'al does not pay for his own arrival.
    #[inline(always)]
    pub(crate) fn acquire(&mut self, djinn: Djinn) {
        self.pay_tribute(Djinn::Baal, None);
        self.mover_mut().djinns = self.mover().djinns.with(djinn);
    }
}
