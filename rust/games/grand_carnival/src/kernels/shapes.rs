//! The 21 shapes of attraction, and their 91 orientations.

use std::ops::BitAnd;

use meeplekit_core::bits::ones;
use meeplekit_core::quoted;

use crate::kernels::cells::{Cell, CellSet};
use crate::kernels::drawings;

/// How many shapes there are: the free polyominoes of one to five cells.
pub const SHAPES: usize = 21;
/// How many distinct ways there are to turn and flip them.
pub const ORIENTATIONS: usize = 91;
/// The cells of the largest shapes.
pub const MAX_SIZE: usize = 5;

/// Each shape's name and drawing, by size and then by name.
const DRAWINGS: [(&str, &str); SHAPES] = [
    ("i1", "#"),
    ("i2", "##"),
    ("i3", "###"),
    ("v3", "##/#."),
    ("i4", "####"),
    ("l4", "###/#.."),
    ("o4", "##/##"),
    ("t4", "###/.#."),
    ("z4", "##./.##"),
    ("f5", ".##/##./.#."),
    ("i5", "#####"),
    ("l5", "####/#..."),
    ("n5", "###./..##"),
    ("p5", "###/##."),
    ("t5", "###/.#./.#."),
    ("u5", "###/#.#"),
    ("v5", "###/#../#.."),
    ("w5", "##./.##/..#"),
    ("x5", ".#./###/.#."),
    ("y5", "####/.#.."),
    ("z5", "##./.#./.##"),
];

/// A set of shapes: bit `n` stands for the shape of index `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShapeSet(pub u32);

impl ShapeSet {
    /// The shapes of at most `size` cells.
    #[inline]
    pub const fn up_to(size: u8) -> Self {
        Self([0, 0x1, 0x3, 0xf, 0x1ff, 0x1f_ffff][size as usize])
    }

    /// The shapes of exactly `size` cells, from 1 to 5.
    #[inline]
    pub const fn sized(size: u8) -> Self {
        Self(Self::up_to(size).0 ^ Self::up_to(size - 1).0)
    }

    /// Whether there is one or more.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether `shape` is here.
    #[inline]
    pub const fn contains(self, shape: Shape) -> bool {
        self.0 >> shape.0 & 1 == 1
    }

    /// Puts `shape` in, or leaves it out.
    #[inline]
    pub fn set(&mut self, shape: Shape, is_here: bool) {
        self.0 = self.0 & !(1 << shape.0) | u32::from(is_here) << shape.0;
    }

    /// The shapes, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Shape> {
        ones(self.0).map(|index| Shape(index as u8))
    }
}

impl BitAnd for ShapeSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A polyomino, however it is turned or flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(pub(crate) u8);

/// A shape, turned and flipped in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation(pub(crate) u8);

impl Shape {
    /// All the shapes, by size and then by name.
    pub fn all() -> impl Iterator<Item = Shape> {
        (0..SHAPES as u8).map(Shape)
    }

    /// Its place among the shapes.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The letter that it resembles, and its size: `"t4"`.
    pub const fn name(self) -> &'static str {
        DRAWINGS[self.index()].0
    }

    /// Its usual drawing: `"###/.#."`.
    pub const fn drawing(self) -> &'static str {
        DRAWINGS[self.index()].1
    }

    /// How many cells it covers.
    #[inline]
    pub const fn size(self) -> u8 {
        self.first_orientation().cells().len()
    }

    /// The first of its orientations, which are numbered consecutively.
    #[inline]
    pub const fn first_orientation(self) -> Orientation {
        Orientation(TABLE.first[self.index()])
    }

    /// How many orientations it has: 1, 2, 4 or 8.
    #[inline]
    pub const fn orientation_count(self) -> u8 {
        TABLE.first[self.index() + 1] - TABLE.first[self.index()]
    }

    /// Reads a shape's name, or a drawing of it in any orientation.
    pub fn parse(text: &str) -> Result<Shape, String> {
        let name = text.trim();
        let named = match name.ends_with(|last: char| last.is_ascii_digit()) {
            true => Self::all().find(|shape| shape.name().eq_ignore_ascii_case(name)),
            false => None,
        };
        named.map_or_else(|| Orientation::parse(text).map(Orientation::shape), Ok)
    }
}

impl Orientation {
    /// Its place among the orientations of all shapes.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The shape that it is an orientation of.
    #[inline]
    pub const fn shape(self) -> Shape {
        Shape(TABLE.shape[self.index()])
    }

    /// Its cells when pushed into the top left corner.
    #[inline]
    pub const fn cells(self) -> CellSet {
        CellSet(TABLE.cells[self.index()])
    }

    /// Its cells with the first of them, the anchor, on cell `anchor`. It must lie on the board.
    #[inline]
    pub const fn at(self, anchor: Cell) -> CellSet {
        CellSet(self.cells().0 >> self.cells().first_cell() << anchor)
    }

    /// The orientation that covers exactly `cells`, wherever they lie.
    pub fn covering(cells: CellSet) -> Result<Orientation, String> {
        let size = usize::from(cells.len());
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(format!("has {size} cells, but a shape has 1 to {MAX_SIZE}"));
        }
        let cornered = into_corner(cells.0);
        // The table holds every connected set of up to five cells.
        let found = TABLE.cells.iter().position(|&known| known == cornered);
        found
            .map(|index| Orientation(index as u8))
            .ok_or_else(|| "is disconnected: a shape's cells must join edge to edge".into())
    }

    /// Reads a drawing, as people type one: see `drawings`.
    pub fn parse(text: &str) -> Result<Orientation, String> {
        let cells = drawings::cells(text, |cells| Self::covering(cells).is_ok());
        cells
            .and_then(Self::covering)
            .map_err(|fault| format!("{} {fault}", quoted(text)))
    }

    /// Its drawing in its bounding box, fit for an action's text: `"xxx/.x."`.
    pub fn drawing(self) -> String {
        let rows = self.cells().0.to_le_bytes();
        let width = 8 - rows.iter().fold(0, |all, row| all | row).leading_zeros();
        let draw = |row: &u8| -> String {
            (0..width)
                .map(|column| if row >> column & 1 == 1 { 'x' } else { '.' })
                .collect()
        };
        rows.iter()
            .take_while(|&&row| row != 0)
            .map(draw)
            .collect::<Vec<_>>()
            .join("/")
    }
}

/// The orientations, by shape and then by cell set.
struct Table {
    cells: [u64; ORIENTATIONS],
    shape: [u8; ORIENTATIONS],
    /// Where each shape's orientations begin, and the end of the last.
    first: [u8; SHAPES + 1],
}

static TABLE: Table = {
    let mut table = Table {
        cells: [0; ORIENTATIONS],
        shape: [0; ORIENTATIONS],
        first: [0; SHAPES + 1],
    };
    let (mut shape, mut count) = (0, 0);
    while shape < SHAPES {
        let mut last = 0;
        while let Some(cells) = least_orientation_above(DRAWINGS[shape].1, last) {
            (table.cells[count], table.shape[count]) = (cells, shape as u8);
            (last, count) = (cells, count + 1);
        }
        shape += 1;
        table.first[shape] = count as u8;
    }
    assert!(count == ORIENTATIONS);
    table
};

const fn least_orientation_above(drawing: &str, bound: u64) -> Option<u64> {
    let (mut least, mut symmetry) = (u64::MAX, 0);
    while symmetry < 8 {
        let cells = transformed(drawing.as_bytes(), symmetry);
        if bound < cells && cells < least {
            least = cells;
        }
        symmetry += 1;
    }
    if least == u64::MAX { None } else { Some(least) }
}

/// A drawing's cells under one of the square's 8 symmetries: mirror, flip and transpose, by bit.
const fn transformed(drawing: &[u8], symmetry: u8) -> u64 {
    let (mut cells, mut row, mut column, mut at) = (0, 0, 0, 0);
    while at < drawing.len() {
        if drawing[at] == b'#' {
            let x = if symmetry & 1 == 0 {
                column
            } else {
                7 - column
            };
            let y = if symmetry & 2 == 0 { row } else { 7 - row };
            cells |= 1
                << (if symmetry & 4 == 0 {
                    8 * y + x
                } else {
                    8 * x + y
                });
        }
        (row, column) = if drawing[at] == b'/' {
            (row + 1, 0)
        } else {
            (row, column + 1)
        };
        at += 1;
    }
    into_corner(cells)
}

/// Slides a set that is not empty up and to the left, as far as it goes.
const fn into_corner(mut cells: u64) -> u64 {
    while cells & CellSet::RANK_8.0 == 0 {
        cells >>= 8;
    }
    while cells & CellSet::FILE_A.0 == 0 {
        cells >>= 1;
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_match_names_and_sets() {
        for shape in Shape::all() {
            assert!(shape.name().ends_with(&shape.size().to_string()));
            assert!(ShapeSet::sized(shape.size()).contains(shape));
            assert_eq!(Shape::parse(shape.drawing()), Ok(shape));
        }
    }

    #[test]
    fn drawings_round_trip() {
        for orientation in (0..ORIENTATIONS as u8).map(Orientation) {
            assert_eq!(Orientation::parse(&orientation.drawing()), Ok(orientation));
        }
    }
}
