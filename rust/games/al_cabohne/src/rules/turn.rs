//! The player's part of a turn, and the order of its steps.

use std::hint::select_unpredictable;

use meeplekit_core::Action;

use crate::pieces::components::{Bean, FIELD_PRICE};
use crate::pieces::position::Phase;
use crate::rules::actions::Move;
use crate::{AlCabohne, Position};

impl AlCabohne {
    /// Plays a legal action.
    #[inline(always)]
    pub(crate) fn play(&self, position: &mut Position, action: Action) {
        let phase = position.phase;
        // Each action works out only as much of what comes next as it can have changed.
        position.phase = match Move::of(action) {
            Move::Harvest(bean) => {
                position.harvest(bean);
                self.after_harvest(position)
            }
            Move::BuyThirdField => {
                position.buy_third_field();
                self.after_harvest(position)
            }
            Move::Plant(bean) => {
                let farm = position.farm_mut();
                farm.hand.remove_front(bean);
                farm.fields.add(bean, 1);
                let may_go_on = (phase == Phase::Plant) & farm.hand.front().any();
                select_unpredictable(may_go_on, Phase::PlantSecond, Phase::BeforeReveal)
            }
            Move::PlantPile(bean) => {
                let cards = position.table.take(bean);
                position.farm_mut().fields.add(bean, cards);
                self.first_asked(position, phase)
            }
            Move::DiscardPile(bean) => {
                position.discards.push(bean, position.table.take(bean));
                self.first_asked(position, Phase::Leftovers)
            }
            Move::PayTribute => {
                position.pay_tribute();
                self.first_asked(position, Phase::Plant)
            }
            Move::Reveal => Phase::Reveal,
            Move::StartGifts => Phase::Gift,
            Move::EndTurn => Phase::Draw,
            Move::GivePile(bean, boss) => {
                let cards = position.table.take(bean);
                position.give(boss, bean, cards);
                self.first_asked(position, Phase::Cultivate)
            }
            Move::GiveCard(bean, earlier) => {
                position.farm_mut().hand.remove_copy(bean, earlier);
                position.give(position.mafia.first_empty(), bean, 1);
                self.first_asked(position, phase)
            }
        };
        self.ensure_card(position);
    }

    /// The step after a harvest or a purchase, which end theirs only by avoiding the last tribute
    /// or by leaving nothing to decide.
    #[inline(always)]
    fn after_harvest(&self, position: &Position) -> Phase {
        let phase = position.phase;
        let (farm, waits) = (
            position.farm(),
            matches!(phase, Phase::BeforeReveal | Phase::BeforeDraw),
        );
        if waits & !farm.fields.beans().any() | !farm.hand.front().any() {
            return self.first_asked(position, phase);
        }
        let avoided = (phase == Phase::Tribute) & !position.tribute_due().any();
        select_unpredictable(avoided, Phase::Plant, phase)
    }

    /// The first step of a turn, from `phase` on, that is asked. Only public facts count.
    #[inline(always)]
    pub(crate) fn first_asked(&self, position: &Position, phase: Phase) -> Phase {
        let farm = position.farm();
        let (has_pile, has_card) = (position.table.beans().any(), farm.hand.front().any());
        let can_trade = farm.fields.beans().any() | farm.can_buy();
        // Each half of the turn ends in a draw, and is read from there backwards.
        let first = |steps: &[(Phase, bool)], last| {
            let earlier = |later, &(step, asked): &(Phase, bool)| {
                select_unpredictable(asked & (phase <= step), step, later)
            };
            steps.iter().rfold(last, earlier)
        };
        if phase <= Phase::Reveal {
            first(
                &[
                    (Phase::Leftovers, has_pile),
                    (Phase::Tribute, position.tribute_due().any()),
                    (Phase::Plant, has_card),
                    (Phase::PlantSecond, has_card),
                    (Phase::BeforeReveal, can_trade),
                ],
                Phase::Reveal,
            )
        } else {
            first(
                &[
                    (Phase::Cultivate, has_pile | self.mafia_gifts & has_card),
                    (Phase::Gift, position.gift_due()),
                    (Phase::BeforeDraw, can_trade),
                ],
                Phase::Draw,
            )
        }
    }

    /// Where the first turn starts.
    #[inline(always)]
    pub(crate) fn opening_phase(&self) -> Phase {
        match self.opener_plants {
            true => Phase::Plant,
            false => Phase::BeforeReveal,
        }
    }

    #[inline(always)]
    pub(crate) fn start_next_turn(&self, position: &mut Position) {
        // Only a made-up position can count this far.
        position.turn = position.turn.saturating_add(1);
        if !self.is_solo() {
            position.change_seats();
        }
        position.phase = self.first_asked(position, Phase::Leftovers);
    }
}

impl Position {
    /// Whether the active player must answer an empty boss.
    #[inline(always)]
    pub(crate) fn gift_due(&self) -> bool {
        self.mafia.has_empty_boss() & self.farm().hand.front().any()
    }

    #[inline(always)]
    fn harvest(&mut self, bean: Bean) {
        let cards = self.farm_mut().fields.take(bean);
        let coins = self.sell(bean, cards);
        let farm = self.farm_mut();
        farm.coins += coins;
        farm.last_coins
            .push(bean, coins * u8::from(!farm.third_field));
    }

    #[cold]
    fn buy_third_field(&mut self) {
        let farm = self.farm_mut();
        farm.third_field = true;
        farm.coins -= FIELD_PRICE;
        for bean in std::mem::take(&mut farm.last_coins).iter() {
            self.coin_cards[bean as usize] -= 1;
            self.discards.push(bean, 1);
        }
    }
}
