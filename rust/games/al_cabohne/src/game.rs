//! The game's face towards the core.

use std::ops::{Range, RangeInclusive};

use meeplekit_core::{
    Action, ActionSet, Actor, Breakdown, Draw, Effects, Field, Log, MAX_PLAYERS, Observe, Player,
    Result, Rng, Rules, Scoring, Setup, Slice, Steps, Story, Value, Views, Words, cpu,
    entry_points,
};

use crate::pieces::components::{BEAN_NAMES, Bean, CARDS, KINDS};
use crate::pieces::position::Phase;
use crate::pieces::reading;
use crate::rules::actions::{ACTIONS, LAYOUT, Move};
use crate::rules::deck::LAST_RUN_OUT;
use crate::rules::draws::REVEALED;
use crate::rules::effects::Effect;
use crate::rules::scoring;
use crate::views::{effects, words};
use crate::{AlCabohne, Position};

impl Rules for AlCabohne {
    type Position = Position;
    type Effect = Effect;

    const ACTIONS: usize = ACTIONS;
    const OUTCOMES: usize = KINDS;

    #[inline]
    fn players(&self) -> usize {
        self.players.into()
    }

    fn start(&self) -> Position {
        Position::start(self.is_solo())
    }

    #[inline]
    fn actor(&self, position: &Position) -> Actor {
        match position.phase {
            phase if phase.is_chance() => Actor::Chance,
            Phase::Over => Actor::Terminal,
            _ => Actor::Player(position.seat()),
        }
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Draw {
        position.next_draw()
    }

    #[inline]
    fn turn_number(&self, position: &Position) -> u32 {
        position.turn.into()
    }

    fn scores(&self, position: &Position) -> [i32; MAX_PLAYERS] {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let mut scores = [0; MAX_PLAYERS];
                for (seat, score) in scores[..2].iter_mut().enumerate() {
                    let farm = position.farm_of(seat);
                    *score = (farm.coins + farm.fields.harvest_value()).into();
                }
                scores
            },
        )
    }

    #[inline]
    fn house_score(&self, position: &Position) -> Option<i32> {
        Some(position.mafia_score())
    }
}

impl Steps for AlCabohne {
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
        position.play_card(self, Bean::at(outcome.into()), log);
    }
}

entry_points!(AlCabohne);

impl Setup for AlCabohne {
    const NAME: &'static str = "al_cabohne";
    const TITLE: &'static str = "Al Cabohne";
    const RULES_VERSION: u32 = 1;
    const PLAYERS: RangeInclusive<usize> = 1..=2;
    const HOUSE: Option<&'static str> = Some("mafia");
    const OPTIONS: &'static [&'static str] = &[
        "players",
        "hand_size",
        "opener_plants",
        "reveal",
        "mafia_gifts",
        "protect_single_cards",
        "new_deck",
        "run_out",
    ];

    fn from_options(options: &Field) -> Result<Self> {
        Self::read_options(options)
    }

    fn options(&self) -> Value {
        self.write_options()
    }

    fn presets(&self) -> Value {
        self.write_presets()
    }

    fn max_length(&self) -> usize {
        // Each turn but the first and the last takes the revealed cards and two more from a deck.
        let turns = usize::from(LAST_RUN_OUT) * CARDS / usize::from(REVEALED + 2) + 2;
        // It deals with six piles and two new hand cards, each of which can cause one harvest,
        // and has four other actions. A made-up position adds its hands, its fields and purchases.
        turns * (2 * (6 + 2) + 4) + 2 * CARDS + 6 + 2
    }
}

impl Words for AlCabohne {
    fn phase(&self, position: &Position) -> &'static str {
        position.phase.name()
    }

    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)> {
        LAYOUT.to_vec()
    }

    fn action_text(&self, action: Action) -> String {
        Move::of(action).to_string()
    }

    fn outcome_text(&self, _: &Position, outcome: Action) -> Option<String> {
        let name = BEAN_NAMES.get(usize::from(outcome))?;
        Some(format!("draw {name}"))
    }

    fn respelt(&self, typed: String) -> String {
        reading::translated(typed)
    }

    fn public_text(&self, position: &Position, action: Action, viewer: Player) -> String {
        let veiled = position.veiled_text(self, action, viewer);
        veiled.unwrap_or_else(|| self.plain_text(position, action))
    }

    fn refusal(&self, position: &Position, action: Action) -> String {
        self.refuse(position, Move::of(action))
    }
}

impl Effects for AlCabohne {
    fn conceal_effect(&self, effect: Effect, viewer: Player) -> Effect {
        effects::concealed(effect, viewer)
    }

    fn effect_view(&self, effect: Effect) -> Value {
        effects::table(effect)
    }

    fn narrate(&self, effects: &[Effect], story: &mut Story) {
        words::narrate(effects, story);
    }
}

impl Views for AlCabohne {
    const HAS_SECRETS: bool = true;

    fn view(&self, position: &Position, viewer: Option<Player>) -> Value {
        self.write_view(position, viewer)
    }

    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Position> {
        self.read_position(fields, rng)
    }

    #[inline]
    fn conceal(&self, position: &mut Position, viewer: Player) {
        position.conceal(viewer);
    }

    fn redeal(&self, concealed: &mut Position, viewer: Player, rng: &mut Rng) {
        concealed.redeal(viewer, rng);
    }
}

impl Observe for AlCabohne {
    fn observation_layout(&self) -> Vec<Slice> {
        self.slices()
    }

    fn observe(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        self.write_observation(position, viewer, out);
    }
}

impl Scoring for AlCabohne {
    fn score_breakdown(&self, position: &Position, player: Player) -> Breakdown {
        let farm = position.farm_of(player);
        scoring::breakdown(farm.coins, &farm.fields)
    }

    fn score_pad(&self, players: &[Field], house: &Field) -> Result<Vec<Breakdown>> {
        scoring::score_pad(players, house)
    }
}
