//! The cards that a partial view names, read but not yet checked against each other.

use meeplekit_core::{Field, Result, Value};

use crate::AlCabohne;
use crate::pieces::cards::{Counts, tally};
use crate::pieces::components::{BEAN_NAMES, BOSS_NAMES, Bean, CARDS, COPIES, FIELD_PRICE, KINDS};
use crate::pieces::hand::EARLIER_DECKS;
use crate::pieces::reading::{cards, counts};

/// The cards named for one seat. `None` stands for a key that was left out.
pub struct GivenFarm<'a> {
    pub place: Field<'a>,
    pub fields: Counts,
    pub last_coins: Vec<Bean>,
    pub hand: Option<Vec<Bean>>,
    pub old_cards: [Counts; EARLIER_DECKS],
}

/// The cards named for the whole table.
pub struct Given<'a> {
    pub farms: Vec<GivenFarm<'a>>,
    /// By boss.
    pub crops: Option<[Counts; 3]>,
    pub table: Counts,
    pub discards: Option<Vec<Bean>>,
    pub coin_cards: Option<Counts>,
    pub deck: Option<Counts>,
    pub unseen: Option<Counts>,
    /// Of a turned deck, the next card first.
    pub deck_order: Option<Vec<Bean>>,
}

impl<'a> Given<'a> {
    pub fn read(game: &AlCabohne, root: &Field<'a>) -> Result<Self> {
        root.only(&[
            "phase",
            "turn",
            "active",
            "drawn",
            "run_outs",
            "players",
            "bosses",
            "mafia_coins",
            "table",
            "discards",
            "coin_cards",
            "deck_size",
            "deck",
            "unseen",
            "deck_order",
        ])?;
        let players = root.get("players");
        let mut seats = players.list(0..=game.players.into())?.unwrap_or_default();
        for seat in seats.len()..game.players.into() {
            seats.push(Field::new(&format!("players[{seat}]"), &Value::Null));
        }
        let (bosses, mut crops) = (root.get("bosses"), [Counts::default(); 3]);
        for (boss, crop) in bosses.entries(&BOSS_NAMES[..game.bosses().len()])? {
            crops[boss] = counts(&crop)?.unwrap_or_default();
        }
        let (deck, unseen) = (root.get("deck"), root.get("unseen"));
        unseen.ensure(
            !(deck.is_given() && unseen.is_given()),
            "includes the deck, so give only one of the two",
        )?;
        Ok(Self {
            farms: seats.into_iter().map(read_farm).collect::<Result<_>>()?,
            crops: bosses.is_given().then_some(crops),
            table: counts(&root.get("table"))?.unwrap_or_default(),
            discards: cards(&root.get("discards"), CARDS)?,
            coin_cards: counts(&root.get("coin_cards"))?,
            deck: counts(&deck)?,
            unseen: counts(&unseen)?,
            deck_order: None,
        })
    }

    /// The cards of the box that are not named. There must be none if there is nowhere left
    /// for them to be, as in a saved state.
    pub fn spare_cards(&self, root: &Field) -> Result<Counts> {
        let mut parts = vec![self.table];
        parts.extend(self.crops.iter().flatten());
        parts.extend(self.discards.iter().cloned().map(tally));
        parts.extend([self.coin_cards, self.deck, self.unseen].iter().flatten());
        for farm in &self.farms {
            parts.push(farm.fields);
            match &farm.hand {
                Some(hand) => parts.push(tally(hand.iter().copied())),
                None => parts.extend(farm.old_cards),
            }
            if self.coin_cards.is_none() {
                parts.push(tally(farm.last_coins.iter().copied()));
            }
        }
        let all_hands = self.farms.iter().all(|farm| farm.hand.is_some());
        let complete = (self.unseen.is_some() || self.deck.is_some() && all_hands)
            && (self.crops.is_some() && self.discards.is_some() && self.coin_cards.is_some());

        let mut spare = [0; KINDS];
        for (bean, name) in BEAN_NAMES.into_iter().enumerate() {
            let named: usize = parts.iter().map(|part| usize::from(part[bean])).sum();
            let copies = usize::from(COPIES[bean]);
            root.ensure(
                named == copies || named < copies && !complete,
                format_args!("there are {named} {name} cards in all, but the box has {copies}"),
            )?;
            spare[bean] = (copies - named) as u8;
        }
        Ok(spare)
    }
}

fn read_farm(place: Field) -> Result<GivenFarm> {
    place.only(&[
        "fields",
        "third_field",
        "coins",
        "last_coins",
        "hand",
        "hand_size",
        "old_cards",
        "known_cards",
    ])?;
    let mut old_cards = [Counts::default(); EARLIER_DECKS];
    let given = place.get("old_cards").list_of(0..=EARLIER_DECKS, counts)?;
    for (old, given) in old_cards.iter_mut().zip(given.unwrap_or_default()) {
        *old = given;
    }
    Ok(GivenFarm {
        fields: counts(&place.get("fields"))?.unwrap_or_default(),
        last_coins: cards(&place.get("last_coins"), FIELD_PRICE.into())?.unwrap_or_default(),
        hand: cards(&place.get("hand"), CARDS)?,
        old_cards,
        place,
    })
}
