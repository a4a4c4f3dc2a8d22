//! Action ids: their blocks, what each means, and its text.

use std::fmt;
use std::ops::Range;

use meeplekit_core::{Action, counted};

use crate::board::{COLOURS, Colour, Drops, Heading, TILES, Tile};
use crate::pieces::components::{CARD_COUNTS, CARD_NAMES, Card, FAKIR, GOODS, Piece, SLOT_COSTS};
use crate::pieces::djinns::{DEAR, DJINNS, Djinn, PAID, Payment};

const SLOTS: usize = SLOT_COSTS.len();
const TRIBES_ON_TILES: Action = (COLOURS * TILES) as Action;

/// By slot.
pub const BID: Action = 0;
/// By slot, then the fakirs given to Kumarbi.
pub const CUT_BID: Action = BID + SLOTS as Action;
/// By tile.
pub const LIFT: Action = cut_bids(SLOTS);
/// By colour, then tile.
pub const LAND: Action = LIFT + TILES as Action;
/// By heading, then colour.
pub const DROP: Action = LAND + TRIBES_ON_TILES;
pub const CLAIM: Action = DROP + Drops::COUNT as Action;
/// By the fakirs added.
pub const BUILD: Action = CLAIM + 1;
/// By colour, then tile.
pub const KILL: Action = BUILD + CARD_COUNTS[FAKIR] as Action + 1;
/// By seats after the mover's, then vizier or elder.
pub const KILL_HELD: Action = KILL + TRIBES_ON_TILES;
/// By piece.
pub const PLACE: Action = KILL_HELD + 6;
/// By place in the row.
pub const BUY: Action = PLACE + 2;
/// In the order of [`PAIRS`].
pub const BUY_PAIR: Action = BUY + 3;
/// By payment, then djinn.
pub const SUMMON: Action = BUY_PAIR + PAIRS.len() as Action;
pub const PASS: Action = SUMMON + 2 * DJINNS as Action;
/// By good.
pub const SELL: Action = PASS + 1;
pub const END_TURN: Action = SELL + GOODS as Action;
/// By payment, then djinn, of those that take that payment.
pub const USE: Action = END_TURN + 1;
/// By tile.
pub const TARGET: Action = USE + 2 * PAID.len() as Action - 1;
/// By djinn.
pub const KEEP: Action = TARGET + TILES as Action;
/// The number of ids.
pub const ACTIONS: Action = KEEP + DJINNS as Action;

/// The named blocks of ids.
pub const LAYOUT: [(&str, Range<Action>); 16] = [
    ("bid", BID..LIFT),
    ("lift", LIFT..LAND),
    ("land", LAND..DROP),
    ("drop", DROP..CLAIM),
    ("claim", CLAIM..BUILD),
    ("build", BUILD..KILL),
    ("kill", KILL..PLACE),
    ("place", PLACE..BUY),
    ("buy", BUY..SUMMON),
    ("summon", SUMMON..PASS),
    ("pass", PASS..SELL),
    ("sell", SELL..END_TURN),
    ("end_turn", END_TURN..USE),
    ("use", USE..TARGET),
    ("target", TARGET..KEEP),
    ("keep", KEEP..ACTIONS),
];

/// The pairs of places that a large market sells, so ordered that a shorter row has a prefix.
#[rustfmt::skip]
pub const PAIRS: [[u8; 2]; 15] = [
    [0, 1],
    [0, 2], [1, 2],
    [0, 3], [1, 3], [2, 3],
    [0, 4], [1, 4], [2, 4], [3, 4],
    [0, 5], [1, 5], [2, 5], [3, 5], [4, 5],
];

/// The id of a bid on `slot` with one fakir. Those with more follow, until the slot is free.
#[inline(always)]
pub const fn cut_bids(slot: usize) -> Action {
    CUT_BID + (slot * (slot - 1) / 2) as Action
}

/// The slot and the fakirs of a bid.
#[inline(always)]
pub fn bid_of(action: Action) -> (usize, usize) {
    if action < CUT_BID {
        return (usize::from(action - BID), 0);
    }
    let slot = (1..SLOTS).filter(|&slot| cut_bids(slot) <= action).count();
    (slot, usize::from(action - cut_bids(slot)) + 1)
}

/// The id in the `LAND` or `KILL` block for this colour on this tile.
#[inline(always)]
pub fn on_tile(block: Action, colour: Colour, tile: Tile) -> Action {
    block + (colour.index() * TILES + tile.index()) as Action
}

/// The colour and tile at this offset in the `LAND` or `KILL` block.
#[inline(always)]
pub fn colour_and_tile(offset: Action) -> (Colour, Tile) {
    let offset = usize::from(offset);
    (Colour::new(offset / TILES), Tile::new(offset % TILES))
}

/// The seats after the mover's, and the colour, of a `KILL_HELD` id.
#[inline(always)]
pub fn held_victim(action: Action) -> (usize, Colour) {
    let offset = usize::from(action - KILL_HELD);
    (offset / 2 + 1, Colour::new(offset % 2))
}

/// The djinn and payment of a `SUMMON` id.
#[inline(always)]
pub fn summons_of(action: Action) -> (Djinn, Payment) {
    let offset = usize::from(action - SUMMON);
    (Djinn::new(offset % DJINNS), Payment::ALL[offset / DJINNS])
}

/// The id that pays for a power in a way that it takes.
#[inline(always)]
pub const fn use_id(djinn: Djinn, payment: Payment) -> Action {
    let (by_elder, earlier) = (PAID.without(Djinn::Sloar), djinn.alone().0 - 1);
    USE + match payment {
        Payment::Elder => (by_elder.0 & earlier).count_ones(),
        Payment::Fakir => (PAID.0 & earlier).count_ones() + by_elder.len() as u32,
    } as Action
}

/// The djinn and payment of a `USE` id.
#[inline(always)]
pub fn use_of(action: Action) -> (Djinn, Payment) {
    const USES: [(Djinn, Payment); (TARGET - USE) as usize] = {
        let mut uses = [(Djinn::Sloar, Payment::Fakir); (TARGET - USE) as usize];
        let mut index = 0;
        while index < 2 * DJINNS {
            let (djinn, payment) = (Djinn::new(index / 2), Payment::ALL[index % 2]);
            if PAID.without(Djinn::Sloar).has(djinn) {
                uses[(use_id(djinn, payment) - USE) as usize] = (djinn, payment);
            }
            index += 1;
        }
        uses
    };
    USES[usize::from(action - USE)]
}

/// What an id means. Play reads ids directly, as each phase knows its blocks; words start here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Bid { slot: usize, fakirs: usize },
    Lift(Tile),
    Land(Colour, Tile),
    Drop(Heading, Colour),
    Claim,
    Build { fakirs: usize },
    Kill(Colour, Tile),
    KillHeld { seats_on: usize, colour: Colour },
    Place(Piece),
    Buy(usize),
    BuyPair([u8; 2]),
    Summon(Djinn, Payment),
    Pass,
    Sell(Card),
    EndTurn,
    Use(Djinn, Payment),
    Target(Tile),
    Keep(Djinn),
}

impl Move {
    /// The meaning of an id under [`ACTIONS`].
    pub fn of(action: Action) -> Self {
        let past = |block: Action| usize::from(action - block);
        match action {
            BID..LIFT => {
                let (slot, fakirs) = bid_of(action);
                Self::Bid { slot, fakirs }
            }
            LIFT..LAND => Self::Lift(Tile::new(past(LIFT))),
            LAND..DROP => {
                let (colour, tile) = colour_and_tile(action - LAND);
                Self::Land(colour, tile)
            }
            DROP..CLAIM => {
                let (heading, colour) = Drops::from_index(past(DROP));
                Self::Drop(heading, colour)
            }
            CLAIM => Self::Claim,
            BUILD..KILL => Self::Build {
                fakirs: past(BUILD),
            },
            KILL..KILL_HELD => {
                let (colour, tile) = colour_and_tile(action - KILL);
                Self::Kill(colour, tile)
            }
            KILL_HELD..PLACE => {
                let (seats_on, colour) = held_victim(action);
                Self::KillHeld { seats_on, colour }
            }
            PLACE..BUY => Self::Place(Piece::ALL[past(PLACE)]),
            BUY..BUY_PAIR => Self::Buy(past(BUY)),
            BUY_PAIR..SUMMON => Self::BuyPair(PAIRS[past(BUY_PAIR)]),
            SUMMON..PASS => {
                let (djinn, payment) = summons_of(action);
                Self::Summon(djinn, payment)
            }
            PASS => Self::Pass,
            SELL..END_TURN => Self::Sell(past(SELL)),
            END_TURN => Self::EndTurn,
            USE..TARGET => {
                let (djinn, payment) = use_of(action);
                Self::Use(djinn, payment)
            }
            TARGET..KEEP => Self::Target(Tile::new(past(TARGET))),
            KEEP.. => Self::Keep(Djinn::new(past(KEEP))),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |djinn: Djinn| djinn.name().to_lowercase();
        let with = |fakirs| match fakirs {
            0 => String::new(),
            _ => format!(" with {}", counted(fakirs, "fakir")),
        };
        let price = |payment, dear| match (payment, dear) {
            (Payment::Elder, false) => "elder",
            (Payment::Fakir, false) => "fakir",
            (Payment::Elder, true) => "two elders",
            (Payment::Fakir, true) => "elder and fakir",
        };
        match *self {
            Self::Bid { slot, fakirs } => write!(f, "bid {}{}", SLOT_COSTS[slot], with(fakirs)),
            Self::Lift(tile) => write!(f, "lift {}", tile.index()),
            Self::Land(colour, tile) => write!(f, "land {} on {}", colour.name(), tile.index()),
            Self::Drop(heading, colour) => write!(f, "drop {} {}", colour.name(), heading.name()),
            Self::Claim => write!(f, "claim"),
            Self::Build { fakirs } => write!(f, "build{}", with(fakirs)),
            Self::Kill(colour, tile) => write!(f, "kill {} on {}", colour.name(), tile.index()),
            Self::KillHeld { seats_on, colour } => {
                write!(f, "kill {} of player +{seats_on}", colour.name())
            }
            Self::Place(piece) => write!(f, "place {}", piece.name()),
            Self::Buy(place) => write!(f, "buy card {}", place + 1),
            Self::BuyPair([a, b]) => write!(f, "buy cards {} and {}", a + 1, b + 1),
            Self::Summon(djinn, payment) => {
                write!(f, "summon {} paying {}", name(djinn), price(payment, true))
            }
            Self::Pass => write!(f, "pass"),
            Self::Sell(good) => write!(f, "sell {}", CARD_NAMES[good]),
            Self::EndTurn => write!(f, "end turn"),
            Self::Use(djinn, payment) => {
                write!(
                    f,
                    "use {} paying {}",
                    name(djinn),
                    price(payment, DEAR.has(djinn))
                )
            }
            Self::Target(tile) => write!(f, "target {}", tile.index()),
            Self::Keep(djinn) => write!(f, "keep {}", name(djinn)),
        }
    }
}
