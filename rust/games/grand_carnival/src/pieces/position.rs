//! Everything on the table.

use meeplekit_core::{MAX_PLAYERS, Player};

use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::{Railyard, Tile};
use crate::pieces::offer::Offer;
use crate::pieces::spots::Spot;
use crate::pieces::tricks::Tricks;

/// The names of the rounds.
pub const DAYS: [&str; 7] = [
    "Sunday",
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
];
/// How many rounds a game has.
pub(crate) const ROUNDS: u8 = DAYS.len() as u8;

/// The step that the game is at, with what the player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Covering a number.
    Number,
    /// Choosing a tile, an attraction or a guest.
    Action,
    /// Turning a tile.
    Rotate(Tile),
    /// Choosing its slot.
    Lay(Tile),
    /// Whether to replace the face-up tiles.
    Refresh,
    /// Turning and flipping an attraction.
    Orient(Shape),
    /// Choosing its place.
    Place(Orientation),
    /// Choosing where that guest ends.
    Walk(Spot),
    /// Placing a barker, or none.
    Barker,
    /// Chance: the set-up.
    Deal,
    /// Chance: the blind draw.
    Draw,
    /// Chance: a tile for the railyard.
    Refill,
    /// The seventh round has ended.
    Over,
}

impl Phase {
    pub const NAMES: [&'static str; 13] = [
        "deal", "number", "action", "draw", "rotate", "lay", "refresh", "refill", "orient",
        "place", "walk", "barker", "over",
    ];

    /// Its place in [`Phase::NAMES`].
    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Deal => 0,
            Self::Number => 1,
            Self::Action => 2,
            Self::Draw => 3,
            Self::Rotate(_) => 4,
            Self::Lay(_) => 5,
            Self::Refresh => 6,
            Self::Refill => 7,
            Self::Orient(_) => 8,
            Self::Place(_) => 9,
            Self::Walk(_) => 10,
            Self::Barker => 11,
            Self::Over => 12,
        }
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// The tile in hand.
    #[inline]
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Rotate(tile) | Self::Lay(tile) => Some(tile),
            _ => None,
        }
    }

    /// The attraction in hand.
    #[inline]
    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Orient(shape) => Some(shape),
            Self::Place(orientation) => Some(orientation.shape()),
            _ => None,
        }
    }
}

/// A position of The Grand Carnival. Nothing in it is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// By seat; untouched for a seat that is not in the game.
    pub(crate) fairgrounds: [Fairground; MAX_PLAYERS],
    pub(crate) railyard: Railyard,
    pub(crate) offer: Offer,
    pub(crate) tricks: Tricks,
    pub(crate) guest_supply: u8,
    pub(crate) barker_supply: u8,
    pub(crate) phase: Phase,
    /// From 0.
    pub(crate) round: u8,
    /// How many turns of this round have ended.
    pub(crate) turn: u8,
    /// Whose turn it is; 0 once the game is over.
    pub(crate) player: u8,
    /// The number covered this turn; 0 before that.
    pub(crate) number: u8,
}

impl Position {
    /// One player's board.
    #[inline]
    pub fn fairground(&self, player: Player) -> &Fairground {
        &self.fairgrounds[player % MAX_PLAYERS]
    }

    /// Whose turn it is.
    #[inline]
    pub(crate) fn seat(&self) -> Player {
        usize::from(self.player) % MAX_PLAYERS
    }

    /// The board of the player whose turn it is.
    #[inline]
    pub(crate) fn own(&self) -> &Fairground {
        self.fairground(self.seat())
    }

    #[inline]
    pub(crate) fn own_mut(&mut self) -> &mut Fairground {
        &mut self.fairgrounds[self.seat()]
    }
}
