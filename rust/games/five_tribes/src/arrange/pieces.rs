//! Tiles, meeples, cards, djinns and the players' belongings.

use meeplekit_core::counts::{less, total};
use meeplekit_core::{Field, Result, Value, quoted};

use super::implied::check_implied;
use super::table::Table;
use crate::board::{Colour, Pile, TILES, Tile, grid_words};
use crate::pieces::cards::{CardPile, Cards};
use crate::pieces::components::{
    CARD_COUNTS, CARD_KINDS, CARD_NAMES, CARDS, MEEPLES, MEEPLES_A_TILE, Piece, ROW_CARDS,
    ROW_DJINNS, STARTING_GOLD, TILE_COUNTS, TILE_KINDS, TILE_NAMES,
};
use crate::pieces::djinns::Djinns;
use crate::pieces::reading::{read_cards, read_djinns, read_pile, read_tile};
use crate::pieces::seat::MAX_GOLD;
use crate::pieces::turn::Offer;
use crate::rules::powers::SIBITTIS_DRAWS;

const SEAT_KEYS: [&str; 9] = [
    "gold",
    "viziers",
    "elders",
    "djinns",
    "tiles",
    "camels",
    "cards",
    "hidden_count",
    "hidden_cards",
];

/// How a text of tiles writes each kind.
const TILE_WORDS: [&str; TILE_KINDS] = ["v", "6", "10", "12", "15", "o", "s", "l"];

/// Reads a value for some tiles: from a list of at least `fewest`, a table by tile number, or a
/// text of 30 words, laid out as the board or on one line.
fn read_by_tile<T>(
    field: &Field,
    fewest: usize,
    noun: &str,
    read: impl Fn(&Field) -> Result<Option<T>>,
    read_word: impl Fn(&str) -> std::result::Result<T, String>,
) -> Result<Vec<(Tile, T)>> {
    match field.value() {
        Some(Value::String(text)) => {
            let words = grid_words(text, noun).map_err(|cause| field.error(cause))?;
            let read = |(tile, word): (Tile, &str)| match read_word(&word.to_lowercase()) {
                Ok(value) => Ok((tile, value)),
                Err(cause) => Err(field.error(format_args!("tile {}: {cause}", tile.index()))),
            };
            Tile::all().zip(words).map(read).collect()
        }
        Some(Value::Object(table)) => {
            // Keys are matched as names, to which a minus sign would be mere punctuation.
            let is_tile = |key: &str| key.trim().parse().is_ok_and(|tile: usize| tile < TILES);
            if let Some(key) = table.keys().find(|key| !is_tile(key)) {
                let cause =
                    format_args!("{} is not a tile; they are 0 to {}", quoted(key), TILES - 1);
                return Err(field.error(cause));
            }
            let numbers: Vec<String> = (0..TILES).map(|tile| tile.to_string()).collect();
            let numbers: Vec<&str> = numbers.iter().map(String::as_str).collect();
            let read =
                |(tile, entry): (usize, Field)| Ok((Tile::new(tile), entry.required(&read)?));
            field.entries(&numbers)?.into_iter().map(read).collect()
        }
        _ => Ok(Tile::all()
            .zip(field.list_of(fewest..=TILES, read)?.unwrap_or_default())
            .collect()),
    }
}

impl Table<'_> {
    /// Takes all but the `hand` to its place, and gives the djinns that Sibittis has drawn.
    pub(super) fn read_pieces(&mut self, hand: Pile) -> Result<Offer> {
        let (fields, turn) = (self.fields, self.fields.get("turn"));
        self.read_sultanate()?;
        self.take_meeples(&turn.get("hand"), hand)?;
        let seats = fields
            .get("players")
            .list(0..=self.game.players)?
            .unwrap_or_default();
        for (player, seat) in seats.iter().enumerate() {
            self.read_seat(player, seat)?;
        }
        self.read_meeples()?;

        let row = fields.get("row");
        let cards = row.list_of(0..=ROW_CARDS, |card| card.name(&CARD_NAMES))?;
        for &card in cards.iter().flatten() {
            self.take_cards(&row, Cards::NONE.with(card).counts())?;
            self.position.supply.row.push(card);
        }
        self.position.supply.discards =
            CardPile(self.read_and_take_cards(&fields.get("discards"))?);
        let djinn_row = fields.get("djinn_row");
        djinn_row.list(0..=ROW_DJINNS)?;
        self.position.supply.djinn_row = self.take_djinns(&djinn_row)?;
        self.position.supply.djinn_discards = self.take_djinns(&fields.get("djinn_discards"))?;
        let known = self.take_djinns(&turn.get("offer"))?;
        let hidden = self.take_djinns(&turn.get("hidden_offer"))?;

        for (player, seat) in seats.iter().enumerate() {
            self.deal_hidden_cards(player, seat)?;
        }
        let hidden = self.deal_hidden_offer(&turn, hidden)?;
        let (deals, supply) = (self.deals(), &mut self.position.supply);
        if deals && !row.is_given() {
            supply.row = (0..ROW_CARDS)
                .filter_map(|_| self.rng.take(&mut supply.deck.0))
                .collect();
        }
        if deals && !djinn_row.is_given() {
            supply.djinn_row = supply.djinn_deck.deal(ROW_DJINNS, self.rng);
        }
        Ok(Offer {
            known,
            hidden,
            draws: 0,
        })
    }

    fn read_sultanate(&mut self) -> Result<()> {
        let (field, deals) = (self.fields.get("tiles"), self.deals());
        let read_word = |word: &str| {
            let kind = TILE_WORDS.iter().position(|&known| known == word);
            kind.ok_or_else(|| format!("{} is none of {}", quoted(word), TILE_WORDS.join(" ")))
        };
        let fewest = if deals { TILES } else { 0 };
        let (sultanate, mut left) = (&mut self.position.sultanate, TILE_COUNTS);
        for (tile, kind) in read_by_tile(
            &field,
            fewest,
            "tile",
            |kind| kind.name(&TILE_NAMES),
            read_word,
        )? {
            let (name, most) = (TILE_NAMES[kind], TILE_COUNTS[kind]);
            field.ensure(
                left[kind] > 0,
                format_args!("the box has only {most} of '{name}'"),
            )?;
            left[kind] -= 1;
            sultanate.kinds[kind] = sultanate.kinds[kind].with(tile);
        }
        for tile in (!sultanate.laid()).when(deals) {
            if let Some(kind) = self.rng.take(&mut left) {
                sultanate.kinds[kind] = sultanate.kinds[kind].with(tile);
            }
        }
        for (piece, key) in [(Piece::Palm, "palms"), (Piece::Palace, "palaces")] {
            let tiles = self
                .fields
                .get(key)
                .list_of(0..=piece.in_box().into(), read_tile)?;
            tiles
                .into_iter()
                .flatten()
                .for_each(|tile| sultanate.place(piece, tile));
        }
        Ok(())
    }

    fn read_meeples(&mut self) -> Result<()> {
        let field = self.fields.get("meeples");
        for (tile, pile) in read_by_tile(&field, TILES, "pile", read_pile, Pile::from_letters)? {
            self.take_meeples(&field, pile)?;
            self.position.board.set_pile(tile, pile);
        }
        if self.deals() && !field.is_given() {
            let mut bag = self.position.bag.counts();
            for tile in Tile::all().flat_map(|tile| [tile; MEEPLES_A_TILE]) {
                if let Some(colour) = self.rng.take(&mut bag) {
                    self.position.board.drop(tile, Colour::new(colour));
                }
            }
            self.position.bag = Pile::from_counts(bag);
        }
        Ok(())
    }

    fn read_seat(&mut self, player: usize, fields: &Field) -> Result<()> {
        fields.only(&SEAT_KEYS)?;
        let mut seat = self.position.seats[player];
        seat.gold = fields
            .get("gold")
            .int(0..=MAX_GOLD)?
            .unwrap_or(STARTING_GOLD);
        let tribes = [
            ("viziers", Colour::Vizier, &mut seat.viziers),
            ("elders", Colour::Elder, &mut seat.elders),
        ];
        for (key, colour, held) in tribes {
            *held = fields.get(key).int(0..=MEEPLES.count(colour))?.unwrap_or(0);
            self.take_meeples(&fields.get(key), Pile::of(colour, *held))?;
        }
        seat.djinns = self.take_djinns(&fields.get("djinns"))?;
        for item in fields
            .get("tiles")
            .list(0..=seat.camels.into())?
            .into_iter()
            .flatten()
        {
            let tile = item.required(read_tile)?;
            let free = !(self.position.claimed() | seat.tiles).contains(tile);
            item.ensure(
                free,
                format_args!("tile {} has a camel already", tile.index()),
            )?;
            (seat.tiles, seat.camels) = (seat.tiles.with(tile), seat.camels - 1);
        }
        let camels = fields.get("camels");
        check_implied(&camels, camels.int(0..=self.game.camels())?, seat.camels)?;
        let mut cards = CardPile(self.read_and_take_cards(&fields.get("cards"))?);
        seat.hidden = Cards::from_counts(self.read_and_take_cards(&fields.get("hidden_cards"))?);
        cards.add(seat.hidden);
        seat.cards = Cards::from_counts(cards.0);
        self.position.seats[player] = seat;
        Ok(())
    }

    fn deal_hidden_cards(&mut self, player: usize, fields: &Field) -> Result<()> {
        let (seat, deck) = (
            &mut self.position.seats[player],
            &mut self.position.supply.deck,
        );
        let field = fields.get("hidden_count");
        let count = field.int(0..=CARDS)?;
        if !fields.get("hidden_cards").is_given() {
            let left = total(&deck.0);
            field.ensure(
                count <= Some(left),
                format_args!("only {left} cards are unseen"),
            )?;
            seat.deal_hidden(count.unwrap_or(0), deck, self.rng);
        }
        check_implied(&field, count, seat.hidden.len())
    }

    fn deal_hidden_offer(&mut self, fields: &Field, mut hidden: Djinns) -> Result<Djinns> {
        let field = fields.get("hidden_offer_count");
        let count = field.int(0..=SIBITTIS_DRAWS)?;
        if !fields.get("hidden_offer").is_given() {
            hidden = self
                .position
                .supply
                .djinn_deck
                .deal(count.unwrap_or(0), self.rng);
        }
        check_implied(&field, count, hidden.len()).map(|()| hidden)
    }

    fn take_meeples(&mut self, field: &Field, pile: Pile) -> Result<()> {
        let bag = less(self.position.bag.counts(), pile.counts()).map_err(|colour| {
            let colour = Colour::new(colour);
            let (name, most) = (colour.name(), MEEPLES.count(colour));
            field.error(format_args!(
                "the position has more than the box's {most} {name}s"
            ))
        })?;
        self.position.bag = Pile::from_counts(bag);
        Ok(())
    }

    fn read_and_take_cards(&mut self, field: &Field) -> Result<[u8; CARD_KINDS]> {
        let cards = read_cards(field)?.unwrap_or_default();
        self.take_cards(field, cards).map(|()| cards)
    }

    fn take_cards(&mut self, field: &Field, cards: [u8; CARD_KINDS]) -> Result<()> {
        let deck = &mut self.position.supply.deck.0;
        *deck = less(*deck, cards).map_err(|card| {
            let (name, most) = (CARD_NAMES[card], CARD_COUNTS[card]);
            field.error(format_args!(
                "the position has more than the box's {most} {name} cards"
            ))
        })?;
        Ok(())
    }

    fn take_djinns(&mut self, field: &Field) -> Result<Djinns> {
        let (djinns, deck) = (
            read_djinns(field)?.unwrap_or_default(),
            &mut self.position.supply.djinn_deck,
        );
        if let Some(twice) = (djinns - *deck).iter().next() {
            return Err(field.error(format_args!("{} is in two places", twice.name())));
        }
        *deck = *deck - djinns;
        Ok(djinns)
    }
}
