//! What the rules report. `docs/five_tribes.md` has the table that users read.

use meeplekit_core::{MAX_PLAYERS, Player};

use crate::board::{Colour, Pile, Tile};
use crate::pieces::cards::Cards;
use crate::pieces::components::{Card, Piece};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::turn::Phase;

/// One thing that happens. A price is reported before what it pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Something that a player does, or gets.
    Player(Player, Deed),
    /// Something that happens to the table.
    Table(Event),
}

/// What a player does, or gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Their marker goes to this place of the turn order, on the slot with this figure if on any.
    Bid {
        slot: Option<u16>,
        place: usize,
    },
    /// Their marker goes back to the bid track.
    BeginTurn,
    /// They leave out this step.
    Pass(Phase),
    Lift {
        tile: Tile,
        pile: Pile,
    },
    /// They choose the last meeple and its tile.
    Aim {
        tile: Tile,
        tribe: Colour,
    },
    Drop {
        source: Tile,
        tile: Tile,
        tribe: Colour,
        last: bool,
    },
    Collect {
        tile: Tile,
        tribe: Colour,
        count: u8,
        kept: bool,
    },
    Claim(Tile),
    Kill {
        tribe: Colour,
        victim: Victim,
        kept: bool,
    },
    Place {
        piece: Piece,
        tile: Tile,
    },
    /// They take the card at this place of the row as it now is.
    TakeCard {
        card: Card,
        place: usize,
    },
    Sell {
        card: Card,
        hidden: bool,
    },
    Pay {
        gold: u16,
        reason: Reason,
    },
    Earn {
        gold: u16,
        reason: Reason,
    },
    /// Elders go back to the bag.
    SpendElders(u8),
    /// Fakirs go to the discards, of which so many were `hidden`.
    SpendFakirs {
        count: usize,
        hidden: usize,
    },
    Summon(Djinn),
    Use(Djinn),
    Target(Tile),
    /// They draw unseen by the others, to whom the face is `None`.
    DrawCard(Option<Card>),
    /// As `DrawCard`.
    DrawDjinn(Option<Djinn>),
    Keep {
        djinn: Djinn,
        discarded: Djinns,
    },
    /// Counting tells everyone these hidden cards.
    ShowCards(Cards),
    /// Counting tells everyone these djinns that Sibittis drew.
    ShowDjinns(Djinns),
    EndTurn,
}

/// What happens to the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    LayTile {
        tile: Tile,
        kind: usize,
    },
    /// A meeple comes out of the bag.
    AddMeeple {
        tile: Tile,
        tribe: Colour,
    },
    /// A marker of this player joins the bid track.
    AddMarker(Player),
    RevealCard(Card),
    RevealDjinn(Djinn),
    ReshuffleCards,
    ReshuffleDjinns,
    BeginRound(u16),
    /// The end of the game is triggered.
    LastRound,
    /// Each seat's score, which is `secret` if it counts hidden cards.
    EndGame {
        scores: [Option<i32>; MAX_PLAYERS],
        secret: [bool; MAX_PLAYERS],
    },
}

/// Where an assassin's victim stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    On(Tile),
    HeldBy(Player),
}

/// Why gold changes hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Bid,
    Market,
    Builders,
    Sale,
    Djinn(Djinn),
}
