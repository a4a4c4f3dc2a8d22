//! The list of games. Each has a module here with its subclasses `Game` and `State`, the engine's
//! type as `Rules`, and `register`, which adds its kernels to its submodule of `_native`.

use std::sync::Arc;

use meeplekit_core::{Playbook, Setup, Symmetric};
use pyo3::prelude::*;

use crate::game::PyGame;
use crate::live::{Live, Loaded};
use crate::state::PyState;

mod al_cabohne;
mod five_tribes;
mod grand_carnival;
mod sowing;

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

        pub mod rules {
            $(pub type $Variant = super::$module::Rules;)*
        }

        /// `with_game!(&any, loaded => expression)`
        macro_rules! with_game {
            ($d any:expr, $d loaded:ident => $d body:expr) => {
                match $d any {
                    $(crate::games::AnyGame::$Variant($d loaded) => $d body,)*
                }
            };
        }

        /// `with_state!(&any, live => expression)`
        macro_rules! with_state {
            ($d any:expr, $d live:ident => $d body:expr) => {
                match $d any {
                    $(crate::games::AnyState::$Variant($d live) => $d body,)*
                }
            };
        }

        /// `with_rules!(name, G => expression)`, for one of `NAMES`
        macro_rules! with_rules {
            ($d name:expr, $d G:ident => $d body:expr) => {
                match $d name {
                    $(name if name == <crate::games::rules::$Variant as meeplekit_core::Setup>::NAME => {
                        type $d G = crate::games::rules::$Variant;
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

        pub fn register(native: &Bound<'_, PyModule>) -> PyResult<()> {
            sowing::register(&crate::convert::submodule(native, "sowing")?)?;
            $({
                let module = crate::convert::submodule(native, $module::Rules::NAME)?;
                module.add_class::<$module::Game>()?;
                module.add_class::<$module::State>()?;
                $module::register(&module)?;
            })*
            Ok(())
        }
    };
}

meeplekit_games::with_list! { games! { $ } }
