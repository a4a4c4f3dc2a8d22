//! The coins with which each player and the mafia can expect to finish.

use meeplekit_core::{Rules, Standing};

use super::outlook::{Future, Outlook, payout};
use super::per_bean::{PerBean, larger};
use super::weights::Weights;
use crate::pieces::components::BOSS_PRICES;
use crate::pieces::position::{Farm, Phase};
use crate::{AlCabohne, Position};

impl AlCabohne {
    #[inline(always)]
    pub(crate) fn expected_standing(&self, position: &Position) -> Standing {
        if position.phase == Phase::Over {
            return self.standing(position);
        }
        let weights = self.weights();
        let future = Future::of(position, weights);
        let [active, rival] = &position.farms;
        let revealed = position.phase > Phase::Reveal;
        let table = PerBean::from(position.table.counts());
        // The piles are the active player's until they stop cultivating, and then the rival's.
        let (own_piles, left_piles) = match position.phase {
            Phase::Cultivate | Phase::Reveal => {
                let unwanted = PerBean::from(!active.fields.beans());
                (table, table * unwanted * weights.piles_left)
            }
            _ if revealed => (PerBean::all(0.0), table),
            _ => (table, PerBean::all(0.0)),
        };
        let prospects = Prospects {
            position,
            future: &future,
            weights,
        };
        let mut points = [0.0; _];
        let must_plant = position.phase <= Phase::Plant;
        points[position.seat()] =
            prospects.of_player([active, rival], own_piles, !revealed, must_plant);
        if !self.is_solo() {
            points[1 - position.seat()] =
                prospects.of_player([rival, active], left_piles, revealed, revealed);
        }
        Standing {
            players: self.players(),
            points,
            house: Some(prospects.of_mafia(self)),
        }
    }
}

struct Prospects<'a> {
    position: &'a Position,
    future: &'a Future,
    weights: &'a Weights,
}

impl Prospects<'_> {
    /// For the first of `farms`, who may choose among `piles`.
    #[inline(always)]
    fn of_player(
        &self,
        farms: [&Farm; 2],
        piles: PerBean,
        reveals_next: bool,
        plants_next: bool,
    ) -> f32 {
        let (farm, future, weights) = (farms[0], self.future, self.weights);
        let outlook = Outlook::of(self.position, farms, reveals_next, future, weights);
        let fields = PerBean::from(farm.fields.counts());
        let cards = fields + piles;
        // A pile that joins a field is as good as cashed. Any other use of a field competes.
        let grown = PerBean::from(farm.fields.beans());
        let cashed = payout(cards * grown);
        let gains = outlook.promise(cards, weights) + payout(cards) - cashed;

        let front = PerBean::from(farm.hand.front());
        let [first, second, third] = (gains - gains * front).top_three();
        let (others, displaced) = match farm.third_field {
            true => (first + second, third),
            false => (first, second),
        };
        // The front card will need a field, whatever else could have had it.
        let planted = (gains * front).sum();
        let displacement = weights.displacement[usize::from(plants_next)];
        let last = planted + (1.0 - displacement) * larger(displaced - planted, 0.0);

        let third_field = weights.third_field * future.cards;
        let equipment = match farm.third_field {
            true => third_field,
            false => {
                weights.savings
                    * larger(third_field - weights.third_field_price, 0.0)
                    * f32::from(farm.coins.min(4))
            }
        };
        f32::from(farm.coins)
            + cashed.sum()
            + (others + last)
            + equipment
            + weights.income * future.cards
            - weights.gift_loss * future.gifts
            + weights.tempo[usize::from(reveals_next)] * future.time
            + weights.hand_card * f32::from(farm.hand.len()) * future.time
    }

    #[inline(always)]
    fn of_mafia(&self, game: &AlCabohne) -> f32 {
        let (position, future, weights) = (self.position, self.future, self.weights);
        // The coins for each card in the bosses' fields, when they sell.
        let mut rate = PerBean::all(0.0);
        for &boss in game.bosses() {
            let grown = position.mafia.grown_by(boss);
            if grown.any() {
                let coins = BOSS_PRICES[boss as usize] as f32;
                let per_card = coins / f32::from(boss.sells_at(grown.first()));
                rate = rate + PerBean::from(grown) * per_card;
            }
        }
        let [active, rival] = position
            .farms
            .each_ref()
            .map(|farm| PerBean::from(farm.fields.beans()));
        let taxed = match position.phase > Phase::Tribute {
            true => active * weights.boss_tribute[0] + rival * weights.boss_tribute[1],
            false => active * weights.boss_tribute[1] + rival * weights.boss_tribute[0],
        };
        let crops = PerBean::from(position.mafia.crops().counts());
        let expected = crops * weights.boss_crop
            + taxed
            + future.chain * weights.boss_chain
            + future.supply * weights.boss_supply
            + weights.boss_start;
        let growers = f32::from(position.mafia.beans().len());
        let in_time = (expected * rate).sum() + weights.boss_busy * growers + weights.mafia_start;
        f32::from(position.mafia.coins)
            + payout(crops).sum() * (1.0 - future.time)
            + in_time * future.time
            + weights.mafia_income * future.cards
            + weights.mafia_gift * future.gifts
    }
}
