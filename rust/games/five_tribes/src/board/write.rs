//! The inner loops of a listing: table paths ORed with table colour orders, a block at a time.
//!
//! A block is always written whole, and the list then grows by the rows of it that are real. That
//! spares the loops a branch for each row.

use std::mem::MaybeUninit;

use super::rows::{colour_bits, heading_bits, only_heading};
use super::tables::{BLOCK, Orders, SHORT, Tables};
use super::{Board, Colour, Heading, Pile, Tile, TileSet, walks};

/// The room that [`short_pile`] asks for: 36 paths in 6 orders, and two blocks of overrun.
pub(super) const SHORT_ROOM: usize = 36 * 6 + 2 * BLOCK;

/// Appends the sowings of the pile on `start`, which is no taller than [`SHORT`].
#[inline(always)]
pub(super) fn short_pile(
    tables: &Tables,
    board: &Board,
    start: Tile,
    pile: Pile,
    out: &mut Vec<u64>,
) {
    let steps = pile.len() % (SHORT + 1);
    let reach = walks::ends(start, steps).all;
    let paths_to = &tables.short_paths[steps][start.index()];
    out.reserve(SHORT_ROOM);
    let room = &mut out.spare_capacity_mut()[..SHORT_ROOM];
    let mut written = 0;
    for colour in pile.colours() {
        let [first, second, _, orders] =
            tables.short_orders[steps][pile.without(colour).colour_bits() as usize];
        let last = colour_bits(1, colour);
        let (first, second) = (u64::from(first) | last, u64::from(second) | last);
        for end in reach & board.holding(colour) {
            let lanes = &paths_to[end.index()];
            let (paths, count) = (lanes.map(u64::from), lanes[BLOCK - 1] as usize % BLOCK);
            let window = &mut room[written.min(SHORT_ROOM - 2 * BLOCK)..][..2 * BLOCK];
            write_block(&mut window[..BLOCK], &paths, first);
            write_block(&mut window[count..][..BLOCK], &paths, second);
            written += count * orders as usize;
        }
    }
    assert!(written <= SHORT_ROOM - 2 * BLOCK);
    // SAFETY: each pass wrote `count` rows for each of its one or two orders, from `written` on,
    // and the assertion shows that no window was moved back to fit the room.
    unsafe { out.set_len(out.len() + written) };
}

/// The last steps of some sowings: at most [`TAIL`](super::tables::TAIL) meeples, and where they are.
pub(super) struct Tail {
    /// What every row begins as: the start tile and the earlier steps.
    pub row: u64,
    pub pile: Pile,
    pub at: Tile,
    /// The direction of the step before, if there was one.
    pub heading: Option<Heading>,
}

impl Tail {
    /// Appends the rows that land this colour on `ends`, of which `matched` hold it already.
    #[inline(always)]
    pub fn write(
        &self,
        tables: &Tables,
        colour: Colour,
        ends: TileSet,
        matched: TileSet,
        out: &mut Vec<u64>,
    ) {
        let (steps, rest) = (self.pile.len(), self.pile.without(colour));
        let orders = tables.orders(rest);
        for end in ends & matched {
            self.write_paths(tables.paths(self.at, end, steps), orders, colour, out);
        }
        if !(ends & !matched).is_empty() {
            let orders = tables.loop_orders(rest, colour);
            for end in ends & !matched {
                self.write_paths(tables.loops(self.at, end, steps), orders, colour, out);
            }
        }
    }

    #[inline(always)]
    fn write_paths(&self, paths: &[u64], orders: Orders, colour: Colour, out: &mut Vec<u64>) {
        let steps = self.pile.len();
        let back = self
            .heading
            .map_or(u64::MAX, |heading| heading_bits(steps, heading.opposite()));
        let row = self.row | colour_bits(1, colour);
        let padded = orders.blocks.len() * BLOCK;
        for &path in paths {
            if only_heading(path, steps) == back {
                continue;
            }
            out.reserve(padded);
            let (room, _) = out.spare_capacity_mut()[..padded].as_chunks_mut::<BLOCK>();
            for (block, orders) in room.iter_mut().zip(orders.blocks) {
                write_block(block, orders, row | path);
            }
            // SAFETY: `padded` rows were reserved and written.
            unsafe { out.set_len(out.len() + orders.len.min(padded)) };
        }
    }
}

#[inline(always)]
fn write_block(block: &mut [MaybeUninit<u64>], parts: &[u64; BLOCK], common: u64) {
    let [a, b, c, d] = *parts;
    block.copy_from_slice(&[a | common, b | common, c | common, d | common].map(MaybeUninit::new));
}
