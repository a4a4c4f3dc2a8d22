//! A board to and from text and counts.

use std::fmt;

use meeplekit_core::{Result, invalid, lines};

use super::{Board, COLUMNS, Counts, MAX_PILE, Pile, ROWS, TILES, Tile};

/// The lines that are not blank, each with its number.
fn filled_lines(text: &str) -> Vec<(usize, &str)> {
    let numbered = (1..).zip(lines(text.trim_start_matches('\u{feff}')));
    numbered
        .filter(|(_, line)| !line.trim().is_empty())
        .collect()
}

/// Each tile's word, with the number of its line, from a text laid out as the board is.
fn read_grid<'a>(text: &'a str, noun: &str) -> Result<Vec<(usize, &'a str)>> {
    let rows = filled_lines(text);
    if rows.len() != ROWS {
        let count = rows.len();
        return Err(invalid!(
            "a board has {ROWS} lines of {COLUMNS} {noun}s; this has {count} lines"
        ));
    }
    let mut words = Vec::new();
    for (number, line) in rows {
        let count = line.split_whitespace().count();
        if count != COLUMNS {
            let hint = if noun == "pile" {
                "; write \"-\" for an empty tile"
            } else {
                ""
            };
            return Err(invalid!(
                "line {number}: a row has {COLUMNS} {noun}s, not {count}{hint}"
            ));
        }
        words.extend(line.split_whitespace().map(|word| (number, word)));
    }
    Ok(words)
}

/// Each tile's word, from a text laid out as the board is, or from one line, which has no layout
/// to misread.
pub(crate) fn grid_words<'a>(text: &'a str, noun: &str) -> Result<Vec<&'a str>> {
    let [(_, line)] = filled_lines(text)[..] else {
        return Ok(read_grid(text, noun)?
            .into_iter()
            .map(|(_, word)| word)
            .collect());
    };
    let words: Vec<_> = line.split_whitespace().collect();
    match words.len() {
        TILES => Ok(words),
        count => Err(invalid!("must have {TILES} words, not {count}")),
    }
}

impl Board {
    /// Reads 5 lines of 6 piles. Blank lines and extra spaces are ignored.
    pub fn from_text(text: &str) -> Result<Board> {
        let mut board = Board::EMPTY;
        for (tile, (line, letters)) in Tile::all().zip(read_grid(text, "pile")?) {
            let pile = Pile::from_letters(letters).map_err(|fault| {
                invalid!(
                    "line {line}, pile {} (tile {tile}): {fault}",
                    tile.column() + 1
                )
            })?;
            board.set_pile(tile, pile);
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
            .map(|counts| super::piles::above(counts, 0));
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
