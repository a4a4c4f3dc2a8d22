//! What is in the box: the beans with their prices, and the bosses.

/// How many kinds of bean there are.
pub const KINDS: usize = 7;
/// How many bean cards there are.
pub const CARDS: usize = 116;
/// The coins that the third field costs.
pub const FIELD_PRICE: u8 = 4;

/// The names of the beans.
pub const BEAN_NAMES: [&str; KINDS] = [
    "blue", "kidney", "fire", "puff", "broad", "french", "runner",
];
/// Their names as printed on the cards, which are read wherever a bean is typed.
pub const PRINTED_NAMES: [&str; KINDS] = [
    "Blaue Bohne",
    "Kidneybohne",
    "Feuerbohne",
    "Puffbohne",
    "Saubohne",
    "Brechbohne",
    "Stangenbohne",
];
/// How many cards of each bean there are.
pub const COPIES: [u8; KINDS] = [20, 19, 18, 16, 16, 14, 13];
/// The cards of each bean that pay 1, 2, 3 and 4 coins.
pub const BEANOMETERS: [[u8; 4]; KINDS] = [
    [4, 6, 8, 10],
    [5, 6, 7, 8],
    [3, 6, 8, 9],
    [4, 5, 6, 7],
    [3, 5, 7, 8],
    [3, 5, 6, 7],
    [3, 4, 5, 6],
];

/// The names of the bosses.
pub const BOSS_NAMES: [&str; 3] = ["al", "don", "joe"];
/// The coins for which each boss sells.
pub const BOSS_PRICES: [usize; 3] = [3, 2, 1];

/// A kind of card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Bean {
    /// Blaue Bohne.
    Blue,
    /// Kidneybohne.
    Kidney,
    /// Feuerbohne.
    Fire,
    /// Puffbohne.
    Puff,
    /// Saubohne.
    Broad,
    /// Brechbohne.
    French,
    /// Stangenbohne.
    Runner,
}

impl Bean {
    /// Every bean, in the order of the tables.
    pub const ALL: [Self; KINDS] = [
        Self::Blue,
        Self::Kidney,
        Self::Fire,
        Self::Puff,
        Self::Broad,
        Self::French,
        Self::Runner,
    ];

    /// The bean at `index` in the tables. Unlike a look-up in `ALL`, this costs no load or branch.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        debug_assert!(index < KINDS);
        match index {
            0 => Self::Blue,
            1 => Self::Kidney,
            2 => Self::Fire,
            3 => Self::Puff,
            4 => Self::Broad,
            5 => Self::French,
            _ => Self::Runner,
        }
    }

    /// Its name, such as "fire".
    pub fn name(self) -> &'static str {
        BEAN_NAMES[self as usize]
    }

    /// The cards that pay 1 to 4 `coins`.
    #[inline]
    pub const fn cards_for(self, coins: usize) -> u8 {
        BEANOMETERS[self as usize][coins - 1]
    }

    /// The coins that a field of that many cards pays.
    #[inline(always)]
    pub const fn harvest_value(self, cards: u8) -> u8 {
        const VALUES: [[u8; 256]; KINDS] = {
            let mut values = [[0; 256]; KINDS];
            let mut entry = 0;
            while entry < KINDS * 256 {
                let (bean, cards, mut coins) = (entry / 256, entry % 256, 0);
                while coins < 4 && BEANOMETERS[bean][coins] as usize <= cards {
                    coins += 1;
                }
                values[bean][cards] = coins as u8;
                entry += 1;
            }
            values
        };
        VALUES[self as usize][cards as usize]
    }
}

/// A member of the mafia.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Boss {
    /// Al Cabohne.
    Al,
    /// Don Corlebohne.
    Don,
    /// Joe Bohnano.
    Joe,
}

impl Boss {
    /// In the order in which they are served. Joe is in the solo game only.
    pub const ALL: [Self; 3] = [Self::Al, Self::Don, Self::Joe];

    /// The bosses in a game.
    #[inline]
    pub fn in_game(is_solo: bool) -> &'static [Self] {
        &Self::ALL[..2 + usize::from(is_solo)]
    }

    /// His name in views and actions, such as "don".
    pub fn name(self) -> &'static str {
        BOSS_NAMES[self as usize]
    }

    /// The cards of `bean` at which he sells.
    #[inline]
    pub const fn sells_at(self, bean: Bean) -> u8 {
        bean.cards_for(BOSS_PRICES[self as usize])
    }
}
