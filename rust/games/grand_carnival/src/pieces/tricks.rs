//! Tricks of the Trade: cards that give an ability to those who meet a requirement in time.

use meeplekit_core::bits::ones;

/// The most cards in the deck.
pub(crate) const MAX_DECK: usize = 14;
/// The most cards in play.
pub(crate) const IN_PLAY: usize = 3;

/// What a card allows its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Attractions diagonally beside the end of a move gain a ticket too.
    DiagonalTickets,
    /// Guests may walk and stop on bare construction sites.
    WalkOnSites,
    /// One attraction may score as a size larger or smaller.
    ResizeAttraction,
    /// Guests may step diagonally.
    DiagonalSteps,
    /// Foundation tiles may be turned.
    TurnFoundations,
    /// Guests may pass through other guests.
    PassGuests,
}

impl Ability {
    pub(crate) const ALL: [Self; 6] = [
        Self::DiagonalTickets,
        Self::WalkOnSites,
        Self::ResizeAttraction,
        Self::DiagonalSteps,
        Self::TurnFoundations,
        Self::PassGuests,
    ];
    pub(crate) const NAMES: [&'static str; 6] = [
        "diagonal_tickets",
        "walk_on_sites",
        "resize_attraction",
        "diagonal_steps",
        "turn_foundations",
        "pass_guests",
    ];

    #[inline]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// What a card asks for some number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Requirement {
    Tickets,
    TicketsOnOneAttraction,
    AttractionsWithoutTickets,
    GuestsPastHalfway,
    NeighboursOfOneAttraction,
    Barkers,
    Attractions,
    Foundations,
    GuestsInBigTop,
}

impl Requirement {
    pub const ALL: [Self; 9] = [
        Self::Tickets,
        Self::TicketsOnOneAttraction,
        Self::AttractionsWithoutTickets,
        Self::GuestsPastHalfway,
        Self::NeighboursOfOneAttraction,
        Self::Barkers,
        Self::Attractions,
        Self::Foundations,
        Self::GuestsInBigTop,
    ];
    pub const NAMES: [&'static str; 9] = [
        "tickets",
        "tickets_on_one_attraction",
        "attractions_without_tickets",
        "guests_past_halfway",
        "neighbours_of_one_attraction",
        "barkers",
        "attractions",
        "foundations",
        "guests_in_big_top",
    ];
}

/// What a card says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trick {
    pub requirement: Requirement,
    pub at_least: u8,
    pub ability: Ability,
}

/// The cards in play, in the order of the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tricks {
    /// Their places in the deck, as bits.
    pub cards: u16,
    /// What they say, and then cards that nobody can claim.
    pub rules: [Trick; IN_PLAY],
    /// Those that somebody has claimed, as bits by their place here.
    pub claimed: u8,
}

impl Tricks {
    /// Those `cards` of the deck, unclaimed.
    pub fn new(deck: &[(String, Trick)], cards: u16) -> Self {
        let absent = Trick {
            requirement: Requirement::Tickets,
            at_least: u8::MAX,
            ability: Ability::PassGuests,
        };
        let mut rules = [absent; IN_PLAY];
        for (rule, card) in rules.iter_mut().zip(ones(cards)) {
            *rule = deck[card].1;
        }
        Self {
            cards,
            rules,
            claimed: 0,
        }
    }

    /// The places in the deck of some of the cards in play, given as bits by their place here.
    pub fn cards_at(self, places: u8) -> impl Iterator<Item = usize> {
        let is_wanted = move |&(place, _): &(usize, usize)| places >> place & 1 == 1;
        ones(self.cards)
            .enumerate()
            .filter(is_wanted)
            .map(|(_, card)| card)
    }
}
