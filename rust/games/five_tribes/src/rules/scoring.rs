//! Final scoring.

use meeplekit_core::{Breakdown, MAX_PLAYERS, Player};

use crate::Position;
use crate::pieces::components::Piece;
use crate::pieces::djinns::Djinn;
use crate::pieces::seat::Seat;

/// The lines of the score pad.
pub const CATEGORIES: [&str; 8] = [
    "gold", "viziers", "elders", "djinns", "tiles", "palms", "palaces", "goods",
];

/// The points for each opponent who has fewer viziers.
pub const VIZIER_BONUS: i32 = 10;
/// The points of a palace.
pub const PALACE_POINTS: i32 = 5;

/// What a player's camels stand on.
pub struct Estate {
    pub tile_points: i32,
    pub palms: i32,
    pub palaces: i32,
}

impl Seat {
    /// The points of each of their viziers, without the bonus.
    #[inline]
    pub fn vizier_points(&self) -> i32 {
        if self.djinns.has(Djinn::Jafaar) { 3 } else { 1 }
    }

    /// The points of each of their elders.
    #[inline]
    pub fn elder_points(&self) -> i32 {
        if self.djinns.has(Djinn::Shamhat) {
            4
        } else {
            2
        }
    }

    /// The points of each of their palms.
    #[inline]
    pub fn palm_points(&self) -> i32 {
        if self.djinns.has(Djinn::Haurvatat) {
            5
        } else {
            3
        }
    }

    /// Their line for each category; `table` is all the players, themselves included.
    #[inline(always)]
    pub fn points(&self, estate: &Estate, table: &[Seat]) -> [i32; CATEGORIES.len()] {
        let outnumbered = table
            .iter()
            .filter(|other| other.viziers < self.viziers)
            .count() as i32;
        let wilds = usize::from(self.djinns.has(Djinn::AlAmin)) * self.cards.fakirs() / 2;
        [
            self.gold.into(),
            i32::from(self.viziers) * self.vizier_points() + VIZIER_BONUS * outnumbered,
            i32::from(self.elders) * self.elder_points(),
            self.djinns.iter().map(Djinn::points).sum(),
            estate.tile_points,
            estate.palms * self.palm_points(),
            estate.palaces * PALACE_POINTS,
            self.cards.worth(wilds),
        ]
    }
}

impl Position {
    #[inline(always)]
    fn points(&self, players: usize, player: Player) -> [i32; CATEGORIES.len()] {
        let (seat, sultanate) = (&self.seats[player], &self.sultanate);
        let estate = Estate {
            tile_points: sultanate.value(seat.tiles),
            palms: sultanate.pieces(Piece::Palm).on(seat.tiles),
            palaces: sultanate.pieces(Piece::Palace).on(seat.tiles),
        };
        seat.points(&estate, &self.seats[..players])
    }

    /// Each seat's points if the game ended now.
    #[inline(always)]
    pub(crate) fn scores(&self, players: usize) -> [i32; MAX_PLAYERS] {
        let mut scores = [0; MAX_PLAYERS];
        for (player, score) in scores[..players].iter_mut().enumerate() {
            *score = self.points(players, player).iter().sum();
        }
        scores
    }

    /// One player's points by category.
    pub(crate) fn breakdown(&self, players: usize, player: Player) -> Breakdown {
        CATEGORIES
            .into_iter()
            .zip(self.points(players, player))
            .collect()
    }
}
