//! Reading the values that several keys hold.

use std::fmt::Display;

use meeplekit_core::{Field, Result};

use crate::board::{Pile, TILES, Tile};
use crate::pieces::components::{CARD_COUNTS, CARD_KINDS, CARD_NAMES};
use crate::pieces::djinns::{DJINN_NAMES, DJINNS, Djinn, Djinns};

/// Fails unless `field` is absent or has the value that the rest of the position gives it.
pub fn check_implied<T: PartialEq + Display>(
    field: &Field,
    given: Option<T>,
    implied: T,
) -> Result<()> {
    match given {
        Some(given) if given != implied => Err(field.error(format_args!(
            "is {given}, but the rest of the position makes it {implied}"
        ))),
        _ => Ok(()),
    }
}

pub fn check_counts<const N: usize>(
    field: &Field,
    names: &[&str; N],
    implied: [u8; N],
) -> Result<()> {
    let given = field.counts(names, u8::MAX)?.unwrap_or(implied);
    (0..N).try_for_each(|kind| {
        check_implied(&field.get(names[kind]), Some(given[kind]), implied[kind])
    })
}

pub fn read_tile(field: &Field) -> Result<Option<Tile>> {
    Ok(field.int(0..=TILES - 1)?.map(Tile::new))
}

pub fn read_pile(field: &Field) -> Result<Option<Pile>> {
    let read = |text: &str| Pile::from_letters(&text.trim().to_lowercase());
    field
        .text()?
        .map(read)
        .transpose()
        .map_err(|cause| field.error(cause))
}

/// A table of cards, with no more of a kind than the box has.
pub fn read_cards(field: &Field) -> Result<Option<[u8; CARD_KINDS]>> {
    for (card, count) in field.entries(&CARD_NAMES)? {
        count.int(0..=CARD_COUNTS[card])?;
    }
    field.counts(&CARD_NAMES, u8::MAX)
}

/// A list of different djinns.
pub fn read_djinns(field: &Field) -> Result<Option<Djinns>> {
    let mut djinns = Djinns::NONE;
    for item in field.list(0..=DJINNS)?.into_iter().flatten() {
        let djinn = Djinn::new(item.required(|item| item.name(&DJINN_NAMES))?);
        item.ensure(
            !djinns.has(djinn),
            format_args!("{} is given twice", djinn.name()),
        )?;
        djinns = djinns.with(djinn);
    }
    Ok(field.is_given().then_some(djinns))
}
