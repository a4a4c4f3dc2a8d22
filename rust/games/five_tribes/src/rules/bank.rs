//! Paying and being paid: gold, elders and fakirs.

use meeplekit_core::Log;

use crate::Position;
use crate::board::{Colour, Pile, Tile};
use crate::pieces::components::FAKIR;
use crate::pieces::djinns::{Djinn, Payment};
use crate::rules::effects::{Deed, Effect, Reason};

impl Position {
    /// An effect of the player whose bid or turn it is.
    #[inline]
    pub(crate) fn by_mover(&self, deed: Deed) -> Effect {
        Effect::Player(self.player(), deed)
    }

    /// Takes gold, perhaps none, from the mover.
    #[inline]
    pub(crate) fn pay_gold(&mut self, gold: u16, reason: Reason, log: impl Log<Effect>) {
        self.mover_mut().gold -= gold;
        log.note_if(gold > 0, || self.by_mover(Deed::Pay { gold, reason }));
    }

    /// Gives the mover gold.
    #[inline(always)]
    pub(crate) fn earn_gold(&mut self, gold: usize, reason: Reason, log: impl Log<Effect>) {
        let gold = self.mover_mut().earn(gold);
        log.note(|| self.by_mover(Deed::Earn { gold, reason }));
    }

    /// Discards so many of the mover's fakirs, perhaps none.
    #[inline(always)]
    pub(crate) fn discard_fakirs(&mut self, count: usize, log: impl Log<Effect>) {
        self.supply.discards.0[FAKIR] += count as u8;
        let hidden = self.mover_mut().give_up_fakirs(count);
        log.note_if(count > 0, || {
            self.by_mover(Deed::SpendFakirs { count, hidden })
        });
    }

    /// Pays for a djinn, which is `dear`, or for a power.
    #[inline(always)]
    pub(crate) fn pay(&mut self, payment: Payment, dear: bool, log: impl Log<Effect>) {
        let elders = payment.elders(dear);
        self.mover_mut().elders -= elders;
        self.bag = self.bag + Pile::of(Colour::Elder, elders);
        log.note_if(elders > 0, || self.by_mover(Deed::SpendElders(elders)));
        self.discard_fakirs(usize::from(payment == Payment::Fakir), log);
    }

    /// Pays the owner of Ba'al, Marid, Monkir or Nekir for what the mover did: 1 gold if that is
    /// the mover, 2 if not. Marid pays only the owner of the tile in `on`.
    #[inline(always)]
    pub(crate) fn pay_tribute(&mut self, djinn: Djinn, on: Option<Tile>, log: impl Log<Effect>) {
        if self.summoned().has(djinn) {
            let (mover, reason) = (self.player(), Reason::Djinn(djinn));
            for (player, seat) in self.seats.iter_mut().enumerate() {
                let due = seat.djinns.has(djinn) & on.is_none_or(|tile| seat.tiles.contains(tile));
                let tribute = if player == mover { 1 } else { 2 };
                let gold = seat.earn(usize::from(due) * tribute);
                log.note_if(due, || Effect::Player(player, Deed::Earn { gold, reason }));
            }
        }
    }
}
