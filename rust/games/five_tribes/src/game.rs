//! The game's face towards the core.

use std::ops::{Range, RangeInclusive};

use meeplekit_core::{
    Action, ActionSet, Actor, Breakdown, Draw, Effects, Field, Log, MAX_PLAYERS, Observe, Player,
    Result, Rng, Rules, Scoring, Setup, Slice, Steps, Story, Value, Views, Words, cpu,
    entry_points,
};

use crate::pieces::djinns::{DJINN_NAMES, DJINN_TEXTS, DJINNS};
use crate::pieces::turn::Turn;
use crate::rules::actions::{ACTIONS, LAYOUT, Move};
use crate::rules::effects::Effect;
use crate::rules::pad;
use crate::views::narration;
use crate::{FiveTribes, Position};

impl Rules for FiveTribes {
    type Position = Position;
    type Effect = Effect;

    const ACTIONS: usize = ACTIONS;
    const OUTCOMES: usize = DJINNS;

    #[inline]
    fn players(&self) -> usize {
        self.players
    }

    fn start(&self) -> Position {
        Position::start(self)
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match (position.drawing, position.turn) {
            (Some(_), _) => Actor::Chance,
            (None, Turn::Over) => Actor::Terminal,
            (None, _) => Actor::Player(position.player()),
        }
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Draw {
        position.draw(self)
    }

    #[inline]
    fn turn_number(&self, position: &Position) -> u32 {
        position.turn_number(self)
    }

    fn scores(&self, position: &Position) -> [i32; MAX_PLAYERS] {
        cpu::dispatch(
            #[inline(always)]
            |_| position.scores(self.players),
        )
    }
}

impl Steps for FiveTribes {
    #[inline(always)]
    fn offer(&self, position: &Position, legal: &mut ActionSet) {
        position.legal_actions(self, legal);
    }

    #[inline(always)]
    fn act(&self, position: &mut Position, action: Action, log: impl Log<Effect>) {
        position.apply(self, Move::of(action), log);
    }

    #[inline(always)]
    fn resolve(&self, position: &mut Position, outcome: Action, log: impl Log<Effect>) {
        position.apply_outcome(self, outcome.into(), log);
    }
}

entry_points!(FiveTribes);

impl Setup for FiveTribes {
    const NAME: &'static str = "five_tribes";
    const TITLE: &'static str = "Five Tribes";
    const RULES_VERSION: u32 = 1;
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const OPTIONS: &'static [&'static str] = &[
        "players",
        "finish_round",
        "optional_claim",
        "match_own_drops",
    ];

    fn from_options(options: &Field) -> Result<Self> {
        Self::read_options(options)
    }

    fn options(&self) -> Value {
        self.write_options()
    }

    fn saved_options(&self) -> Value {
        self.write_saved_options()
    }

    fn presets(&self) -> Value {
        Self::write_presets()
    }

    fn max_length(&self) -> usize {
        // Each turn takes 2 of the 90 meeples off the board, and Anun-Nak returns at most 3 in each
        // of one player's turns.
        let rounds = 90 / (2 * self.markers() - 3 * self.markers_each()) + 1;
        // A bid, a lift, a landing, 88 drops, 2 claims, 2 kills, a tile action, 11 powers with 8
        // choices, the end of the turn, and the sale of a turn's share of new cards: 3 + 3.
        rounds * self.markers() * 122
    }
}

impl Words for FiveTribes {
    fn phase(&self, position: &Position) -> &'static str {
        position.phase().name()
    }

    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)> {
        LAYOUT.to_vec()
    }

    fn action_text(&self, action: Action) -> String {
        Move::of(action).to_string()
    }

    fn outcome_text(&self, position: &Position, outcome: Action) -> Option<String> {
        position.outcome_text(self, outcome.into())
    }

    fn public_text(&self, position: &Position, action: Action, viewer: Player) -> String {
        if position.draws_unseen_by(viewer) {
            "draw ?".to_owned()
        } else if position.is_drawing() {
            self.plain_text(position, action)
        } else {
            position.move_seen_by(Move::of(action), viewer)
        }
    }

    fn refusal(&self, position: &Position, action: Action) -> String {
        position.refusal(self, Move::of(action))
    }

    fn card_texts(&self) -> Vec<(String, String)> {
        let texts = DJINN_NAMES.into_iter().zip(DJINN_TEXTS);
        texts
            .map(|(name, text)| (name.into(), text.into()))
            .collect()
    }
}

impl Effects for FiveTribes {
    fn conceal_effect(&self, effect: Effect, viewer: Player) -> Effect {
        effect.seen_by(viewer)
    }

    fn effect_view(&self, effect: Effect) -> Value {
        effect.view(self)
    }

    fn narrate(&self, effects: &[Effect], story: &mut Story) {
        narration::narrate(self, effects, story);
    }
}

impl Views for FiveTribes {
    const HAS_SECRETS: bool = true;

    fn view(&self, position: &Position, viewer: Option<Player>) -> Value {
        position.view(self, viewer)
    }

    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Position> {
        Position::arrange(self, fields, rng)
    }

    #[inline]
    fn conceal(&self, position: &mut Position, viewer: Player) {
        position.conceal(viewer);
    }

    fn redeal(&self, concealed: &mut Position, viewer: Player, rng: &mut Rng) {
        concealed.redeal(viewer, rng);
    }
}

impl Observe for FiveTribes {
    fn observation_layout(&self) -> Vec<Slice> {
        self.slices()
    }

    fn observe(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        position.observe(self, viewer, out);
    }
}

impl Scoring for FiveTribes {
    fn score_breakdown(&self, position: &Position, player: Player) -> Breakdown {
        position.breakdown(self.players, player)
    }

    fn score_pad(&self, players: &[Field], _house: &Field) -> Result<Vec<Breakdown>> {
        pad::score(players)
    }
}
