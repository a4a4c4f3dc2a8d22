//! What a finished game pays.

use meeplekit_core::{MAX_PLAYERS, Standing};

/// What each seat is paid when a game ends. Other steps pay nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// Its share of the win.
    Win,
    /// Its final score.
    Score,
    /// Its final score less that of its best rival, the house included.
    Margin,
}

impl Reward {
    /// The names that users give, in the order of [`Reward::ALL`].
    pub const NAMES: [&str; 3] = ["win", "score", "margin"];
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Win, Self::Score, Self::Margin];

    /// What a game that ended so pays, by seat.
    pub fn paid(self, end: &Standing) -> [f32; MAX_PLAYERS] {
        match self {
            Self::Win => end.shares().map(|share| share as f32),
            Self::Score => end.points,
            Self::Margin => std::array::from_fn(|seat| end.margin(seat)),
        }
    }
}
