//! A quick policy: the action that gains most at once, by the prices of the player's outlook.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Rng};

use super::outlook::{Outlook, Stage};
use super::terrain::Terrain;
use super::weights::Weights;
use crate::board::{COLOURS, Colour, Drops, Hand, Tile, TileSet};
use crate::pieces::components::{CARD_KINDS, Piece, SLOT_COSTS};
use crate::pieces::djinns::Djinn::{self, *};
use crate::pieces::djinns::{DEAR, Payment};
use crate::pieces::turn::{Aim, Collected, Phase, Power, Turn};
use crate::rules::actions::{BID, DROP, END_TURN, LAND, LIFT, Move, PASS, USE, on_tile};
use crate::{FiveTribes, Position};

impl Position {
    /// A plausible one of the `legal` actions.
    #[inline(always)]
    pub(crate) fn advise(
        &self,
        game: &FiveTribes,
        weights: &Weights,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        let resolving = self.power.is_some();
        match self.turn {
            Turn::Bidding { .. } => return pick_bid(weights, legal, cpu, rng),
            Turn::Sowing { hand, .. } => return Self::pick_drop(&hand, legal, cpu, rng),
            // Goods score as much at the end as they sell for, and sets can grow until then.
            Turn::Sale { .. } if legal.nth(cpu, legal.len() - 1) < USE => return END_TURN,
            _ => {}
        }
        let outlook = Outlook::new(
            self,
            game,
            weights,
            self.player(),
            Stage::of(self, game, weights),
        );
        match self.phase() {
            Phase::Lifting if resolving || self.liftable.is_empty() => {
                outlook.best_of(legal, cpu, rng)
            }
            Phase::Lifting | Phase::Landing => outlook.pick_sowing(cpu, rng),
            _ => outlook.best_of(legal, cpu, rng),
        }
    }

    /// Any drop, but on the landing tile its own tribe, so that the tile can be won.
    #[inline(always)]
    fn pick_drop(hand: &Hand, legal: &ActionSet, cpu: Cpu, rng: &mut Rng) -> Action {
        let action = legal.nth(cpu, rng.below(legal.len()));
        let (heading, _) = Drops::from_index(usize::from(action - DROP));
        let matching = DROP + Drops::index(heading, hand.colour) as Action;
        match hand.at.step(heading) == hand.end && legal.contains(matching) {
            true => matching,
            false => action,
        }
    }
}

/// The cheapest slot, now and then the next, or else the commonest good to sell.
#[inline(always)]
fn pick_bid(weights: &Weights, legal: &ActionSet, cpu: Cpu, rng: &mut Rng) -> Action {
    let cheapest = legal.nth(cpu, 0);
    if cheapest >= PASS {
        return legal.nth(cpu, legal.len() - 1);
    }
    let bold = (rng.below(weights.bold_bids.max(1) as usize) == 0)
        & (cheapest + 1 < BID + SLOT_COSTS.len() as Action)
        & legal.contains(cheapest + 1);
    cheapest + Action::from(bold)
}

impl Outlook<'_> {
    /// The best landing of the pile in hand, or a pile that can make the best one on the board.
    #[inline(always)]
    fn pick_sowing(&self, cpu: Cpu, rng: &mut Rng) -> Action {
        let reach = (self.position.phase() == Phase::Lifting).then(
            #[inline(always)]
            || self.position.board.reach(),
        );
        let mut landings = [TileSet::EMPTY; COLOURS];
        match &reach {
            Some(reach) => {
                for colour in Colour::ALL {
                    landings[colour.index()] = reach.ends(colour);
                }
            }
            None => {
                let start = self.position.hand_at().unwrap_or_default();
                landings = self
                    .position
                    .board
                    .landings_from(start, self.position.hand());
            }
        }
        let (colour, end) = self.best_landing(&Terrain::of(cpu, self.position), landings, rng);
        let Some(reach) = &reach else {
            return on_tile(LAND, colour, end);
        };
        let starts = reach.starts(colour, end);
        LIFT + cpu.select(starts.bits().into(), rng.below(starts.len()) as u32) as Action
    }

    /// The action with the most merit. Of the kills that win no tile, one at random is weighed.
    #[inline(always)]
    fn best_of(&self, legal: &ActionSet, cpu: Cpu, rng: &mut Rng) -> Action {
        let any = legal.nth(cpu, rng.below(legal.len()));
        // Only a market and Sloar give cards.
        let may_gain_cards =
            self.position.phase() == Phase::TileAction || self.seat.djinns.has(Sloar);
        let prices = if may_gain_cards {
            self.card_prices()
        } else {
            [0.0; _]
        };
        let lone = self.position.board.lone() & !self.position.claimed();
        let mut best = (f32::NEG_INFINITY, any);
        for action in legal.iter() {
            let is_idle = matches!(Move::of(action), Move::Kill(_, tile) if !lone.contains(tile));
            if !is_idle || action == any {
                let merit = self.merit(Move::of(action), lone, &prices);
                best = std::hint::select_unpredictable(merit > best.0, (merit, action), best);
            }
        }
        best.1
    }

    /// The merit of an action outside bidding and sowing, where doing nothing has 0.
    #[inline(always)]
    fn merit(&self, action: Move, lone: TileSet, prices: &[f32; CARD_KINDS]) -> f32 {
        let (position, seat) = (self.position, self.seat);
        let end = position.end().unwrap_or_default();
        let card = |place: usize| prices[position.supply.row.get(place)];
        let market = || f32::from(position.sultanate.market(end).price());
        match action {
            Move::Build(fakirs) => {
                let gold = position.blue_around(end) << usize::from(position.used.has(Echidna));
                (gold as f32 - self.fakir()) * fakirs as f32
            }
            Move::Kill(_, tile) => {
                let gain = f32::from(lone.contains(tile) & (seat.camels > 0)) * self.claim(tile);
                let count = position.collected();
                gain - Collected { end, count }.fakirs_to_reach(tile) as f32 * self.fakir()
            }
            Move::KillHeld(seats_on, colour) => {
                let rival = &position.seats[self.game.seat_after(self.player, seats_on.into())];
                let lead = f32::from(seat.viziers) - f32::from(rival.viziers);
                let swing = self.bonus_for_lead(lead + 1.0) - self.bonus_for_lead(lead);
                match colour {
                    Colour::Vizier => swing + self.spite() * (swing + rival.vizier_points() as f32),
                    _ => self.spite() * rival.elder_points() as f32,
                }
            }
            Move::Claim => position.target().map_or(0.0, |tile| self.claim(tile)),
            Move::Buy(place) => card(place.into()) - market(),
            Move::BuyPair([a, b]) => {
                let (a, b, row) = (usize::from(a), usize::from(b), position.supply.row);
                card(a) + card(b) * if row.get(a) == row.get(b) { 0.5 } else { 1.0 } - market()
            }
            Move::Summon(payment, djinn) => self.owning(djinn) - self.price(payment, true),
            Move::Keep(djinn) => self.owning(djinn),
            Move::Use((payment, djinn)) => {
                self.using(djinn, prices) - self.price(payment, DEAR.has(djinn))
            }
            Move::Target(tile) => match position.power {
                Some(Power::Aiming(aim)) => self.aiming(aim, tile),
                _ => 0.0,
            },
            Move::Sell(_) => f32::MIN,
            _ => 0.0,
        }
    }

    /// What a point taken from one rival is worth.
    #[inline]
    pub fn spite(&self) -> f32 {
        self.weights.keenness / (self.game.players - 1) as f32
    }

    /// What placing a camel is worth beyond the tile's points: no rival can then have them.
    #[inline]
    pub fn camel(&self) -> f32 {
        self.weights.camel * self.time
    }

    /// What a village or an oasis is worth for the pieces that it may yet be given.
    #[inline]
    pub fn site(&self, piece: Piece) -> f32 {
        self.weights.keenness * self.time * self.piece(piece)
    }

    /// The merit of putting a camel on `tile`.
    #[inline(always)]
    fn claim(&self, tile: Tile) -> f32 {
        let sultanate = &self.position.sultanate;
        let mut merit = sultanate.value(TileSet::of(tile)) as f32 + self.camel();
        for piece in Piece::ALL {
            merit += sultanate.pieces(piece).at(tile) as f32 * self.piece(piece);
            merit += f32::from(sultanate.sites(piece).contains(tile)) * self.site(piece);
        }
        merit
    }

    /// What paying for a djinn, which is `dear`, or for a power gives up.
    #[inline]
    fn price(&self, payment: Payment, dear: bool) -> f32 {
        let (held, paid) = (self.seat.elders, payment.elders(dear));
        f32::from(paid) * self.seat.elder_points() as f32
            + self.weights.keenness * (self.elder_premium(held) - self.elder_premium(held - paid))
            + f32::from(payment == Payment::Fakir) * self.fakir()
    }

    /// The merit of gaining a djinn.
    #[inline]
    fn owning(&self, djinn: Djinn) -> f32 {
        let (seat, palms) = (self.seat, self.position.sultanate.pieces(Piece::Palm));
        let raised = match djinn {
            Jafaar => i32::from(seat.viziers),
            Shamhat => i32::from(seat.elders.saturating_sub(2)),
            Haurvatat => palms.on(seat.tiles),
            AlAmin => seat.cards.fakirs() as i32,
            _ => 0,
        };
        (djinn.points() + 2 * raised) as f32 + self.weights.keenness * self.service(djinn)
    }

    /// What a power would bring. Those that may be used at any time wait for the sale, when the
    /// elders just collected can pay and the tile just won can be built on.
    #[inline(never)]
    fn using(&self, djinn: Djinn, prices: &[f32; CARD_KINDS]) -> f32 {
        let (position, end) = (self.position, self.position.end().unwrap_or_default());
        let at_best = |aim| {
            let merits = position
                .targets_of(aim)
                .into_iter()
                .map(|tile| self.aiming(aim, tile));
            merits.fold(f32::MIN, f32::max)
        };
        match (djinn, Aim::of(djinn)) {
            (Echidna, _) => {
                let builders = usize::from(position.collected()) + self.seat.cards.fakirs();
                (builders * position.blue_around(end)) as f32
            }
            (_, Some(aim @ Aim::DuePieceMoved(piece))) => match position.power {
                None => at_best(aim) - self.aiming(aim, end),
                Some(_) => at_best(Aim::NewPieceMoved(piece)),
            },
            _ if position.phase() != Phase::Sale => 0.0,
            (Bouraq | Enki | Leta | Utug, Some(aim)) => at_best(aim),
            // The best of three djinns is worth about as much as this one.
            (Sibittis, _) => self.owning(Haurvatat),
            (Sloar, _) => prices.iter().sum::<f32>() / CARD_KINDS as f32,
            _ => 0.0,
        }
    }

    /// The merit of a target for this aim.
    fn aiming(&self, aim: Aim, tile: Tile) -> f32 {
        match aim.piece() {
            Some(piece) if self.seat.tiles.contains(tile) => self.piece(piece),
            Some(piece) if self.position.claimed().contains(tile) => {
                -self.spite() * self.piece(piece)
            }
            None if aim != Aim::AnunNak => self.claim(tile),
            _ => 0.0,
        }
    }
}
