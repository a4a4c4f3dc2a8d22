//! Sowings as packed rows.
//!
//! A row is a run of 5-bit slots, twelve to a word from the low end. Slot 0 is the start tile and
//! slot `i` the `i`-th step from the end: its heading times 8, plus its colour, plus 1. Unused
//! slots are 0. Counting from the end puts every sowing's last steps in the same bits, so that
//! one table of paths and one of colour orders serve piles of any height.

use std::fmt;

use meeplekit_core::{Result, Watch, invalid, memory};

use super::{Colour, Heading, MAX_PILE, TILES, Tile};

const SLOT_BITS: usize = 5;
const SLOTS_PER_WORD: usize = 12;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;
const COLOUR_BITS: usize = 3;
const COLOUR_MASK: u64 = (1 << COLOUR_BITS) - 1;

/// The words of the widest row.
pub(super) const MAX_WORDS: usize = words_for(MAX_PILE);

/// The words that a row needs for a pile of this height.
pub(super) const fn words_for(height: usize) -> usize {
    height / SLOTS_PER_WORD + 1
}

/// A heading in its place within the word that holds `slot`.
#[inline]
pub(super) const fn heading_bits(slot: usize, heading: Heading) -> u64 {
    (heading.index() as u64) << (COLOUR_BITS + shift(slot))
}

/// A colour in its place within the word that holds `slot`.
#[inline]
pub(super) const fn colour_bits(slot: usize, colour: Colour) -> u64 {
    (colour.index() as u64 + 1) << shift(slot)
}

/// Only the heading of `slot`, from the word that holds it.
#[inline]
pub(super) const fn only_heading(word: u64, slot: usize) -> u64 {
    word & (SLOT_MASK ^ COLOUR_MASK) << shift(slot)
}

/// Only the colour of `slot`, from the word that holds it.
#[inline]
pub(super) const fn only_colour(word: u64, slot: usize) -> u64 {
    word & COLOUR_MASK << shift(slot)
}

/// Overwrites one step of a row.
#[inline]
pub(super) fn set_step(row: &mut [u64], slot: usize, heading: Heading, colour: Colour) {
    let word = &mut row[slot / SLOTS_PER_WORD];
    *word &= !(SLOT_MASK << shift(slot));
    *word |= heading_bits(slot, heading) | colour_bits(slot, colour);
}

#[inline]
const fn shift(slot: usize) -> usize {
    slot % SLOTS_PER_WORD * SLOT_BITS
}

/// One well-formed row.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a>(pub(super) &'a [u64]);

impl Row<'_> {
    /// The tile whose pile is lifted.
    #[inline]
    pub fn start(self) -> Tile {
        Tile::new(self.slot(0) as usize)
    }

    /// The number of steps: the height of the pile.
    #[inline]
    pub fn height(self) -> usize {
        let top = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        top * SLOTS_PER_WORD + (self.0[top] | 1).ilog2() as usize / SLOT_BITS
    }

    /// Each step's tile and the colour dropped there, first to last.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = (Tile, Colour)> {
        let (mut at, mut slot) = (self.start(), self.height());
        let (mut word, mut place) = (self.0[slot / SLOTS_PER_WORD], shift(slot));
        std::iter::from_fn(move || {
            let step = word >> place & SLOT_MASK;
            slot = slot.checked_sub(1)?;
            if place == 0 {
                (word, place) = (self.0[slot / SLOTS_PER_WORD], SLOTS_PER_WORD * SLOT_BITS);
            }
            place -= SLOT_BITS;
            at = at.step(Heading::ALL[(step >> COLOUR_BITS) as usize]);
            Some((at, Colour::new((step & COLOUR_MASK) as usize - 1)))
        })
    }

    /// Whether the rows share their start, path and last colour.
    #[inline]
    pub(super) fn has_route_of(self, other: Row) -> bool {
        /// A one in each slot.
        const EACH: u64 = ((1 << (SLOTS_PER_WORD * SLOT_BITS)) - 1) / SLOT_MASK;
        const HEADINGS: u64 = EACH * (SLOT_MASK ^ COLOUR_MASK);
        let start_and_last_step = (self.0[0] ^ other.0[0]) % (1 << (2 * SLOT_BITS));
        start_and_last_step == 0
            && self.height() == other.height()
            && self
                .0
                .iter()
                .zip(other.0)
                .all(|(a, b)| (a ^ b) & HEADINGS == 0)
    }

    /// The colour of a slot, as a number that rises with it.
    #[inline]
    pub(super) fn colour_code(self, slot: usize) -> u64 {
        self.slot(slot) & COLOUR_MASK
    }

    /// The row as a value of its own.
    pub fn to_sowing(self) -> Sowing {
        Sowing {
            start: self.start(),
            steps: self.steps().collect(),
        }
    }

    #[inline]
    fn slot(self, slot: usize) -> u64 {
        self.0[slot / SLOTS_PER_WORD] >> shift(slot) & SLOT_MASK
    }

    #[inline]
    fn heading(self, slot: usize) -> Heading {
        Heading::ALL[(self.slot(slot) >> COLOUR_BITS) as usize]
    }

    /// Why these words are no row, if they are not.
    fn fault(self) -> Option<&'static str> {
        if self
            .0
            .iter()
            .any(|word| word >> (SLOTS_PER_WORD * SLOT_BITS) != 0)
        {
            return Some("it has bits past the last step");
        }
        if self.slot(0) >= TILES as u64 {
            return Some("its start is not a tile");
        }
        if !(1..=MAX_PILE).contains(&self.height()) {
            return Some("it must have 1 to 90 steps");
        }
        let (mut at, mut back) = (self.start(), None);
        for slot in (1..=self.height()).rev() {
            let heading = self.heading(slot);
            if !(1..=Colour::ALL.len() as u64).contains(&self.colour_code(slot)) {
                return Some("a step has no colour");
            }
            match at.neighbour(heading) {
                None => return Some("a step leaves the board"),
                Some(_) if back == Some(heading) => return Some("a step goes straight back"),
                Some(next) => (at, back) = (next, Some(heading.opposite())),
            }
        }
        None
    }
}

/// A whole move: a pile lifted, and its meeples dropped one a step.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sowing {
    /// The tile whose pile is lifted.
    pub start: Tile,
    /// Each step's tile and the colour dropped there, first to last.
    pub steps: Vec<(Tile, Colour)>,
}

impl Sowing {
    /// The sowing, if its path is one that some board allows.
    pub fn new(start: Tile, steps: Vec<(Tile, Colour)>) -> Result<Sowing> {
        let sowing = Sowing { start, steps };
        sowing.pack(&mut [0; MAX_WORDS])?;
        Ok(sowing)
    }

    fn pack(&self, row: &mut [u64]) -> Result<()> {
        let height = self.steps.len();
        if !(1..=MAX_PILE).contains(&height) {
            return Err(invalid!(
                "path: a sowing has 1 to {MAX_PILE} steps, not {height}"
            ));
        }
        row[0] = self.start.index() as u64;
        let (mut left, mut at) = (None, self.start);
        for (step, &(tile, colour)) in self.steps.iter().enumerate() {
            let (from, to) = (at.index(), tile.index());
            let Some(heading) = at.heading_to(tile) else {
                return Err(invalid!(
                    "path[{step}]: tile {to} is not beside tile {from}"
                ));
            };
            if left == Some(tile) {
                return Err(invalid!("path[{step}]: tile {to} is the tile just left"));
            }
            set_step(row, height - step, heading, colour);
            (left, at) = (Some(at), tile);
        }
        Ok(())
    }
}

impl fmt::Display for Sowing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lift {}", self.start)?;
        self.steps
            .iter()
            .try_for_each(|(tile, colour)| write!(f, ", {} on {tile}", colour.name()))
    }
}

/// A list of sowings: well-formed rows of one width.
#[derive(Clone, Debug, Eq)]
pub struct Sowings {
    pub(super) words: Vec<u64>,
    pub(super) width: usize,
}

impl PartialEq for Sowings {
    /// Whether they hold the same sowings in the same order, at whatever widths.
    fn eq(&self, other: &Sowings) -> bool {
        let same = |(a, b): (Row, Row)| {
            a.height() == b.height() && a.0.iter().zip(b.0).all(|(a, b)| a == b)
        };
        self.len() == other.len() && self.rows().zip(other.rows()).all(same)
    }
}

impl Sowings {
    /// The list with these rows of `width` words each, once every one is checked.
    pub fn from_words(words: Vec<u64>, width: usize, watch: Watch) -> Result<Sowings> {
        if !(1..=MAX_WORDS).contains(&width) || !words.len().is_multiple_of(width) {
            return Err(invalid!(
                "a packed row has 1 to {MAX_WORDS} words, not {width}"
            ));
        }
        for (index, row) in words.chunks_exact(width).enumerate() {
            watch_rows(index, watch)?;
            if let Some(fault) = Row(row).fault() {
                return Err(invalid!("row {index} is not a packed sowing: {fault}"));
            }
        }
        Ok(Sowings { words, width })
    }

    /// The list of these sowings.
    pub fn pack(sowings: &[Sowing]) -> Result<Sowings> {
        let tallest = sowings
            .iter()
            .map(|sowing| sowing.steps.len())
            .max()
            .unwrap_or(0);
        let width = words_for(tallest.min(MAX_PILE));
        let mut words = memory::filled(0, width * sowings.len())?;
        for (sowing, row) in sowings.iter().zip(words.chunks_exact_mut(width)) {
            sowing.pack(row)?;
        }
        Ok(Sowings { words, width })
    }

    /// The number of sowings.
    pub fn len(&self) -> usize {
        self.words.len() / self.width
    }

    /// Whether there is no sowing.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The words of one row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// All rows, end to end.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The row at `index`, which must be under [`Sowings::len`].
    pub fn row(&self, index: usize) -> Row<'_> {
        Row(&self.words[index * self.width..][..self.width])
    }

    /// The rows, in order.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.words.chunks_exact(self.width).map(Row)
    }

    /// The rows at these indices, each under [`Sowings::len`].
    pub fn select(&self, indices: &[usize]) -> Result<Sowings> {
        let mut words = memory::reserved(indices.len() * self.width)?;
        words.extend(indices.iter().flat_map(|&index| self.row(index).0));
        Ok(Sowings {
            words,
            width: self.width,
        })
    }
}

/// Looks at the watch once in a millisecond's worth of rows.
#[inline]
pub(super) fn watch_rows(index: usize, watch: Watch) -> Result<()> {
    if (index + 1).is_multiple_of(1 << 14) {
        watch()
    } else {
        Ok(())
    }
}
