//! Building a position from any part of a view, and refusing one that could not be played.
//!
//! What is typed is taken out of the box first, and what is left out is then dealt from the rest.

mod pieces;
mod tracks;
mod turn;

use std::fmt::Display;

use meeplekit_core::{Action, Field, Result, Rng, counts};

use crate::board::{Pile, TILES, Tile};
use crate::pieces::components::{CARD_COUNTS, CARD_KINDS, CARD_NAMES, MEEPLES_A_TILE, TRIBE_NAMES};
use crate::pieces::djinns::{DJINN_NAMES, DJINNS, Djinn, Djinns};
use crate::position::{MAX_ROUND, Phase, Source};
use crate::{FiveTribes, Position};

const KEYS: [&str; 20] = [
    "phase",
    "round",
    "last_round",
    "player",
    "bid_order",
    "turn_order",
    "bids",
    "tiles",
    "meeples",
    "palms",
    "palaces",
    "bag",
    "row",
    "discards",
    "unseen_cards",
    "djinn_row",
    "djinn_discards",
    "unseen_djinns",
    "players",
    "turn",
];

/// A position under construction. Its bag and piles start full and serve as the box.
struct Table<'a> {
    game: &'a FiveTribes,
    fields: &'a Field<'a>,
    rng: &'a mut Rng,
    position: Position,
}

impl Position {
    /// The position that `fields` describe.
    pub(crate) fn arrange(game: &FiveTribes, fields: &Field, rng: &mut Rng) -> Result<Self> {
        fields.only(&KEYS)?;
        let phase = fields.get("phase").name(&Phase::NAMES)?;
        let position = Self {
            phase: phase.map_or(Phase::Bidding, |index| Phase::ALL[index]),
            round: fields.get("round").int(1..=MAX_ROUND)?.unwrap_or(1),
            drawing: None,
            ..Self::start(game)
        };
        let mut table = Table {
            game,
            fields,
            rng,
            position,
        };
        table.read_tracks()?;
        table.read_turn()?;
        table.read_pieces()?;
        table.check_turn()?;
        table.read_last_round()?;
        table.check_the_rest()?;
        table.resume()
    }
}

impl Table<'_> {
    /// Whether what is left out is dealt, as it is unless the deal itself is under way.
    fn deals(&self) -> bool {
        self.position.phase != Phase::Setup
    }

    fn read_last_round(&mut self) -> Result<()> {
        let (position, field) = (&mut self.position, self.fields.get("last_round"));
        let turn = &position.turn;
        let amid_power = !turn.pending.is_empty() && turn.target.is_some();
        let settled = position.phase != Phase::Setup && turn.hand.pile.is_empty() && !amid_power;
        position.liftable = position.board.liftable().when(settled);
        let trigger = if position.phase == Phase::Over {
            Some("the game is over")
        } else if position.seats[..self.game.players]
            .iter()
            .any(|seat| seat.camels == 0)
        {
            Some("a player has no camel left")
        } else if settled && position.liftable.is_empty() {
            Some("no sowing is legal")
        } else {
            None
        };
        position.last_round = field.bool()?.unwrap_or(trigger.is_some());
        if let Some(trigger) = trigger {
            field.ensure(
                position.last_round,
                format_args!("must be true, as {trigger}"),
            )?;
        }
        let cleans_up = position.last_round && position.phase == Phase::CleanUp;
        self.fields
            .get("phase")
            .ensure(!cleans_up, "the last round has no clean-up")
    }

    /// Checks the keys that follow from the others.
    fn check_the_rest(&self) -> Result<()> {
        let position = &self.position;
        check_counts(&self.fields.get("bag"), &TRIBE_NAMES, position.bag.counts())?;
        check_counts(
            &self.fields.get("unseen_cards"),
            &CARD_NAMES,
            position.unseen_cards().0,
        )?;
        let (field, unseen) = (self.fields.get("unseen_djinns"), position.unseen_djinns());
        let given = read_djinns(&field)?.unwrap_or(unseen);
        match (
            (given - unseen).iter().next(),
            (unseen - given).iter().next(),
        ) {
            (Some(extra), _) => Err(field.error(format_args!("{} is elsewhere", extra.name()))),
            (_, Some(lost)) => Err(field.error(format_args!("{} is nowhere", lost.name()))),
            (None, None) => Ok(()),
        }
    }

    /// Runs on to the decision or draw that the position calls for.
    fn resume(self) -> Result<Position> {
        let (mut position, game) = (self.position, self.game);
        match position.phase {
            Phase::Setup => return self.replay_setup(),
            Phase::CleanUp => position.refill(game),
            _ if position.turn.draws > 0
                && !position.turn.pending.without(Djinn::Iblis).is_empty() =>
            {
                position.draw_for_power(game);
            }
            _ => {}
        }
        position.run_on(game);
        Ok(position)
    }

    /// Deals what the position shows, in the order of set-up, and checks that it shows no more.
    fn replay_setup(&self) -> Result<Position> {
        let shown = &self.position;
        let tiles = Tile::all().map_while(|tile| shown.sultanate.kind(tile));
        let meeples = Tile::all().flat_map(|tile| counts::items(shown.board.pile(tile).counts()));
        let steps: [(_, _, Vec<usize>); 5] = [
            (Source::Tiles, "tiles", tiles.collect()),
            (Source::Bag, "meeples", meeples.collect()),
            (Source::Cards, "row", shown.supply.row.iter().collect()),
            (
                Source::Djinns,
                "djinn_row",
                shown.supply.djinn_row.iter().map(|d| d as usize).collect(),
            ),
            (
                Source::Markers,
                "bid_order",
                shown.bid_order.iter().collect(),
            ),
        ];
        let mut dealt = Position::start(self.game);
        for (source, key, outcomes) in steps {
            for outcome in outcomes {
                let cause =
                    "cannot be drawn yet: set-up draws tiles, meeples, cards, djinns, then markers";
                self.fields
                    .get(key)
                    .ensure(dealt.drawing == Some(source), cause)?;
                dealt.apply_outcome(self.game, outcome as Action);
            }
        }
        let cause = format_args!("set-up fills the tiles in order, with {MEEPLES_A_TILE} each");
        self.fields
            .get("meeples")
            .ensure(dealt.board == shown.board, cause)?;
        let as_dealt = Position {
            phase: Phase::Setup,
            drawing: None,
            ..dealt
        };
        let cause =
            "in set-up, nothing but the deal may differ from the start, and it is unfinished";
        self.fields.get("phase").ensure(as_dealt == *shown, cause)?;
        Ok(dealt)
    }
}

/// Fails unless `field` is absent or has the value that the rest of the position gives it.
fn check_implied<T: PartialEq + Display>(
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

fn check_counts<const N: usize>(field: &Field, names: &[&str; N], implied: [u8; N]) -> Result<()> {
    let given = field.counts(names, u8::MAX)?.unwrap_or(implied);
    (0..N).try_for_each(|kind| {
        check_implied(&field.get(names[kind]), Some(given[kind]), implied[kind])
    })
}

fn read_tile(field: &Field) -> Result<Option<Tile>> {
    Ok(field.int(0..=TILES - 1)?.map(Tile::new))
}

fn read_pile(field: &Field) -> Result<Option<Pile>> {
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
