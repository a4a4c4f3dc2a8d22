//! What is in the box, and the figures printed on it. The djinns are in `djinns`.

use crate::board::{COLOURS, Pile};

/// The meeples in the box.
pub const MEEPLES: Pile = Pile::from_counts([16, 20, 18, 18, 18]);
/// The meeples that set-up, or Anun-Nak, puts on a tile.
pub const MEEPLES_A_TILE: usize = 3;
/// One member of each tribe, in the order of the colours.
pub const TRIBE_NAMES: [&str; COLOURS] = ["vizier", "elder", "merchant", "builder", "assassin"];

/// The gold that each player starts with.
pub const STARTING_GOLD: u16 = 50;
/// The camels of each of two players, and of each of more.
pub const MOST_CAMELS: u8 = 11;
pub const FEWEST_CAMELS: u8 = 8;
/// What the slots of the turn-order track cost. Three markers fit on the first, one on the others.
pub const SLOT_COSTS: [u16; 7] = [0, 1, 3, 5, 8, 12, 18];
/// The markers that can bid nothing.
pub const ZERO_SLOTS: usize = 3;

/// The resource cards laid face up.
pub const ROW_CARDS: usize = 9;
/// The djinns laid face up.
pub const ROW_DJINNS: usize = 3;

/// The kinds of goods.
pub const GOODS: usize = 9;
/// The kinds of resource card: the goods, then the fakir.
pub const CARD_KINDS: usize = GOODS + 1;
/// A kind of resource card.
pub type Card = usize;
/// The card that is no good.
pub const FAKIR: Card = GOODS;
/// The name of each kind of card.
pub const CARD_NAMES: [&str; CARD_KINDS] = [
    "ivory", "jewels", "gold", "papyrus", "silk", "spice", "fish", "wheat", "pottery", "fakir",
];
/// The copies of each kind of card.
pub const CARD_COUNTS: [u8; CARD_KINDS] = [2, 2, 2, 4, 4, 4, 6, 6, 6, 18];
/// The resource cards in the box.
pub const CARDS: usize = 54;
/// What a set of so many different goods sells or scores for.
pub const SET_VALUES: [u8; GOODS + 1] = [0, 1, 3, 7, 13, 21, 30, 40, 50, 60];

/// The kinds of tile.
pub const TILE_KINDS: usize = 8;
/// The name of each kind of tile, which tells the sacred places apart by their value.
pub const TILE_NAMES: [&str; TILE_KINDS] = [
    "village",
    "sacred place 6",
    "sacred place 10",
    "sacred place 12",
    "sacred place 15",
    "oasis",
    "small market",
    "large market",
];
/// The copies of each kind of tile.
pub const TILE_COUNTS: [u8; TILE_KINDS] = [5, 4, 1, 1, 1, 6, 8, 4];
/// The points of each kind of tile.
pub const TILE_VALUES: [u8; TILE_KINDS] = [5, 6, 10, 12, 15, 8, 6, 4];
/// The first kind of tile. It and the sacred places, which follow it, are blue.
pub const VILLAGE: usize = 0;
/// The first red kind of tile.
pub const OASIS: usize = 5;
/// The kind of tile that sells one card.
pub const SMALL_MARKET: usize = 6;
/// The kind of tile that sells two cards.
pub const LARGE_MARKET: usize = 7;

/// What villages and oases gain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// On a village.
    Palace,
    /// On an oasis.
    Palm,
}

impl Piece {
    /// Both pieces.
    pub const ALL: [Self; 2] = [Self::Palace, Self::Palm];

    /// The piece in lower case.
    pub const fn name(self) -> &'static str {
        ["palace", "palm"][self as usize]
    }

    /// How many the box holds.
    #[inline]
    pub const fn in_box(self) -> u8 {
        [10, 12][self as usize]
    }
}
