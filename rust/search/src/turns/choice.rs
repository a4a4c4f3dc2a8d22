//! A turn's main choice, by which different ideas are told from near copies.

use std::collections::HashMap;
use std::ops::Range;

use meeplekit_core::{Action, ByKey, Game, Rng};

/// The ids of some of a game's blocks of actions.
pub(crate) struct Blocks(Vec<Range<Action>>);

impl Blocks {
    pub fn named<G: Game>(game: &G, names: &[&str]) -> Self {
        if names.is_empty() {
            return Self(Vec::new());
        }
        let blocks = game.action_layout().into_iter();
        let named = blocks.filter(|(name, _)| names.contains(name));
        Self(named.map(|(_, ids)| ids).collect())
    }

    pub fn contains(&self, action: Action) -> bool {
        self.0.iter().any(|ids| ids.contains(&action))
    }
}

/// The actions so far that are part of the main choice or, while there is none, the first action.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice {
    key: u64,
    is_begun: bool,
    is_main: bool,
}

impl Choice {
    /// The main choice of `actions`, where `main` are the blocks that make it.
    pub fn of(actions: &[Action], main: &Blocks) -> Self {
        (actions.iter()).fold(Self::default(), |choice, &action| choice.then(action, main))
    }

    pub fn then(self, action: Action, main: &Blocks) -> Self {
        let is_main = main.contains(action);
        let key = match (is_main, self.is_main) {
            (true, true) => Rng::output(self.key, action.into()),
            (false, _) if self.is_begun => self.key,
            _ => Rng::output(0, action.into()),
        };
        Self {
            key,
            is_begun: true,
            is_main: is_main || self.is_main,
        }
    }
}

/// Counts turns by main choice, up to a cap for each.
pub(crate) struct Quota {
    cap: Option<usize>,
    taken: HashMap<u64, usize, ByKey>,
}

impl Quota {
    pub fn new(cap: Option<usize>) -> Self {
        let taken = HashMap::default();
        Self { cap, taken }
    }

    pub fn is_full(&self, choice: Choice) -> bool {
        self.cap.is_some() && self.taken.get(&choice.key) == self.cap.as_ref()
    }

    /// Counts one more, if there is room for it.
    pub fn admits(&mut self, choice: Choice) -> bool {
        let Some(cap) = self.cap else { return true };
        let taken = self.taken.entry(choice.key).or_default();
        let has_room = *taken < cap;
        *taken += usize::from(has_room);
        has_room
    }
}
