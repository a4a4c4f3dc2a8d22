//! The score pad: each player's belongings at a real table, as counts.

use meeplekit_core::{Breakdown, Field, Result};

use crate::board::Colour;
use crate::pieces::cards::Cards;
use crate::pieces::components::{
    CARD_COUNTS, CARD_KINDS, CARD_NAMES, FAKIR, GOODS, MEEPLES, MOST_CAMELS, Piece, TILE_COUNTS,
    TILE_VALUES,
};
use crate::pieces::djinns::Djinns;
use crate::pieces::reading::read_djinns;
use crate::pieces::seat::{MAX_GOLD, Seat};
use crate::rules::scoring::{CATEGORIES, Estate};

/// What the players so far have taken out of the box.
#[derive(Default)]
struct Taken {
    viziers: u8,
    elders: u8,
    palms: u8,
    palaces: u8,
    cards: [u8; CARD_KINDS],
    djinns: Djinns,
    /// The printed values.
    tiles: Vec<u8>,
}

/// Scores a table for each player. Together they may hold no more than the box does.
pub fn score(players: &[Field]) -> Result<Vec<Breakdown>> {
    let mut taken = Taken::default();
    let lines = players.iter().map(|line| read_line(line, &mut taken));
    let (seats, estates): (Vec<_>, Vec<_>) = lines.collect::<Result<_>>()?;
    let line = |(seat, estate): (&Seat, &Estate)| {
        CATEGORIES
            .into_iter()
            .zip(seat.points(estate, &seats))
            .collect()
    };
    Ok(seats.iter().zip(&estates).map(line).collect())
}

/// A count of something that the box has `most` of, which is added to those `taken`.
fn take(field: &Field, taken: &mut u8, most: u8) -> Result<u8> {
    let count = field.int(0..=most)?.unwrap_or(0);
    *taken += count;
    let cause = format_args!("makes {taken} among the players, and the box has {most}");
    field.ensure(*taken <= most, cause).map(|()| count)
}

fn read_line(line: &Field, taken: &mut Taken) -> Result<(Seat, Estate)> {
    line.only(&[CATEGORIES.as_slice(), &["fakirs", "name"]].concat())?;
    let goods = line.get("goods");
    goods.only(&CARD_NAMES[..GOODS])?;
    let mut cards = [0; CARD_KINDS];
    for (card, count) in cards.iter_mut().enumerate() {
        let field = match card {
            FAKIR => line.get("fakirs"),
            good => goods.get(CARD_NAMES[good]),
        };
        *count = take(&field, &mut taken.cards[card], CARD_COUNTS[card])?;
    }
    let djinns = read_djinns(&line.get("djinns"))?.unwrap_or_default();
    if let Some(twice) = (djinns & taken.djinns).iter().next() {
        return Err(line
            .get("djinns")
            .error(format_args!("{} is another player's", twice.name())));
    }
    taken.djinns = taken.djinns | djinns;
    let seat = Seat {
        gold: line.get("gold").int(0..=MAX_GOLD)?.unwrap_or(0),
        viziers: take(
            &line.get("viziers"),
            &mut taken.viziers,
            MEEPLES.count(Colour::Vizier),
        )?,
        elders: take(
            &line.get("elders"),
            &mut taken.elders,
            MEEPLES.count(Colour::Elder),
        )?,
        djinns,
        cards: Cards::from_counts(cards),
        ..Seat::default()
    };
    let tiles = line.get("tiles").list_of(0..=MOST_CAMELS.into(), |tile| {
        take_tile(tile, &mut taken.tiles).map(Some)
    })?;
    let estate = Estate {
        tile_points: tiles.into_iter().flatten().map(i32::from).sum(),
        palms: take(&line.get("palms"), &mut taken.palms, Piece::Palm.in_box())?.into(),
        palaces: take(
            &line.get("palaces"),
            &mut taken.palaces,
            Piece::Palace.in_box(),
        )?
        .into(),
    };
    Ok((seat, estate))
}

/// A tile's printed value, which is added to those `taken`.
fn take_tile(field: &Field, taken: &mut Vec<u8>) -> Result<u8> {
    let value = field.required(|field| field.int(i64::MIN..=i64::MAX))?;
    let kinds = TILE_VALUES.into_iter().zip(TILE_COUNTS);
    let worth_it = kinds.filter(|&(printed, _)| i64::from(printed) == value);
    let most: usize = worth_it.map(|(_, copies)| usize::from(copies)).sum();
    let cause = format_args!("no tile is worth {value}; they are worth 4, 5, 6, 8, 10, 12 or 15");
    field.ensure(most > 0, cause)?;
    let value = value as u8;
    taken.push(value);
    let count = taken.iter().filter(|&&other| other == value).count();
    let cause =
        format_args!("makes {count} tiles worth {value} among the players, and the box has {most}");
    field.ensure(count <= most, cause).map(|()| value)
}
