//! Landings, sowings and their outcomes as plain columns of numbers, for arrays.

use meeplekit_core::{Error, Result, Watch, cpu, invalid};

use super::rows::{Row, Sowings};
use super::{Board, COLOURS, Colour, Pile, TILES, Tile, TileSet, watch_rows, with_room};

/// A board's counts, by tile and then colour.
pub type Counts = [[u8; COLOURS]; TILES];

/// What each of some sowings leads to.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// The board once the last colour is collected.
    pub counts: Vec<Counts>,
    /// The end tile.
    pub end: Vec<u8>,
    /// The last colour.
    pub colour: Vec<u8>,
    /// How many meeples are collected.
    pub collected: Vec<u8>,
}

/// Sowings with a byte for each step.
#[derive(Clone, Debug)]
pub struct Unpacked {
    /// The most steps of any sowing: the length of a row of `path` and `colours`.
    pub tallest: usize,
    /// The tile lifted.
    pub start: Vec<u8>,
    /// The number of steps.
    pub length: Vec<u8>,
    /// The end tile.
    pub end: Vec<u8>,
    /// The last colour.
    pub colour: Vec<u8>,
    /// Each step's tile, then -1.
    pub path: Vec<i8>,
    /// Each step's colour, then -1.
    pub colours: Vec<i8>,
}

impl Board {
    /// By start tile and last colour, the tiles on which a sowing can end.
    pub fn landing_sets(&self) -> [[TileSet; COLOURS]; TILES] {
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let mut sets = [[TileSet::EMPTY; COLOURS]; TILES];
                for (sets, start) in sets.iter_mut().zip(Tile::all()) {
                    *sets = self.landings_from(start, self.pile(start));
                }
                sets
            },
        )
    }

    /// Each `[start, end, colour]` that some sowing has, ordered by start, colour and end.
    pub fn landings(&self) -> Vec<[u8; 3]> {
        let sets = self.landing_sets();
        cpu::dispatch(
            #[inline(always)]
            |_| {
                let count = sets.as_flattened().iter().map(|ends| ends.len()).sum();
                let mut landings = vec![[0; 3]; count];
                let mut rows = landings.iter_mut();
                for start in self.occupied() {
                    for colour in self.pile(start).colours() {
                        for (end, row) in sets[start.index()][colour.index()]
                            .into_iter()
                            .zip(&mut rows)
                        {
                            *row = [start.index() as u8, end.index() as u8, colour.index() as u8];
                        }
                    }
                }
                landings
            },
        )
    }

    /// The outcome of each sowing. One that this board does not allow is refused.
    pub fn after(&self, sowings: &Sowings, watch: Watch) -> Result<Outcomes> {
        let (before, rows) = (self.to_counts(), sowings.len());
        let mut outcomes = Outcomes {
            counts: with_room(rows)?,
            end: with_room(rows)?,
            colour: with_room(rows)?,
            collected: with_room(rows)?,
        };
        let piles = before.map(Pile::from_counts);
        for (index, row) in sowings.rows().enumerate() {
            watch_rows(index, watch)?;
            outcomes.counts.push(before);
            let counts = &mut outcomes.counts[index];
            counts[row.start().index()] = [0; COLOURS];
            let (mut sown, mut last) = (Pile::EMPTY, (row.start(), Colour::Vizier));
            for (tile, colour) in row.steps() {
                counts[tile.index()][colour.index()] += 1;
                (sown, last) = (sown.with(colour), (tile, colour));
            }
            let (end, colour) = last;
            let collected = std::mem::take(&mut counts[end.index()][colour.index()]);
            if sown != piles[row.start().index()] || collected < 2 {
                return Err(self.misfit(index, row, sown, last));
            }
            outcomes.end.push(end.index() as u8);
            outcomes.colour.push(colour.index() as u8);
            outcomes.collected.push(collected);
        }
        Ok(outcomes)
    }

    #[cold]
    fn misfit(&self, index: usize, row: Row, sown: Pile, (end, colour): (Tile, Colour)) -> Error {
        let (start, pile) = (row.start().index(), self.pile(row.start()));
        let reason = if sown == pile {
            format!(
                "tile {} holds no {} for its last meeple to join",
                end.index(),
                colour.name()
            )
        } else {
            format!("it drops '{sown}', but tile {start} holds '{pile}'")
        };
        invalid!("sowing {index} is not legal on this board: {reason}")
    }
}

impl Sowings {
    /// The rows with a byte for each step.
    pub fn unpack(&self, watch: Watch) -> Result<Unpacked> {
        let (rows, tallest) = (self.len(), self.rows().map(Row::height).max().unwrap_or(0));
        let mut unpacked = Unpacked {
            tallest,
            start: with_room(rows)?,
            length: with_room(rows)?,
            end: with_room(rows)?,
            colour: with_room(rows)?,
            path: with_room(rows * tallest)?,
            colours: with_room(rows * tallest)?,
        };
        for (index, row) in self.rows().enumerate() {
            watch_rows(index, watch)?;
            let mut last = (row.start(), Colour::Vizier);
            for (tile, colour) in row.steps() {
                unpacked.path.push(tile.index() as i8);
                unpacked.colours.push(colour.index() as i8);
                last = (tile, colour);
            }
            unpacked.path.resize((index + 1) * tallest, -1);
            unpacked.colours.resize((index + 1) * tallest, -1);
            unpacked.start.push(row.start().index() as u8);
            unpacked.length.push(row.height() as u8);
            unpacked.end.push(last.0.index() as u8);
            unpacked.colour.push(last.1.index() as u8);
        }
        Ok(unpacked)
    }
}
