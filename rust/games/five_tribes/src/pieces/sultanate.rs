//! The tiles' kinds, and the palms and palaces on them.

use crate::board::{Tile, TileSet};
use crate::pieces::components::{
    LARGE_MARKET, OASIS, Piece, SMALL_MARKET, TILE_KINDS, TILE_VALUES, VILLAGE,
};
use crate::pieces::market::Market;

/// A count of up to 15 for each tile, as one set for each binary digit: a sum over any set of
/// tiles is then four popcounts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally([u32; 4]);

impl Tally {
    /// The sum over `tiles`.
    #[inline]
    pub fn on(&self, tiles: TileSet) -> i32 {
        let mut sum = 0;
        for (digit, bits) in self.0.iter().enumerate() {
            sum += (bits & tiles.bits()).count_ones() << digit;
        }
        sum as i32
    }

    /// The count of one tile.
    #[inline]
    pub fn at(&self, tile: Tile) -> i32 {
        self.on(TileSet::of(tile))
    }

    /// The sets of the binary digits, the units first.
    #[inline]
    pub fn digits(&self) -> [u32; 4] {
        self.0
    }

    #[inline]
    fn add(&mut self, tile: Tile) {
        let mut carry = TileSet::of(tile).bits();
        for bits in &mut self.0 {
            (*bits, carry) = (*bits ^ carry, *bits & carry);
        }
    }
}

/// The board without its meeples and camels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sultanate {
    /// The tiles of each kind.
    pub kinds: [TileSet; TILE_KINDS],
    pieces: [Tally; 2],
    supply: [u8; 2],
}

impl Sultanate {
    /// Before any tile is laid.
    pub const EMPTY: Self = Self {
        kinds: [TileSet::EMPTY; TILE_KINDS],
        pieces: [Tally([0; 4]); 2],
        supply: [Piece::Palace.in_box(), Piece::Palm.in_box()],
    };

    /// The kind of a tile, unless it is yet to be laid.
    pub fn kind(&self, tile: Tile) -> Option<usize> {
        self.kinds.iter().position(|tiles| tiles.contains(tile))
    }

    /// The tiles that have been laid.
    #[inline]
    pub fn laid(&self) -> TileSet {
        self.blue() | self.kinds[OASIS] | self.markets()
    }

    /// The tiles that pay builders.
    #[inline]
    pub fn blue(&self) -> TileSet {
        self.kinds[VILLAGE] | self.sacred_places()
    }

    /// The tiles where djinns are summoned.
    #[inline]
    pub fn sacred_places(&self) -> TileSet {
        let [_, six, ten, twelve, fifteen, ..] = self.kinds;
        six | ten | twelve | fifteen
    }

    /// The markets, small and large.
    #[inline]
    pub fn markets(&self) -> TileSet {
        self.kinds[SMALL_MARKET] | self.kinds[LARGE_MARKET]
    }

    /// The terms of the market on `tile`, which must be one.
    #[inline]
    pub fn market(&self, tile: Tile) -> Market {
        [Market::Small, Market::Large][usize::from(self.kinds[LARGE_MARKET].contains(tile))]
    }

    /// The tiles whose action places this piece.
    #[inline]
    pub fn sites(&self, piece: Piece) -> TileSet {
        self.kinds[[VILLAGE, OASIS][piece as usize]]
    }

    /// The piece that the action of `tile` places, if it is a village or an oasis.
    #[inline]
    pub fn piece_for(&self, tile: Tile) -> Option<Piece> {
        let piece = Piece::ALL[usize::from(self.kinds[OASIS].contains(tile))];
        self.sites(piece).contains(tile).then_some(piece)
    }

    /// The printed points of `tiles`.
    #[inline]
    pub fn value(&self, tiles: TileSet) -> i32 {
        let mut sum = 0;
        for (kind, value) in self.kinds.into_iter().zip(TILE_VALUES) {
            sum += (kind & tiles).len() as i32 * i32::from(value);
        }
        sum
    }

    /// Where the palaces, or the palms, stand.
    #[inline]
    pub fn pieces(&self, piece: Piece) -> &Tally {
        &self.pieces[piece as usize]
    }

    /// The tiles with a palm or a palace.
    #[inline]
    pub fn built(&self) -> TileSet {
        let [Tally([a, b, c, d]), Tally([e, f, g, h])] = self.pieces;
        TileSet::from_bits(a | b | c | d | e | f | g | h)
    }

    /// Whether the supply still has this piece.
    #[inline]
    pub fn has_spare(&self, piece: Piece) -> bool {
        self.supply[piece as usize] > 0
    }

    /// Moves a piece from the supply, which must have one, to `tile`.
    #[inline]
    pub fn place(&mut self, piece: Piece, tile: Tile) {
        self.supply[piece as usize] -= 1;
        self.pieces[piece as usize].add(tile);
    }
}
