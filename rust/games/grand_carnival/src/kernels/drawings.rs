//! Shapes as people draw them: rows parted by `/` or line breaks, and `#` or `x` for a cell.
//!
//! A gap is a dot or a space, but spaces also indent a drawing or spread it out. Where that leaves
//! two shapes possible, the drawing is refused.

use meeplekit_core::lines;

use crate::kernels::cells::CellSet;

/// The symbols of each row, with their columns.
struct Grid(Vec<Vec<(usize, char)>>);

/// The cells that `text` draws. `is_shape` tells the readings that make sense from the others.
pub fn cells(text: &str, is_shape: impl Fn(CellSet) -> bool) -> Result<CellSet, String> {
    if !text
        .chars()
        .all(|symbol| "#xX./".contains(symbol) || symbol.is_whitespace())
    {
        return Err(
            "is not a shape: give a name such as 't4', or a drawing such as '###/.#.'".into(),
        );
    }
    let typed = Grid::read(text);
    let packed = typed.without_spaces();
    if text.contains('.') {
        // Dots mark the gaps, unless only the spaces make the rows equally long.
        let spaces_fill = is_even(rows(text).map(|row| row.chars().count())) && !packed.is_even();
        return if spaces_fill {
            typed.cells()
        } else {
            packed.cells()
        };
    }
    if let Some(halved) = typed.halved() {
        return halved.cells();
    }
    let (as_typed, has_padded_slash) = (typed.cells(), text.contains(" / "));
    match as_typed {
        Ok(cells) if is_shape(cells) => {
            let has_other_reading = packed.cells().is_ok_and(|other| other != cells);
            match has_padded_slash && has_other_reading {
                true => Err(
                    "is ambiguous: the spaces beside '/' could be gaps; draw gaps as '.'".into(),
                ),
                false => as_typed,
            }
        }
        // A rectangle has no gaps, however it is spaced.
        _ if packed.is_even() || has_padded_slash => packed.cells(),
        _ => as_typed,
    }
}

/// The rows, without the blank lines around them.
fn rows(text: &str) -> impl Iterator<Item = &str> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let lines = lines(text.trim_end_matches(['\n', '\r'])).skip_while(is_blank);
    lines.flat_map(|line| line.split('/'))
}

fn is_even(mut lengths: impl Iterator<Item = usize>) -> bool {
    let first = lengths.next();
    lengths.all(|length| Some(length) == first)
}

impl Grid {
    /// The symbols where they are typed, less the indentation that all rows share.
    fn read(text: &str) -> Self {
        let symbols = |row: &str| -> Vec<_> {
            row.chars()
                .enumerate()
                .filter(|(_, symbol)| !symbol.is_whitespace())
                .collect()
        };
        let grid = Self(rows(text).map(symbols).collect());
        let indent = grid.columns().min().unwrap_or(0);
        grid.moved(|_, column| column - indent)
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().map(|&(column, _)| column)
    }

    /// Each symbol in a new column, from its place in its row and its old column.
    fn moved(&self, to: impl Fn(usize, usize) -> usize) -> Self {
        let row = |row: &Vec<(usize, char)>| {
            let symbols = row.iter().enumerate();
            symbols
                .map(|(place, &(column, symbol))| (to(place, column), symbol))
                .collect()
        };
        Self(self.0.iter().map(row).collect())
    }

    fn without_spaces(&self) -> Self {
        self.moved(|place, _| place)
    }

    /// The drawing closed up, if it has a space between all its columns.
    fn halved(&self) -> Option<Self> {
        let is_spread_out = self.columns().all(|column| column % 2 == 0);
        let has_a_pair = self.0.iter().any(|row| row.len() > 1);
        (is_spread_out && has_a_pair).then(|| self.moved(|_, column| column / 2))
    }

    /// Whether all rows that have symbols have equally many.
    fn is_even(&self) -> bool {
        is_even(self.0.iter().map(Vec::len).filter(|&symbols| symbols > 0))
    }

    fn cells(&self) -> Result<CellSet, String> {
        let mut cells = CellSet::EMPTY;
        for (row, symbols) in self.0.iter().enumerate() {
            for &(column, _) in symbols.iter().filter(|&&(_, symbol)| symbol != '.') {
                if row >= 8 || column >= 8 {
                    return Err("is larger than the board".into());
                }
                cells |= CellSet::of(8 * row + column);
            }
        }
        Ok(cells)
    }
}
