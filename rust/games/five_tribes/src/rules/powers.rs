//! The djinns' paid powers: when each can be used, and how it is resolved.

use meeplekit_core::{ActionSet, Log};

use crate::board::{Tile, TileSet};
use crate::pieces::components::{MEEPLES_A_TILE, Piece};
use crate::pieces::djinns::Djinn::{self, *};
use crate::pieces::djinns::{ANY_TIME, CHEAP, DEAR, Djinns, PAID, Payment};
use crate::pieces::seat::Seat;
use crate::pieces::turn::{Aim, Offer, Power, Turn};
use crate::rules::actions::{KEEP, KILL_HELD, TARGET, USE, use_bit};
use crate::rules::effects::{Deed, Effect};
use crate::{FiveTribes, Position};

/// The djinns that Sibittis draws.
pub const SIBITTIS_DRAWS: usize = 3;

impl Seat {
    /// The powers that they could pay for in this way.
    #[inline]
    pub fn can_pay(&self, payment: Payment, has_fakir: bool) -> Djinns {
        match payment {
            Payment::Elder => CHEAP.when(self.elders >= 1) | DEAR.when(self.elders >= 2),
            Payment::Fakir => (PAID - DEAR.when(self.elders == 0)).when(has_fakir),
        }
    }
}

impl Position {
    /// The mover's powers that are unused this turn, may be used at any time or `moment`, and can
    /// be paid for.
    #[inline]
    fn ready_powers(&self, moment: Djinns, has_fakir: bool) -> Djinns {
        let seat = self.mover();
        let unused = (seat.djinns - self.used) & (ANY_TIME | moment);
        if unused.is_empty() {
            return Djinns::NONE;
        }
        unused & (seat.can_pay(Payment::Elder, has_fakir) | seat.can_pay(Payment::Fakir, has_fakir))
    }

    /// The powers that would have something to act on. Iblis depends on the payment.
    #[inline]
    pub(crate) fn effective_powers(&self) -> Djinns {
        let (bare, occupied) = (self.bare_tiles(), self.board.occupied());
        let (vacant, peopled) = (
            !(bare & !occupied).is_empty(),
            !(bare & occupied).is_empty(),
        );
        let camel = self.mover().camels > 0;
        Djinns::of(&[Echidna, Iblis, Sloar])
            | AnunNak.when(vacant & !self.bag.is_empty())
            | Djinns::of(&[Bouraq, Hagis]).when(self.sultanate.has_spare(Piece::Palace))
            | Djinns::of(&[Enki, Lamia]).when(self.sultanate.has_spare(Piece::Palm))
            | Leta.when(camel & vacant)
            | Utug.when(camel & peopled)
            | Sibittis.when(self.supply.djinns_to_draw() > 0)
    }

    /// The tiles with no camel, palm or palace.
    #[inline]
    fn bare_tiles(&self) -> TileSet {
        !(self.claimed() | self.sultanate.built())
    }

    /// Whether public facts leave it open that the mover can use a power now.
    #[inline(always)]
    pub(crate) fn might_use_power(&self, moment: Djinns) -> bool {
        let ready = self.ready_powers(moment, self.mover().might_have_fakir());
        !ready.is_empty() && self.is_any_effective(ready)
    }

    #[inline(never)]
    fn is_any_effective(&self, powers: Djinns) -> bool {
        !(powers & self.effective_powers()).is_empty()
    }

    /// Adds the powers that can be used at any time, and those whose `moment` it is.
    #[inline]
    pub(crate) fn offer_powers(&self, game: &FiveTribes, moment: Djinns, legal: &mut ActionSet) {
        let ready = self.ready_powers(moment, self.mover().has_fakir());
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
            for djinn in (ready & seat.can_pay(payment, seat.has_fakir())).iter() {
                if djinn != Iblis || self.iblis_has_victim(game, payment) {
                    uses |= use_bit(payment, djinn);
                }
            }
        }
        uses
    }

    /// The fakir that pays Iblis cannot also lengthen the range.
    fn iblis_has_victim(&self, game: &FiveTribes, payment: Payment) -> bool {
        let fakirs = self.mover().cards.fakirs() - usize::from(payment == Payment::Fakir);
        matches!(self.turn, Turn::Assassins(assassins) if self.has_victim(game, assassins.range(fakirs)))
    }

    /// The tiles that can be chosen for `aim`.
    pub(crate) fn targets_of(&self, aim: Aim) -> TileSet {
        match (aim, self.turn) {
            (Aim::AnunNak | Aim::Leta, _) => self.bare_tiles() & !self.board.occupied(),
            (Aim::Utug, _) => self.bare_tiles() & self.board.occupied(),
            (Aim::NewPiece(piece), _) => self.sultanate.sites(piece),
            (Aim::NewPieceMoved(piece), _) => {
                let sites = self.sultanate.sites(piece).into_iter();
                sites.fold(TileSet::EMPTY, |all, site| all | site.around())
            }
            (Aim::DuePieceMoved(_), Turn::TileAction { end }) => end.around(),
            (Aim::DuePieceMoved(_), _) => TileSet::EMPTY,
        }
    }

    /// Adds the actions that go on with the power being resolved.
    #[inline(never)]
    pub(crate) fn offer_resolutions(&self, game: &FiveTribes, legal: &mut ActionSet) {
        match (self.power, self.turn) {
            (Some(Power::Aiming(aim)), _) => {
                if let Aim::NewPiece(piece) = aim {
                    let mover = Djinn::moving(piece).alone();
                    legal.add(
                        USE,
                        self.uses(
                            game,
                            self.ready_powers(mover, self.mover().has_fakir()) & mover,
                        ),
                    );
                }
                legal.add(TARGET, self.targets_of(aim).bits().into());
            }
            (Some(Power::FirstKill), Turn::Assassins(assassins)) => {
                self.offer_kills(game, assassins, legal);
            }
            (Some(Power::SecondKillOn { tile, .. }), _) => {
                self.offer_kills_on(TileSet::of(tile), legal)
            }
            (Some(Power::SecondKillOf { opponent }), _) => {
                legal.add(
                    KILL_HELD,
                    self.victims_held_by(game, opponent.into()).bits(),
                );
            }
            (Some(Power::Sibittis(offer)), _) => legal.add(KEEP, offer.djinns().0.into()),
            // The others only draw.
            _ => {}
        }
    }

    /// Pays for a power and starts it. That ends any sale under way.
    #[inline(never)]
    pub(crate) fn invoke(
        &mut self,
        game: &FiveTribes,
        payment: Payment,
        djinn: Djinn,
        log: impl Log<Effect>,
    ) {
        self.pay(payment, DEAR.has(djinn), log);
        log.note(|| self.by_mover(Deed::Use(djinn)));
        self.used = self.used.with(djinn);
        if let Turn::Sale { .. } = self.turn {
            self.turn = Turn::SALE;
        }
        self.power = match (djinn, self.power) {
            (Hagis | Lamia, Some(Power::Aiming(Aim::NewPiece(piece)))) => {
                Some(Power::Aiming(Aim::NewPieceMoved(piece)))
            }
            // She only doubles the builders' pay, when it comes.
            (Echidna, _) => None,
            (Iblis, _) => Some(Power::FirstKill),
            (Sloar, _) => Some(Power::Sloar),
            (Sibittis, _) => {
                let draws = self.supply.djinns_to_draw().min(SIBITTIS_DRAWS) as u8;
                Some(Power::Sibittis(Offer {
                    draws,
                    ..Offer::default()
                }))
            }
            _ => Aim::of(djinn).map(Power::Aiming),
        };
        if matches!(djinn, Sloar | Sibittis) {
            self.draw_for_power(game, log);
        }
    }

    /// Lets the power that waits for a tile act on this one.
    #[inline(never)]
    pub(crate) fn aim(&mut self, game: &FiveTribes, tile: Tile, log: impl Log<Effect>) {
        let Some(Power::Aiming(aim)) = self.power.take() else {
            unreachable!("no power waits for a tile");
        };
        log.note(|| self.by_mover(Deed::Target(tile)));
        match aim {
            Aim::AnunNak => {
                let draws = self.bag.len().min(MEEPLES_A_TILE) as u8;
                (self.power, self.liftable) =
                    (Some(Power::Filling { tile, draws }), TileSet::EMPTY);
                self.draw_for_power(game, log);
            }
            Aim::Leta | Aim::Utug => self.place_camel_if(true, tile, log),
            Aim::NewPiece(piece) | Aim::NewPieceMoved(piece) => self.place(piece, tile, log),
            Aim::DuePieceMoved(piece) => {
                self.place(piece, tile, log);
                self.turn = Turn::SALE;
            }
        }
    }

    /// Keeps one of the djinns that Sibittis drew, and discards the others.
    #[inline(never)]
    pub(crate) fn keep(&mut self, djinn: Djinn, log: impl Log<Effect>) {
        let Some(Power::Sibittis(offer)) = self.power.take() else {
            unreachable!("Sibittis offers nothing");
        };
        let discarded = offer.djinns().without(djinn);
        self.supply.djinn_discards = self.supply.djinn_discards | discarded;
        log.note(|| self.by_mover(Deed::Keep { djinn, discarded }));
        self.acquire(djinn, log);
    }
}
