//! What is in the box: the package's components file, with a user's laid over it.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use meeplekit_core::counts::total;
use meeplekit_core::{Field, Map, Result, Value, json, quoted, saved};

use crate::kernels::cells::CellSet;
use crate::kernels::shapes::{SHAPES, Shape};
use crate::pieces::foundations::{FACE_UP, SLOTS, TILES, Tile};
use crate::pieces::migrations;
use crate::pieces::reading::{self, MOST_PIECES};
use crate::pieces::tricks::{Ability, MAX_DECK, Requirement, Trick};
use crate::pieces::values::Scoring;

/// Of the table's layout and meaning. [`migrations`] reads the older ones.
const VERSION: u32 = 2;
/// Enough tiles for four full boards and a full railyard, so that a draw never fails.
const FEWEST_TILES: usize = 4 * SLOTS + FACE_UP;
/// The most that a chance node can draw from.
const MOST_TILES: usize = 255;
const LONGEST_NAME: usize = 32;

/// The keys that can be stand-ins, besides those of cards.
const STAND_IN_KEYS: [&str; 8] = [
    "board.entrances",
    "board.big_top",
    "supply.guests",
    "foundations",
    "scoring.sets",
    "scoring.further",
    "scoring.barker",
    "scoring.big_top",
];

static SHIPPED: LazyLock<Components> = LazyLock::new(|| {
    let text = include_str!("../../../../../python/meeplekit/data/grand_carnival.toml");
    let table: Value = toml::from_str(text).expect("the shipped components are TOML");
    Components::default()
        .overlaid(&Field::new("", &table))
        .expect("the shipped components are valid")
});

/// The pieces and the printed values.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Components {
    /// The cell that each entrance leads into.
    pub entries: [CellSet; 2],
    /// The cells that lead into the big top.
    pub gates: CellSet,
    pub guests: u8,
    /// For 2, 3 and 4 players.
    pub barkers: [u8; 3],
    /// For 2, 3 and 4 players.
    pub attractions_per_size: [u8; 3],
    /// The copies of each tile.
    pub foundations: [u8; TILES],
    /// The copies of each shape.
    pub attractions: [u8; SHAPES],
    pub scoring: Scoring,
    /// The deck of Tricks, with their names.
    pub tricks: Vec<(String, Trick)>,
    /// The keys whose values are not the printed game's.
    pub stand_ins: Vec<String>,
}

/// Replaces `value` if another is given.
fn replace<T>(value: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *value = given;
    }
}

/// Replaces a fixed number of whole numbers if others are given.
fn replace_all<T, const N: usize>(
    values: &mut [T; N],
    field: &Field,
    range: RangeInclusive<T>,
) -> Result<()>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display + Copy,
{
    if let Some(given) = field.list_of(N..=N, |item| item.int(range.clone()))? {
        values.copy_from_slice(&given);
    }
    Ok(())
}

impl Components {
    /// Those of the package's file.
    pub fn shipped() -> &'static Self {
        &SHIPPED
    }

    /// The shipped components, with whatever `field` gives instead.
    pub fn read(field: &Field) -> Result<Self> {
        SHIPPED.clone().overlaid(field)
    }

    /// Whether the value under that key is not the printed game's.
    pub fn is_stand_in(&self, key: &str) -> bool {
        self.stand_ins.iter().any(|stand_in| stand_in == key)
    }

    fn overlaid(mut self, root: &Field) -> Result<Self> {
        if root.get("version").is_given() {
            saved::check_version(&root.get("version"), VERSION)?;
        }
        root.only(&[
            "version",
            "stand_ins",
            "trick_deck",
            "board",
            "supply",
            "foundations",
            "attractions",
            "scoring",
            "tricks",
        ])?;
        self.read_board(&root.get("board"))?;
        self.read_supply(&root.get("supply"))?;
        self.read_foundations(&root.get("foundations"))?;
        for (shape, copies) in reading::shape_counts(&root.get("attractions"))? {
            self.attractions[shape.index()] = copies;
        }
        self.read_scoring(&root.get("scoring"))?;
        self.read_tricks(&root.get("tricks"))?;
        self.read_deck(root)?;
        self.read_stand_ins(root)?;
        Ok(self)
    }

    fn read_board(&mut self, board: &Field) -> Result<()> {
        board.only(&["entrances", "big_top"])?;
        let (entrances, big_top) = (board.get("entrances"), board.get("big_top"));
        if let Some(cells) = entrances.list_of(2..=2, reading::cell)? {
            self.entries = [CellSet::of(cells[0]), CellSet::of(cells[1])];
            let in_order = self.entries[0].meets(CellSet::RANK_1) && cells[0] < cells[1];
            entrances.ensure(in_order, "must be two cells of rank 1, from left to right")?;
        }
        replace(&mut self.gates, reading::cells(&big_top)?);
        big_top.ensure(
            self.gates.any() && !self.gates.meets(!CellSet::RANK_8),
            "must be one or more cells of rank 8",
        )
    }

    fn read_supply(&mut self, supply: &Field) -> Result<()> {
        supply.only(&["guests", "barkers", "attractions_per_size"])?;
        replace(&mut self.guests, supply.get("guests").int(8..=100)?);
        replace_all(&mut self.barkers, &supply.get("barkers"), 0..=MOST_PIECES)?;
        replace_all(
            &mut self.attractions_per_size,
            &supply.get("attractions_per_size"),
            0..=MOST_PIECES,
        )
    }

    fn read_foundations(&mut self, foundations: &Field) -> Result<()> {
        for (tile, copies) in foundations.entries(&Tile::NAMES)? {
            replace(&mut self.foundations[tile], copies.int(0..=u8::MAX)?);
        }
        let total = total(&self.foundations);
        foundations.ensure(
            (FEWEST_TILES..=MOST_TILES).contains(&total),
            format_args!("must come to {FEWEST_TILES} to {MOST_TILES} tiles, not {total}"),
        )
    }

    fn read_scoring(&mut self, scoring: &Field) -> Result<()> {
        scoring.only(&[
            "sets",
            "further",
            "variety",
            "tickets",
            "tickets_needed",
            "barker",
            "big_top",
            "mallet",
        ])?;
        let points = &mut self.scoring;
        replace_all(&mut points.sets, &scoring.get("sets"), 0..=100)?;
        replace_all(&mut points.further, &scoring.get("further"), 0..=100)?;
        for (value, key, range) in [
            (&mut points.variety, "variety", 0..=100),
            (&mut points.tickets, "tickets", 0..=100),
            (&mut points.tickets_needed, "tickets_needed", 1..=64),
            (&mut points.barker, "barker", 0..=100),
            (&mut points.big_top, "big_top", 0..=100),
            (&mut points.mallet, "mallet", -20..=0),
        ] {
            replace(value, scoring.get(key).int(range)?);
        }
        Ok(())
    }

    fn read_tricks(&mut self, tricks: &Field) -> Result<()> {
        let mut seen = Vec::new();
        for (key, card) in reading::free_entries(tricks, 2 * MAX_DECK)? {
            let known = Field::new("", &json!(key))
                .name(&self.trick_names())
                .ok()
                .flatten();
            let place = known.unwrap_or(self.tricks.len());
            card.ensure(!seen.contains(&place), "is given twice")?;
            seen.push(place);
            match known {
                Some(_) => self.tricks[place].1 = read_trick(&card, Some(self.tricks[place].1))?,
                None => self
                    .tricks
                    .push((new_trick_name(tricks, key)?, read_trick(&card, None)?)),
            }
        }
        Ok(())
    }

    fn read_deck(&mut self, root: &Field) -> Result<()> {
        if let Some(deck) =
            reading::distinct_names(&root.get("trick_deck"), &self.trick_names(), MAX_DECK)?
        {
            self.tricks = deck.iter().map(|&card| self.tricks[card].clone()).collect();
        }
        let cards = self.tricks.len();
        root.get("tricks").ensure(
            cards <= MAX_DECK,
            format_args!("makes {cards} cards, but there is room for {MAX_DECK}; trick_deck can leave some out"),
        )
    }

    fn read_stand_ins(&mut self, root: &Field) -> Result<()> {
        let cards = self.tricks.iter().map(|(name, _)| format!("tricks.{name}"));
        let possible: Vec<String> = STAND_IN_KEYS
            .map(String::from)
            .into_iter()
            .chain(cards)
            .collect();
        let names: Vec<&str> = possible.iter().map(String::as_str).collect();
        let stated = reading::distinct_names(&root.get("stand_ins"), &names, names.len())?;
        let is_stand_in = |&(index, key): &(usize, &&str)| match &stated {
            Some(stated) => stated.contains(&index) || migrations::is_unlisted_stand_in(root, key),
            None => self.is_stand_in(key) && !gives_value(root, key),
        };
        let stand_ins = names.iter().enumerate().filter(is_stand_in);
        self.stand_ins = stand_ins.map(|(_, &key)| key.to_owned()).collect();
        Ok(())
    }

    /// The names of the cards, in the order of the deck.
    pub fn trick_names(&self) -> Vec<&str> {
        self.tricks.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// Every value, in the form of the components file.
    pub fn to_table(&self) -> Value {
        let counts = |names: &[&str], counts: &[u8]| -> Map<String, Value> {
            names
                .iter()
                .zip(counts)
                .map(|(&name, &count)| (name.to_owned(), count.into()))
                .collect()
        };
        let card = |(name, trick): &(String, Trick)| {
            let card = json!({
                "requirement": Requirement::NAMES[trick.requirement as usize],
                "at_least": trick.at_least,
                "ability": Ability::NAMES[trick.ability as usize],
            });
            (name.clone(), card)
        };
        let entrances = (self.entries[0] | self.entries[1]).names();
        let shapes: Vec<_> = Shape::all().map(Shape::name).collect();
        let points = &self.scoring;
        json!({
            "version": VERSION,
            "stand_ins": self.stand_ins,
            "trick_deck": self.trick_names(),
            "board": {"entrances": entrances, "big_top": self.gates.names()},
            "supply": {
                "guests": self.guests,
                "barkers": self.barkers,
                "attractions_per_size": self.attractions_per_size,
            },
            "foundations": counts(&Tile::NAMES, &self.foundations),
            "attractions": counts(&shapes, &self.attractions),
            "scoring": {
                "sets": points.sets,
                "further": points.further,
                "variety": points.variety,
                "tickets": points.tickets,
                "tickets_needed": points.tickets_needed,
                "barker": points.barker,
                "big_top": points.big_top,
                "mallet": points.mallet,
            },
            "tricks": self.tricks.iter().map(card).collect::<Map<_, _>>(),
        })
    }
}

/// Reads a card, which may leave out what its `old` version says.
fn read_trick(card: &Field, old: Option<Trick>) -> Result<Trick> {
    card.only(&["requirement", "at_least", "ability"])?;
    let requirement = |field: &Field| {
        let given = field
            .name(&Requirement::NAMES)?
            .map(|index| Requirement::ALL[index]);
        Ok(given.or(old.map(|old| old.requirement)))
    };
    let at_least = |field: &Field| Ok(field.int(1..=64)?.or(old.map(|old| old.at_least)));
    let ability = |field: &Field| {
        let given = field
            .name(&Ability::NAMES)?
            .map(|index| Ability::ALL[index]);
        Ok(given.or(old.map(|old| old.ability)))
    };
    Ok(Trick {
        requirement: card.get("requirement").required(requirement)?,
        at_least: card.get("at_least").required(at_least)?,
        ability: card.get("ability").required(ability)?,
    })
}

/// A new card's name, as it appears in views and in the text of a draw.
fn new_trick_name(tricks: &Field, key: &str) -> Result<String> {
    let name = key.trim().to_ascii_lowercase().replace([' ', '-'], "_");
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    tricks.ensure(
        is_plain && name.len() <= LONGEST_NAME,
        format_args!(
            "{} is not a name: use up to {LONGEST_NAME} letters a to z, digits and underscores",
            quoted(key)
        ),
    )?;
    Ok(name)
}

/// Whether a components table replaces all of the stand-in under `key`.
fn gives_value(root: &Field, key: &str) -> bool {
    let field = key
        .split('.')
        .fold(root.clone(), |table, part| table.get(part));
    let gives_all = |keys: &[&str]| keys.iter().all(|key| field.get(key).is_given());
    match key.split('.').next() {
        // The two plain tiles are left out, as the shipped mix has none of them.
        Some("foundations") => gives_all(&Tile::NAMES[1..TILES - 1]),
        Some("tricks") => gives_all(&["requirement", "at_least"]),
        _ => field.is_given(),
    }
}
