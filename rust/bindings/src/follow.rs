//! The class `Follower`.

use std::sync::Arc;

use meeplekit_core::{Action, Followable, Player, Result, counted};
use meeplekit_core::{Follower, SavedFollower, Step};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::classes::{NAMES, PyGame, PyState, Registered, with_rules, with_state};
use crate::convert::{int, typed, within};
use crate::errors::{IllegalAction, OrRaise};
use crate::live::{Live, Loaded};

/// A follower joined with its game.
struct Following<G: Followable> {
    loaded: Arc<Loaded<G>>,
    follower: Follower<G>,
}

/// A [`Following`] of any game.
trait AnyFollowing: Send + Sync {
    fn copy(&self) -> Box<dyn AnyFollowing>;
    fn player(&self) -> Player;
    fn seen(&self) -> Vec<&str>;
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>>;
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyState>>;
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyState>, Action)>>;
    fn options(&self) -> Vec<String>;
    fn apply(&mut self, text: &str) -> Result<()>;
    fn truncate(&mut self, len: usize);
    fn save(&self) -> String;
    fn under(&self, game: &PyGame) -> Option<Box<dyn AnyFollowing>>;
}

impl<G: Registered + Followable> AnyFollowing for Following<G> {
    fn copy(&self) -> Box<dyn AnyFollowing> {
        Box::new(Self {
            loaded: self.loaded.clone(),
            follower: self.follower.clone(),
        })
    }

    fn player(&self) -> Player {
        self.follower.player()
    }

    fn seen(&self) -> Vec<&str> {
        let steps = self.follower.steps().iter();
        steps.map(|step| step.text.as_str()).collect()
    }

    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        G::game_object(py, self.loaded.clone())
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyState>> {
        let (loaded, state) = (self.loaded.clone(), *self.follower.state());
        Live { loaded, state }.into_object(py)
    }

    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyState>, Action)>> {
        let pair = |step: &Step<G>| {
            let (loaded, state) = (self.loaded.clone(), step.before);
            Ok((Live { loaded, state }.into_object(py)?, step.action))
        };
        self.follower.steps().iter().map(pair).collect()
    }

    fn options(&self) -> Vec<String> {
        self.follower.options(&self.loaded)
    }

    fn apply(&mut self, text: &str) -> Result<()> {
        self.follower.apply(&self.loaded, text)
    }

    fn truncate(&mut self, len: usize) {
        self.follower.truncate(len);
    }

    fn save(&self) -> String {
        self.follower.save(&self.loaded)
    }

    fn under(&self, game: &PyGame) -> Option<Box<dyn AnyFollowing>> {
        let loaded = G::loaded(&game.0)?.clone();
        let follower = self.follower.under(&self.loaded, &loaded)?;
        Some(Box::new(Self { loaded, follower }))
    }
}

/// Follows a game that is played elsewhere, from what `player` knows of `state` and is then told.
///
/// It keeps a world that fits. When a guess proves wrong it tries a few extreme worlds: for each
/// kind of card, the hidden hands with most of it and with least, and each offer that Sibittis
/// could have drawn. Whatever is possible is possible in one of these, so a true step is never
/// refused.
///
/// It remembers two things that a view forgets. In Al Cabohne, a player who gives an empty boss
/// nothing holds only the other boss's bean. In Five Tribes, cards that were hidden when the pile
/// last ran out are not in the new pile, and each rival has no more of them than they then hid.
/// Searches start from the view, and use neither.
#[pyclass(name = "Follower", module = "meeplekit")]
pub struct PyFollower(Box<dyn AnyFollowing>);

#[pymethods]
impl PyFollower {
    #[new]
    fn new(state: &PyState, #[pyo3(from_py_with = int)] player: i64) -> PyResult<Self> {
        with_state!(&state.0, live => Ok(Self(Box::new(Following {
            follower: Follower::new(live.game(), &live.state, live.loaded.seat(player)?),
            loaded: live.loaded.clone(),
        }))))
    }

    /// The game, with its options.
    #[getter]
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        self.0.game(py)
    }

    /// The seat that it watches from.
    #[getter]
    fn player(&self) -> Player {
        self.0.player()
    }

    /// A world that fits what the player has seen, with explicit chance. `state.view(player)` is
    /// the true view; all else is a guess, and so is a score that counts hidden cards.
    #[getter]
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyState>> {
        self.0.state(py)
    }

    /// The public text of each action and draw so far.
    #[getter]
    fn seen(&self) -> Vec<&str> {
        self.0.seen()
    }

    /// (state, action) for each of `seen`: a world in which it could happen, and its id there.
    /// The guesses can change from one to the next.
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Bound<'py, PyState>, Action)>> {
        self.0.steps(py)
    }

    /// Every text that could come next; empty once the game is over.
    fn options(&self) -> Vec<String> {
        self.0.options()
    }

    /// Takes an action or a draw as `State.public_text` words it, or several parted by semicolons.
    /// If one cannot have happened it raises with the cause, and nothing changes.
    fn apply(&mut self, #[pyo3(from_py_with = typed)] text: String) -> PyResult<()> {
        self.0.apply(&text).or_raise()
    }

    /// Takes back the latest `count` of `seen`.
    #[pyo3(signature = (count = 1))]
    fn undo(&mut self, #[pyo3(from_py_with = int)] count: i64) -> PyResult<()> {
        let len = self.0.seen().len();
        if len == 0 && count > 0 {
            return Err(IllegalAction::new_err("there is nothing to undo"));
        }
        self.0.truncate(len - within("count", count, 0..=len)?);
        Ok(())
    }

    /// This follower under the options of `game`, with as many of its latest steps as those allow;
    /// None if its position cannot arise under them.
    fn _under(&self, game: &PyGame) -> Option<Self> {
        self.0.under(game).map(Self)
    }

    /// An independent copy.
    #[pyo3(name = "clone")]
    fn copy(&self) -> Self {
        Self(self.0.copy())
    }

    /// The follower as versioned JSON, which holds nothing that the player has not seen.
    fn to_json(&self) -> String {
        self.0.save()
    }

    /// The follower that `to_json` wrote. A damaged one raises `InvalidInput` naming the place.
    #[classmethod]
    fn from_json(
        _class: &Bound<'_, PyType>,
        #[pyo3(from_py_with = typed)] text: String,
    ) -> PyResult<Self> {
        let saved = SavedFollower::parse(&text).or_raise()?;
        let name = saved.start.game().required(|name| name.name(NAMES));
        with_rules!(NAMES[name.or_raise()?], G => {
            let (game, follower) = saved.load::<G>().or_raise()?;
            Ok(Self(Box::new(Following { loaded: Loaded::new(game), follower })))
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (name, steps) = (self.game(py)?.get().facts().name, self.seen().len());
        let (player, steps) = (self.player(), counted(steps, "step"));
        Ok(format!(
            "<meeplekit.Follower {name}, player {player}, {steps}>"
        ))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }

    // A pickle names only the public API, so that it opens in later versions.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let load = py.get_type::<Self>().getattr("from_json")?;
        Ok((load, (self.to_json(),)))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyFollower>()
}
