//! The actions: their ids, their meanings and their texts.

use meeplekit_core::{Action, actions, listed};

use crate::kernels::cells::cell_name;
use crate::kernels::shapes::{ORIENTATIONS, Orientation, SHAPES, Shape};
use crate::pieces::foundations::{SLOTS, Slot, TILES, Tile};
use crate::pieces::spots::Spot;

actions! {
    "number" {
        NUMBER = Number(number: u8 = [1, 2, 3, 4, 5]) => ("number {number}");
    }
    "pass" {
        PASS = Pass => ("pass");
    }
    "take" {
        /// Takes the tile at a position of the railyard.
        TAKE = Take(position: u8 = [1, 2, 3, 4, 5]) => ("take {position}");
    }
    "build" {
        BUILD = Build(shape: Shape = EACH_SHAPE) => ("build {}", shape.name());
    }
    "move" {
        /// Chooses the guest who is to move.
        MOVE = Guest(start: Spot = EACH_START) => ("move {}", start.name());
    }
    "rotate" {
        ROTATE = Rotate(tile: Tile = EACH_TILE) => ("rotate {}", tile.name());
    }
    "lay" {
        LAY = Lay(slot: Slot = EACH_SLOT) => ("lay {}", slot.name());
    }
    "refresh" {
        REFRESH = Refresh => ("refresh");
        KEEP = Keep => ("keep");
    }
    "orient" {
        ORIENT = Orient(orientation: Orientation = EACH_ORIENTATION)
            => ("orient {}", orientation.drawing());
    }
    "place" {
        /// Puts the attraction's first cell there.
        PLACE = Place(anchor: u8 = EACH_CELL) => ("place {}", cell_name(anchor.into()));
    }
    "to" {
        TO = To(end: Spot = EACH_END) => ("to {}", end.name());
    }
    "barker" {
        BARKER = Barker(cell: u8 = EACH_CELL) => ("barker {}", cell_name(cell.into()));
        NO_BARKER = NoBarker => ("no barker");
    }
}

const CELLS: usize = 64;
/// The ids of the places off the board, which follow those of the cells in their blocks.
pub const MOVE_FROM_ENTRANCE: Action = MOVE + CELLS as Action;
pub const TO_BIG_TOP: Action = TO + CELLS as Action;

const EACH_SHAPE: [Shape; SHAPES] = listed!(SHAPES, |index| Shape(index as u8));
const EACH_ORIENTATION: [Orientation; ORIENTATIONS] =
    listed!(ORIENTATIONS, |index| Orientation(index as u8));
const EACH_TILE: [Tile; TILES] = listed!(TILES, |index| Tile(index as u8));
const EACH_SLOT: [Slot; SLOTS] = listed!(SLOTS, |index| Slot(index as u8));
const EACH_CELL: [u8; CELLS] = listed!(CELLS, |index| index as u8);
const EACH_START: [Spot; CELLS + 2] = listed!(CELLS + 2, |index| Spot(index as u8));
const EACH_END: [Spot; CELLS + 1] = listed!(CELLS + 1, |index| match index {
    CELLS => Spot::BIG_TOP,
    cell => Spot(cell as u8),
});
