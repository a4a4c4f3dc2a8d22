//! The game's face towards the core.

use std::ops::Range;

use meeplekit_core::{
    Action, ActionSet, Actor, Draw, Field, Game, MAX_PLAYERS, Player, Result, Rng, Slice, Value,
};

use crate::pieces::components::{BEAN_NAMES, Bean, CARDS, KINDS};
use crate::pieces::position::Phase;
use crate::rules::actions::{ACTIONS, LAYOUT, Move};
use crate::rules::draws::{LAST_RUN_OUT, REVEALED};
use crate::{AlCabohne, Position};

const _: () = assert!(size_of::<meeplekit_core::State<AlCabohne>>() <= 384);

impl Game for AlCabohne {
    type Position = Position;

    const NAME: &'static str = "al_cabohne";
    const RULES_VERSION: u32 = 1;
    const ACTIONS: usize = ACTIONS;
    const OUTCOMES: usize = KINDS;

    fn new(options: &Field) -> Result<Self> {
        Self::read_options(options)
    }

    fn options(&self) -> Value {
        self.write_options()
    }

    #[inline(always)]
    fn players(&self) -> usize {
        self.players.into()
    }

    fn max_length(&self) -> usize {
        // Each turn but the first and the last takes the revealed cards and two more from a deck.
        let turns = usize::from(LAST_RUN_OUT) * CARDS / usize::from(REVEALED + 2) + 2;
        // It deals with six piles and two new hand cards, each of which can cause one harvest,
        // and has four other actions. A made-up position adds its hands, its fields and purchases.
        turns * (2 * (6 + 2) + 4) + 2 * CARDS + 6 + 2
    }

    fn start(&self) -> Position {
        Position::start(self.is_solo())
    }

    #[inline(always)]
    fn actor(&self, position: &Position) -> Actor {
        match position.phase {
            phase if phase.is_chance() => Actor::Chance,
            Phase::Over => Actor::Terminal,
            _ => Actor::Player(position.seat()),
        }
    }

    #[inline(always)]
    fn legal_actions(&self, position: &Position, legal: &mut ActionSet) {
        self.list_actions(position, legal);
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action) {
        self.play(position, action);
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Draw {
        position.deck.draw()
    }

    #[inline(always)]
    fn apply_outcome(&self, position: &mut Position, outcome: Action) {
        self.play_card(position, Bean::at(outcome.into()));
    }

    fn phase(&self, position: &Position) -> &'static str {
        position.phase.name()
    }

    #[inline(always)]
    fn turn_number(&self, position: &Position) -> u32 {
        position.turn.into()
    }

    #[inline(always)]
    fn scores(&self, position: &Position) -> [i32; MAX_PLAYERS] {
        let mut scores = [0; MAX_PLAYERS];
        for (seat, score) in scores[..2].iter_mut().enumerate() {
            let farm = position.farm_of(seat);
            *score = (farm.coins + farm.fields.harvest_value()).into();
        }
        scores
    }

    fn score_breakdown(&self, position: &Position, player: Player) -> Vec<(&'static str, i32)> {
        let farm = position.farm_of(player);
        vec![
            ("coins", farm.coins.into()),
            ("fields", farm.fields.harvest_value().into()),
        ]
    }

    #[inline(always)]
    fn house_score(&self, position: &Position) -> Option<i32> {
        Some(position.mafia_score())
    }

    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)> {
        LAYOUT.to_vec()
    }

    fn action_text(&self, action: Action) -> String {
        Move::of(action).text()
    }

    fn outcome_text(&self, _: &Position, outcome: Action) -> Option<String> {
        let name = BEAN_NAMES.get(usize::from(outcome))?;
        Some(format!("draw {name}"))
    }

    fn refusal(&self, position: &Position, action: Action) -> String {
        self.explain(position, Move::of(action))
    }

    fn view(&self, position: &Position, viewer: Option<Player>) -> Value {
        self.describe(position, viewer)
    }

    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Position> {
        self.read_position(fields, rng)
    }

    #[inline(always)]
    fn conceal(&self, position: &mut Position, viewer: Player) {
        position.conceal(viewer);
    }

    #[inline(always)]
    fn redeal(&self, concealed: &mut Position, viewer: Player, rng: &mut Rng) {
        concealed.redeal(viewer, rng);
    }

    fn observation_layout(&self) -> Vec<Slice> {
        self.slices()
    }

    #[inline(always)]
    fn observe(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        self.write_observation(position, viewer, out);
    }
}
