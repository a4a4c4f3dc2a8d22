//! The 22 djinn cards. Their paid powers are in `rules::powers`; the others stand with the rule that
//! they bend.

use std::ops::{BitAnd, BitOr, Sub};

use meeplekit_core::bits::ones;

use crate::pieces::components::Piece;

/// The djinns in the box.
pub const DJINNS: usize = 22;

macro_rules! djinns {
    ($($djinn:ident $name:literal $points:literal $text:literal,)*) => {
        /// A djinn card.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Djinn { $($djinn,)* }

        impl Djinn {
            /// Every djinn, in the order of their names.
            pub const ALL: [Self; DJINNS] = [$(Self::$djinn,)*];
        }

        /// Each djinn's name.
        pub const DJINN_NAMES: [&str; DJINNS] = [$($name,)*];
        /// The points on each djinn's card.
        pub const DJINN_POINTS: [u8; DJINNS] = [$($points,)*];
        /// What each djinn does, in our own words.
        pub const DJINN_TEXTS: [&str; DJINNS] = [$($text,)*];
    };
}

djinns! {
    AlAmin "Al-Amin" 5
        "At the end, each pair of your fakirs counts as one good of any kind.",
    AnunNak "Anun-Nak" 8
        "For 1 elder or 1 fakir: choose a tile with no meeple, camel, palm or palace, and draw \
         3 meeples from the bag onto it.",
    Baal "Ba'al" 6
        "Earn 1 gold whenever you gain another djinn, and 2 whenever an opponent gains one.",
    Boaz "Boaz" 6
        "Assassins cannot kill the viziers and elders that you hold.",
    Bouraq "Bouraq" 6
        "For 1 elder or 1 fakir: add a palace to any village.",
    Echidna "Echidna" 4
        "For 2 elders, or 1 elder and 1 fakir: your builders earn double this turn.",
    Enki "Enki" 8
        "For 1 elder or 1 fakir: add a palm to any oasis.",
    Hagis "Hagis" 10
        "For 1 elder or 1 fakir: a palace that you place goes on one of the 8 tiles around \
         instead.",
    Haurvatat "Haurvatat" 8
        "Your palms score 5 each instead of 3.",
    Iblis "Iblis" 8
        "For 1 elder or 1 fakir: your assassins kill two meeples, from one tile or from one \
         opponent.",
    Jafaar "Jafaar" 6
        "Your viziers score 3 each instead of 1.",
    Kandicha "Kandicha" 6
        "Your assassins' victims serve you: you keep a vizier or an elder, draw a card for a \
         merchant, and earn a builder's pay on its tile.",
    Kumarbi "Kumarbi" 6
        "When you bid, each fakir that you discard lowers the price by one slot.",
    Lamia "Lamia" 10
        "For 1 elder or 1 fakir: a palm that you place goes on one of the 8 tiles around \
         instead.",
    Leta "Leta" 4
        "For 2 elders, or 1 elder and 1 fakir: put a camel on a tile with no meeple, camel, \
         palm or palace.",
    Marid "Marid" 6
        "Earn 1 gold for each meeple that you drop on your tiles, and 2 for each that an \
         opponent drops there.",
    Monkir "Monkir" 6
        "Earn 1 gold whenever you place a palace, and 2 whenever an opponent does.",
    Nekir "Nekir" 6
        "Earn 1 gold whenever your assassins kill, and 2 whenever an opponent's do.",
    Shamhat "Shamhat" 6
        "Your elders score 4 each instead of 2.",
    Sibittis "Sibittis" 4
        "For 2 elders, or 1 elder and 1 fakir: draw 3 djinns, keep one and discard the others.",
    Sloar "Sloar" 8
        "For 1 fakir: draw the top resource card.",
    Utug "Utug" 4
        "For 2 elders, or 1 elder and 1 fakir: put a camel on a tile that has meeples but no \
         camel, palm or palace.",
}

use Djinn::*;

/// The powers that cost an elder or a fakir.
pub const CHEAP: Djinns = Djinns::of(&[AnunNak, Bouraq, Enki, Hagis, Iblis, Lamia]);
/// The powers that cost as much as a djinn: an elder, and another elder or a fakir.
pub const DEAR: Djinns = Djinns::of(&[Echidna, Leta, Sibittis, Utug]);
/// The powers that an action pays for. Sloar takes a fakir only.
pub const PAID: Djinns = Djinns(CHEAP.0 | DEAR.0).with(Sloar);
/// The paid powers that are tied to no one moment of the turn.
pub const ANY_TIME: Djinns = Djinns::of(&[AnunNak, Bouraq, Enki, Leta, Sibittis, Sloar, Utug]);

impl Djinn {
    /// The djinn with this number, which must be under 22.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self::ALL[index]
    }

    /// The djinn that adds this piece to a tile of its kind.
    #[inline]
    pub const fn giving(piece: Piece) -> Self {
        match piece {
            Piece::Palace => Bouraq,
            Piece::Palm => Enki,
        }
    }

    /// The djinn that moves this piece to a neighbouring tile.
    #[inline]
    pub const fn moving(piece: Piece) -> Self {
        match piece {
            Piece::Palace => Hagis,
            Piece::Palm => Lamia,
        }
    }

    /// The name on the card.
    pub const fn name(self) -> &'static str {
        DJINN_NAMES[self as usize]
    }

    /// The points on the card.
    #[inline]
    pub const fn points(self) -> i32 {
        DJINN_POINTS[self as usize] as i32
    }

    /// The set of this djinn alone.
    #[inline]
    pub const fn alone(self) -> Djinns {
        Djinns(1 << self as u32)
    }

    /// This djinn alone if `condition` holds, else none.
    #[inline]
    pub const fn when(self, condition: bool) -> Djinns {
        self.alone().when(condition)
    }
}

/// How a djinn or a power is paid for, beyond the elder that the dear ones always take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    /// With an elder.
    Elder,
    /// With a fakir.
    Fakir,
}

impl Payment {
    /// Both ways to pay.
    pub const ALL: [Self; 2] = [Self::Elder, Self::Fakir];

    /// The powers that can be paid for in this way.
    #[inline]
    pub const fn powers(self) -> Djinns {
        match self {
            Self::Elder => PAID.without(Sloar),
            Self::Fakir => PAID,
        }
    }

    /// The elders that the whole price takes.
    #[inline]
    pub const fn elders(self, dear: bool) -> u8 {
        dear as u8 + matches!(self, Self::Elder) as u8
    }
}

/// A set of djinns, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Djinns(pub u32);

impl Djinns {
    /// No djinn.
    pub const NONE: Self = Self(0);
    /// Every djinn.
    pub const ALL: Self = Self::first(DJINNS);

    /// The first so many djinns.
    #[inline]
    pub const fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// The set of these djinns.
    #[inline]
    pub const fn of(mut djinns: &[Djinn]) -> Self {
        let mut set = Self::NONE;
        while let [first, rest @ ..] = djinns {
            (set, djinns) = (set.with(*first), rest);
        }
        set
    }

    /// The set with `djinn` added.
    #[inline]
    pub const fn with(self, djinn: Djinn) -> Self {
        Self(self.0 | djinn.alone().0)
    }

    /// The set with `djinn` left out.
    #[inline]
    pub const fn without(self, djinn: Djinn) -> Self {
        Self(self.0 & !djinn.alone().0)
    }

    /// The set if `condition` holds, else none.
    #[inline]
    pub const fn when(self, condition: bool) -> Self {
        Self(self.0 & (condition as u32).wrapping_neg())
    }

    /// Whether `djinn` is here.
    #[inline]
    pub const fn has(self, djinn: Djinn) -> bool {
        self.0 & djinn.alone().0 != 0
    }

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many of them come before `djinn`.
    #[inline]
    pub const fn count_before(self, djinn: Djinn) -> usize {
        Self(self.0 & (djinn.alone().0 - 1)).len()
    }

    /// The djinns, in the order of their names.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Djinn> {
        ones(self.0).map(Djinn::new)
    }
}

impl BitAnd for Djinns {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Djinns {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Djinns {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
