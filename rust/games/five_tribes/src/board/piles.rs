//! The piles on the tiles.

use super::grid::{SLOTS, TILES, Tile, TileSet};
use super::meeples::{COLOURS, Colour, Pile};

/// The meeples on each of the 30 tiles, and the reading of the rule by which they are sown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// By colour, then tile, so that all piles' heights are a few vector additions.
    pub(super) counts: [[u8; SLOTS]; COLOURS],
    /// By colour, the tiles whose count is not zero.
    pub(super) holding: [TileSet; COLOURS],
    /// Where a loop may make its own match: everywhere or nowhere. As a mask it needs no branch.
    pub(super) loop_ends: TileSet,
}

impl Board {
    /// The board with no meeple.
    pub const EMPTY: Board = Board {
        counts: [[0; SLOTS]; COLOURS],
        holding: [TileSet::EMPTY; COLOURS],
        loop_ends: TileSet::ALL,
    };

    /// How many meeples of this colour stand on `tile`.
    #[inline]
    pub fn count(&self, tile: Tile, colour: Colour) -> u8 {
        self.counts[colour.index()][tile.index()]
    }

    /// How many meeples of this colour stand on each tile.
    #[inline]
    pub fn counts_of(&self, colour: Colour) -> &[u8] {
        &self.counts[colour.index()][..TILES]
    }

    /// As [`Board::counts_of`], with zeros up to a whole vector register.
    #[inline]
    pub(crate) fn padded_counts(&self, colour: Colour) -> &[u8; 32] {
        &self.counts[colour.index()]
    }

    /// How many meeples of this colour stand on the board.
    #[inline]
    pub fn total(&self, colour: Colour) -> usize {
        let counts = self.padded_counts(colour).iter();
        counts.map(|&count| u32::from(count)).sum::<u32>() as usize
    }

    /// The meeples on `tile`.
    #[inline]
    pub fn pile(&self, tile: Tile) -> Pile {
        let [y, w, g, b, r] = &self.counts;
        let i = tile.index();
        Pile::from_counts([y[i], w[i], g[i], b[i], r[i]])
    }

    /// The tiles with at least one meeple of this colour.
    #[inline]
    pub fn holding(&self, colour: Colour) -> TileSet {
        self.holding[colour.index()]
    }

    /// The tiles with at least one meeple.
    #[inline]
    pub fn occupied(&self) -> TileSet {
        let [y, w, g, b, r] = self.holding;
        y | w | g | b | r
    }

    /// The height of the tallest pile.
    #[inline(always)]
    pub fn tallest(&self) -> usize {
        self.heights().into_iter().fold(0, u8::max).into()
    }

    /// The tiles with exactly one meeple.
    #[inline]
    pub fn lone(&self) -> TileSet {
        self.occupied() & !above(&self.heights(), 1)
    }

    /// Replaces the meeples on `tile`.
    #[inline]
    pub fn set_pile(&mut self, tile: Tile, pile: Pile) {
        for colour in Colour::ALL {
            self.set_count(tile, colour, pile.count(colour));
        }
    }

    /// Takes every meeple off `tile`.
    #[inline]
    pub fn lift(&mut self, tile: Tile) -> Pile {
        let pile = self.pile(tile);
        self.set_pile(tile, Pile::EMPTY);
        pile
    }

    /// Puts one meeple on `tile`.
    #[inline]
    pub fn drop(&mut self, tile: Tile, colour: Colour) {
        self.counts[colour.index()][tile.index()] += 1;
        self.holding[colour.index()] |= TileSet::of(tile);
    }

    /// Takes every meeple of this colour off `tile`, and returns how many there were.
    #[inline]
    pub fn collect(&mut self, tile: Tile, colour: Colour) -> u8 {
        let count = self.count(tile, colour);
        self.set_count(tile, colour, 0);
        count
    }

    /// Takes one meeple of this colour off `tile`, which must hold one.
    #[inline]
    pub fn remove(&mut self, tile: Tile, colour: Colour) {
        self.set_count(tile, colour, self.count(tile, colour) - 1);
    }

    #[inline]
    pub(super) fn set_count(&mut self, tile: Tile, colour: Colour, count: u8) {
        self.counts[colour.index()][tile.index()] = count;
        let holding = &mut self.holding[colour.index()];
        *holding = holding.without(tile) | TileSet::of(tile).when(count > 0);
    }

    #[inline]
    pub(super) fn taller_than(&self, height: usize) -> TileSet {
        above(&self.heights(), height as u8)
    }

    /// The height of each tile's pile.
    #[inline(always)]
    pub(super) fn heights(&self) -> [u8; SLOTS] {
        let mut heights = [0; SLOTS];
        for counts in &self.counts {
            for (height, count) in heights.iter_mut().zip(counts) {
                *height += count;
            }
        }
        heights
    }
}

/// The tiles whose value is above `limit`, which is under 128.
#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn above(values: &[u8; SLOTS], limit: u8) -> TileSet {
    use std::arch::x86_64::{__m128i, _mm_adds_epu8, _mm_movemask_epi8, _mm_set1_epi8};
    // SAFETY: every x86-64 CPU has SSE2, and any 32 bytes are two vectors. The compiler does not
    // find the byte-mask instruction in the portable loop below.
    unsafe {
        let [low, high] = std::mem::transmute::<[u8; SLOTS], [__m128i; 2]>(*values);
        let to_top_bit = _mm_set1_epi8(i8::MAX - limit as i8);
        let low = _mm_movemask_epi8(_mm_adds_epu8(low, to_top_bit)) as u32;
        let high = _mm_movemask_epi8(_mm_adds_epu8(high, to_top_bit)) as u32;
        TileSet::from_bits(low | high << 16)
    }
}

/// The tiles whose value is above `limit`.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub(super) fn above(values: &[u8; SLOTS], limit: u8) -> TileSet {
    use std::arch::aarch64::{uint8x16_t, vandq_u8, vcgtq_u8, vdupq_n_u8, vdupq_n_u64};
    use std::arch::aarch64::{
        vgetq_lane_u32, vpaddq_u8, vreinterpretq_u8_u64, vreinterpretq_u32_u8,
    };
    // SAFETY: every 64-bit Arm CPU has NEON, and any 32 bytes are two vectors.
    unsafe {
        // NEON has no byte mask: each lane keeps its own bit, and neighbours are summed thrice.
        let own_bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let [low, high] = std::mem::transmute::<[u8; SLOTS], [uint8x16_t; 2]>(*values)
            .map(|half| vandq_u8(vcgtq_u8(half, vdupq_n_u8(limit)), own_bit));
        let pairs = vpaddq_u8(low, high);
        let fours = vpaddq_u8(pairs, pairs);
        TileSet::from_bits(vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(
            fours, fours,
        ))))
    }
}

/// The tiles whose value is above `limit`.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline]
pub(super) fn above(values: &[u8; SLOTS], limit: u8) -> TileSet {
    TileSet::from_bits((0..SLOTS).fold(0, |bits, i| bits | u32::from(values[i] > limit) << i))
}
