//! A quick policy: the action that gains most at once, by the prices of the player's outlook.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Rng};

use super::outlook::{Outlook, Stage};
use crate::actions::{
    CUT_BID, DROP, END_TURN, KILL, KILL_HELD, LAND, LIFT, Move, PASS, USE, colour_and_tile, on_tile,
};
use crate::board::{COLOURS, Colour, Drops, Tile, TileSet};
use crate::pieces::components::{CARD_KINDS, Piece};
use crate::pieces::djinns::Djinn::{self, *};
use crate::pieces::djinns::{DEAR, Djinns, Payment};
use crate::position::Phase;
use crate::rules::powers::piece_of;
use crate::{FiveTribes, Position};

/// One bid in this many is for the second cheapest slot.
const BOLD_BIDS: usize = 5;
/// The policy looks no further than its action, so it overrates what it also keeps from a rival.
pub const KEENNESS: f32 = 1.7;
/// What winning a tile is worth beyond its points, in an endless game.
const CAMEL: f32 = 12.0;

impl Position {
    /// A plausible one of the `legal` actions.
    #[inline(always)]
    pub(crate) fn heuristic_action(
        &self,
        game: &FiveTribes,
        legal: &ActionSet,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Action {
        let resolving = !self.turn.pending.is_empty();
        match self.phase {
            Phase::Bidding => return pick_bid(legal, cpu, rng),
            Phase::Sowing => return self.pick_drop(legal, cpu, rng),
            // Goods score as much at the end as they sell for, and sets can grow until then.
            Phase::Sale if legal.nth(cpu, legal.len() - 1) < USE => return END_TURN,
            _ => {}
        }
        let outlook = Outlook::new(self, game, self.player(), Stage::of(self, game));
        match self.phase {
            Phase::Lifting if resolving || self.liftable.is_empty() => {
                outlook.best_of(legal, cpu, rng)
            }
            Phase::Lifting | Phase::Landing => outlook.pick_sowing(cpu, rng),
            _ => outlook.best_of(legal, cpu, rng),
        }
    }

    /// Any drop, but on the landing tile its own tribe, so that the tile can be won.
    #[inline(always)]
    fn pick_drop(&self, legal: &ActionSet, cpu: Cpu, rng: &mut Rng) -> Action {
        let (hand, action) = (&self.turn.hand, legal.nth(cpu, rng.below(legal.len())));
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
fn pick_bid(legal: &ActionSet, cpu: Cpu, rng: &mut Rng) -> Action {
    let cheapest = legal.nth(cpu, 0);
    if cheapest >= PASS {
        return legal.nth(cpu, legal.len() - 1);
    }
    let bold =
        (rng.below(BOLD_BIDS) == 0) & (cheapest + 1 < CUT_BID) & legal.contains(cheapest + 1);
    cheapest + Action::from(bold)
}

impl Outlook<'_> {
    /// The best landing of the pile in hand, or a pile that can make the best one on the board.
    #[inline(always)]
    fn pick_sowing(&self, cpu: Cpu, rng: &mut Rng) -> Action {
        let reach = (self.position.phase == Phase::Lifting).then(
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
            None => landings = self.position.landings(),
        }
        let (colour, end) = self.best_landing(landings, rng);
        let Some(reach) = &reach else {
            return on_tile(LAND, colour, end);
        };
        let starts = reach.starts(colour, end);
        LIFT + cpu.select(starts.bits().into(), rng.below(starts.len()) as u32) as Action
    }

    /// The action with the most merit. Of the kills that win no tile, one at random is weighed.
    #[inline(always)]
    fn best_of(&self, legal: &ActionSet, cpu: Cpu, rng: &mut Rng) -> Action {
        let (any, prices) = (legal.nth(cpu, rng.below(legal.len())), self.card_prices());
        let lone = self.position.board.lone() & !self.position.claimed();
        let mut best = (f32::NEG_INFINITY, any);
        for action in legal.iter() {
            let on_lone = || lone.contains(colour_and_tile(action - KILL).1);
            if !(KILL..KILL_HELD).contains(&action) || action == any || on_lone() {
                let merit = self.merit(Move::of(action), lone, &prices);
                best = std::hint::select_unpredictable(merit > best.0, (merit, action), best);
            }
        }
        best.1
    }

    /// The merit of an action outside bidding and sowing, where doing nothing has 0.
    #[inline(always)]
    fn merit(&self, action: Move, lone: TileSet, prices: &[f32; CARD_KINDS]) -> f32 {
        let (position, seat, turn) = (self.position, self.seat, &self.position.turn);
        let card = |place: usize| prices[position.supply.row.get(place)];
        let market = || f32::from(position.sultanate.market(turn.hand.end).price);
        match action {
            Move::Build { fakirs } => {
                let gold =
                    position.blue_around(turn.hand.end) << usize::from(turn.used.has(Echidna));
                (gold as f32 - self.fakir()) * fakirs as f32
            }
            Move::Kill(_, tile) => {
                let gain = f32::from(lone.contains(tile) & (seat.camels > 0)) * self.claim(tile);
                gain - position.fakirs_to_reach(tile) as f32 * self.fakir()
            }
            Move::KillHeld { seats_on, colour } => {
                let rival = &position.seats[self.game.seat_after(self.player, seats_on)];
                let lead = f32::from(seat.viziers) - f32::from(rival.viziers);
                let swing = self.bonus_for_lead(lead + 1.0) - self.bonus_for_lead(lead);
                match colour {
                    Colour::Vizier => swing + self.spite() * (swing + rival.vizier_points() as f32),
                    _ => self.spite() * rival.elder_points() as f32,
                }
            }
            Move::Claim => turn.target.map_or(0.0, |tile| self.claim(tile)),
            Move::Buy(place) => card(place) - market(),
            Move::BuyPair([a, b]) => {
                let (a, b, row) = (usize::from(a), usize::from(b), position.supply.row);
                card(a) + card(b) * if row.get(a) == row.get(b) { 0.5 } else { 1.0 } - market()
            }
            Move::Summon(djinn, payment) => self.owning(djinn) - self.price(payment, true),
            Move::Keep(djinn) => self.owning(djinn),
            Move::Use(djinn, payment) => {
                self.using(djinn, prices) - self.price(payment, DEAR.has(djinn))
            }
            Move::Target(tile) => self.aiming(turn.pending, tile),
            Move::Sell(_) => f32::MIN,
            _ => 0.0,
        }
    }

    /// What a point taken from one rival is worth.
    #[inline(always)]
    pub fn spite(&self) -> f32 {
        KEENNESS / (self.game.players - 1) as f32
    }

    /// What placing a camel is worth beyond the tile's points: no rival can then have them.
    #[inline(always)]
    pub fn camel(&self) -> f32 {
        CAMEL * self.time
    }

    /// What a village or an oasis is worth for the pieces that it may yet be given.
    #[inline(always)]
    pub fn site(&self, piece: Piece) -> f32 {
        KEENNESS * self.time * self.piece(piece)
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
    #[inline(always)]
    fn price(&self, payment: Payment, dear: bool) -> f32 {
        let (held, paid) = (self.seat.elders, payment.elders(dear));
        f32::from(paid) * self.seat.elder_points() as f32
            + KEENNESS * (self.elder_premium(held) - self.elder_premium(held - paid))
            + f32::from(payment == Payment::Fakir) * self.fakir()
    }

    /// The merit of gaining a djinn.
    #[inline(always)]
    fn owning(&self, djinn: Djinn) -> f32 {
        let (seat, palms) = (self.seat, self.position.sultanate.pieces(Piece::Palm));
        let raised = match djinn {
            Jafaar => i32::from(seat.viziers),
            Shamhat => i32::from(seat.elders.saturating_sub(2)),
            Haurvatat => palms.on(seat.tiles),
            AlAmin => seat.cards.fakirs() as i32,
            _ => 0,
        };
        (djinn.points() + 2 * raised) as f32 + KEENNESS * self.service(djinn)
    }

    /// What a power would bring. Those that may be used at any time wait for the sale, when the
    /// elders just collected can pay and the tile just won can be built on.
    #[inline(never)]
    fn using(&self, djinn: Djinn, prices: &[f32; CARD_KINDS]) -> f32 {
        let (position, turn) = (self.position, &self.position.turn);
        let at_best = |powers| {
            let merits = position
                .targets_of(powers)
                .into_iter()
                .map(|tile| self.aiming(powers, tile));
            merits.fold(f32::MIN, f32::max)
        };
        match djinn {
            Echidna => {
                let builders = usize::from(turn.collected) + self.seat.cards.fakirs();
                (builders * position.blue_around(turn.hand.end)) as f32
            }
            Hagis | Lamia if turn.pending.is_empty() => {
                at_best(djinn.alone()) - self.aiming(djinn.alone(), turn.hand.end)
            }
            Hagis | Lamia => at_best(turn.pending.with(djinn)),
            _ if position.phase != Phase::Sale => 0.0,
            Bouraq | Enki | Leta | Utug => at_best(djinn.alone()),
            // The best of three djinns is worth about as much as this one.
            Sibittis => self.owning(Haurvatat),
            Sloar => prices.iter().sum::<f32>() / CARD_KINDS as f32,
            _ => 0.0,
        }
    }

    /// The merit of a target for these powers.
    fn aiming(&self, powers: Djinns, tile: Tile) -> f32 {
        match piece_of(powers) {
            Some(piece) if self.seat.tiles.contains(tile) => self.piece(piece),
            Some(piece) if self.position.claimed().contains(tile) => {
                -self.spite() * self.piece(piece)
            }
            None if !powers.has(AnunNak) => self.claim(tile),
            _ => 0.0,
        }
    }
}
