//! The inner loops of a listing: table paths ORed with table colour orders, a block at a time.
//!
//! A block is always written whole, and the list then grows by the rows of it that are real. That
//! spares the loops a branch for each row.

use std::mem::MaybeUninit;

use meeplekit_core::bits;
use meeplekit_core::cpu::Cpu;

use super::rows::{colour_bits, heading_bits, only_heading};
use super::tables::{BLOCK, FOLDED, Orders, SHORT, ShortPaths, ShortPile, Tables, fold};
use super::{Board, Colour, Heading, Pile, Tile, TileSet};

/// More than the sowings of any short pile, which has at most 36 paths in 6 orders.
const SHORT_ROWS: usize = 256;
/// The room that [`Short::write`] asks for.
pub(super) const SHORT_ROOM: usize = SHORT_ROWS + 2 * BLOCK;

/// The sowings of one pile no taller than [`SHORT`], ready to be written.
#[derive(Clone, Copy)]
pub(super) struct Short<'a> {
    pile: &'a ShortPile,
    paths: &'a ShortPaths,
    /// The folded ends of each last colour in turn. With all in one word, one loop writes them,
    /// and its unforeseeable end comes only once.
    landings: u64,
}

impl<'a> Short<'a> {
    #[inline(always)]
    pub fn new(tables: &'a Tables, board: &Board, start: Tile) -> Short<'a> {
        let pile = tables.short_pile(board.pile(start));
        let paths = &tables.short_paths[usize::from(pile.height) % (SHORT + 1)][start.index()];
        let ends = |last: usize| {
            u64::from(fold(paths.ends & board.holding(pile.lasts[last].colour))) << (FOLDED * last)
        };
        Short {
            pile,
            paths,
            landings: (ends(0) | ends(1) | ends(2)) & pile.real,
        }
    }

    /// Appends the rows.
    #[inline(always)]
    pub fn write(self, cpu: Cpu, out: &mut Vec<u64>) {
        out.reserve(SHORT_ROOM);
        let room = &mut out.spare_capacity_mut()[..SHORT_ROOM];
        let mut written = 0;
        for bit in bits::ones(self.landings) {
            let (last, lanes) = (&self.pile.lasts[bit / FOLDED], &self.paths.to[bit % FOLDED]);
            let (paths, count) = (lanes.map(u64::from), lanes[BLOCK - 1] as usize % BLOCK);
            let window = &mut room[written % SHORT_ROWS..][..2 * BLOCK];
            write_block::<1>(cpu, &mut window[..BLOCK], paths, last.orders[0]);
            write_block::<1>(cpu, &mut window[count..][..BLOCK], paths, last.orders[1]);
            written += count * last.count;
        }
        assert!(written < SHORT_ROWS);
        // SAFETY: each pass wrote `count` rows for each of its one or two orders, from `written`.
        unsafe { out.set_len(out.len() + written) };
    }
}

/// The last steps of some sowings: at most [`TAIL`](super::tables::TAIL) meeples, and where they are.
pub(super) struct Tail<'a> {
    /// What every row begins as: the start tile and the earlier steps.
    pub row: &'a [u64],
    pub pile: Pile,
    pub at: Tile,
    /// The direction of the step before, if there was one.
    pub heading: Option<Heading>,
}

impl Tail<'_> {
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
        let row = self.row[0] | colour_bits(1, colour);
        let rows = paths
            .iter()
            .map(|&path| (row | path, only_heading(path, steps) != back));
        match self.row[1..] {
            [] => write_rows::<1>(cpu, rows, 0, orders, out),
            [high] => write_rows::<2>(cpu, rows, high, orders, out),
            ref high => {
                let from = out.len();
                write_rows::<1>(cpu, rows, 0, orders, out);
                widen(out, from, high);
            }
        }
    }
}

/// Appends each path that is allowed in each of the `orders`. A row's second word is `high`.
#[inline(always)]
fn write_rows<const WORDS: usize>(
    cpu: Cpu,
    paths: impl ExactSizeIterator<Item = (u64, bool)>,
    high: u64,
    orders: Orders,
    out: &mut Vec<u64>,
) {
    let padded = orders.blocks.len() * BLOCK * WORDS;
    let real = (orders.len * WORDS).min(padded);
    let widened = |[a, b, c, d]: [u64; BLOCK]| match WORDS {
        1 => [[a, b, c, d]; 2],
        _ => [[a, high, b, high], [c, high, d, high]],
    };
    if let [block] = orders.blocks {
        // So few rows cost less to write in vain than a branch that cannot be foreseen.
        out.reserve(paths.len() * padded);
        let (room, parts, mut written) = (out.spare_capacity_mut(), widened(*block), 0);
        for (path, is_allowed) in paths {
            let blocks = room[written..][..BLOCK * WORDS].chunks_exact_mut(BLOCK);
            for (block, parts) in blocks.zip(parts) {
                write_block::<WORDS>(cpu, block, parts, path);
            }
            written += real * usize::from(is_allowed);
        }
        // SAFETY: each pass wrote `padded` words from `written` on, and counted no more.
        return unsafe { out.set_len(out.len() + written) };
    }
    for (path, _) in paths.filter(|&(_, is_allowed)| is_allowed) {
        out.reserve(padded);
        let rows = out.spare_capacity_mut()[..padded].chunks_exact_mut(BLOCK * WORDS);
        for (rows, &orders) in rows.zip(orders.blocks) {
            for (block, parts) in rows.chunks_exact_mut(BLOCK).zip(widened(orders)) {
                write_block::<WORDS>(cpu, block, parts, path);
            }
        }
        // SAFETY: `padded` words were reserved and written.
        unsafe { out.set_len(out.len() + real) };
    }
}

/// Puts `high` after each of the words from `from` on, which makes them rows of full width.
pub(super) fn widen(out: &mut Vec<u64>, from: usize, high: &[u64]) {
    let (rows, width) = (out.len() - from, high.len() + 1);
    out.resize(from + rows * width, 0);
    let words = &mut out[from..];
    for row in (0..rows).rev() {
        words[row * width] = words[row];
    }
    for (column, &word) in high.iter().enumerate() {
        words
            .chunks_exact_mut(width)
            .for_each(|row| row[column + 1] = word);
    }
}

/// Fills `block` with `parts`, which are rows of one word or two, with `common` ORed into the first
/// word of each.
#[inline(always)]
fn write_block<const WORDS: usize>(
    cpu: Cpu,
    block: &mut [MaybeUninit<u64>],
    parts: [u64; BLOCK],
    common: u64,
) {
    let second = if WORDS == 1 { common } else { 0 };
    let rows = match cpu.has_avx2() {
        // SAFETY: the CPU has AVX2, and four words are one vector. Left to itself, the compiler
        // writes the four words one by one.
        #[cfg(target_arch = "x86_64")]
        true => unsafe {
            use std::arch::x86_64::*;
            let parts = std::mem::transmute::<[u64; BLOCK], __m256i>(parts);
            let pair = _mm_set_epi64x(second as i64, common as i64);
            let rows = _mm256_or_si256(parts, _mm256_broadcastsi128_si256(pair));
            return block[..BLOCK]
                .as_mut_ptr()
                .cast::<__m256i>()
                .write_unaligned(rows);
        },
        // SAFETY: every 64-bit Arm CPU has NEON, and four words are two vectors.
        #[cfg(target_arch = "aarch64")]
        _ => unsafe {
            use std::arch::aarch64::{uint64x2_t, vorrq_u64};
            let pair = std::mem::transmute::<[u64; 2], uint64x2_t>([common, second]);
            let rows = std::mem::transmute::<[u64; BLOCK], [uint64x2_t; 2]>(parts)
                .map(|half| vorrq_u64(half, pair));
            std::mem::transmute::<[uint64x2_t; 2], [MaybeUninit<u64>; BLOCK]>(rows)
        },
        #[cfg(not(target_arch = "aarch64"))]
        _ => [0, 1, 2, 3].map(|at| MaybeUninit::new(parts[at] | [common, second][at % 2])),
    };
    block.copy_from_slice(&rows);
}
