//! What the rules report.

use meeplekit_core::Player;

use crate::kernels::cells::{Cell, CellSet};
use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::fairground::Attraction;
use crate::pieces::foundations::{FACE_UP, Slot, Tile};
use crate::pieces::spots::{Entrances, Route, Spot};

/// One thing that happens. `docs/grand_carnival.md` describes each kind and its fields. A `card` is
/// a Trick's place in the deck.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    DealTrick {
        card: usize,
    },
    DealAttraction {
        shape: Shape,
    },
    /// A tile goes from the pile to that position of the railyard.
    TurnUp {
        tile: Tile,
        position: u8,
    },
    /// The discards become the pile.
    Reshuffle {
        tiles: usize,
    },
    Cover {
        player: Player,
        number: u8,
    },
    Pass {
        player: Player,
        number: u8,
    },
    /// Position 1 has no tile yet: [`Effect::DrawTile`] follows.
    TakeTile {
        player: Player,
        position: u8,
        tile: Option<Tile>,
    },
    DrawTile {
        player: Player,
        tile: Tile,
    },
    Rotate {
        player: Player,
        tile: Tile,
    },
    Lay {
        player: Player,
        tile: Tile,
        slot: Slot,
    },
    Refresh {
        player: Player,
        tiles: [Tile; FACE_UP],
    },
    Keep {
        player: Player,
    },
    TakeAttraction {
        player: Player,
        shape: Shape,
    },
    Orient {
        player: Player,
        orientation: Orientation,
    },
    Build {
        player: Player,
        shape: Shape,
        cells: CellSet,
    },
    ChooseGuest {
        player: Player,
        guest: Spot,
    },
    Walk {
        player: Player,
        route: Route,
    },
    /// The attraction is shown with its new ticket.
    Ticket {
        player: Player,
        attraction: Attraction,
    },
    Arrive {
        player: Player,
        entrances: Entrances,
    },
    Barker {
        player: Player,
        cell: Cell,
    },
    NoBarker {
        player: Player,
    },
    Claim {
        player: Player,
        card: usize,
    },
    Miss {
        player: Player,
        card: usize,
    },
    EndTurn {
        player: Player,
    },
    /// A round, counted from 0, begins with that player.
    Round {
        round: u8,
        player: Player,
    },
    GameOver,
}
