//! Foundation tiles, the slots that take them, and the railyard that offers them.

use meeplekit_core::bits::ones;

use crate::kernels::cells::{Cell, CellSet, cell_name};

/// How many patterns a 2x2 tile can have.
pub const TILES: usize = 16;
/// How many slots a fairground has.
pub const SLOTS: usize = 16;
/// The railyard position of the face-down pile.
pub const BLIND: u8 = 1;
/// How many tiles the railyard shows, at positions 2 to 5.
pub const FACE_UP: usize = 4;

/// A foundation tile: bits 0 to 3 are set for a construction site at its top left, top right,
/// bottom left and bottom right. The other cells are walkways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub u8);

impl Tile {
    /// Each tile's top row and bottom row: `s` is a site, `w` a walkway.
    pub const NAMES: [&'static str; TILES] = [
        "ww/ww", "sw/ww", "ws/ww", "ss/ww", "ww/sw", "sw/sw", "ws/sw", "ss/sw", "ww/ws", "sw/ws",
        "ws/ws", "ss/ws", "ww/ss", "sw/ss", "ws/ss", "ss/ss",
    ];

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % TILES
    }

    /// Its text, such as `"ss/sw"`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Its construction sites when it lies on `slot`.
    #[inline]
    pub fn sites_on(self, slot: Slot) -> CellSet {
        CellSet((u64::from(self.0 & 3) | u64::from(self.0 >> 2) << 8) << slot.corner())
    }

    /// The tile that has `sites` on `slot`.
    pub fn lying_on(slot: Slot, sites: CellSet) -> Self {
        let sites = sites.0 >> slot.corner();
        Self((sites & 3 | sites >> 6 & 12) as u8)
    }

    /// The tiles that quarter turns make of it, itself included, as bits by number.
    #[inline(always)]
    pub fn turns(self) -> u16 {
        const ONE_SITE: u16 = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;
        const HALVES: u16 = 1 << 3 | 1 << 5 | 1 << 10 | 1 << 12;
        const CHEQUERED: u16 = 1 << 6 | 1 << 9;
        const THREE_SITES: u16 = 1 << 7 | 1 << 11 | 1 << 13 | 1 << 14;
        let own = 1 << self.index();
        let if_own = |kind: u16| if kind & own != 0 { kind } else { 0 };
        own | if_own(ONE_SITE) | if_own(HALVES) | if_own(CHEQUERED) | if_own(THREE_SITES)
    }
}

/// One of the 4x4 places for a tile, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub u8);

impl Slot {
    /// The slots whose bits are set.
    #[inline]
    pub fn each_of(slots: u16) -> impl Iterator<Item = Self> {
        ones(slots).map(|slot| Self(slot as u8))
    }

    /// Its top left cell.
    #[inline]
    pub fn corner(self) -> Cell {
        usize::from((self.0 & 12) * 4 + (self.0 & 3) * 2)
    }

    /// Its four cells.
    #[inline]
    pub fn cells(self) -> CellSet {
        CellSet(0x0303 << self.corner())
    }

    /// The name of its top left cell.
    pub fn name(self) -> String {
        cell_name(self.corner())
    }
}

/// Makes sure that `pile` holds `tile`, if need be in place of one of its commonest kind. That is
/// how a real tile comes out of a pile whose mix is a stand-in. An empty pile stays so.
pub(crate) fn admit(pile: &mut [u8; TILES], tile: Tile) {
    let commonest = (0..TILES).max_by_key(|&kind| pile[kind]).unwrap_or(0);
    if pile[tile.index()] == 0 && pile[commonest] > 0 {
        pile[commonest] -= 1;
        pile[tile.index()] = 1;
    }
}

/// The tiles that are on no fairground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Railyard {
    /// The face-down tiles, by number.
    pub pile: [u8; TILES],
    /// The tiles that a refresh threw out, by number.
    pub discards: [u8; TILES],
    /// The face-up tiles, a byte each from position 2 up, and zero above them.
    pub face_up: u32,
    /// How many tiles are face up.
    pub shown: u8,
}

impl Railyard {
    /// A railyard with every tile face down.
    pub fn new(pile: [u8; TILES]) -> Self {
        Self {
            pile,
            ..Self::default()
        }
    }

    /// The face-up tiles, from position 2 up.
    #[inline]
    pub fn face_up(&self) -> impl Iterator<Item = Tile> + use<> {
        self.face_up
            .to_le_bytes()
            .into_iter()
            .take(self.shown.into())
            .map(Tile)
    }

    /// Whether all four positions show a tile.
    #[inline]
    pub fn is_full(&self) -> bool {
        usize::from(self.shown) == FACE_UP
    }

    /// Takes the tile at a position from 2 to 5; those above it slide down.
    #[inline]
    pub fn take(&mut self, position: u8) -> Tile {
        let shift = 8 * (position - 2);
        let tile = Tile((self.face_up >> shift) as u8);
        let below = (1 << shift) - 1;
        self.face_up = self.face_up & below | self.face_up >> 8 & !below;
        self.shown -= 1;
        tile
    }

    /// Puts a tile face up at the high end.
    #[inline]
    pub fn show(&mut self, tile: Tile) {
        self.face_up |= u32::from(tile.0) << (8 * self.shown);
        self.shown += 1;
    }

    /// Discards the face-up tiles.
    #[inline]
    pub fn discard_face_up(&mut self) {
        for tile in self.face_up() {
            self.discards[tile.index()] += 1;
        }
        (self.face_up, self.shown) = (0, 0);
    }

    /// Before a draw: an empty pile is rebuilt from the discards. Says whether it was.
    #[inline]
    pub fn prepare_draw(&mut self) -> bool {
        let is_empty = u128::from_le_bytes(self.pile) == 0;
        if is_empty {
            self.pile = std::mem::take(&mut self.discards);
        }
        is_empty
    }

    /// Takes a drawn tile off the pile.
    #[inline]
    pub fn remove_from_pile(&mut self, tile: Tile) {
        // Whole words, as the processor stalls on reading a word just after a store to one byte.
        self.pile = (u128::from_le_bytes(self.pile) - (1 << (8 * tile.index()))).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_are_the_quarter_turns_of_the_name() {
        for tile in (0..16).map(Tile) {
            let (mut name, mut turns) = (tile.name().to_owned(), 0);
            for _ in 0..4 {
                name = [3, 0, 2, 4, 1].map(|from| &name[from..=from]).concat();
                turns |= 1 << Tile::NAMES.iter().position(|&known| known == name).unwrap();
            }
            assert_eq!(tile.turns(), turns);
            assert_eq!(Tile::lying_on(Slot(7), tile.sites_on(Slot(7))), tile);
        }
    }
}
