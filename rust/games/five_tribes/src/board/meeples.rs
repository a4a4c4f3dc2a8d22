//! The five tribes' colours, and piles of meeples.

use std::fmt;

/// The number of tribes.
pub const COLOURS: usize = 5;
/// The meeples in the box, and so the most that a pile can be given.
pub const MAX_PILE: usize = 90;

/// A meeple's colour, named for its tribe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Yellow, `y`.
    #[default]
    Vizier,
    /// White, `w`.
    Elder,
    /// Green, `g`.
    Merchant,
    /// Blue, `b`.
    Builder,
    /// Red, `r`.
    Assassin,
}

impl Colour {
    /// Every colour, ascending.
    pub const ALL: [Colour; COLOURS] = [
        Colour::Vizier,
        Colour::Elder,
        Colour::Merchant,
        Colour::Builder,
        Colour::Assassin,
    ];

    /// The colour with this number, which must be under 5.
    #[inline]
    pub const fn new(index: usize) -> Colour {
        debug_assert!(index < COLOURS);
        match index {
            0 => Colour::Vizier,
            1 => Colour::Elder,
            2 => Colour::Merchant,
            3 => Colour::Builder,
            _ => Colour::Assassin,
        }
    }

    /// The colour's place in [`Colour::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The colour's initial: `y`, `w`, `g`, `b` or `r`.
    pub const fn letter(self) -> char {
        ['y', 'w', 'g', 'b', 'r'][self.index()]
    }

    /// The colour with this initial.
    pub fn from_letter(letter: char) -> Option<Colour> {
        Colour::ALL
            .into_iter()
            .find(|colour| colour.letter() == letter)
    }

    /// One member of the tribe, in lower case.
    pub const fn name(self) -> &'static str {
        ["vizier", "elder", "merchant", "builder", "assassin"][self.index()]
    }
}

/// Meeples on a tile or in the hand: a count for each colour, up to 255 in all.
///
/// Written as letters in colour order (`yywr`), or `-` when empty. The counts are the bytes of
/// one word, so that questions about all colours take a multiplication and no loop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pile(u64);

/// A one in each colour's byte.
const EACH: u64 = 0x01_0101_0101;

impl Pile {
    /// No meeple.
    pub const EMPTY: Pile = Pile(0);

    /// The pile with these counts, in colour order.
    #[inline]
    pub const fn from_counts([y, w, g, b, r]: [u8; COLOURS]) -> Pile {
        Pile(u64::from_le_bytes([y, w, g, b, r, 0, 0, 0]))
    }

    /// The pile of `count` meeples of one colour.
    #[inline]
    pub const fn of(colour: Colour, count: u8) -> Pile {
        Pile((count as u64) << (8 * colour.index()))
    }

    /// Reads letters in any order; `-` or nothing is an empty pile. The error says what is wrong.
    pub fn from_letters(letters: &str) -> Result<Pile, String> {
        if letters == "-" {
            return Ok(Pile::EMPTY);
        }
        let mut pile = Pile::EMPTY;
        for letter in letters.chars() {
            let colour = Colour::from_letter(letter).ok_or_else(|| {
                format!("{letter:?} is not a meeple; use y, w, g, b and r, or \"-\" alone for an empty tile")
            })?;
            if pile.len() == MAX_PILE {
                let height = letters.chars().count();
                return Err(format!(
                    "a pile holds at most {MAX_PILE} meeples, not {height}"
                ));
            }
            pile = pile.with(colour);
        }
        Ok(pile)
    }

    /// The counts, in colour order.
    #[inline]
    pub const fn counts(self) -> [u8; COLOURS] {
        let [y, w, g, b, r, ..] = self.0.to_le_bytes();
        [y, w, g, b, r]
    }

    /// How many meeples have this colour.
    #[inline]
    pub const fn count(self, colour: Colour) -> u8 {
        (self.0 >> (8 * colour.index())) as u8
    }

    /// How many meeples the pile holds.
    #[inline]
    pub const fn len(self) -> usize {
        (self.0.wrapping_mul(EACH) >> 32) as u8 as usize
    }

    /// Whether the pile holds no meeple.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The colours present: bit `i` for the colour with index `i`.
    #[inline]
    pub const fn colour_bits(self) -> u32 {
        const LOW_BITS: u64 = EACH * 0x7f;
        let present = (((self.0 & LOW_BITS) + LOW_BITS) | self.0) >> 7 & EACH;
        // The multiplication moves bit 8i to bit 32 + i.
        (present.wrapping_mul(0x01_0204_0810) >> 32) as u32 & 0x1f
    }

    /// The colours present, ascending.
    #[inline]
    pub fn colours(self) -> impl Iterator<Item = Colour> + Clone {
        let mut bits = self.colour_bits();
        std::iter::from_fn(move || {
            let colour = (bits != 0).then(|| Colour::new(bits.trailing_zeros() as usize));
            bits &= bits.wrapping_sub(1);
            colour
        })
    }

    /// The pile with one more meeple of this colour.
    #[inline]
    pub const fn with(self, colour: Colour) -> Pile {
        Pile(self.0 + (1 << (8 * colour.index())))
    }

    /// The pile with one fewer of this colour, which it must hold.
    #[inline]
    pub const fn without(self, colour: Colour) -> Pile {
        debug_assert!(self.count(colour) > 0);
        Pile(self.0 - (1 << (8 * colour.index())))
    }
}

impl std::ops::Add for Pile {
    type Output = Pile;
    #[inline]
    fn add(self, other: Pile) -> Pile {
        Pile(self.0 + other.0)
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_str("-");
        }
        let letters =
            |colour: Colour| std::iter::repeat_n(colour.letter(), self.count(colour).into());
        f.write_str(&self.colours().flat_map(letters).collect::<String>())
    }
}
