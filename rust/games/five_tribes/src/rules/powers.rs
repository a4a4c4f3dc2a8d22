//! The djinns' paid powers: when each can be used, and how it is resolved.

use meeplekit_core::{Action, ActionSet};

use crate::actions::{KEEP, TARGET, USE, use_id, use_of};
use crate::board::{Colour, Pile, Tile, TileSet};
use crate::pieces::cards::Cards;
use crate::pieces::components::{MEEPLES_A_TILE, Piece};
use crate::pieces::djinns::Djinn::{self, *};
use crate::pieces::djinns::{ANY_TIME, CHEAP, DEAR, Djinns, PAID, Payment};
use crate::position::Seat;
use crate::{FiveTribes, Position};

/// The djinns that Sibittis draws.
pub const SIBITTIS_DRAWS: usize = 3;

/// The piece that these powers place together, if they place one.
pub fn piece_of(powers: Djinns) -> Option<Piece> {
    if powers.has(Bouraq) || powers.has(Hagis) {
        Some(Piece::Palace)
    } else {
        (powers.has(Enki) || powers.has(Lamia)).then_some(Piece::Palm)
    }
}

impl Seat {
    /// The powers that they could pay for in this way.
    #[inline(always)]
    pub fn can_pay(&self, payment: Payment, has_fakir: bool) -> Djinns {
        match payment {
            Payment::Elder => CHEAP.when(self.elders >= 1) | DEAR.when(self.elders >= 2),
            Payment::Fakir => (PAID - DEAR.when(self.elders == 0)).when(has_fakir),
        }
    }
}

impl Position {
    /// The mover's powers that are unused this turn and may be used at any time or `moment`.
    #[inline(always)]
    fn ready_powers(&self, moment: Djinns) -> Djinns {
        (self.mover().djinns - self.turn.used) & (ANY_TIME | moment)
    }

    /// The powers that would have something to act on. Iblis depends on the payment.
    #[inline(always)]
    pub(crate) fn effective_powers(&self) -> Djinns {
        let (bare, occupied) = (self.bare_tiles(), self.board.occupied());
        let (vacant, peopled) = (
            !(bare & !occupied).is_empty(),
            !(bare & occupied).is_empty(),
        );
        let (camel, supply) = (self.mover().camels > 0, &self.supply);
        Djinns::of(&[Echidna, Iblis, Sloar])
            | AnunNak.when(vacant & !self.bag.is_empty())
            | Djinns::of(&[Bouraq, Hagis]).when(self.sultanate.has_spare(Piece::Palace))
            | Djinns::of(&[Enki, Lamia]).when(self.sultanate.has_spare(Piece::Palm))
            | Leta.when(camel & vacant)
            | Utug.when(camel & peopled)
            | Sibittis.when(!(supply.djinn_deck | supply.djinn_discards).is_empty())
    }

    /// The tiles with no camel, palm or palace.
    #[inline(always)]
    fn bare_tiles(&self) -> TileSet {
        !(self.claimed() | self.sultanate.built())
    }

    /// Whether public facts leave it open that the mover can use a power now.
    #[inline(always)]
    pub(crate) fn might_use_power(&self, moment: Djinns) -> bool {
        let ready = self.ready_powers(moment);
        !ready.is_empty() && self.might_use_one_of(ready)
    }

    #[inline(never)]
    fn might_use_one_of(&self, ready: Djinns) -> bool {
        let seat = self.mover();
        let payable = |payment| seat.can_pay(payment, seat.might_have_fakir());
        let payable = payable(Payment::Elder) | payable(Payment::Fakir);
        !(ready & payable & self.effective_powers()).is_empty()
    }

    /// Adds the powers that can be used at any time, and those whose `moment` it is.
    #[inline(always)]
    pub(crate) fn offer_powers(&self, game: &FiveTribes, moment: Djinns, legal: &mut ActionSet) {
        let ready = self.ready_powers(moment);
        if !ready.is_empty() {
            legal.add(USE, self.uses(game, ready));
        }
    }

    /// The ways to use the `ready` powers, as bits from `USE`.
    #[inline(never)]
    fn uses(&self, game: &FiveTribes, ready: Djinns) -> u64 {
        let (seat, ready) = (self.mover(), ready & self.effective_powers());
        let mut uses = 0;
        for payment in Payment::ALL {
            for djinn in (ready & seat.can_pay(payment, seat.cards.fakirs() > 0)).iter() {
                // The fakir that pays Iblis cannot also lengthen the range.
                let fakirs_left = seat.cards.fakirs() - usize::from(payment == Payment::Fakir);
                if djinn != Iblis || self.has_victim(game, fakirs_left) {
                    uses |= 1 << (use_id(djinn, payment) - USE);
                }
            }
        }
        uses
    }

    /// The tiles on which these powers, being `pending`, can act.
    pub(crate) fn targets_of(&self, pending: Djinns) -> TileSet {
        let Some(piece) = piece_of(pending) else {
            let occupied = self.board.occupied();
            return self.bare_tiles()
                & if pending.has(Utug) {
                    occupied
                } else {
                    !occupied
                };
        };
        let sites = match (pending & ANY_TIME).is_empty() {
            true => TileSet::of(self.turn.hand.end),
            false => self.sultanate.sites(piece),
        };
        match (pending - ANY_TIME).is_empty() {
            true => sites,
            false => sites
                .into_iter()
                .fold(TileSet::EMPTY, |all, site| all | site.around()),
        }
    }

    /// Adds the actions that go on with the pending powers.
    #[inline(never)]
    pub(crate) fn offer_resolutions(&self, game: &FiveTribes, legal: &mut ActionSet) {
        let turn = &self.turn;
        if turn.pending.has(Iblis) {
            self.offer_iblis_kills(game, legal);
        } else if turn.pending.has(Sibittis) {
            legal.add(KEEP, (turn.offer | turn.hidden_offer).0.into());
        } else {
            let movers = Hagis.when(turn.pending.has(Bouraq)) | Lamia.when(turn.pending.has(Enki));
            legal.add(USE, self.uses(game, self.ready_powers(movers) & movers));
            legal.add(TARGET, self.targets_of(turn.pending).bits().into());
        }
    }

    /// Plays a `use`, `target` or `keep`, and runs on.
    #[inline(never)]
    pub(crate) fn apply_power(&mut self, game: &FiveTribes, action: Action) {
        if action < TARGET {
            let (djinn, payment) = use_of(action);
            self.invoke(game, djinn, payment);
        } else if action < KEEP {
            self.aim(game, Tile::new(usize::from(action - TARGET)));
        } else {
            self.keep(Djinn::new(usize::from(action - KEEP)));
        }
        self.run_on(game);
    }

    /// Pays for a djinn, which is `dear`, or for a power.
    #[inline(always)]
    pub(crate) fn pay(&mut self, payment: Payment, dear: bool) {
        let elders = payment.elders(dear);
        self.mover_mut().elders -= elders;
        self.bag = self.bag + Pile::of(Colour::Elder, elders);
        self.discard_fakirs(usize::from(payment == Payment::Fakir));
    }

    fn invoke(&mut self, game: &FiveTribes, djinn: Djinn, payment: Payment) {
        self.pay(payment, DEAR.has(djinn));
        let turn = &mut self.turn;
        (turn.used, turn.sold) = (turn.used.with(djinn), Cards::NONE);
        turn.pending = turn.pending | djinn.when(djinn != Echidna);
        let djinns_left = (self.supply.djinn_deck | self.supply.djinn_discards).len();
        turn.draws = match djinn {
            Sloar => 1,
            Sibittis => djinns_left.min(SIBITTIS_DRAWS) as u8,
            _ => return,
        };
        self.draw_for_power(game);
    }

    fn aim(&mut self, game: &FiveTribes, tile: Tile) {
        if self.turn.pending.has(AnunNak) {
            (self.turn.target, self.liftable) = (Some(tile), TileSet::EMPTY);
            self.turn.draws = self.bag.len().min(MEEPLES_A_TILE) as u8;
            return self.draw_for_power(game);
        }
        match piece_of(self.turn.pending) {
            Some(piece) => self.place(piece, tile),
            None => self.place_camel_if(true, tile),
        }
        // Hagis or Lamia alone has moved the landing tile's own piece.
        if (self.turn.pending & ANY_TIME).is_empty() {
            self.end_tile_action();
        }
        self.turn.pending = Djinns::NONE;
    }

    fn keep(&mut self, djinn: Djinn) {
        let turn = &mut self.turn;
        let others = (turn.offer | turn.hidden_offer).without(djinn);
        self.supply.djinn_discards = self.supply.djinn_discards | others;
        (turn.offer, turn.hidden_offer, turn.pending) = (Djinns::NONE, Djinns::NONE, Djinns::NONE);
        self.acquire(djinn);
    }
}
