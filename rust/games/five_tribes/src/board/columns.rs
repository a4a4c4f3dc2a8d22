//! Landings, sowings and their outcomes as plain columns of numbers, for arrays.

use meeplekit_core::{Error, Result, Watch, cpu, invalid, memory};

use super::rows::{Row, Sowings, watch_rows};
use super::{Board, COLOURS, Colour, Pile, TILES, Tile, TileSet};

/// A board's counts, by tile and then colour.
pub type Counts = [[u8; COLOURS]; TILES];

/// What each of some sowings leads to.
#[derive(Clone, Debug)]
pub struct Afterstates {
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
                // Branches on the board's contents are unforeseeable, so both loops write more
                // than they need, and then step on by what was real.
                const AT_ONCE: usize = 6;
                let (mut groups, mut found, mut count) = ([(0, 0); TILES * COLOURS + 1], 0, 0);
                for (start, sets) in (0_u32..).zip(&sets) {
                    for (colour, ends) in (0..).zip(sets) {
                        groups[found] = (start | colour << 16, ends.bits());
                        found += usize::from(!ends.is_empty());
                        count += ends.len();
                    }
                }
                let (mut rows, mut written) = (vec![[0; 3]; count + AT_ONCE + 1], 0);
                for &(start_and_colour, mut ends) in &groups[..found] {
                    while ends != 0 {
                        let window = rows[written..][..AT_ONCE + 1].as_flattened_mut();
                        written += AT_ONCE.min(ends.count_ones() as usize);
                        for place in 0..AT_ONCE {
                            let row = start_and_colour | ends.trailing_zeros() << 8;
                            window[3 * place..][..4].copy_from_slice(&row.to_le_bytes());
                            ends &= ends.wrapping_sub(1);
                        }
                    }
                }
                rows.truncate(count);
                rows
            },
        )
    }

    /// The outcome of each sowing. One that this board does not allow is refused.
    pub fn after(&self, sowings: &Sowings, watch: Watch) -> Result<Afterstates> {
        let (before, rows) = (self.to_counts(), sowings.len());
        let mut outcomes = Afterstates {
            counts: memory::reserved(rows)?,
            end: memory::reserved(rows)?,
            colour: memory::reserved(rows)?,
            collected: memory::reserved(rows)?,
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
        if !self.matches_own_drops() {
            self.refuse_own_matches(sowings, &outcomes)?;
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
        let (steps, bytes) = (
            || memory::filled_watched(-1, rows * tallest, watch),
            || memory::filled(0, rows),
        );
        let (mut path, mut colours) = (steps()?, steps()?);
        let (mut start, mut length, mut end, mut colour) = (bytes()?, bytes()?, bytes()?, bytes()?);
        for (index, row) in self.rows().enumerate() {
            watch_rows(index, watch)?;
            let mut last = (row.start(), Colour::Vizier);
            for (place, (tile, colour)) in (index * tallest..).zip(row.steps()) {
                (path[place], colours[place]) = (tile.index() as i8, colour.index() as i8);
                last = (tile, colour);
            }
            (start[index], length[index]) = (row.start().index() as u8, row.height() as u8);
            (end[index], colour[index]) = (last.0.index() as u8, last.1.index() as u8);
        }
        Ok(Unpacked {
            tallest,
            start,
            length,
            end,
            colour,
            path,
            colours,
        })
    }
}
