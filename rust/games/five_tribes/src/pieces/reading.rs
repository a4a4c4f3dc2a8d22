//! Tiles, piles, cards and djinns as people type them.

use meeplekit_core::{Field, Result};

use crate::board::{Pile, TILES, Tile};
use crate::pieces::components::{CARD_COUNTS, CARD_KINDS, CARD_NAMES};
use crate::pieces::djinns::{DJINN_NAMES, DJINNS, Djinn, Djinns};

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
