//! A plausible action, found without looking ahead.

use meeplekit_core::Action;

use super::outlook::{Future, Outlook, payout};
use super::per_bean::PerBean;
use super::weights::Weights;
use crate::pieces::cards::Beans;
use crate::pieces::components::Bean;
use crate::pieces::position::{Farm, Phase};
use crate::rules::actions::{
    BUY_THIRD_FIELD, DISCARD_PILE, END_TURN, GIVE_FIRST, HARVEST, PAY_TRIBUTE, PLANT, PLANT_PILE,
    REVEAL, START_GIFTS,
};
use crate::{AlCabohne, Position};

/// The id for `bean` in the block that starts at `first`.
#[inline]
fn id(first: Action, bean: Bean) -> Action {
    first + bean as Action
}

impl AlCabohne {
    /// A legal action for the player to move.
    #[inline(always)]
    pub(crate) fn advise(&self, weights: &Weights, position: &Position) -> Action {
        let farm = position.farm();
        if farm.can_buy() && Future::of(position, weights).cards > weights.buy_before {
            return BUY_THIRD_FIELD;
        }
        // The obvious moves need no sums. Planting both hand cards is one: it starves the bosses.
        let matching = position.table.beans() & farm.fields.beans();
        let front = farm.hand.front() & farm.plantable();
        match position.phase {
            Phase::Leftovers | Phase::Cultivate if matching.any() => {
                let bean = matching.first();
                add_to_field(farm, PLANT_PILE, bean, position.table.count(bean))
            }
            Phase::Plant | Phase::PlantSecond if front.any() => {
                add_to_field(farm, PLANT, front.first(), 1)
            }
            _ => Choice::new(self, weights, position).action(),
        }
    }
}

/// Plants `cards` by an id of the block at `first`, or harvests first if they would be wasted.
#[inline]
fn add_to_field(farm: &Farm, first: Action, bean: Bean, cards: u8) -> Action {
    let grown = farm.fields.count(bean);
    let [old, new, both] = [grown, cards, grown + cards].map(|cards| bean.harvest_value(cards));
    id(
        if old + new > both || old == 4 {
            HARVEST
        } else {
            first
        },
        bean,
    )
}

/// The sums behind a choice that is not obvious. No pile on the table matches a field by then, so
/// one number for each bean serves for both.
struct Choice<'a> {
    game: &'a AlCabohne,
    position: &'a Position,
    weights: &'a Weights,
    future: Future,
    /// 0 before the turn's reveal and 1 after it, when the rival's reveal comes next.
    half: usize,
    cards: PerBean,
    payout: PerBean,
    /// What keeping the cards in a field would gain over harvesting them.
    promise: PerBean,
    /// 1 for each bean that a boss grows.
    taxed: PerBean,
}

impl<'a> Choice<'a> {
    #[inline(always)]
    fn new(game: &'a AlCabohne, weights: &'a Weights, position: &'a Position) -> Self {
        let [farm, rival] = &position.farms;
        let (future, half) = (
            Future::of(position, weights),
            usize::from(position.phase > Phase::Reveal),
        );
        let outlook = Outlook::of(position, [farm, rival], half == 0, &future, weights);
        let fields = PerBean::from(farm.fields.counts());
        let cards = match position.phase {
            Phase::Leftovers | Phase::Cultivate => fields + PerBean::from(position.table.counts()),
            _ => fields,
        };
        let planned = PerBean::from(farm.hand.front()) * weights.front_match[half]
            + PerBean::from(farm.hand.at(1)) * weights.second_match[half];
        Self {
            game,
            position,
            weights,
            half,
            cards,
            payout: payout(cards),
            promise: outlook.promise(cards, weights) + planned,
            taxed: PerBean::from(position.mafia.beans()),
            future,
        }
    }

    #[inline(always)]
    fn action(&self) -> Action {
        let position = self.position;
        let has_piles = position.table.beans().any();
        match position.phase {
            Phase::Leftovers => self.take_pile().unwrap_or_else(|| self.discard_pile()),
            Phase::Tribute => self.avoid_tribute().unwrap_or(PAY_TRIBUTE),
            Phase::Plant | Phase::PlantSecond => match self.cheapest_field() {
                (_, loss)
                    if position.phase == Phase::PlantSecond && loss > self.weights.second_card =>
                {
                    REVEAL
                }
                (bean, _) => id(HARVEST, bean),
            },
            Phase::BeforeReveal => self.harvest_freely().unwrap_or(REVEAL),
            Phase::Gift => self.gift().unwrap_or(END_TURN),
            phase => {
                let stop = if position.gift_due() {
                    START_GIFTS
                } else {
                    END_TURN
                };
                let planting = if phase == Phase::Cultivate && has_piles {
                    self.take_pile()
                } else {
                    None
                };
                match planting {
                    Some(action) => action,
                    None => self.harvest_freely().unwrap_or(stop),
                }
            }
        }
    }

    #[inline]
    fn harvestable(&self) -> Beans {
        self.game.harvestable(self.position.farm())
    }

    /// 1 for each bean that the rival grows.
    #[inline]
    fn rivals(&self) -> PerBean {
        self.position.farms[1].fields.beans().into()
    }

    /// What is lost by covering the top discards, which the next reveal could have chained.
    #[inline(always)]
    fn buried(&self) -> f32 {
        let (weights, half) = (self.weights, self.half);
        (self.future.chain * (self.taxed * weights.buried_boss[half] + weights.buried[half])).sum()
    }

    /// The field to harvest when room is needed, and what that loses.
    #[inline(always)]
    fn cheapest_field(&self) -> (Bean, f32) {
        let (weights, half) = (self.weights, self.half);
        let waste = self.taxed * weights.wasted_on_boss[half]
            + self.future.supply * weights.wasted_supply[half]
            + self.rivals() * weights.wasted_on_rival[half]
            + weights.wasted_card[half];
        let merit = self.payout * weights.cash[half] - self.promise - self.cards * waste;
        let bean = merit.best_of(self.harvestable());
        (bean, self.buried() * weights.wasted_top[half] - merit[bean])
    }

    /// Plants a pile that is worth a field, or harvests to make room for it.
    #[inline(always)]
    fn take_pile(&self) -> Option<Action> {
        let (farm, weights, half) = (self.position.farm(), self.weights, self.half);
        let gains = self.promise
            + self.payout * weights.pile_coin[half]
            + self.cards
                * (self.rivals() * weights.pile_rival[half]
                    + self.taxed * weights.pile_boss[half]
                    + weights.pile_card[half]);
        let harvest =
            (farm.fields.beans().len() == farm.field_count()).then(|| self.cheapest_field());
        let bar = match harvest {
            // A solo player must plant them all.
            _ if self.game.is_solo() => f32::MIN,
            Some((_, loss)) => loss + weights.pile_for_harvest[half],
            None => weights.pile_for_empty[half],
        };
        let wanted = self.position.table.beans() & gains.at_least(bar);
        // A pile to be cashed goes in before one to be kept, as both may pass through one field.
        let order =
            self.payout * weights.order_coin + self.cards * weights.order_card - self.promise;
        wanted.any().then(|| match harvest {
            Some((bean, _)) => id(HARVEST, bean),
            None => id(PLANT_PILE, order.best_of(wanted)),
        })
    }

    /// Discards so that the largest pile that no boss would chain ends on top.
    #[inline(always)]
    fn discard_pile(&self) -> Action {
        let order = self.cards * (self.taxed - 0.5);
        id(DISCARD_PILE, order.best_of(self.position.table.beans()))
    }

    #[inline(always)]
    fn avoid_tribute(&self) -> Option<Action> {
        let weights = self.weights;
        let lost_coin = self.payout - payout(self.cards - 1.0);
        let merit = lost_coin * weights.tribute_coin + self.payout * weights.tribute_cash
            - self.cards * weights.tribute_card
            - self.promise;
        harvest_if(
            self.position.tribute_due() & self.harvestable(),
            merit,
            weights.tribute_bar,
        )
    }

    /// A harvest just before a reveal, which may chain its discards and not those that it buries.
    #[inline(always)]
    fn harvest_freely(&self) -> Option<Action> {
        let (weights, half) = (self.weights, self.half);
        let on_top = self.taxed * weights.top_to_boss[half] + weights.top_card[half];

        let merit = self.payout * weights.ripe_coin[half]
            + (self.cards - self.payout) * on_top
            + self.future.supply * self.cards * weights.top_supply[half]
            - self.promise;
        harvest_if(
            self.harvestable(),
            merit,
            weights.ripe_bar[half] + self.buried(),
        )
    }

    #[inline(always)]
    fn gift(&self) -> Option<Action> {
        let (weights, farm) = (self.weights, self.position.farm());
        let merit = PerBean::new(weights.gift)
            - self.future.supply * weights.gift_supply
            - self.future.chain * weights.gift_chain
            - PerBean::from(farm.fields.beans()) * (self.promise + weights.gift_own)
            + self.rivals() * weights.gift_rival
            + PerBean::from(farm.hand.front()) * weights.gift_front;
        let suitable = farm.hand.sorted().beans() & !self.position.mafia.beans();
        suitable
            .any()
            .then(|| GIVE_FIRST[merit.best_of(suitable) as usize])
    }
}

/// Harvests the best of `beans`, if its `merit` passes `bar`.
#[inline(always)]
fn harvest_if(beans: Beans, merit: PerBean, bar: f32) -> Option<Action> {
    let worth_it = beans & merit.at_least(bar);
    worth_it.any().then(|| id(HARVEST, merit.best_of(worth_it)))
}
