//! The inner loops of a listing: table paths ORed with table colour orders, a block at a time.
//!
//! A block is always written whole, and the list then grows by the rows of it that are real. That
//! spares the loops a branch for each row.

use std::mem::MaybeUninit;

use meeplekit_core::bits;
use meeplekit_core::cpu::Cpu;

use super::rows::{colour_bits, heading_bits, only_heading};
use super::tables::{BLOCK, Last, Orders, SHORT, Tables};
use super::{Board, Colour, Heading, Pile, Tile, TileSet, walks};

/// The room that [`short_pile`] asks for: 36 paths in 6 orders, and two blocks of overrun.
pub(super) const SHORT_ROOM: usize = 36 * 6 + 2 * BLOCK;

/// Appends the sowings of the pile on `start`, which is no taller than [`SHORT`].
#[inline(always)]
pub(super) fn short_pile(
    cpu: Cpu,
    tables: &Tables,
    board: &Board,
    start: Tile,
    pile: Pile,
    out: &mut Vec<u64>,
) {
    let steps = pile.len() % (SHORT + 1);
    let reach = walks::ends(start, steps).all;
    let (paths_to, lasts) = (
        &tables.short_paths[steps][start.index()],
        tables.lasts(pile),
    );

    // One loop over all the pile's landings, so that its unforeseeable end comes only once. Walks
    // of one length end on one tile of each pair, which leaves room for three colours in a word.
    let pairs = |last: &Last| {
        let ends = (reach & board.holding(last.colour))
            .when(last.count > 0)
            .bits();
        u64::from((ends | ends >> 1) & 0x5555_5555)
    };
    let landings = pairs(&lasts[0]) | pairs(&lasts[1]) << 1 | pairs(&lasts[2]) << 32;

    out.reserve(SHORT_ROOM);
    let room = &mut out.spare_capacity_mut()[..SHORT_ROOM];
    let mut written = 0;
    for bit in bits::ones(landings) {
        let (last, lanes) = (&lasts[bit % 2 + bit / 32 % 2 * 2], &paths_to[bit % 32 / 2]);
        let (paths, count) = (lanes.map(u64::from), lanes[BLOCK - 1] as usize % BLOCK);
        let window = &mut room[written..][..2 * BLOCK];
        write_block(cpu, &mut window[..BLOCK], paths, last.orders[0]);
        write_block(cpu, &mut window[count..][..BLOCK], paths, last.orders[1]);
        written += count * last.count;
    }
    // SAFETY: each pass wrote `count` rows for each of its one or two orders, from `written` on.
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
        cpu: Cpu,
        tables: &Tables,
        colour: Colour,
        ends: TileSet,
        matched: TileSet,
        out: &mut Vec<u64>,
    ) {
        let (steps, rest) = (self.pile.len(), self.pile.without(colour));
        let orders = tables.orders(rest);
        for end in ends & matched {
            self.write_paths(cpu, tables.paths(self.at, end, steps), orders, colour, out);
        }
        if !(ends & !matched).is_empty() {
            let orders = tables.loop_orders(rest, colour);
            for end in ends & !matched {
                self.write_paths(cpu, tables.loops(self.at, end, steps), orders, colour, out);
            }
        }
    }

    #[inline(always)]
    fn write_paths(
        &self,
        cpu: Cpu,
        paths: &[u64],
        orders: Orders,
        colour: Colour,
        out: &mut Vec<u64>,
    ) {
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
                write_block(cpu, block, *orders, row | path);
            }
            // SAFETY: `padded` rows were reserved and written.
            unsafe { out.set_len(out.len() + orders.len.min(padded)) };
        }
    }
}

/// Fills `block` with each of `parts` ORed with `common`.
#[inline(always)]
fn write_block(cpu: Cpu, block: &mut [MaybeUninit<u64>], parts: [u64; BLOCK], common: u64) {
    let rows = match cpu.has_avx2() {
        // SAFETY: the CPU has AVX2, and four words are one vector. Left to itself, the compiler
        // writes the four rows one by one.
        #[cfg(target_arch = "x86_64")]
        true => unsafe {
            use std::arch::x86_64::{__m256i, _mm256_or_si256, _mm256_set1_epi64x};
            let parts = std::mem::transmute::<[u64; BLOCK], __m256i>(parts);
            let rows = _mm256_or_si256(parts, _mm256_set1_epi64x(common as i64));
            return block[..BLOCK]
                .as_mut_ptr()
                .cast::<__m256i>()
                .write_unaligned(rows);
        },
        _ => parts.map(|part| MaybeUninit::new(part | common)),
    };
    block.copy_from_slice(&rows);
}
