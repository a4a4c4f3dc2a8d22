//! The classes `Game` and `State`, and each game's subclasses of them. Their methods are in the
//! modules named for what they do.

use std::sync::Arc;

use meeplekit_core::{Playbook, Setup, Symmetric};
use pyo3::prelude::*;

use crate::live::{Live, Loaded};

/// The rules of one game under one choice of options, made by `load_game`. It is immutable and
/// hashable, and can be pickled.
#[pyclass(name = "Game", module = "meeplekit", frozen, subclass)]
pub struct PyGame(pub AnyGame);

impl PyGame {
    /// The game inside an object of its own subclass.
    pub fn rules<G: Registered>(&self) -> &G {
        G::loaded(&self.0).expect("a subclass is only made around its own game")
    }
}

/// A game in progress, with no history and no undo. Made by `Game.new_initial_state`.
///
/// Two states are equal if their game, options and position are, whatever their luck and chance
/// mode. `str(state)` is a text board, and a notebook draws it.
#[pyclass(name = "State", module = "meeplekit", subclass)]
pub struct PyState(pub AnyState);

impl PyState {
    /// The state inside an object of its own game's subclass.
    pub fn live<G: Registered>(&self) -> &Live<G> {
        G::live(&self.0).expect("a subclass is only made around its own game")
    }
}

impl<G: Registered> Live<G> {
    /// A new object of the game's own subclass of `State`.
    #[inline]
    pub fn into_object(self, py: Python<'_>) -> PyResult<Bound<'_, PyState>> {
        G::state_object(py, Box::new(self))
    }
}

/// The ways between a game's own types and the Python classes that hold any game.
pub trait Registered: Playbook + Symmetric {
    fn game_object(py: Python<'_>, loaded: Arc<Loaded<Self>>) -> PyResult<Bound<'_, PyGame>>;
    fn state_object(py: Python<'_>, live: Box<Live<Self>>) -> PyResult<Bound<'_, PyState>>;
    fn any_game(loaded: Arc<Loaded<Self>>) -> AnyGame;
    fn loaded(game: &AnyGame) -> Option<&Arc<Loaded<Self>>>;
    fn live(state: &AnyState) -> Option<&Live<Self>>;
}

/// Defines the enums over all games, and macros that run one generic expression on any of them.
/// `$d` is a dollar sign, which a macro cannot otherwise write into the macros that it defines.
macro_rules! games {
    ($d:tt $($Variant:ident in $module:ident as $python:tt,)*) => {
        pub const NAMES: &[&str] = &[$($module::Rules::NAME),*];

        pub enum AnyGame {
            $($Variant(Arc<Loaded<$module::Rules>>),)*
        }

        #[derive(Clone)]
        pub enum AnyState {
            $($Variant(Box<Live<$module::Rules>>),)*
        }

        $(pub mod $module {
            use pyo3::prelude::*;

            pub type Rules = meeplekit_games::$module::$Variant;

            /// This game under one choice of options.
            #[pyclass(frozen, extends = super::PyGame, module = $python)]
            pub struct Game;

            /// One of its games in progress.
            #[pyclass(extends = super::PyState, module = $python)]
            pub struct State;
        })*

        /// `with_game!(&any, loaded => expression)`
        macro_rules! with_game {
            ($d any:expr, $d loaded:ident => $d body:expr) => {
                match $d any {
                    $(crate::classes::AnyGame::$Variant($d loaded) => $d body,)*
                }
            };
        }

        /// `with_state!(&any, live => expression)`
        macro_rules! with_state {
            ($d any:expr, $d live:ident => $d body:expr) => {
                match $d any {
                    $(crate::classes::AnyState::$Variant($d live) => $d body,)*
                }
            };
        }

        /// `with_rules!(name, G => expression)`, for one of `NAMES`
        macro_rules! with_rules {
            ($d name:expr, $d G:ident => $d body:expr) => {
                match $d name {
                    $(name if name == <crate::classes::$module::Rules as meeplekit_core::Setup>::NAME => {
                        type $d G = crate::classes::$module::Rules;
                        $d body
                    })*
                    name => unreachable!("{name} is not in NAMES"),
                }
            };
        }

        pub(crate) use {with_game, with_rules, with_state};

        $(impl Registered for $module::Rules {
            fn game_object(py: Python<'_>, loaded: Arc<Loaded<Self>>) -> PyResult<Bound<'_, PyGame>> {
                let base = PyClassInitializer::from(PyGame(AnyGame::$Variant(loaded)));
                Ok(Bound::new(py, base.add_subclass($module::Game))?.into_super())
            }

            #[inline]
            fn state_object(py: Python<'_>, live: Box<Live<Self>>) -> PyResult<Bound<'_, PyState>> {
                let base = PyClassInitializer::from(PyState(AnyState::$Variant(live)));
                Ok(Bound::new(py, base.add_subclass($module::State))?.into_super())
            }

            fn any_game(loaded: Arc<Loaded<Self>>) -> AnyGame {
                AnyGame::$Variant(loaded)
            }

            fn loaded(game: &AnyGame) -> Option<&Arc<Loaded<Self>>> {
                match game {
                    AnyGame::$Variant(loaded) => Some(loaded),
                    _ => None,
                }
            }

            fn live(state: &AnyState) -> Option<&Live<Self>> {
                match state {
                    AnyState::$Variant(live) => Some(live),
                    _ => None,
                }
            }
        })*
    };
}

meeplekit_games::with_list! { games! { $ } }
