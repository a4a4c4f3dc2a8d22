//! What an action does, on the class `State`.

use meeplekit_core::prelude::*;
use meeplekit_core::{Story, Value};
use pyo3::prelude::*;

use crate::classes::{PyState, with_state};
use crate::convert::{from_value, int, list, optional_int};
use crate::errors::{InvalidInput, OrRaise};

/// The argument `names`.
fn names(object: &Bound<'_, PyAny>) -> PyResult<Option<Vec<String>>> {
    (!object.is_none())
        .then(|| list("names", object))
        .transpose()
}

#[pymethods]
impl PyState {
    /// All that `action` would do, in order, with the seeded draws that follow it: a dict with a
    /// "kind" for each thing. A face that `player` would not see is None. Nothing is played.
    #[pyo3(signature = (action, player = None))]
    fn effects<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = int)] action: i64,
        #[pyo3(from_py_with = optional_int)] player: Option<i64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let effects: Value = with_state!(&slf.try_borrow()?.0, live => {
            let (game, viewer) = (live.game(), live.loaded.viewer(player)?);
            let effects = live.state.effects(game, action, viewer).or_raise()?;
            effects.into_iter().map(|effect| game.effect_view(effect)).collect()
        });
        from_value(slf.py(), &effects)
    }

    /// An action, or a run of them, in sentences: all that happens, or what `player` would see of
    /// it. `names` has a name for each seat. Nothing is played.
    #[pyo3(signature = (actions, player = None, names = None))]
    fn describe(
        slf: &Bound<'_, Self>,
        actions: &Bound<'_, PyAny>,
        #[pyo3(from_py_with = optional_int)] player: Option<i64>,
        #[pyo3(from_py_with = self::names)] names: Option<Vec<String>>,
    ) -> PyResult<String> {
        // A copy, as iterating runs the caller's code. An endless run stops with the game.
        let state = slf.try_borrow()?.0.clone();
        with_state!(state, live => {
            let (game, viewer) = (live.game(), live.loaded.viewer(player)?);
            let seats = game.players();
            if names.as_ref().is_some_and(|names| names.len() != seats) {
                let cause = format!("names: expected a list of {seats} texts, one for each seat");
                return Err(InvalidInput::new_err(cause));
            }
            let (state, story) = (live.state, Story::new(names.unwrap_or_default()));
            let Ok(run) = actions.try_iter() else {
                let told = state.describe(game, &mut [int(actions)?].into_iter(), viewer, story);
                return told.map_err(|(_, cause)| cause).or_raise();
            };
            let mut fault = Ok(());
            let id = |action: PyResult<_>| int(&action?);
            let mut ids = run.map_while(|action| id(action).map_err(|error| fault = Err(error)).ok());
            let told = state.describe(game, &mut ids, viewer, story);
            fault?;
            told.map_err(|(place, cause)| cause.at(format_args!("actions[{place}]"))).or_raise()
        })
    }

    /// A legal action, or a possible outcome, as `player` sees it: "draw ?" for a card that they
    /// are not shown. For None, its plain text.
    fn public_text(
        &self,
        #[pyo3(from_py_with = int)] action: i64,
        #[pyo3(from_py_with = optional_int)] player: Option<i64>,
    ) -> PyResult<String> {
        with_state!(&self.0, live => {
            let viewer = live.loaded.viewer(player)?;
            live.state.public_text(live.game(), action, viewer).or_raise()
        })
    }
}
