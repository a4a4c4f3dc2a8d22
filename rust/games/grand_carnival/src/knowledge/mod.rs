//! What serves good play: the features that a network reads, and a quick policy.

mod features;
mod inputs;
mod merit;
mod playbook;
mod policy;
mod surroundings;
mod variants;
mod weights;

use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::paths::flood;
use crate::pieces::fairground::Fairground;
use crate::rules::walks::Walks;

/// How many turns of each player a search looks at after this one.
pub(crate) const TURNS_AHEAD: u32 = 3;

/// Where a fairground's guests can go, given time.
struct Paths {
    /// The cells that guests are on or can walk to.
    reach: CellSet,
    /// The cells next to those, and those that the entrances lead into.
    front: CellSet,
}

impl Paths {
    /// The paths over the cells that are open, and over `extra` as if those were too.
    #[inline(always)]
    fn new(game: &GrandCarnival, ground: &Fairground, extra: CellSet) -> Self {
        let walks = Walks::new(game, ground, 1);
        let entry =
            |side: usize| game.components.entries[side].when(ground.entrances.0 >> side & 1 == 1);
        let (entries, open) = (entry(0) | entry(1), walks.open | extra);
        let reach = spread(ground.guests | entries & open, open, walks.diagonal);
        Self {
            reach,
            front: reach.beside(false) | entries,
        }
    }
}

/// `from`, and all of `open` that is joined to it.
#[inline(always)]
fn spread(mut from: CellSet, open: CellSet, diagonal: bool) -> CellSet {
    loop {
        // With a constant, the usual case leaves the corners out.
        let [near, far] = match diagonal {
            true => three_steps(from, open, true),
            false => three_steps(from, open, false),
        };
        if near == far {
            return far;
        }
        from = far;
    }
}

/// The cells within two steps and within three.
#[inline(always)]
fn three_steps(from: CellSet, open: CellSet, diagonal: bool) -> [CellSet; 2] {
    let near = flood(from, open, 2, diagonal);
    [near, flood(near, open, 1, diagonal)]
}
