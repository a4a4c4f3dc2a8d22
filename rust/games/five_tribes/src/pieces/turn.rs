//! Where play stands: the step of the round, and the djinn's power that interrupts it.

use crate::board::{Colour, Drops, Hand, Pile, Tile};
use crate::pieces::cards::Cards;
use crate::pieces::components::Piece;
use crate::pieces::djinns::{Djinn, Djinns};

/// The step that play has reached, with all that the step must remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Turn {
    Setup,
    /// A bidder who can pay for no slot may have sold goods.
    Bidding {
        sold: Cards,
    },
    Lifting,
    /// The pile is in hand, and its landing is to be chosen.
    Landing {
        start: Tile,
        pile: Pile,
    },
    /// `drops` are those of the hand, kept from the test for a forced one.
    Sowing {
        drops: Drops,
        hand: Hand,
    },
    /// The mover is asked whether to take a tile.
    Claiming(Claim),
    Builders(Collected),
    Assassins(Collected),
    TileAction {
        end: Tile,
    },
    /// The goods of the sale under way are in the discards already.
    Sale {
        sold: Cards,
    },
    CleanUp,
    Over,
}

impl Turn {
    /// The sale step, before anything is sold.
    pub const SALE: Self = Self::Sale { sold: Cards::NONE };

    /// The step alone.
    #[inline(always)]
    pub fn phase(&self) -> Phase {
        match self {
            Self::Setup => Phase::Setup,
            Self::Bidding { .. } => Phase::Bidding,
            Self::Lifting => Phase::Lifting,
            Self::Landing { .. } => Phase::Landing,
            Self::Sowing { .. } => Phase::Sowing,
            Self::Claiming(_) => Phase::Claiming,
            Self::Builders(_) => Phase::Builders,
            Self::Assassins(_) => Phase::Assassins,
            Self::TileAction { .. } => Phase::TileAction,
            Self::Sale { .. } => Phase::Sale,
            Self::CleanUp => Phase::CleanUp,
            Self::Over => Phase::Over,
        }
    }
}

/// The meeples that a sowing took off its last tile, until their tribe has acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collected {
    pub end: Tile,
    pub count: u8,
}

/// A tile that the mover may have emptied, in a turn that landed on `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub tile: Tile,
    pub end: Tile,
    pub emptied_by: EmptiedBy,
}

/// What emptied a tile, and so what follows its claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmptiedBy {
    /// The tribe is yet to act.
    Sowing { tribe: Colour, count: u8 },
    /// Kandicha is yet to draw for the merchants killed.
    Kill { cards_due: u8 },
}

/// A djinn's power that is being resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// A tile is to be chosen.
    Aiming(Aim),
    /// Anun-Nak has his tile, and draws meeples for it.
    Filling {
        tile: Tile,
        draws: u8,
    },
    /// Iblis is paid, and nobody is dead yet.
    FirstKill,
    /// Iblis's second victim is on this tile.
    SecondKillOn {
        tile: Tile,
        cards_due: u8,
    },
    /// Iblis's second victim is in front of this player.
    SecondKillOf {
        opponent: u8,
    },
    Sibittis(Offer),
    Sloar,
    Kandicha {
        draws: u8,
    },
}

impl Power {
    /// The djinns at work.
    #[inline]
    pub fn djinns(self) -> Djinns {
        match self {
            Self::Aiming(aim) => aim.djinns(),
            Self::Filling { .. } => Djinn::AnunNak.alone(),
            Self::FirstKill | Self::SecondKillOn { .. } | Self::SecondKillOf { .. } => {
                Djinn::Iblis.alone()
            }
            Self::Sibittis(_) => Djinn::Sibittis.alone(),
            Self::Sloar => Djinn::Sloar.alone(),
            Self::Kandicha { .. } => Djinn::Kandicha.alone(),
        }
    }
}

/// The djinns that Sibittis has drawn, and how many more she will.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    /// Those that everyone knows.
    pub known: Djinns,
    /// Those that only the mover knows.
    pub hidden: Djinns,
    pub draws: u8,
}

impl Offer {
    /// All that are drawn.
    #[inline]
    pub fn djinns(self) -> Djinns {
        self.known | self.hidden
    }
}

/// What a tile is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Meeples from the bag.
    AnunNak,
    /// A camel, where no meeple is.
    Leta,
    /// A camel, among meeples.
    Utug,
    /// Bouraq's palace or Enki's palm.
    NewPiece(Piece),
    /// That piece, moved by Hagis or Lamia.
    NewPieceMoved(Piece),
    /// The landing tile's own piece, moved by Hagis or Lamia.
    DuePieceMoved(Piece),
}

impl Aim {
    /// What this djinn by itself asks a tile for, if it does.
    #[inline]
    pub fn of(djinn: Djinn) -> Option<Self> {
        Some(match djinn {
            Djinn::AnunNak => Self::AnunNak,
            Djinn::Leta => Self::Leta,
            Djinn::Utug => Self::Utug,
            Djinn::Bouraq => Self::NewPiece(Piece::Palace),
            Djinn::Enki => Self::NewPiece(Piece::Palm),
            Djinn::Hagis => Self::DuePieceMoved(Piece::Palace),
            Djinn::Lamia => Self::DuePieceMoved(Piece::Palm),
            _ => return None,
        })
    }

    /// The piece that the tile gets, if it gets one.
    #[inline]
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::AnunNak | Self::Leta | Self::Utug => None,
            Self::NewPiece(piece) | Self::NewPieceMoved(piece) | Self::DuePieceMoved(piece) => {
                Some(piece)
            }
        }
    }

    /// The djinns at work.
    #[inline]
    pub fn djinns(self) -> Djinns {
        match self {
            Self::AnunNak => Djinn::AnunNak.alone(),
            Self::Leta => Djinn::Leta.alone(),
            Self::Utug => Djinn::Utug.alone(),
            Self::NewPiece(piece) => Djinn::giving(piece).alone(),
            Self::NewPieceMoved(piece) => Djinn::giving(piece).alone().with(Djinn::moving(piece)),
            Self::DuePieceMoved(piece) => Djinn::moving(piece).alone(),
        }
    }
}

/// The steps of a game, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Phase {
    Setup,
    Bidding,
    Lifting,
    Landing,
    Sowing,
    Claiming,
    Builders,
    Assassins,
    TileAction,
    Sale,
    CleanUp,
    Over,
}

impl Phase {
    /// Every phase.
    pub const ALL: [Self; 12] = {
        use Phase::*;
        [
            Setup, Bidding, Lifting, Landing, Sowing, Claiming, Builders, Assassins, TileAction,
            Sale, CleanUp, Over,
        ]
    };

    /// The name of each phase.
    pub const NAMES: [&str; 12] = [
        "setup",
        "bidding",
        "lifting",
        "landing",
        "sowing",
        "claiming",
        "builders",
        "assassins",
        "tile action",
        "sale",
        "clean-up",
        "over",
    ];

    /// The phase's name.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether this is part of one marker's turn.
    #[inline]
    pub fn in_turn(self) -> bool {
        (Self::Lifting..=Self::Sale).contains(&self)
    }

    /// Whether someone is bidding or taking a turn.
    #[inline]
    pub fn has_player(self) -> bool {
        (Self::Bidding..=Self::Sale).contains(&self)
    }
}
