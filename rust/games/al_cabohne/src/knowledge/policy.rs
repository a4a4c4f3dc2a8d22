//! A plausible action, found without looking ahead.

use meeplekit_core::Action;

use super::outlook::{Future, Outlook, payout};
use super::per_bean::PerBean;
use crate::actions::{
    BUY_THIRD_FIELD, DISCARD_PILE, END_TURN, GIVE_FIRST, HARVEST, PAY_TRIBUTE, PLANT, PLANT_PILE,
    REVEAL, START_GIFTS,
};
use crate::cards::Beans;
use crate::components::Bean;
use crate::position::Phase;
use crate::{AlCabohne, Position};

/// The id for `bean` in the block that starts at `first`.
#[inline(always)]
fn id(first: Action, bean: Bean) -> Action {
    first + bean as Action
}

impl AlCabohne {
    /// A legal action for the player to move. It reads no card that they cannot see, but for the
    /// mix of the deck.
    #[inline(always)]
    pub(crate) fn advise(&self, position: &Position) -> Action {
        let (farm, weights) = (position.farm(), self.weights());
        if farm.can_buy() && Future::of(position, weights).cards > weights.buy_before {
            return BUY_THIRD_FIELD;
        }
        // The obvious moves need no sums.
        let (grown, front) = (farm.fields.beans(), farm.hand.front());
        let matching = position.table.beans() & grown;
        match position.phase {
            Phase::Leftovers | Phase::Cultivate if matching.any() => {
                id(PLANT_PILE, matching.first())
            }
            Phase::Plant if (front & farm.plantable()).any() => id(PLANT, front.first()),
            Phase::PlantSecond if (front & grown).any() => id(PLANT, front.first()),
            Phase::BeforeDraw => END_TURN,
            _ => self.weigh(position),
        }
    }

    #[inline(always)]
    fn weigh(&self, position: &Position) -> Action {
        let (weights, [farm, rival]) = (self.weights(), &position.farms);
        let future = Future::of(position, weights);
        let outlook = Outlook::of(
            position,
            [farm, rival],
            position.phase < Phase::Reveal,
            &future,
            weights,
        );
        let fields = PerBean::from(farm.fields.counts());
        // No pile matches a field by now, so one sum serves both.
        let cards = match position.phase {
            Phase::Leftovers | Phase::Cultivate => fields + PerBean::from(position.table.counts()),
            _ => fields,
        };
        let promise = outlook.promise(cards, weights);
        let (front, harvestable) = (farm.hand.front(), self.harvestable(farm));
        let needed = PerBean::from(front) * weights.front_match;
        let loss = promise + needed + cards * weights.wasted_card - payout(cards) * weights.cash;
        let cheapest = |beans| (loss * -1.0).best_of(beans);
        let has_room = farm.fields.beans().len() < farm.field_count();
        // Plants if `gain` pays for the field that it takes.
        let plant = |action: Action, gain: f32, [for_empty, for_harvest]: [f32; 2]| {
            if has_room {
                return (gain > for_empty).then_some(action);
            }
            let bean = cheapest(harvestable);
            (gain - loss[bean] > for_harvest).then_some(id(HARVEST, bean))
        };

        match position.phase {
            Phase::Leftovers | Phase::Cultivate if !position.table.beans().any() => stop(position),
            Phase::Cultivate if self.is_solo() => match has_room {
                // Every pile must be planted, so the one to keep comes last.
                true => id(PLANT_PILE, cheapest(position.table.beans())),
                false => id(HARVEST, cheapest(harvestable)),
            },
            Phase::Leftovers | Phase::Cultivate => {
                let gains = promise + needed + payout(cards) + cards * weights.wasted_card;
                let best = gains.best_of(position.table.beans());
                let (bars, otherwise) = match position.phase {
                    Phase::Leftovers => (weights.leftover_bars, id(DISCARD_PILE, best)),
                    _ => (weights.pile_bars, stop(position)),
                };
                plant(id(PLANT_PILE, best), gains[best], bars).unwrap_or(otherwise)
            }
            Phase::Plant => id(HARVEST, cheapest(harvestable)),
            Phase::Tribute => {
                let avoidable = position.tribute_due() & harvestable;
                let lost_coin = payout(fields) - payout(fields - 1.0);
                let relief = lost_coin * weights.tribute_coin - loss;
                harvest_if(avoidable, relief, weights.tribute_bar).unwrap_or(PAY_TRIBUTE)
            }
            Phase::PlantSecond | Phase::BeforeReveal => {
                let second = match position.phase {
                    Phase::PlantSecond => plant(
                        id(PLANT, front.first()),
                        promise[front.first()],
                        weights.card_bars,
                    ),
                    _ => None,
                };
                // A field with no more promise is sold now, as its discards may be chained back.
                let ripe = payout(fields) * weights.ripe_coin
                    - promise
                    - needed
                    - PerBean::from(position.mafia.beans()) * weights.ripe_boss;
                second
                    .or_else(|| harvest_if(harvestable, ripe, weights.ripe_bar))
                    .unwrap_or(REVEAL)
            }
            _ => {
                let suitable = farm.hand.sorted().beans() & !position.mafia.beans();
                if !suitable.any() {
                    return END_TURN;
                }
                let merit = PerBean::new(weights.gift)
                    - future.supply * weights.gift_supply
                    - future.chain * weights.gift_chain
                    - PerBean::from(farm.fields.beans()) * (promise + weights.gift_own)
                    + PerBean::from(rival.fields.beans()) * weights.gift_rival
                    + PerBean::from(front) * weights.gift_front;
                GIVE_FIRST[merit.best_of(suitable) as usize]
            }
        }
    }
}

/// Harvests the best of `beans`, if its `merit` passes `bar`.
#[inline(always)]
fn harvest_if(beans: Beans, merit: PerBean, bar: f32) -> Option<Action> {
    let best = beans.any().then(|| merit.best_of(beans))?;
    (merit[best] > bar).then_some(id(HARVEST, best))
}

/// The action that ends the cultivation.
#[inline(always)]
fn stop(position: &Position) -> Action {
    if position.gift_due() {
        START_GIFTS
    } else {
        END_TURN
    }
}
