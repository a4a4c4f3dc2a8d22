//! Following a real game. Everything lies open, but the real box need not be ours.

use meeplekit_core::{Followable, Player, Value, json};

use crate::kernels::cells::CellSet;
use crate::pieces::foundations::{TILES, Tile, admit};
use crate::{GrandCarnival, Position};

/// The guests in the box, by the source that the shipped components do not follow.
const OTHER_GUESTS: u8 = 40;

impl Followable for GrandCarnival {
    type Clues = ();

    /// While the mix is a stand-in, a pile with each tile.
    fn extremes(&self, world: &Position, _viewer: Player, (): &()) -> Vec<Position> {
        let with_tile = |tile| {
            let mut world = *world;
            admit(&mut world.railyard.pile, Tile(tile));
            world
        };
        match self.draws_any_tile(world) {
            true => (0..TILES as u8).map(with_tile).collect(),
            false => Vec::new(),
        }
    }

    fn other_components(&self) -> Vec<(&'static str, Value)> {
        let mut others = vec![("supply.guests", json!(OTHER_GUESTS))];
        let cells = CellSet::RANK_1.names();
        let last = cells.len() - 1;
        let pairs = (0..last).flat_map(|left| (left + 1..=last).map(move |right| (left, right)));
        let mut pairs = Vec::from_iter(pairs);
        // A board is most likely symmetric.
        pairs.sort_by_key(|&(left, right)| left + right != last);
        let entrances = |(left, right): (usize, usize)| json!([cells[left], cells[right]]);
        others.extend(
            pairs
                .into_iter()
                .map(|pair| ("board.entrances", entrances(pair))),
        );
        others.retain(|(key, _)| self.components.is_stand_in(key));
        others
    }
}
