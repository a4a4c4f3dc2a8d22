//! What things are likely to be worth to one player by the end of the game, in points.

use meeplekit_core::Player;

use super::weights::Weights;
use crate::board::Colour;
use crate::pieces::components::{
    CARD_COUNTS, CARD_KINDS, FAKIR, GOODS, MEEPLES, Piece, SET_VALUES,
};
use crate::pieces::djinns::Djinn;
use crate::pieces::seat::Seat;
use crate::pieces::turn::Phase;
use crate::rules::scoring::{PALACE_POINTS, VIZIER_BONUS};
use crate::{FiveTribes, Position};

/// How much of the game is left.
#[derive(Clone, Copy)]
pub struct Stage {
    /// How many more rounds will probably begin.
    pub rounds: f32,
    /// The square of how far a lead in viziers may yet move.
    vizier_doubt: f32,
}

impl Stage {
    #[inline(always)]
    pub fn of(position: &Position, game: &FiveTribes, weights: &Weights) -> Self {
        let (mut viziers, mut elders, mut camels) = (0, 0, u8::MAX);
        for seat in &position.seats[..game.players] {
            (viziers, elders) = (viziers + seat.viziers, elders + seat.elders);
            camels = camels.min(seat.camels);
        }
        let meeples = (MEEPLES.len() - position.bag.len() - usize::from(viziers + elders)) as f32;
        let viziers = MEEPLES.count(Colour::Vizier) - position.bag.count(Colour::Vizier) - viziers;
        let markers = game.markers() as f32;
        let turns_now = match position.phase() {
            Phase::Setup | Phase::Bidding => markers,
            phase => (position.turn_order.len() + usize::from(phase == Phase::Lifting)) as f32,
        };
        // The board runs dry at about 3 meeples a turn, unless a player's camels run out first.
        let turns = (meeples / 3.0).min((f32::from(camels) + 0.5) * 1.2 * game.players as f32);
        let rounds = f32::from(!position.last_round) * ((turns - turns_now) / markers).max(0.5);
        let vizier_doubt =
            weights.vizier_drift * f32::from(viziers).min(turns_now + rounds * markers) + 1e-4;
        Self {
            rounds,
            vizier_doubt,
        }
    }
}

/// One player's prospects.
pub struct Outlook<'a> {
    pub position: &'a Position,
    pub game: &'a FiveTribes,
    pub weights: &'a Weights,
    pub player: Player,
    pub seat: &'a Seat,
    stage: Stage,
    /// The turns that they can expect to begin.
    pub turns: f32,
    /// From 0 at the end to nearly 1 at the start: how much time there is to use something.
    pub time: f32,
}

/// What a set of a fractional size is worth.
#[inline]
fn set_worth(size: f32) -> f32 {
    let whole = (size as u8).min(GOODS as u8 - 1);
    let worth = |size: u8| f32::from(SET_VALUES[usize::from(size)]);
    worth(whole) + (worth(whole + 1) - worth(whole)) * (size - f32::from(whole))
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub fn new(
        position: &'a Position,
        game: &'a FiveTribes,
        weights: &'a Weights,
        player: Player,
        stage: Stage,
    ) -> Self {
        let turns_now = match position.phase() {
            Phase::Setup | Phase::Bidding => game.markers_each(),
            _ => position.turn_order.count(player),
        };
        let turns = turns_now as f32 + stage.rounds * game.markers_each() as f32;
        let (seat, time) = (&position.seats[player], turns / (turns + weights.half_time));
        Self {
            position,
            game,
            weights,
            player,
            seat,
            stage,
            turns,
            time,
        }
    }

    /// The bonus that so many viziers can expect.
    #[inline]
    pub fn vizier_bonus(&self, viziers: u8) -> f32 {
        let mut bonus = 0.0;
        for seats in 1..self.game.players {
            let rival = &self.position.seats[self.game.seat_after(self.player, seats)];
            bonus += self.bonus_for_lead(f32::from(viziers) - f32::from(rival.viziers));
        }
        bonus
    }

    /// The bonus to expect against one rival.
    #[inline]
    pub fn bonus_for_lead(&self, lead: f32) -> f32 {
        let lead = lead - 0.5;
        VIZIER_BONUS as f32 * (0.5 + 0.5 * lead / (lead * lead + self.stage.vizier_doubt).sqrt())
    }

    /// How likely they are to come by each copy of a good that they lack.
    #[inline]
    fn find(&self) -> f32 {
        self.weights.find * self.time
    }

    /// The sizes that their two largest sets can expect to reach.
    #[inline]
    pub fn final_sets(&self) -> [f32; 2] {
        let cards = self.seat.cards;
        // The goods come in threes, with 2, 4 and 6 copies.
        let lacking = |goods: u64| 2 * (goods & !cards.goods()).count_ones();
        let copies = lacking(0o777) + lacking(0o770) + lacking(0o700);
        let first = cards.set_size(0) as f32 + self.find() * copies as f32;
        let second = cards.set_size(1) as f32;
        [first, second + self.find() * (first - second)]
    }

    /// What one more card of each kind is worth. A rare good is the less likely to come anyway.
    #[inline(always)]
    pub fn card_prices(&self) -> [f32; CARD_KINDS] {
        let gain = |size: f32| set_worth(size + 1.0) - set_worth(size);
        let ([first, second], cards) = (self.final_sets(), self.seat.cards);
        let (new, spare, find) = (gain(first), gain(second), self.find());
        let mut prices = [0.0; CARD_KINDS];
        for (good, price) in prices.iter_mut().enumerate() {
            let held = cards.goods() >> good & 1 == 1;
            let worth = new * (1.0 - find * f32::from(CARD_COUNTS[good]));
            *price = std::hint::select_unpredictable(held, spare, worth);
        }
        prices[FAKIR] = self.fakir();
        prices
    }

    /// What elders are worth beyond their points, as the price of djinns. The first two count
    /// double, and a hoard adds no more.
    #[inline]
    pub fn elder_premium(&self, elders: u8) -> f32 {
        f32::from(elders.min(2) + elders.min(5)) * self.weights.elder * self.time
    }

    /// What a fakir is worth.
    #[inline]
    pub fn fakir(&self) -> f32 {
        self.weights.fakir_worth * self.time
    }

    /// What a piece on one of their tiles scores.
    #[inline]
    pub fn piece(&self, piece: Piece) -> f32 {
        [PALACE_POINTS, self.seat.palm_points()][piece as usize] as f32
    }

    /// What a djinn will bring beyond the points that it gives today.
    #[inline]
    pub fn service(&self, djinn: Djinn) -> f32 {
        self.weights.services[djinn as usize] * self.turns
    }
}
