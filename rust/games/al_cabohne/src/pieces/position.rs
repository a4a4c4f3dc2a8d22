//! Everything on the table and in the hands.

use std::hint::select_unpredictable;

use meeplekit_core::Player;

use crate::pieces::cards::{Beans, Counts, Deck, LastCoins, Piles};
use crate::pieces::components::{Boss, COPIES};
use crate::pieces::discards::Discards;
use crate::pieces::hand::Hand;
use crate::pieces::mafia::Mafia;

/// The steps of a game, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Phase {
    Setup,
    Deal,
    Leftovers,
    Tribute,
    Plant,
    PlantSecond,
    BeforeReveal,
    Reveal,
    Cultivate,
    Gift,
    BeforeDraw,
    Draw,
    Over,
}

/// How many phases there are.
pub const PHASES: usize = Phase::Over as usize + 1;

impl Phase {
    pub const ALL: [Self; PHASES] = [
        Self::Setup,
        Self::Deal,
        Self::Leftovers,
        Self::Tribute,
        Self::Plant,
        Self::PlantSecond,
        Self::BeforeReveal,
        Self::Reveal,
        Self::Cultivate,
        Self::Gift,
        Self::BeforeDraw,
        Self::Draw,
        Self::Over,
    ];

    pub const NAMES: [&str; PHASES] = [
        "setup",
        "deal",
        "leftovers",
        "tribute",
        "plant",
        "plant_second",
        "before_reveal",
        "reveal",
        "cultivate",
        "gift",
        "before_draw",
        "draw",
        "over",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether a card is drawn in this phase.
    #[inline]
    pub fn is_chance(self) -> bool {
        matches!(self, Self::Setup | Self::Deal | Self::Reveal | Self::Draw)
    }
}

/// What one player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Farm {
    pub hand: Hand,
    /// No bean grows in two fields, so a field needs no name but its bean.
    pub fields: Piles,
    pub third_field: bool,
    pub coins: u8,
    /// Empty with a third field, as nothing else depends on the order of coins.
    pub last_coins: LastCoins,
}

impl Farm {
    #[inline]
    pub fn field_count(&self) -> u8 {
        2 + u8::from(self.third_field)
    }

    /// The beans that have a place.
    #[inline]
    pub fn plantable(&self) -> Beans {
        let has_room = self.fields.beans().len() != self.field_count();
        select_unpredictable(has_room, Beans::ALL, self.fields.beans())
    }

    #[inline]
    pub fn can_buy(&self) -> bool {
        self.last_coins.is_full()
    }
}

/// A position of Al Cabohne.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The active player's, then the other's, which stays blank in a solo game. Swapping them
    /// once a turn costs less than finding the active one at every step.
    pub(crate) farms: [Farm; 2],
    pub(crate) mafia: Mafia,
    /// The revealed piles.
    pub(crate) table: Piles,
    pub(crate) deck: Deck,
    pub(crate) discards: Discards,
    /// The cards that are somebody's coins.
    pub(crate) coin_cards: Counts,
    pub(crate) phase: Phase,
    /// 0 until the cards are dealt. No game takes more than 71.
    pub(crate) turn: u8,
    /// The seat whose turn it is.
    pub(crate) active: u8,
    /// Whether the first of the turn's two closing cards has been drawn.
    pub(crate) drawn: bool,
    /// How often the deck has run out.
    pub(crate) run_outs: u8,
}

impl Position {
    /// The position before the set-up.
    pub(crate) fn start(is_solo: bool) -> Self {
        let mut farms = [Farm::default(); 2];
        farms[0].third_field = is_solo;
        Self {
            farms,
            mafia: Mafia::new(Boss::in_game(is_solo).len()),
            table: Piles::default(),
            deck: Deck::new(COPIES),
            discards: Discards::EMPTY,
            coin_cards: Counts::default(),
            phase: Phase::Setup,
            turn: 0,
            active: 0,
            drawn: false,
            run_outs: 0,
        }
    }

    #[inline]
    pub(crate) fn seat(&self) -> Player {
        usize::from(self.active & 1)
    }

    /// What the active player has.
    #[inline]
    pub(crate) fn farm(&self) -> &Farm {
        &self.farms[0]
    }

    /// What the player in `seat` has.
    #[inline]
    pub(crate) fn farm_of(&self, seat: Player) -> &Farm {
        &self.farms[self.seat() ^ seat]
    }

    #[inline]
    pub(crate) fn farm_of_mut(&mut self, seat: Player) -> &mut Farm {
        &mut self.farms[self.seat() ^ seat]
    }

    /// Makes the other seat the active one.
    #[inline]
    pub(crate) fn change_seats(&mut self) {
        self.active ^= 1;
        self.farms.swap(0, 1);
    }

    #[inline]
    pub(crate) fn farm_mut(&mut self) -> &mut Farm {
        &mut self.farms[0]
    }

    /// Whether the deck was turned over, so that all know its order and each card that it gave.
    #[inline]
    pub(crate) fn is_deck_known(&self) -> bool {
        self.discards.was_turned()
    }

    /// The mafia's coins if the game ended now, with the bosses' fields sold.
    #[inline]
    pub fn mafia_score(&self) -> i32 {
        (self.mafia.coins + self.mafia.crops().harvest_value()).into()
    }
}
