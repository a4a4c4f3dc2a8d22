//! Every short path and colour order, ready to be ORed into rows. Built on first use.

use std::ops::Range;
use std::sync::LazyLock;

use super::grid::SLOTS;
use super::rows::{colour_bits, heading_bits, only_colour};
use super::{COLOURS, Colour, Heading, Pile, Tile, TileSet};

/// The tallest pile with at most three paths to an end and two orders for a last colour.
pub(super) const SHORT: usize = 3;
/// The most steps that are listed from tables.
pub(super) const TAIL: usize = 6;
/// The tallest pile that is counted from tables: none of its walks revisits its end twice.
pub(super) const COUNTED: usize = 7;
/// Rows are written this many at a time: one AVX2 register.
pub(super) const BLOCK: usize = 4;

/// Within [`TAIL`] steps, a walk can only revisit its end by closing a square: from this slot.
const LOOP_SLOT: usize = 5;

/// How many values [`pile_key`] has.
const PILE_KEYS: usize = TAIL.pow(COLOURS as u32);

/// A table by start tile and end tile.
type ByTiles<T> = [[T; SLOTS]; SLOTS];

/// The tables. Those by steps are indexed from 0 steps.
pub(super) struct Tables {
    /// By steps and start.
    pub short_paths: Box<[[ShortPaths; SLOTS]; SHORT + 1]>,
    /// By steps: how many paths there are. None is counted to the start, which the lift empties.
    pub path_counts: Box<[ByTiles<u8>; COUNTED + 1]>,
    /// By steps: how many of the paths revisit their end.
    pub loop_counts: Box<[ByTiles<u8>; COUNTED + 1]>,
    /// By pile, its place in `short_piles`.
    short_places: Box<[u8; PILE_KEYS]>,
    short_piles: Vec<ShortPile>,
    path_spans: Box<[ByTiles<Span>; TAIL + 1]>,
    paths: Vec<u64>,
    order_spans: Vec<Span>,
    orders: Vec<u64>,
}

/// A run of table entries.
#[derive(Clone, Copy, Default)]
struct Span {
    from: u16,
    len: u8,
}

impl Span {
    fn new(range: Range<usize>) -> Span {
        const FITS: &str = "the tables have a fixed size";
        Span {
            from: range.start.try_into().expect(FITS),
            len: range.len().try_into().expect(FITS),
        }
    }

    #[inline]
    fn range(self) -> Range<usize> {
        usize::from(self.from)..usize::from(self.from) + usize::from(self.len)
    }
}

/// The paths of one length, up to [`SHORT`], from one tile.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct ShortPaths {
    pub ends: TileSet,
    /// By the end's bit in [`fold`]: up to three paths with their start, then their number.
    pub to: [[u32; BLOCK]; FOLDED],
}

/// The colour orders of a pile no taller than [`SHORT`].
#[derive(Clone, Copy, Default)]
pub(super) struct ShortPile {
    pub height: u8,
    /// An entry for each colour in the pile, then padding.
    pub lasts: [Last; SHORT + 1],
    /// [`FOLDED`] set bits for each of `lasts` that is not padding.
    pub real: u64,
}

/// A last colour, and the first `count` of `orders`, which end with it.
#[derive(Clone, Copy, Default)]
pub(super) struct Last {
    pub colour: Colour,
    pub orders: [u64; 2],
    pub count: usize,
}

/// The bits that [`fold`] gives.
pub(super) const FOLDED: usize = 16;

/// Ends of walks of one length from one tile, in half the bits. They are all light squares or all
/// dark, so two tiles side by side can share a bit.
#[inline]
pub(super) fn fold(ends: TileSet) -> u16 {
    let pairs = (ends.bits() | ends.bits() >> 1) & 0x5555_5555;
    (pairs | pairs >> (FOLDED - 1)) as u16
}

/// Colour orders, in whole blocks: the entries past `len` are to be ignored.
#[derive(Clone, Copy)]
pub(super) struct Orders<'a> {
    pub blocks: &'a [[u64; BLOCK]],
    pub len: usize,
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

impl Tables {
    /// The paths of 1 to [`TAIL`] steps between two tiles.
    #[inline(always)]
    pub fn paths(&self, from: Tile, end: Tile, steps: usize) -> &[u64] {
        &self.paths[self.path_spans[steps][from.index()][end.index()].range()]
    }

    /// Those of [`Tables::paths`] that revisit their end.
    #[inline(always)]
    pub fn loops(&self, from: Tile, end: Tile, steps: usize) -> &[u64] {
        &self.paths(from, end, steps)[..self.loop_counts[steps][from.index()][end.index()].into()]
    }

    /// The orders of a pile no taller than [`SHORT`].
    #[inline]
    pub fn short_pile(&self, pile: Pile) -> &ShortPile {
        &self.short_piles[usize::from(self.short_places[pile_key(pile)])]
    }

    /// The orders in which to drop `rest`, the meeples before the last: fewer than [`TAIL`].
    #[inline]
    pub fn orders(&self, rest: Pile) -> Orders<'_> {
        self.in_blocks(self.order_spans[pile_key(rest)].range())
    }

    /// Those of [`Tables::orders`] that drop this colour where a loop first meets its end.
    #[inline(always)]
    pub fn loop_orders(&self, rest: Pile, colour: Colour) -> Orders<'_> {
        let range = self.order_spans[pile_key(rest)].range();
        let (orders, wanted) = (&self.orders[range.clone()], colour_bits(LOOP_SLOT, colour));
        let from = orders.partition_point(|&order| only_colour(order, LOOP_SLOT) < wanted);
        let to = orders.partition_point(|&order| only_colour(order, LOOP_SLOT) <= wanted);
        self.in_blocks(range.start + from..range.start + to)
    }

    #[inline(always)]
    fn in_blocks(&self, range: Range<usize>) -> Orders<'_> {
        let padded = &self.orders[range.start..][..range.len().next_multiple_of(BLOCK)];
        Orders {
            blocks: padded.as_chunks().0,
            len: range.len(),
        }
    }

    fn new() -> Tables {
        let mut tables = Tables {
            short_paths: Box::default(),
            short_places: Box::new([0; PILE_KEYS]),
            short_piles: Vec::new(),
            path_counts: by_steps(),
            loop_counts: by_steps(),
            path_spans: by_steps(),
            paths: Vec::new(),
            order_spans: vec![Span::default(); PILE_KEYS],
            orders: Vec::new(),
        };
        for steps in 1..=COUNTED {
            Tile::all().for_each(|start| tables.add_paths(start, steps));
        }
        tables.add_orders(Pile::EMPTY, 0);
        tables.orders.extend([0; BLOCK]);
        tables
    }

    fn add_paths(&mut self, start: Tile, steps: usize) {
        let mut found = Vec::new();
        find_paths(start, None, steps, 0, 0, &mut found);
        found.sort_unstable_by_key(|path| (path.end, !path.revisits, path.bits));
        for paths in found.chunk_by(|a, b| a.end == b.end) {
            let (from, end) = (start.index(), paths[0].end.index());
            if from != end {
                self.path_counts[steps][from][end] = paths.len() as u8;
            }
            self.loop_counts[steps][from][end] =
                paths.iter().filter(|path| path.revisits).count() as u8;
            if steps <= TAIL {
                let first = self.paths.len();
                self.paths.extend(paths.iter().map(|path| path.bits));
                self.path_spans[steps][from][end] = Span::new(first..self.paths.len());
            }
            if steps <= SHORT {
                let (short, end) = (
                    &mut self.short_paths[steps][from],
                    TileSet::of(paths[0].end),
                );
                short.ends |= end;
                let lanes = &mut short.to[fold(end).ilog2() as usize];
                for (lane, path) in lanes.iter_mut().zip(paths) {
                    *lane = (path.bits | from as u64) as u32;
                }
                lanes[BLOCK - 1] = paths.len() as u32;
            }
        }
    }

    /// Adds the orders of `rest`, and of each taller pile made with colours from `lowest` up.
    fn add_orders(&mut self, rest: Pile, lowest: usize) {
        let first = self.orders.len();
        find_orders(rest, 0, &mut self.orders);
        let orders = &mut self.orders[first..];
        orders.sort_unstable_by_key(|&order| (only_colour(order, LOOP_SLOT), order));
        if rest.len() <= SHORT {
            self.short_places[pile_key(rest)] = self.short_piles.len() as u8;
            self.short_piles.push(short_pile(rest));
        }
        self.order_spans[pile_key(rest)] = Span::new(first..self.orders.len());
        if rest.len() + 1 < TAIL {
            (lowest..COLOURS)
                .for_each(|colour| self.add_orders(rest.with(Colour::new(colour)), colour));
        }
    }
}

/// A table of defaults. It is filled flat: the optimiser takes most of a minute over a square of
/// them that is passed by value.
fn by_steps<T: Copy + Default, const N: usize>() -> Box<[ByTiles<T>; N]> {
    let cells = vec![T::default(); N * SLOTS * SLOTS];
    let squares: &[ByTiles<T>] = cells.as_chunks().0.as_chunks().0;
    Box::<[_]>::from(squares)
        .try_into()
        .unwrap_or_else(|_| unreachable!("the length is N"))
}

/// The counts of a pile lower than [`TAIL`], as the digits of one number.
#[inline]
fn pile_key(pile: Pile) -> usize {
    pile.counts()
        .into_iter()
        .fold(0, |key, count| key * TAIL + usize::from(count))
}

struct Path {
    end: Tile,
    revisits: bool,
    bits: u64,
}

fn find_paths(
    at: Tile,
    back: Option<Heading>,
    steps: usize,
    visited: u32,
    bits: u64,
    found: &mut Vec<Path>,
) {
    for heading in Heading::ALL
        .into_iter()
        .filter(|&heading| Some(heading) != back)
    {
        let Some(next) = at.neighbour(heading) else {
            continue;
        };
        let (bits, tile) = (bits | heading_bits(steps, heading), 1 << next.index());
        if steps == 1 {
            found.push(Path {
                end: next,
                revisits: visited & tile != 0,
                bits,
            });
        } else {
            find_paths(
                next,
                Some(heading.opposite()),
                steps - 1,
                visited | tile,
                bits,
                found,
            );
        }
    }
}

fn find_orders(rest: Pile, bits: u64, found: &mut Vec<u64>) {
    if rest.is_empty() {
        found.push(bits);
    }
    for colour in rest.colours() {
        find_orders(
            rest.without(colour),
            bits | colour_bits(rest.len() + 1, colour),
            found,
        );
    }
}

fn short_pile(pile: Pile) -> ShortPile {
    let mut lasts = [Last::default(); SHORT + 1];
    for (last, colour) in lasts.iter_mut().zip(pile.colours()) {
        let mut orders = Vec::new();
        find_orders(pile.without(colour), colour_bits(1, colour), &mut orders);
        (last.colour, last.count) = (colour, orders.len());
        last.orders[..orders.len()].copy_from_slice(&orders);
    }
    ShortPile {
        height: pile.len() as u8,
        lasts,
        real: (1 << (FOLDED * pile.colours().count())) - 1,
    }
}
