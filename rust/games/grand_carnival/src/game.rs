//! The game's face towards the core.

use std::ops::{Range, RangeInclusive};

use meeplekit_core::{
    Action, ActionSet, Actor, Breakdown, Draw, Effects, Field, Log, MAX_PLAYERS, Observe, Player,
    Result, Rng, Rules, Scoring, Setup, Slice, Steps, Story, Value, Views, Words, cpu,
    entry_points, json,
};

use crate::kernels::shapes;
use crate::pieces::migrations;
use crate::pieces::numbers::NUMBERS;
use crate::pieces::position::{Phase, ROUNDS};
use crate::rules::actions::{ACTIONS, LAYOUT, Move};
use crate::rules::effects::Effect;
use crate::rules::scoring;
use crate::{GrandCarnival, Position};

/// The longest turn: a number, take, rotate, lay and refresh.
const MOST_STEPS_A_TURN: usize = 5;

impl Rules for GrandCarnival {
    type Position = Position;
    type Effect = Effect;

    const ACTIONS: usize = ACTIONS;
    const OUTCOMES: usize = shapes::SHAPES;

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    fn start(&self) -> Position {
        self.set_up()
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match position.phase {
            Phase::Deal | Phase::Draw | Phase::Refill => Actor::Chance,
            Phase::Over => Actor::Terminal,
            _ => Actor::Player(position.player.into()),
        }
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Draw {
        self.next_draw(position)
    }

    #[inline]
    fn turn_number(&self, position: &Position) -> u32 {
        u32::from(position.round * NUMBERS * self.players + position.turn)
    }

    fn scores(&self, position: &Position) -> [i32; MAX_PLAYERS] {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let mut scores = [0; MAX_PLAYERS];
                for (score, ground) in scores
                    .iter_mut()
                    .zip(&position.fairgrounds)
                    .take(self.players())
                {
                    *score = self.components.scoring.by_category(ground).iter().sum();
                }
                scores
            },
        )
    }
}

impl Steps for GrandCarnival {
    #[inline(always)]
    fn offer(&self, position: &Position, legal: &mut ActionSet) {
        position.offer(self, legal);
    }

    #[inline(always)]
    fn act(&self, position: &mut Position, action: Action, log: impl Log<Effect>) {
        position.play(self, Move::of(action), log);
    }

    #[inline(always)]
    fn resolve(&self, position: &mut Position, outcome: Action, log: impl Log<Effect>) {
        position.play_outcome(self, outcome, log);
    }
}

entry_points!(GrandCarnival);

impl Setup for GrandCarnival {
    const NAME: &'static str = "grand_carnival";
    const TITLE: &'static str = "The Grand Carnival";
    const RULES_VERSION: u32 = 1;
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const OPTIONS: &'static [&'static str] = &[
        "players",
        "tricks",
        "rotate_start",
        "exact_steps",
        "components",
    ];

    fn from_options(options: &Field) -> Result<Self> {
        Self::read_options(options)
    }

    fn options(&self) -> Value {
        self.write_options()
    }

    fn saved_options(&self) -> Value {
        let mut options = self.write_options();
        migrations::prefer_version_1(&mut options["components"]);
        options
    }

    fn presets(&self) -> Value {
        json!({"published": {}, "summary": {"exact_steps": true, "rotate_start": false}})
    }

    fn max_length(&self) -> usize {
        usize::from(ROUNDS * NUMBERS) * self.players() * MOST_STEPS_A_TURN
    }
}

impl Words for GrandCarnival {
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
        self.text_of_outcome(position, outcome.into())
    }

    fn refusal(&self, position: &Position, action: Action) -> String {
        self.refuse(position, Move::of(action))
    }

    fn card_texts(&self) -> Vec<(String, String)> {
        let deck = self.components.tricks.iter();
        deck.map(|(name, trick)| (name.clone(), trick.text()))
            .collect()
    }
}

impl Effects for GrandCarnival {
    fn effect_view(&self, effect: Effect) -> Value {
        self.effect_table(effect)
    }

    fn narrate(&self, effects: &[Effect], story: &mut Story) {
        self.tell(effects, story);
    }
}

impl Views for GrandCarnival {
    const HAS_SECRETS: bool = false;

    fn view(&self, position: &Position, _viewer: Option<Player>) -> Value {
        self.write_view(position)
    }

    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Position> {
        self.read_position(fields, rng)
    }
}

impl Observe for GrandCarnival {
    fn observation_layout(&self) -> Vec<Slice> {
        self.slices()
    }

    fn observe(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        self.write_observation(position, viewer, out);
    }
}

impl Scoring for GrandCarnival {
    fn score_breakdown(&self, position: &Position, player: Player) -> Breakdown {
        let points = self
            .components
            .scoring
            .by_category(position.fairground(player));
        scoring::CATEGORIES.into_iter().zip(points).collect()
    }

    fn score_pad(&self, players: &[Field], _house: &Field) -> Result<Vec<Breakdown>> {
        self.score_counts(players)
    }

    fn pad_stand_ins(&self, player: &Field) -> Result<Vec<(&'static str, &'static str)>> {
        self.stand_ins_scored(player)
    }
}
