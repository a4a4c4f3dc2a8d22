//! The player's part of a turn, and the order of its steps.

use meeplekit_core::Action;

use crate::actions::Move;
use crate::components::{Bean, FIELD_PRICE};
use crate::position::Phase;
use crate::{AlCabohne, Position};

impl AlCabohne {
    /// Plays a legal action.
    #[inline(always)]
    pub(crate) fn play(&self, position: &mut Position, action: Action) {
        let mut next = position.phase;
        match Move::of(action) {
            Move::Harvest(bean) => position.harvest(bean),
            Move::BuyThirdField => position.buy_third_field(),
            Move::Plant(bean) => {
                let farm = position.farm_mut();
                farm.hand.remove_front(bean);
                farm.fields.add(bean, 1);
                next = match next {
                    Phase::Plant => Phase::PlantSecond,
                    _ => Phase::BeforeReveal,
                };
            }
            Move::PlantPile(bean) => {
                let cards = position.table.take(bean);
                position.farm_mut().fields.add(bean, cards);
            }
            Move::DiscardPile(bean) => position.discards.push(bean, position.table.take(bean)),
            Move::PayTribute => {
                position.pay_tribute();
                next = Phase::Plant;
            }
            Move::Reveal => next = Phase::Reveal,
            Move::StartGifts => next = Phase::Gift,
            Move::EndTurn => next = Phase::Draw,
            Move::GivePile(bean, boss) => {
                let cards = position.table.take(bean);
                position.give(boss, bean, cards);
            }
            Move::GiveCard(bean, earlier) => {
                position.farm_mut().hand.remove_copy(bean, earlier);
                position.give(position.mafia.first_empty(), bean, 1);
            }
        }
        position.phase = self.first_asked(position, next);
        self.ensure_card(position);
    }

    /// The first step of a turn, from `phase` on, that is asked. Only public facts count.
    #[inline(always)]
    pub(crate) fn first_asked(&self, position: &Position, phase: Phase) -> Phase {
        let farm = position.farm();
        let (has_pile, has_card) = (position.table.beans().any(), farm.hand.len() > 0);
        let can_trade = farm.fields.beans().any() | farm.can_buy();
        let when = |condition: bool, phase: Phase| u32::from(condition) << phase as u8;
        let asked = when(has_pile, Phase::Leftovers)
            | when(position.tribute_due().any(), Phase::Tribute)
            | when(has_card, Phase::Plant)
            | when(has_card, Phase::PlantSecond)
            | when(can_trade, Phase::BeforeReveal)
            | when(true, Phase::Reveal)
            | when(has_pile | self.mafia_gifts & has_card, Phase::Cultivate)
            | when(position.gift_due(), Phase::Gift)
            | when(can_trade, Phase::BeforeDraw)
            | when(true, Phase::Draw);
        Phase::ALL[(asked & u32::MAX << phase as u8).trailing_zeros() as usize]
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
        position.active ^= self.players - 1;
        position.phase = self.first_asked(position, Phase::Leftovers);
    }
}

impl Position {
    /// Whether the active player must answer an empty boss.
    #[inline(always)]
    pub(crate) fn gift_due(&self) -> bool {
        self.mafia.has_empty_boss() & (self.farm().hand.len() > 0)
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
