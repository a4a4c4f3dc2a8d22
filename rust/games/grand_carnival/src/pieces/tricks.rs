//! Tricks of the Trade: cards that give an ability to those who meet a requirement in time.

use meeplekit_core::bits::ones;

use crate::kernels::cells::TOP_HALF;
use crate::pieces::fairground::Fairground;
use crate::pieces::position::Position;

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

    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The names of what a card can ask for, in the order of [`Fairground::progress`].
pub(crate) const REQUIREMENTS: [&str; 9] = [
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

/// What a card says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trick {
    /// An index into [`REQUIREMENTS`].
    pub requirement: u8,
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
            requirement: 0,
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
}

impl Fairground {
    /// How far the player has come with each of the [`REQUIREMENTS`].
    #[inline(always)]
    pub(crate) fn progress(&self) -> [u8; REQUIREMENTS.len()] {
        [
            self.tickets.count_ones() as u8,
            self.most_tickets,
            self.ticketless,
            (self.guests & TOP_HALF).count_ones() as u8 + self.big_top,
            self.most_neighbours,
            self.barkers.count_ones() as u8,
            self.attraction_count,
            self.empty_slots.count_zeros() as u8,
            self.big_top,
        ]
    }

    /// Claims some of the Tricks in play, given as bits.
    #[inline(always)]
    pub(crate) fn claim(&mut self, tricks: &mut Tricks, claims: u8) {
        self.claimed |= claims;
        tricks.claimed |= claims;
        for place in ones(claims) {
            self.abilities |= tricks.rules[place].ability.bit();
        }
    }

    /// The names of the player's abilities.
    pub fn ability_names(&self) -> Vec<&'static str> {
        ones(self.abilities)
            .map(|ability| Ability::NAMES[ability])
            .collect()
    }
}

impl Position {
    /// As a turn ends, its player claims each Trick that they meet, and misses for good each other
    /// one that somebody holds: this was their first turn since that claim.
    #[inline(always)]
    pub(crate) fn check_tricks(&mut self) {
        let ground = &mut self.fairgrounds[usize::from(self.player & 3)];
        let (progress, mut met) = (ground.progress(), 0);
        for (place, trick) in self.tricks.rules.iter().enumerate() {
            met |= u8::from(progress[usize::from(trick.requirement)] >= trick.at_least) << place;
        }
        ground.claim(&mut self.tricks, met & !(ground.claimed | ground.closed));
        ground.closed = self.tricks.claimed & !ground.claimed;
    }
}
