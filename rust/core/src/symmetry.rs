//! The ways to turn or mirror a game that change nothing about its play.

use crate::{Action, Game, Result, Slice};

/// A game's symmetries, each known by its index. A game with none keeps the defaults.
pub trait Symmetric: Game {
    /// Their names, the identity first.
    const SYMMETRIES: &[&str] = &["identity"];

    /// The image of a position, unless it has none.
    fn map_position(&self, _symmetry: usize, position: &Self::Position) -> Result<Self::Position> {
        Ok(*position)
    }

    /// The action that does in the image what `action` does in the original.
    fn map_action(&self, _symmetry: usize, action: Action) -> Action {
        action
    }

    /// Where in `slice` the image shows what the original shows at `place`.
    fn map_place(&self, _symmetry: usize, _slice: &Slice, place: usize) -> usize {
        place
    }

    /// For each action of the image, that of the original.
    fn action_sources(&self, symmetry: usize) -> Vec<usize> {
        inverse((0..Self::ACTIONS as Action).map(|id| self.map_action(symmetry, id).into()))
    }

    /// For each place in an observation of the image, that of the original.
    fn observation_sources(&self, symmetry: usize) -> Vec<usize> {
        let mut targets = Vec::new();
        for slice in self.observation_layout() {
            let start = targets.len();
            let target = |place| start + self.map_place(symmetry, &slice, place);
            targets.extend((0..slice.places()).map(target));
        }
        inverse(targets.into_iter())
    }
}

fn inverse(targets: impl ExactSizeIterator<Item = usize>) -> Vec<usize> {
    let mut sources = vec![0; targets.len()];
    for (source, target) in targets.enumerate() {
        sources[target] = source;
    }
    sources
}
