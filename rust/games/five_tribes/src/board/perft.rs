//! Counting runs of whole sowings, each followed by its collection and nothing else.

use meeplekit_core::{Result, Watch, invalid};

use super::list::Walk;
use super::rows::Row;
use super::{Board, Colour, Count, MAX_PILE};

/// The tallest pile whose sowings are played out. It visits a tile every fourth step at most, so
/// no pile can then pass [`MAX_PILE`]; and its 2^80 paths would take for ever anyway.
const TALLEST_PLAYED: usize = MAX_PILE * 4 / 5;

/// The words listed between two looks at the watch.
const BATCH_WORDS: usize = 1 << 10;

impl Board {
    /// How many runs of exactly `depth` sowings there are. The last are counted, not played.
    pub fn perft(&self, depth: usize, watch: Watch) -> Result<Count> {
        let meeples: usize = Colour::ALL
            .into_iter()
            .map(|colour| self.total(colour))
            .sum();
        match depth {
            0 => Ok(Count::from(1)),
            // Each sowing collects two meeples at least.
            _ if depth > meeples / 2 => Ok(Count::default()),
            _ => self.runs(depth, watch),
        }
    }

    fn runs(&self, depth: usize, watch: Watch) -> Result<Count> {
        if depth == 1 {
            return self.count_sowings(watch);
        }
        if self.tallest() > TALLEST_PLAYED {
            return Err(invalid!(
                "perft would have to play every sowing of a pile of {}, which could never finish",
                self.tallest()
            ));
        }
        // On the heap, because a run can be hundreds of sowings deep.
        let mut walk = Box::new(Walk::new(self));
        let (mut total, mut words) = (Count::default(), Vec::new());
        loop {
            words.clear();
            walk.fill(&mut words, BATCH_WORDS, watch)?;
            if words.is_empty() {
                return Ok(total);
            }
            for (index, row) in words.chunks_exact(walk.width).enumerate() {
                if index % 64 == 0 {
                    watch()?;
                }
                total += self.played(Row(row)).runs(depth - 1, watch)?;
            }
        }
    }

    /// The board after one of its own sowings and the collection.
    #[inline]
    fn played(&self, row: Row) -> Board {
        let mut board = *self;
        board.lift(row.start());
        let last = row
            .steps()
            .inspect(|&(tile, colour)| board.drop(tile, colour))
            .last();
        if let Some((end, colour)) = last {
            board.collect(end, colour);
        }
        board
    }
}
