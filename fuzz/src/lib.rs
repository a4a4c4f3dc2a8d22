//! What the fuzz targets share. `make fuzz` runs them.

mod mutate;
mod play;

pub use mutate::mutate_json;
pub use play::{check_playable, play_randomly};

/// Calls a function that is generic over the game with the game of that name, if there is one.
#[macro_export]
macro_rules! for_game {
    ($name:expr, $function:ident($($argument:expr),*)) => {
        meeplekit_games::each_game!(G => if $name == <G as meeplekit_core::Setup>::NAME {
            $function::<G>($($argument),*)
        })
    };
}
