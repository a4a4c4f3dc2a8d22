//! The order of a turn's steps, and which of them are asked.

use std::hint::select_unpredictable;

use meeplekit_core::Log;

use crate::pieces::position::{Phase, Position};
use crate::rules::effects::Effect;
use crate::rules::options::AlCabohne;

impl AlCabohne {
    /// Where the first turn starts.
    #[inline]
    pub(crate) fn opening_phase(&self) -> Phase {
        match self.opener_plants {
            true => Phase::Plant,
            false => Phase::BeforeReveal,
        }
    }
}

impl Position {
    /// The step after a harvest or a purchase, which end theirs only by avoiding the last tribute
    /// or by leaving nothing to decide.
    #[inline(always)]
    pub(crate) fn after_harvest(&self, game: &AlCabohne) -> Phase {
        let phase = self.phase;
        let (farm, waits) = (
            self.farm(),
            matches!(phase, Phase::BeforeReveal | Phase::BeforeDraw),
        );
        if waits & !farm.fields.beans().any() | !farm.hand.front().any() {
            return self.first_asked(game, phase);
        }
        let avoided = (phase == Phase::Tribute) & !self.tribute_due().any();
        select_unpredictable(avoided, Phase::Plant, phase)
    }

    /// The first step of a turn, from `phase` on, that is asked. Only public facts count.
    #[inline(always)]
    pub(crate) fn first_asked(&self, game: &AlCabohne, phase: Phase) -> Phase {
        let farm = self.farm();
        let (has_pile, has_card) = (self.table.beans().any(), farm.hand.front().any());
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
                    (Phase::Tribute, self.tribute_due().any()),
                    (Phase::Plant, has_card),
                    (Phase::PlantSecond, has_card),
                    (Phase::BeforeReveal, can_trade),
                ],
                Phase::Reveal,
            )
        } else {
            first(
                &[
                    (Phase::Cultivate, has_pile | game.mafia_gifts & has_card),
                    (Phase::Gift, self.gift_due()),
                    (Phase::BeforeDraw, can_trade),
                ],
                Phase::Draw,
            )
        }
    }

    #[inline]
    pub(crate) fn start_next_turn(&mut self, game: &AlCabohne, log: impl Log<Effect>) {
        // Only a made-up position can count this far.
        self.turn = self.turn.saturating_add(1);
        if !game.is_solo() {
            self.change_seats();
        }
        log.note(|| Effect::Turn {
            turn: self.turn,
            player: self.seat(),
        });
        self.phase = self.first_asked(game, Phase::Leftovers);
    }
}
