//! The action of the tile on which a sowing ends.

use meeplekit_core::{ActionSet, Log};

use crate::Position;
use crate::board::Tile;
use crate::pieces::components::Piece;
use crate::pieces::djinns::{Djinn, Djinns, Payment};
use crate::pieces::market::Wares;
use crate::rules::actions::{BUY, BUY_PAIR, PASS, PLACE, offer_together, summon_run};
use crate::rules::effects::{Deed, Effect, Reason};

impl Position {
    /// The piece that a landing on `end` must place, if the tile takes one and one is left.
    #[inline]
    pub(crate) fn piece_due(&self, end: Tile) -> Option<Piece> {
        let piece = self.sultanate.piece_for(end);
        piece.filter(|&piece| self.sultanate.has_spare(piece))
    }

    /// What the mover can buy on `end`.
    #[inline]
    fn wares(&self, end: Tile) -> Wares {
        let market = self.sultanate.market(end);
        let open = self.sultanate.markets().contains(end) & (self.mover().gold >= market.price());
        market.wares(self.supply.row.len()).when(open)
    }

    /// The djinns that the mover can summon on `end`, paying in this way.
    #[inline]
    fn summonable(&self, end: Tile, payment: Payment, has_fakir: bool) -> Djinns {
        let can_pay = (self.mover().elders >= payment.elders(true))
            & (has_fakir | (payment == Payment::Elder));
        let sacred = self.sultanate.sacred_places().contains(end);
        self.supply.djinn_row.when(sacred & can_pay)
    }

    /// Hagis or Lamia, if a piece of theirs is due.
    #[inline]
    fn tile_moment(&self, end: Tile) -> Djinns {
        self.piece_due(end)
            .map_or(Djinns::NONE, |piece| Djinn::moving(piece).alone())
    }

    #[inline(always)]
    pub(crate) fn asks_tile_action(&self, end: Tile) -> bool {
        let summonable = |payment| self.summonable(end, payment, self.mover().might_have_fakir());
        let djinns = summonable(Payment::Elder) | summonable(Payment::Fakir);
        !self.wares(end).is_empty() | !djinns.is_empty()
            || self.might_use_power(self.tile_moment(end))
    }

    #[inline(always)]
    pub(crate) fn offer_tile_action(&self, end: Tile, legal: &mut ActionSet) -> Djinns {
        if let Some(piece) = self.piece_due(end) {
            legal.add(PLACE + piece as u16, 1);
            return Djinn::moving(piece).alone();
        }
        let (wares, has_fakir) = (self.wares(end), self.mover().has_fakir());
        let summons = |payment| summon_run(payment, self.summonable(end, payment, has_fakir));
        let runs = [
            (BUY, wares.singles()),
            (BUY_PAIR, wares.pairs()),
            summons(Payment::Elder),
            summons(Payment::Fakir),
            (PASS, 1),
        ];
        offer_together(legal, runs);
        Djinns::NONE
    }

    /// Puts a piece from the supply on `tile`.
    #[inline(always)]
    pub(crate) fn place(&mut self, piece: Piece, tile: Tile, log: impl Log<Effect>) {
        self.sultanate.place(piece, tile);
        log.note(|| self.by_mover(Deed::Place { piece, tile }));
        if self.summoned().has(Djinn::Monkir) && piece == Piece::Palace {
            self.pay_tribute(Djinn::Monkir, None, log);
        }
    }

    /// Buys the cards at these ascending places of the row, at the market on `end`.
    #[inline]
    pub(crate) fn buy<const N: usize>(
        &mut self,
        end: Tile,
        places: [u8; N],
        log: impl Log<Effect>,
    ) {
        self.pay_gold(self.sultanate.market(end).price(), Reason::Market, log);
        for (taken, place) in places.into_iter().enumerate() {
            self.take_card(usize::from(place) - taken, log);
        }
    }

    /// Gives the mover the card at this place in the row.
    #[inline]
    pub(crate) fn take_card(&mut self, place: usize, log: impl Log<Effect>) {
        let card = self.supply.row.remove(place);
        self.mover_mut().cards = self.mover().cards.with(card);
        log.note(|| self.by_mover(Deed::TakeCard { card, place }));
    }

    #[inline(always)]
    pub(crate) fn summon(&mut self, payment: Payment, djinn: Djinn, log: impl Log<Effect>) {
        self.pay(payment, true, log);
        self.supply.djinn_row = self.supply.djinn_row.without(djinn);
        log.note(|| self.by_mover(Deed::Summon(djinn)));
        self.acquire(djinn, log);
    }

    /// Gives the mover a djinn. Ba'al does not pay for his own arrival.
    #[inline(always)]
    pub(crate) fn acquire(&mut self, djinn: Djinn, log: impl Log<Effect>) {
        self.pay_tribute(Djinn::Baal, None, log);
        self.mover_mut().djinns = self.mover().djinns.with(djinn);
    }
}
