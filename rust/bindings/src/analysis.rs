//! What `analyse` and `review` ask of a game.

use meeplekit_core::{Action, Playbook};
use pyo3::prelude::*;

use crate::classes::{PyGame, with_game};
use crate::live::Loaded;

#[pymethods]
impl PyGame {
    /// The actions that make a turn's main choice, as `best_turns` counts its variants.
    fn _main_choice(&self, turn: Vec<Action>) -> Vec<Action> {
        fn of<G: Playbook>(game: &Loaded<G>, turn: &[Action]) -> Vec<Action> {
            let mut blocks = game.action_layout();
            blocks.retain(|(name, _)| G::MAIN_CHOICE.contains(name));
            let is_main = |action: &Action| blocks.iter().any(|(_, ids)| ids.contains(action));
            turn.iter().copied().filter(is_main).collect()
        }
        let main = with_game!(&self.0, loaded => of(loaded, &turn));
        match main.is_empty() {
            true => turn.into_iter().take(1).collect(),
            false => main,
        }
    }
}
