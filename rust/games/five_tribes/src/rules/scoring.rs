//! Final scoring, of a position or of a score pad.

use meeplekit_core::{Breakdown, Field, MAX_PLAYERS, Player, Result};

use crate::Position;
use crate::arrange::{read_cards, read_djinns};
use crate::board::{Colour, TILES};
use crate::pieces::cards::Cards;
use crate::pieces::components::{
    CARD_COUNTS, CARD_NAMES, FAKIR, GOODS, MEEPLES, Piece, TILE_VALUES,
};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::position::{MAX_GOLD, Seat};

/// The lines of the score pad.
const CATEGORIES: [&str; 8] = [
    "gold", "viziers", "elders", "djinns", "tiles", "palms", "palaces", "goods",
];

/// The points for each opponent who has fewer viziers.
pub const VIZIER_BONUS: i32 = 10;
/// The points of a palace.
pub const PALACE_POINTS: i32 = 5;

/// What a player's camels stand on.
struct Estate {
    tile_points: i32,
    palms: i32,
    palaces: i32,
}

impl Seat {
    /// The points of each of their viziers, without the bonus.
    #[inline(always)]
    pub fn vizier_points(&self) -> i32 {
        if self.djinns.has(Djinn::Jafaar) { 3 } else { 1 }
    }

    /// The points of each of their elders.
    #[inline(always)]
    pub fn elder_points(&self) -> i32 {
        if self.djinns.has(Djinn::Shamhat) {
            4
        } else {
            2
        }
    }

    /// The points of each of their palms.
    #[inline(always)]
    pub fn palm_points(&self) -> i32 {
        if self.djinns.has(Djinn::Haurvatat) {
            5
        } else {
            3
        }
    }

    /// Their line for each category; `table` is all the players, themselves included.
    #[inline(always)]
    fn points(&self, estate: &Estate, table: &[Seat]) -> [i32; CATEGORIES.len()] {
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
    pub(crate) fn breakdown(&self, players: usize, player: Player) -> Vec<(&'static str, i32)> {
        CATEGORIES
            .into_iter()
            .zip(self.points(players, player))
            .collect()
    }
}

/// Scores a list with a table for each player, giving each one's points by category.
///
/// Each player is held to what the box has, but the players together are not.
pub fn score_pad(players: &[Field]) -> Result<Vec<Breakdown>> {
    let (seats, estates): (Vec<_>, Vec<_>) =
        players.iter().map(read_line).collect::<Result<_>>()?;
    let line = |(seat, estate): (&Seat, &Estate)| {
        CATEGORIES
            .into_iter()
            .zip(seat.points(estate, &seats))
            .collect()
    };
    Ok(seats.iter().zip(&estates).map(line).collect())
}

fn read_line(line: &Field) -> Result<(Seat, Estate)> {
    line.only(&[CATEGORIES.as_slice(), &["fakirs", "name"]].concat())?;
    let count = |key, most: u8| Ok(line.get(key).int(0..=most)?.unwrap_or(0));
    let goods = line.get("goods");
    goods.only(&CARD_NAMES[..GOODS])?;
    let mut cards = read_cards(&goods)?.unwrap_or_default();
    cards[FAKIR] = count("fakirs", CARD_COUNTS[FAKIR])?;
    let seat = Seat {
        gold: line.get("gold").int(0..=MAX_GOLD)?.unwrap_or(0),
        viziers: count("viziers", MEEPLES.count(Colour::Vizier))?,
        elders: count("elders", MEEPLES.count(Colour::Elder))?,
        djinns: read_djinns(&line.get("djinns"))?.unwrap_or(Djinns::NONE),
        cards: Cards::from_counts(cards),
        ..Seat::default()
    };
    let tile_points = line.get("tiles").list_of(0..=TILES, |tile| {
        let value = tile.required(|tile| tile.int(i64::MIN..=i64::MAX))?;
        let printed = TILE_VALUES
            .iter()
            .any(|&printed| i64::from(printed) == value);
        let cause =
            format_args!("no tile is worth {value}; they are worth 4, 5, 6, 8, 10, 12 or 15");
        tile.ensure(printed, cause).map(|()| Some(value as i32))
    })?;
    let estate = Estate {
        tile_points: tile_points.into_iter().flatten().sum(),
        palms: count("palms", Piece::Palm.in_box())?.into(),
        palaces: count("palaces", Piece::Palace.in_box())?.into(),
    };
    Ok((seat, estate))
}
