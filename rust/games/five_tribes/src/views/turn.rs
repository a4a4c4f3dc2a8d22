//! The half-made turn as the separate facts that views, observations and keys list.

use meeplekit_core::Player;

use crate::Position;
use crate::board::{Colour, Heading, Pile, Tile};
use crate::pieces::cards::Cards;
use crate::pieces::djinns::Djinns;
use crate::pieces::turn::{Claim, Collected, EmptiedBy, Offer, Power, Turn};

impl Position {
    /// The meeples still to drop.
    #[inline]
    pub(crate) fn hand(&self) -> Pile {
        match self.turn {
            Turn::Landing { pile, .. } => pile,
            Turn::Sowing { hand, .. } => hand.pile,
            _ => Pile::EMPTY,
        }
    }

    /// The tile lifted or last dropped on, while meeples are in hand.
    #[inline]
    pub(crate) fn hand_at(&self) -> Option<Tile> {
        match self.turn {
            Turn::Landing { start, .. } => Some(start),
            Turn::Sowing { hand, .. } => Some(hand.at),
            _ => None,
        }
    }

    /// The direction of the hand's latest step.
    #[inline]
    pub(crate) fn heading(&self) -> Option<Heading> {
        match self.turn {
            Turn::Sowing { hand, .. } => hand.heading,
            _ => None,
        }
    }

    /// The tile that the hand has just left.
    #[inline(always)]
    pub(crate) fn came_from(&self) -> Option<Tile> {
        Some(self.hand_at()?.step(self.heading()?.opposite()))
    }

    /// The landing tile, until its action is done.
    #[inline]
    pub(crate) fn end(&self) -> Option<Tile> {
        match self.turn {
            Turn::Sowing { hand, .. } => Some(hand.end),
            Turn::Claiming(Claim { end, .. })
            | Turn::Builders(Collected { end, .. })
            | Turn::Assassins(Collected { end, .. })
            | Turn::TileAction { end } => Some(end),
            _ => None,
        }
    }

    /// The landing tribe until it has acted, and how many of it were collected.
    #[inline(always)]
    fn acting(&self) -> Option<(Colour, u8)> {
        match self.turn {
            Turn::Sowing { hand, .. } => Some((hand.colour, 0)),
            Turn::Claiming(Claim {
                emptied_by: EmptiedBy::Sowing { tribe, count },
                ..
            }) => Some((tribe, count)),
            Turn::Builders(builders) => Some((Colour::Builder, builders.count)),
            Turn::Assassins(assassins) => Some((Colour::Assassin, assassins.count)),
            _ => None,
        }
    }

    /// The landing tribe, until it has acted.
    #[inline]
    pub(crate) fn tribe(&self) -> Option<Colour> {
        self.acting().map(|(tribe, _)| tribe)
    }

    /// How many meeples were collected, until their tribe has acted.
    #[inline]
    pub(crate) fn collected(&self) -> u8 {
        self.acting().map_or(0, |(_, count)| count)
    }

    /// The goods of the sale under way.
    #[inline]
    pub(crate) fn sold(&self) -> Cards {
        match self.turn {
            Turn::Bidding { sold } | Turn::Sale { sold } => sold,
            _ => Cards::NONE,
        }
    }

    /// The powers paid for this turn.
    #[inline]
    pub(crate) fn used(&self) -> Djinns {
        self.used
    }

    /// The powers being resolved.
    #[inline]
    pub(crate) fn pending(&self) -> Djinns {
        self.power.map_or(Djinns::NONE, Power::djinns)
    }

    /// The tile being claimed, filled by Anun-Nak, or awaiting Iblis's second kill.
    #[inline]
    pub(crate) fn target(&self) -> Option<Tile> {
        match (self.turn, self.power) {
            (Turn::Claiming(Claim { tile, .. }), _)
            | (_, Some(Power::Filling { tile, .. } | Power::SecondKillOn { tile, .. })) => {
                Some(tile)
            }
            _ => None,
        }
    }

    /// The player awaiting Iblis's second kill.
    #[inline]
    pub(crate) fn opponent(&self) -> Option<Player> {
        match self.power {
            Some(Power::SecondKillOf { opponent }) => Some(opponent.into()),
            _ => None,
        }
    }

    /// The draws still due to a djinn.
    #[inline(always)]
    pub(crate) fn draws(&self) -> u8 {
        match (self.turn, self.power) {
            (
                Turn::Claiming(Claim {
                    emptied_by: EmptiedBy::Kill { cards_due },
                    ..
                }),
                _,
            )
            | (_, Some(Power::SecondKillOn { cards_due, .. })) => cards_due,
            (_, Some(Power::Filling { draws, .. } | Power::Kandicha { draws })) => draws,
            (_, Some(Power::Sibittis(offer))) => offer.draws,
            (_, Some(Power::Sloar)) => 1,
            _ => 0,
        }
    }

    #[inline]
    fn sibittis(&self) -> Offer {
        match self.power {
            Some(Power::Sibittis(offer)) => offer,
            _ => Offer::default(),
        }
    }

    /// The djinns that Sibittis drew and everyone knows.
    #[inline]
    pub(crate) fn offer(&self) -> Djinns {
        self.sibittis().known
    }

    /// The djinns that Sibittis drew and only the mover knows.
    #[inline]
    pub(crate) fn hidden_offer(&self) -> Djinns {
        self.sibittis().hidden
    }
}
