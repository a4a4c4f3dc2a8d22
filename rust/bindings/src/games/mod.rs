//! What is particular to each game: the methods of its subclasses, and its kernels, which its
//! `register` adds to its submodule of `_native`.

use pyo3::prelude::*;

use crate::classes;
use crate::convert::submodule;

mod al_cabohne;
mod five_tribes;
mod grand_carnival;
mod sowing;

pub fn register(native: &Bound<'_, PyModule>) -> PyResult<()> {
    macro_rules! register {
        ($($Type:ident in $game:ident as $python:tt,)*) => {$(
            let module = submodule(native, stringify!($game))?;
            module.add_class::<classes::$game::Game>()?;
            module.add_class::<classes::$game::State>()?;
            $game::register(&module)?;
        )*};
    }
    meeplekit_games::with_list! { register! {} }
    sowing::register(&submodule(native, "sowing")?)
}
