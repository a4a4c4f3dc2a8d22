//! Everything on the table and in the hands.

use meeplekit_core::{MAX_PLAYERS, Player};

use crate::FiveTribes;
use crate::board::{Board, Pile, TileSet};
use crate::pieces::cards::CardPile;
use crate::pieces::components::{CARD_COUNTS, MEEPLES, STARTING_GOLD};
use crate::pieces::djinns::Djinns;
use crate::pieces::line::{Row, Track};
use crate::pieces::seat::Seat;
use crate::pieces::slots::Slots;
use crate::pieces::sultanate::Sultanate;
use crate::pieces::turn::{Phase, Power, Turn};

/// The count of rounds stops here. A game from the deal has at most 46.
pub const MAX_ROUND: u16 = 9_999;

/// What a chance node draws from. The numbers pick the seed's streams, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Source {
    Tiles = 0,
    Bag = 1,
    Cards = 2,
    Djinns = 3,
    Markers = 4,
}

/// The resource cards and djinns that nobody holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Supply {
    pub row: Row,
    pub deck: CardPile,
    pub discards: CardPile,
    pub djinn_row: Djinns,
    pub djinn_deck: Djinns,
    pub djinn_discards: Djinns,
}

impl Supply {
    /// The djinns that can yet be drawn, with a reshuffle if need be.
    #[inline]
    pub fn djinns_to_draw(&self) -> usize {
        (self.djinn_deck | self.djinn_discards).len()
    }
}

/// A position of Five Tribes. It is canonical: a field that means nothing now holds its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) board: Board,
    /// What `board.liftable()` gives, kept because both the end of the game and the next turn ask.
    /// Empty while the meeples are in motion: in set-up, a sowing, Anun-Nak's draws or Iblis's kills.
    pub(crate) liftable: TileSet,
    pub(crate) bag: Pile,
    pub(crate) sultanate: Sultanate,
    pub(crate) supply: Supply,
    /// Seats beyond the game's players stay empty.
    pub(crate) seats: [Seat; MAX_PLAYERS],
    pub(crate) turn: Turn,
    /// The power being resolved, during which the turn stands still.
    pub(crate) power: Option<Power>,
    /// The powers paid for this turn.
    pub(crate) used: Djinns,
    pub(crate) bid_order: Track,
    pub(crate) turn_order: Track,
    /// While bidding, the slots taken that cost gold.
    pub(crate) paid_slots: Slots,
    pub(crate) round: u16,
    pub(crate) last_round: bool,
    /// Whose bid or turn it is.
    pub(crate) player: u8,
    /// What is being drawn from, at a chance node.
    pub(crate) drawing: Option<Source>,
}

impl Position {
    /// Everything in the box, and the first tile about to be drawn.
    pub(crate) fn start(game: &FiveTribes) -> Self {
        let mut seats = [Seat::default(); MAX_PLAYERS];
        for seat in &mut seats[..game.players] {
            (seat.gold, seat.camels) = (STARTING_GOLD, game.camels());
        }
        Self {
            board: Board::EMPTY.matching_own_drops(game.match_own_drops),
            liftable: TileSet::EMPTY,
            bag: MEEPLES,
            sultanate: Sultanate::EMPTY,
            supply: Supply {
                deck: CardPile(CARD_COUNTS),
                djinn_deck: Djinns::ALL,
                ..Supply::default()
            },
            seats,
            turn: Turn::Setup,
            power: None,
            used: Djinns::NONE,
            bid_order: Track::default(),
            turn_order: Track::default(),
            paid_slots: Slots::NONE,
            round: 1,
            last_round: false,
            player: 0,
            drawing: Some(Source::Tiles),
        }
    }

    /// The meeples on the tiles.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The step of the game.
    #[inline]
    pub(crate) fn phase(&self) -> Phase {
        self.turn.phase()
    }

    /// Whether this is a chance node.
    #[inline]
    pub(crate) fn is_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    /// Whose bid or turn it is. The compiler knows it to be a seat.
    #[inline]
    pub(crate) fn player(&self) -> Player {
        usize::from(self.player) % MAX_PLAYERS
    }

    /// The belongings of the player whose bid or turn it is.
    #[inline]
    pub(crate) fn mover(&self) -> &Seat {
        &self.seats[self.player()]
    }

    #[inline]
    pub(crate) fn mover_mut(&mut self) -> &mut Seat {
        let player = self.player();
        &mut self.seats[player]
    }

    /// The tiles with a camel.
    #[inline]
    pub(crate) fn claimed(&self) -> TileSet {
        let [a, b, c, d] = &self.seats;
        a.tiles | b.tiles | c.tiles | d.tiles
    }

    /// The djinns that somebody owns.
    #[inline]
    pub(crate) fn summoned(&self) -> Djinns {
        let [a, b, c, d] = &self.seats;
        a.djinns | b.djinns | c.djinns | d.djinns
    }
}
