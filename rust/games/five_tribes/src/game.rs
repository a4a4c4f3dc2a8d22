//! The game's face towards the core.

use std::ops::{Range, RangeInclusive};

use meeplekit_core::{
    Action, ActionSet, Actor, Breakdown, Draw, Effects, Field, Log, MAX_PLAYERS, Observe, Player,
    Result, Rng, Rules, Scoring, Setup, Slice, Story, Value, Views, Words, json,
};

use crate::actions::{ACTIONS, LAYOUT, Move};
use crate::pieces::djinns::DJINNS;
use crate::position::Phase;
use crate::{FiveTribes, Position};

impl Rules for FiveTribes {
    type Position = Position;
    type Effect = ();

    const ACTIONS: usize = ACTIONS as usize;
    const OUTCOMES: usize = DJINNS;

    #[inline(always)]
    fn players(&self) -> usize {
        self.players
    }

    fn start(&self) -> Position {
        Position::start(self)
    }

    #[inline(always)]
    fn actor(&self, position: &Position) -> Actor {
        match (position.drawing, position.phase) {
            (Some(_), _) => Actor::Chance,
            (None, Phase::Over) => Actor::Terminal,
            (None, _) => Actor::Player(position.player()),
        }
    }

    #[inline(always)]
    fn legal_actions(&self, position: &Position, legal: &mut ActionSet) {
        position.legal_actions(self, legal);
    }

    #[inline(always)]
    fn apply_logged(&self, position: &mut Position, action: Action, _log: impl Log<()>) {
        position.apply(self, action);
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Draw {
        position.draw(self)
    }

    #[inline(always)]
    fn apply_outcome_logged(&self, position: &mut Position, outcome: Action, _log: impl Log<()>) {
        position.apply_outcome(self, outcome);
    }

    #[inline(always)]
    fn turn_number(&self, position: &Position) -> u32 {
        position.turn_number(self)
    }

    #[inline(always)]
    fn scores(&self, position: &Position) -> [i32; MAX_PLAYERS] {
        position.scores(self.players)
    }
}

impl Setup for FiveTribes {
    const NAME: &'static str = "five_tribes";
    const TITLE: &'static str = "Five Tribes";
    const RULES_VERSION: u32 = 1;
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const OPTIONS: &'static [&'static str] = &["players", "finish_round", "optional_claim"];

    fn from_options(options: &Field) -> Result<Self> {
        Self::read_options(options)
    }

    fn options(&self) -> Value {
        self.write_options()
    }

    fn presets(&self) -> Value {
        json!({"published": {}, "summary": {"finish_round": false, "optional_claim": true}})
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
        position.phase.name()
    }

    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)> {
        LAYOUT.to_vec()
    }

    fn action_text(&self, action: Action) -> String {
        Move::of(action).to_string()
    }

    fn outcome_text(&self, position: &Position, outcome: Action) -> Option<String> {
        position.outcome_text(self, outcome)
    }

    fn refusal(&self, position: &Position, action: Action) -> String {
        position.refusal(self, Move::of(action))
    }
}

impl Effects for FiveTribes {
    fn effect_view(&self, (): ()) -> Value {
        Value::Null
    }

    fn narrate(&self, _: &[()], _: &mut Story) {}
}

impl Views for FiveTribes {
    const HAS_SECRETS: bool = true;

    fn view(&self, position: &Position, viewer: Option<Player>) -> Value {
        position.view(self, viewer)
    }

    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Position> {
        Position::arrange(self, fields, rng)
    }

    #[inline(always)]
    fn conceal(&self, position: &mut Position, viewer: Player) {
        position.conceal(viewer);
    }

    #[inline(always)]
    fn redeal(&self, concealed: &mut Position, viewer: Player, rng: &mut Rng) {
        concealed.redeal(viewer, rng);
    }
}

impl Observe for FiveTribes {
    fn observation_layout(&self) -> Vec<Slice> {
        self.slices()
    }

    #[inline(always)]
    fn observe(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        position.observe(self, viewer, out);
    }
}

impl Scoring for FiveTribes {
    fn score_breakdown(&self, position: &Position, player: Player) -> Breakdown {
        position.breakdown(self.players, player)
    }

    fn score_pad(&self, players: &[Field], _house: &Field) -> Result<Vec<Breakdown>> {
        crate::rules::scoring::score_pad(players)
    }
}
