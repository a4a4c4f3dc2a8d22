//! Nim, which keeps the bindings compiling when no game's feature is on.

use std::ops::Range;

use meeplekit_core::*;
use pyo3::prelude::*;

use crate::game::PyGame;
use crate::state::PyState;

/// Nim under one choice of options.
#[pyclass(frozen, extends = PyGame, module = "meeplekit.nim")]
pub struct Game;

/// A game of Nim in progress.
#[pyclass(extends = PyState, module = "meeplekit.nim")]
pub struct State;

#[pymethods]
impl State {
    /// The sticks that are left.
    fn sticks(slf: PyRef<'_, Self>) -> u8 {
        slf.as_super().live::<Rules>().position().0
    }
}

pub fn register(_module: &Bound<'_, PyModule>) -> PyResult<()> {
    Ok(())
}

#[derive(PartialEq)]
pub struct Rules;

impl meeplekit_core::Game for Rules {
    type Position = (u8, u8);
    const NAME: &str = "nim";
    const RULES_VERSION: u32 = 1;
    const ACTIONS: usize = 3;
    const OUTCOMES: usize = 3;
    const CLEAR_LEAD: f32 = 1.0;
    fn new(options: &Field) -> Result<Self> {
        options.only(&["players"]).map(|()| Self)
    }
    fn options(&self) -> Value {
        json!({"players": 2})
    }
    fn players(&self) -> usize {
        2
    }
    fn max_length(&self) -> usize {
        15
    }
    fn start(&self) -> (u8, u8) {
        (99, 0)
    }
    fn actor(&self, p: &(u8, u8)) -> Actor {
        match p.0 {
            99 => Actor::Chance,
            0 => Actor::Terminal,
            _ => Actor::Player(usize::from(p.1 % 2)),
        }
    }
    fn legal_actions(&self, p: &(u8, u8), legal: &mut ActionSet) {
        legal.add(0, (1 << p.0.min(3)) - 1);
    }
    fn apply(&self, p: &mut (u8, u8), action: Action) {
        *p = (p.0 - 1 - action as u8, p.1 + 1);
    }
    fn draw(&self, _: &(u8, u8)) -> Draw {
        Draw::new(0, &[1, 2, 1])
    }
    fn apply_outcome(&self, p: &mut (u8, u8), outcome: Action) {
        p.0 = 13 + outcome as u8;
    }
    fn phase(&self, _: &(u8, u8)) -> &'static str {
        "take"
    }
    fn turn_number(&self, p: &(u8, u8)) -> u32 {
        p.1.into()
    }
    fn scores(&self, p: &(u8, u8)) -> [i32; 4] {
        [0, 1, 2, 3].map(|seat| i32::from(p.0 == 0 && (p.1 + 1) % 2 == seat))
    }
    fn score_breakdown(&self, p: &(u8, u8), player: Player) -> Vec<(&'static str, i32)> {
        vec![("last", self.scores(p)[player])]
    }
    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)> {
        vec![("take", 0..3)]
    }
    fn action_text(&self, action: Action) -> String {
        format!("take {}", action + 1)
    }
    fn outcome_text(&self, _: &(u8, u8), outcome: Action) -> Option<String> {
        Some(format!("deal {}", outcome + 13))
    }
    fn refusal(&self, _: &(u8, u8), _: Action) -> String {
        "too few sticks are left".to_owned()
    }
    fn view(&self, p: &(u8, u8), _: Option<Player>) -> Value {
        json!({"sticks": p.0, "turn": p.1})
    }
    fn arrange(&self, f: &Field, _: &mut Rng) -> Result<(u8, u8)> {
        Ok((
            f.get("sticks").int(0..=99)?.unwrap_or(13),
            f.get("turn").int(0..=15)?.unwrap_or(0),
        ))
    }
    fn observation_layout(&self) -> Vec<Slice> {
        vec![("sticks", vec![3])]
    }
    fn observe(&self, p: &(u8, u8), viewer: Player, out: &mut [i16]) {
        out.copy_from_slice(&[p.0.into(), p.1.into(), viewer as i16]);
    }
}
