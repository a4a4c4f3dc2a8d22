//! The player's part of a turn: what each action does.

use std::hint::select_unpredictable;

use meeplekit_core::Log;

use crate::pieces::components::Bean;
use crate::pieces::position::{Phase, Position};
use crate::rules::actions::Move;
use crate::rules::effects::Effect;
use crate::rules::options::AlCabohne;

impl Position {
    /// Plays a legal move.
    #[inline(always)]
    pub(crate) fn play(&mut self, game: &AlCabohne, chosen: Move, log: impl Log<Effect>) {
        let phase = self.phase;
        // Each move works out only as much of what comes next as it can have changed.
        self.phase = match chosen {
            Move::Harvest(bean) => {
                self.harvest(bean, log);
                self.after_harvest(game)
            }
            Move::BuyThirdField => {
                self.buy_third_field(log);
                self.after_harvest(game)
            }
            Move::Plant(bean) => {
                self.plant_front_card(bean, log);
                let may_go_on = (phase == Phase::Plant) & self.farm().hand.front().any();
                select_unpredictable(may_go_on, Phase::PlantSecond, Phase::BeforeReveal)
            }
            Move::PlantPile(bean) => {
                self.plant_pile(bean, log);
                self.first_asked(game, phase)
            }
            Move::DiscardPile(bean) => {
                self.discard_pile(bean, log);
                self.first_asked(game, Phase::Leftovers)
            }
            Move::PayTribute => {
                self.pay_tribute(log);
                self.first_asked(game, Phase::Plant)
            }
            Move::Reveal => Phase::Reveal,
            Move::StartGifts => Phase::Gift,
            Move::EndTurn => Phase::Draw,
            Move::GivePile(boss, bean) => {
                self.give_pile(boss, bean, log);
                self.first_asked(game, Phase::Cultivate)
            }
            Move::GiveCard(card) => {
                self.give_card(card, log);
                self.first_asked(game, phase)
            }
        };
        self.ensure_card(game, log);
    }

    #[inline]
    fn plant_front_card(&mut self, bean: Bean, log: impl Log<Effect>) {
        log.note(|| Effect::Plant {
            player: self.seat(),
            bean,
        });
        let farm = self.farm_mut();
        farm.hand.remove_front(bean);
        farm.fields.add(bean, 1);
    }

    #[inline]
    fn plant_pile(&mut self, bean: Bean, log: impl Log<Effect>) {
        let cards = self.table.take(bean);
        log.note(|| Effect::PlantPile {
            player: self.seat(),
            bean,
            cards,
        });
        self.farm_mut().fields.add(bean, cards);
    }

    #[inline]
    fn discard_pile(&mut self, bean: Bean, log: impl Log<Effect>) {
        let cards = self.table.take(bean);
        log.note(|| Effect::DiscardPile {
            player: self.seat(),
            bean,
            cards,
        });
        self.discards.push(bean, cards);
    }
}
