//! The 22 djinn cards. Their paid powers are in `powers`; the others stand with the rule they bend.

use std::ops::{BitAnd, BitOr, Sub};

use meeplekit_core::bits::ones;

/// The djinns in the box.
pub const DJINNS: usize = 22;

macro_rules! djinns {
    ($($djinn:ident $name:literal $points:literal,)*) => {
        /// A djinn card.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Djinn { $($djinn,)* }

        const ALL: [Djinn; DJINNS] = [$(Djinn::$djinn,)*];
        /// Each djinn's name.
        pub const DJINN_NAMES: [&str; DJINNS] = [$($name,)*];
        /// The points on each djinn's card.
        pub const DJINN_POINTS: [u8; DJINNS] = [$($points,)*];
    };
}

djinns! {
    AlAmin "Al-Amin" 5,
    AnunNak "Anun-Nak" 8,
    Baal "Ba'al" 6,
    Boaz "Boaz" 6,
    Bouraq "Bouraq" 6,
    Echidna "Echidna" 4,
    Enki "Enki" 8,
    Hagis "Hagis" 10,
    Haurvatat "Haurvatat" 8,
    Iblis "Iblis" 8,
    Jafaar "Jafaar" 6,
    Kandicha "Kandicha" 6,
    Kumarbi "Kumarbi" 6,
    Lamia "Lamia" 10,
    Leta "Leta" 4,
    Marid "Marid" 6,
    Monkir "Monkir" 6,
    Nekir "Nekir" 6,
    Shamhat "Shamhat" 6,
    Sibittis "Sibittis" 4,
    Sloar "Sloar" 8,
    Utug "Utug" 4,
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
    #[inline(always)]
    pub const fn new(index: usize) -> Self {
        ALL[index]
    }

    /// The name on the card.
    pub const fn name(self) -> &'static str {
        DJINN_NAMES[self as usize]
    }

    /// The points on the card.
    #[inline(always)]
    pub const fn points(self) -> i32 {
        DJINN_POINTS[self as usize] as i32
    }

    /// The set of this djinn alone.
    #[inline(always)]
    pub const fn alone(self) -> Djinns {
        Djinns(1 << self as u32)
    }

    /// This djinn alone if `condition` holds, else none.
    #[inline(always)]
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

    /// The elders that the whole price takes.
    #[inline(always)]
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
    pub const ALL: Self = Self((1 << DJINNS) - 1);

    /// The set of these djinns.
    #[inline(always)]
    pub const fn of(mut djinns: &[Djinn]) -> Self {
        let mut set = Self::NONE;
        while let [first, rest @ ..] = djinns {
            (set, djinns) = (set.with(*first), rest);
        }
        set
    }

    /// The set with `djinn` added.
    #[inline(always)]
    pub const fn with(self, djinn: Djinn) -> Self {
        Self(self.0 | djinn.alone().0)
    }

    /// The set with `djinn` left out.
    #[inline(always)]
    pub const fn without(self, djinn: Djinn) -> Self {
        Self(self.0 & !djinn.alone().0)
    }

    /// The set if `condition` holds, else none.
    #[inline(always)]
    pub const fn when(self, condition: bool) -> Self {
        Self(self.0 & (condition as u32).wrapping_neg())
    }

    /// Whether `djinn` is here.
    #[inline(always)]
    pub const fn has(self, djinn: Djinn) -> bool {
        self.0 & djinn.alone().0 != 0
    }

    /// Whether there is none.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many there are.
    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The djinns, in the order of their names.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Djinn> {
        ones(self.0).map(Djinn::new)
    }
}

impl BitAnd for Djinns {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Djinns {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Djinns {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
