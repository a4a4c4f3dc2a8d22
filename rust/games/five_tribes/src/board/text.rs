//! A board to and from text and counts.

use std::fmt;

use meeplekit_core::{Result, invalid, lines};

use super::{Board, COLUMNS, Counts, MAX_PILE, Pile, ROWS, TILES, Tile};

impl Board {
    /// Reads 5 lines of 6 piles. Blank lines and extra spaces are ignored.
    pub fn from_text(text: &str) -> Result<Board> {
        let text = text.trim_start_matches('\u{feff}');
        let rows = || {
            (1..)
                .zip(lines(text))
                .filter(|(_, line)| !line.trim().is_empty())
        };
        let count = rows().count();
        if count != ROWS {
            return Err(invalid!(
                "a board has {ROWS} lines of {COLUMNS} piles; this has {count} lines"
            ));
        }
        let mut board = Board::EMPTY;
        for (row, (number, line)) in rows().enumerate() {
            let count = line.split_whitespace().count();
            if count != COLUMNS {
                return Err(invalid!(
                    "line {number}: a row has {COLUMNS} piles, not {count}; write \"-\" for an empty tile"
                ));
            }
            for (column, letters) in line.split_whitespace().enumerate() {
                let tile = row * COLUMNS + column;
                let pile = Pile::from_letters(letters).map_err(|fault| {
                    invalid!("line {number}, pile {} (tile {tile}): {fault}", column + 1)
                })?;
                board.set_pile(Tile::new(tile), pile);
            }
        }
        Ok(board)
    }

    /// The board with these counts, if no pile is too tall.
    pub fn from_counts(counts: &Counts) -> Result<Board> {
        let mut board = Board::EMPTY;
        for (tile, pile) in counts.iter().enumerate() {
            let height: usize = pile.iter().map(|&count| usize::from(count)).sum();
            if height > MAX_PILE {
                return Err(invalid!(
                    "tile {tile}: a pile holds at most {MAX_PILE} meeples, not {height}"
                ));
            }
            for (counts, &count) in board.counts.iter_mut().zip(pile) {
                counts[tile] = count;
            }
        }
        board.holding = board
            .counts
            .each_ref()
            .map(|counts| super::above(counts, 0));
        Ok(board)
    }

    /// The counts, by tile and then colour.
    pub fn to_counts(&self) -> Counts {
        std::array::from_fn(|tile| self.pile(Tile::new(tile)).counts())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for tile in Tile::all() {
            let gap = match tile.index() + 1 {
                TILES => "",
                next if next % COLUMNS == 0 => "\n",
                _ => " ",
            };
            write!(f, "{}{gap}", self.pile(tile))?;
        }
        Ok(())
    }
}
