//! Everything on the table and in the hands.
//!
//! A position is canonical: a field that means nothing in the current phase holds its default.

use meeplekit_core::{MAX_PLAYERS, Player};

use crate::FiveTribes;
use crate::board::{Board, Hand, Pile, Tile, TileSet};
use crate::pieces::cards::{CardPile, Cards};
use crate::pieces::components::{CARD_COUNTS, MEEPLES, STARTING_GOLD};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::line::{Row, Track};
use crate::pieces::sultanate::Sultanate;

/// Gold stops here, far past what a game can earn, so that it fits an observation.
pub const MAX_GOLD: u16 = 30_000;
/// The count of rounds stops here. A game from the deal has at most 46.
pub const MAX_ROUND: u16 = 9_999;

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
    #[inline(always)]
    pub fn in_turn(self) -> bool {
        (Self::Lifting..=Self::Sale).contains(&self)
    }

    /// Whether someone is bidding or taking a turn.
    #[inline(always)]
    pub fn has_player(self) -> bool {
        (Self::Bidding..=Self::Sale).contains(&self)
    }

    /// Whether the turn has a landing tile whose action is not yet done.
    #[inline(always)]
    pub fn has_end(self) -> bool {
        (Self::Sowing..=Self::TileAction).contains(&self)
    }
}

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

/// One player's belongings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seat {
    /// The whole hand.
    pub cards: Cards,
    /// The part of the hand that the others have not seen.
    pub hidden: Cards,
    pub djinns: Djinns,
    /// The tiles that carry their camels.
    pub tiles: TileSet,
    pub gold: u16,
    pub viziers: u8,
    pub elders: u8,
    /// The camels not yet placed.
    pub camels: u8,
}

impl Seat {
    /// Takes gold from the bank.
    #[inline(always)]
    pub fn earn(&mut self, gold: usize) {
        self.gold = (self.gold + gold as u16).min(MAX_GOLD);
    }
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

/// The half-made turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The sowing. Its colour stays until the tribe has acted, and its end until the tile has.
    pub hand: Hand,
    /// The goods of the sale under way.
    pub sold: Cards,
    /// The powers paid for.
    pub used: Djinns,
    /// The powers being resolved.
    pub pending: Djinns,
    /// The djinns that Sibittis drew and everyone knows.
    pub offer: Djinns,
    /// The djinns that Sibittis drew and only the mover knows.
    pub hidden_offer: Djinns,
    /// The tile being claimed, filled by Anun-Nak, or awaiting Iblis's second kill.
    pub target: Option<Tile>,
    /// The player awaiting Iblis's second kill.
    pub opponent: Option<u8>,
    /// How many meeples were collected, until their tribe has acted.
    pub collected: u8,
    /// The draws still due to a djinn.
    pub draws: u8,
}

/// A position of Five Tribes.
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
    pub(crate) bid_order: Track,
    pub(crate) turn_order: Track,
    /// While bidding, the slots taken that cost gold, a bit each.
    pub(crate) paid_slots: u8,
    pub(crate) round: u16,
    pub(crate) last_round: bool,
    pub(crate) phase: Phase,
    /// Whose bid or turn it is.
    pub(crate) player: u8,
    /// What is being drawn from, at a chance node.
    pub(crate) drawing: Option<Source>,
}

const _: () = assert!(size_of::<meeplekit_core::State<FiveTribes>>() <= 512);

impl Position {
    /// Everything in the box, and the first tile about to be drawn.
    pub(crate) fn start(game: &FiveTribes) -> Self {
        let mut seats = [Seat::default(); MAX_PLAYERS];
        for seat in &mut seats[..game.players] {
            (seat.gold, seat.camels) = (STARTING_GOLD, game.camels());
        }
        Self {
            board: Board::EMPTY,
            liftable: TileSet::EMPTY,
            bag: MEEPLES,
            sultanate: Sultanate::EMPTY,
            supply: Supply {
                deck: CardPile(CARD_COUNTS),
                djinn_deck: Djinns::ALL,
                ..Supply::default()
            },
            seats,
            turn: Turn::default(),
            bid_order: Track::default(),
            turn_order: Track::default(),
            paid_slots: 0,
            round: 1,
            last_round: false,
            phase: Phase::Setup,
            player: 0,
            drawing: Some(Source::Tiles),
        }
    }

    /// The meeples on the tiles.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose bid or turn it is. The compiler knows it to be a seat.
    #[inline(always)]
    pub(crate) fn player(&self) -> Player {
        usize::from(self.player) % MAX_PLAYERS
    }

    /// The belongings of the player whose bid or turn it is.
    #[inline(always)]
    pub(crate) fn mover(&self) -> &Seat {
        &self.seats[self.player()]
    }

    #[inline(always)]
    pub(crate) fn mover_mut(&mut self) -> &mut Seat {
        let player = self.player();
        &mut self.seats[player]
    }

    /// The tiles with a camel.
    #[inline(always)]
    pub(crate) fn claimed(&self) -> TileSet {
        let [a, b, c, d] = &self.seats;
        a.tiles | b.tiles | c.tiles | d.tiles
    }

    /// The djinns that somebody owns.
    #[inline(always)]
    pub(crate) fn summoned(&self) -> Djinns {
        let [a, b, c, d] = &self.seats;
        a.djinns | b.djinns | c.djinns | d.djinns
    }

    /// Pays the owner of Ba'al, Marid, Monkir or Nekir for what the mover did: 1 gold if that is
    /// the mover, 2 if not. Marid pays only for the tile in `on`.
    #[inline(always)]
    pub(crate) fn pay_tribute(&mut self, djinn: Djinn, on: Option<Tile>) {
        if self.summoned().has(djinn) {
            let mover = self.player();
            for (player, seat) in self.seats.iter_mut().enumerate() {
                let due = seat.djinns.has(djinn) & on.is_none_or(|tile| seat.tiles.contains(tile));
                seat.earn(usize::from(due) << usize::from(player != mover));
            }
        }
    }
}

#[allow(dead_code)]
impl Position {
    /// The step of the game.
    #[inline(always)]
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// Whether this is a chance node.
    #[inline(always)]
    pub(crate) fn is_drawing(&self) -> bool {
        self.drawing.is_some()
    }

    /// The meeples still to drop.
    #[inline(always)]
    pub(crate) fn hand(&self) -> Pile {
        self.turn.hand.pile
    }

    /// The tile being claimed or aimed at.
    #[inline(always)]
    pub(crate) fn target(&self) -> Option<Tile> {
        self.turn.target
    }

    /// The tribe that is yet to act.
    #[inline(always)]
    pub(crate) fn tribe(&self) -> Option<crate::board::Colour> {
        self.has_tribe().then_some(self.turn.hand.colour)
    }

    /// The player awaiting Iblis's second kill.
    #[inline(always)]
    pub(crate) fn opponent(&self) -> Option<Player> {
        self.turn.opponent.map(usize::from)
    }

    /// How many meeples were collected.
    #[inline(always)]
    pub(crate) fn collected(&self) -> u8 {
        self.turn.collected
    }

    /// The draws still due to a djinn.
    #[inline(always)]
    pub(crate) fn draws(&self) -> u8 {
        self.turn.draws
    }

    /// The goods of the sale under way.
    #[inline(always)]
    pub(crate) fn sold(&self) -> Cards {
        self.turn.sold
    }

    /// The powers paid for.
    #[inline(always)]
    pub(crate) fn used(&self) -> Djinns {
        self.turn.used
    }

    /// The powers being resolved.
    #[inline(always)]
    pub(crate) fn pending(&self) -> Djinns {
        self.turn.pending
    }

    /// The djinns that Sibittis drew and everyone knows.
    #[inline(always)]
    pub(crate) fn offer(&self) -> Djinns {
        self.turn.offer
    }

    /// The djinns that Sibittis drew and only the mover knows.
    #[inline(always)]
    pub(crate) fn hidden_offer(&self) -> Djinns {
        self.turn.hidden_offer
    }
}
