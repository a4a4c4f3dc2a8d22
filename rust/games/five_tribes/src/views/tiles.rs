//! A tile as a player would describe it.

use crate::Position;
use crate::board::Tile;
use crate::pieces::components::{Piece, TILE_NAMES, TILE_VALUES};

/// One tile as a player would describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileFacts {
    /// "village", "sacred place", "oasis", "small market" or "large market"; "" if not yet laid.
    pub kind: &'static str,
    /// Its printed points.
    pub value: u8,
    /// The player whose camel is on it.
    pub owner: Option<usize>,
    /// The palms on it.
    pub palms: u8,
    /// The palaces on it.
    pub palaces: u8,
}

impl Position {
    /// All about a tile but its meeples.
    pub fn tile_facts(&self, tile: Tile) -> TileFacts {
        let kind = self.sultanate.kind(tile);
        let without_value = |c: char| c == ' ' || c.is_ascii_digit();
        TileFacts {
            kind: kind.map_or("", |kind| TILE_NAMES[kind].trim_end_matches(without_value)),
            value: kind.map_or(0, |kind| TILE_VALUES[kind]),
            owner: self.seats.iter().position(|seat| seat.tiles.contains(tile)),
            palms: self.sultanate.pieces(Piece::Palm).at(tile) as u8,
            palaces: self.sultanate.pieces(Piece::Palace).at(tile) as u8,
        }
    }
}
