//! The actions: their ids, what each means, and its text.

use meeplekit_core::{Action, ActionSet, counted, listed};

use crate::board::{COLOURS, Colour, Heading, TILES, Tile, TileSet};
use crate::pieces::components::{CARD_COUNTS, CARD_NAMES, FAKIR, GOODS, Piece};
use crate::pieces::djinns::{DEAR, DJINNS, Djinn, Djinns, PAID, Payment};
use crate::pieces::market::{PAIRS, Wares};
use crate::pieces::slots::Bid;

meeplekit_core::actions! {
    "bid" {
        BID = Bid(bid: Bid = Bid::ALL) => ("bid {}{}", bid.printed(), with(bid.fakirs));
    }
    "lift" {
        LIFT = Lift(tile: Tile = Tile::ALL) => ("lift {tile}");
    }
    "land" {
        /// Chooses the last meeple of the sowing, and its tile.
        LAND = Land(tribe: Colour = Colour::ALL, tile: Tile = Tile::ALL)
            => ("land {} on {tile}", tribe.name());
    }
    "drop" {
        DROP = Drop(heading: Heading = Heading::ALL, tribe: Colour = Colour::ALL)
            => ("drop {} {}", tribe.name(), heading.name());
    }
    "claim" {
        CLAIM = Claim => ("claim");
    }
    "build" {
        BUILD = Build(fakirs: u8 = FAKIRS) => ("build{}", with(fakirs));
    }
    "kill" {
        KILL = Kill(tribe: Colour = Colour::ALL, tile: Tile = Tile::ALL)
            => ("kill {} on {tile}", tribe.name());
        /// Kills in front of the player so many seats after the mover.
        KILL_HELD = KillHeld(seats_on: u8 = [1, 2, 3], tribe: Colour = HELD)
            => ("kill {} of player +{seats_on}", tribe.name());
    }
    "place" {
        PLACE = Place(piece: Piece = Piece::ALL) => ("place {}", piece.name());
    }
    "buy" {
        /// Buys the card at this place in the row.
        BUY = Buy(place: u8 = Wares::SINGLES) => ("buy card {}", place + 1);
        BUY_PAIR = BuyPair(places: [u8; 2] = PAIRS)
            => ("buy cards {} and {}", places[0] + 1, places[1] + 1);
    }
    "summon" {
        SUMMON = Summon(payment: Payment = Payment::ALL, djinn: Djinn = Djinn::ALL)
            => ("summon {} paying {}", lower(djinn), price(payment, true));
    }
    "pass" {
        PASS = Pass => ("pass");
    }
    "sell" {
        SELL = Sell(good: u8 = listed!(GOODS, |good| good as u8))
            => ("sell {}", CARD_NAMES[usize::from(good)]);
    }
    "end_turn" {
        END_TURN = EndTurn => ("end turn");
    }
    "use" {
        /// Pays for a djinn's power.
        USE = Use(way: (Payment, Djinn) = USES)
            => ("use {} paying {}", lower(way.1), price(way.0, DEAR.has(way.1)));
    }
    "target" {
        TARGET = Target(tile: Tile = Tile::ALL) => ("target {tile}");
    }
    "keep" {
        /// Keeps one of the djinns that Sibittis drew.
        KEEP = Keep(djinn: Djinn = Djinn::ALL) => ("keep {}", lower(djinn));
    }
}

/// Each number of fakirs that a hand can hold.
const FAKIRS: [u8; CARD_COUNTS[FAKIR] as usize + 1] = listed!(_, |fakirs| fakirs as u8);
/// The tribes that players keep in front of them.
const HELD: [Colour; 2] = [Colour::Vizier, Colour::Elder];

/// Each power that an elder pays for, then each that a fakir does.
const USES: [(Payment, Djinn); 2 * PAID.len() - 1] = {
    let mut uses = [(Payment::Fakir, Djinn::Sloar); _];
    let mut each = 0;
    while each < 2 * Djinn::ALL.len() {
        let (payment, djinn) = (Payment::ALL[each % 2], Djinn::new(each / 2));
        if payment.powers().has(djinn) {
            uses[use_index(payment, djinn)] = (payment, djinn);
        }
        each += 1;
    }
    uses
};

/// The place in the `USE` block of a way to pay that the djinn takes.
const fn use_index(payment: Payment, djinn: Djinn) -> usize {
    let earlier = match payment {
        Payment::Elder => 0,
        Payment::Fakir => Payment::Elder.powers().len(),
    };
    earlier + payment.powers().count_before(djinn)
}

/// The bit from `USE` of a way to pay that the djinn takes.
#[inline]
pub fn use_bit(payment: Payment, djinn: Djinn) -> u64 {
    static BITS: [[u32; DJINNS]; 2] = listed!(2, |payment| {
        let (mut bits, mut djinn) = ([0; DJINNS], 0);
        while djinn < DJINNS {
            bits[djinn] = 1 << use_index(Payment::ALL[payment], Djinn::new(djinn));
            djinn += 1;
        }
        bits
    });
    BITS[payment as usize][djinn as usize].into()
}

/// The id in the `LAND` or `KILL` block for this colour on this tile.
#[inline]
pub fn on_tile(block: Action, colour: Colour, tile: Tile) -> Action {
    block + (colour.index() * TILES + tile.index()) as Action
}

/// Adds several runs of ids as one batch, which is faster. Each is its first id and a bit for each
/// id from there; they ascend, and all lie within 64 ids of the first.
#[inline]
pub fn offer_together<const N: usize>(legal: &mut ActionSet, runs: [(Action, u64); N]) {
    let (first, mut all) = (runs[0].0, 0);
    for (start, bits) in runs {
        debug_assert!(bits.leading_zeros() >= u32::from(start - first));
        all |= bits << (start - first);
    }
    legal.add(first, all);
}

/// Adds the ids of the `LAND` or `KILL` block for these tiles of each colour.
#[inline(always)]
pub fn offer_by_colour(legal: &mut ActionSet, block: Action, tiles: [TileSet; COLOURS]) {
    let run = |colour: Colour| {
        let first = on_tile(block, colour, Tile::ALL[0]);
        (first, tiles[colour.index()].bits().into())
    };
    offer_together(legal, [run(Colour::Vizier), run(Colour::Elder)]);
    offer_together(legal, [run(Colour::Merchant), run(Colour::Builder)]);
    offer_together(legal, [run(Colour::Assassin)]);
}

/// The run of the `SUMMON` block for these djinns, paid for in this way.
#[inline]
pub fn summon_run(payment: Payment, djinns: Djinns) -> (Action, u64) {
    (
        SUMMON + (payment as usize * DJINNS) as Action,
        djinns.0.into(),
    )
}

/// The bits of a block that counts from 0, up to and with `most`.
#[inline]
pub fn up_to(most: usize) -> u64 {
    (2 << most) - 1
}

/// Viziers and elders in front of opponents, a bit for each id of the `KILL_HELD` block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldVictims(u64);

impl HeldVictims {
    /// Nobody.
    pub const NONE: Self = Self(0);

    /// Adds what the player so many seats after the mover has of each of [`HELD`].
    #[inline]
    pub fn with(self, seats_on: usize, [vizier, elder]: [bool; HELD.len()]) -> Self {
        let held = u64::from(vizier) | u64::from(elder) << 1;
        Self(self.0 | held << (HELD.len() * (seats_on - 1)))
    }

    /// Whether there is nobody.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set as bits from `KILL_HELD`.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }
}

fn lower(djinn: Djinn) -> String {
    djinn.name().to_lowercase()
}

fn with(fakirs: u8) -> String {
    match fakirs {
        0 => String::new(),
        _ => format!(" with {}", counted(fakirs.into(), "fakir")),
    }
}

fn price(payment: Payment, dear: bool) -> &'static str {
    match (payment, dear) {
        (Payment::Elder, false) => "elder",
        (Payment::Fakir, false) => "fakir",
        (Payment::Elder, true) => "two elders",
        (Payment::Fakir, true) => "elder and fakir",
    }
}
