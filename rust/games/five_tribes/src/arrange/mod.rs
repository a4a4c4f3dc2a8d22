//! Building a position from any part of a view, and refusing one that could not be played.
//!
//! What is typed is taken out of the box first, and what is left out is then dealt from the rest.

mod implied;
mod pieces;
mod table;
mod tracks;
mod turn;

use meeplekit_core::{Field, Result, Rng, counts};

use self::implied::check_counts;
use self::table::Table;
use self::turn::Typed;
use crate::board::Tile;
use crate::pieces::components::{CARD_NAMES, MEEPLES_A_TILE, TRIBE_NAMES};
use crate::pieces::position::{MAX_ROUND, Source};
use crate::pieces::reading::read_djinns;
use crate::pieces::turn::{Phase, Power, Turn};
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

impl Position {
    /// The position that `fields` describe.
    pub(crate) fn arrange(game: &FiveTribes, fields: &Field, rng: &mut Rng) -> Result<Self> {
        fields.only(&KEYS)?;
        let phase = fields.get("phase").name(&Phase::NAMES)?;
        let position = Self {
            round: fields.get("round").int(1..=MAX_ROUND)?.unwrap_or(1),
            drawing: None,
            ..Self::start(game)
        };
        let mut table = Table {
            game,
            fields,
            rng,
            phase: phase.map_or(Phase::Bidding, |index| Phase::ALL[index]),
            position,
        };
        table.read_tracks()?;
        let turn = Typed::read(&fields.get("turn"), game.players)?;
        let offer = table.read_pieces(turn.hand)?;
        table.read_turn(&turn, offer)?;
        table.read_last_round()?;
        table.check_the_rest()?;
        table.resume()
    }
}

impl Table<'_> {
    fn read_last_round(&mut self) -> Result<()> {
        let (position, field) = (&mut self.position, self.fields.get("last_round"));
        let in_motion = matches!(
            position.turn,
            Turn::Setup | Turn::Landing { .. } | Turn::Sowing { .. }
        ) || matches!(
            position.power,
            Some(Power::Filling { .. } | Power::SecondKillOn { .. })
        );
        let settled = !in_motion;
        position.liftable = position.board.liftable().when(settled);
        let trigger = if self.phase == Phase::Over {
            Some("the game is over")
        } else if position.seats[..self.game.players]
            .iter()
            .any(|seat| seat.camels == 0)
        {
            Some("a player has no camel left")
        } else if settled && position.liftable.is_empty() {
            Some(
                match position
                    .board
                    .matching_own_drops(true)
                    .liftable()
                    .is_empty()
                {
                    true => "no sowing is legal",
                    false => "no sowing is legal without the option match_own_drops",
                },
            )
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
        let cleans_up = position.last_round && self.phase == Phase::CleanUp;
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
        match (position.turn, position.power) {
            (Turn::Setup, _) => return self.replay_setup(),
            (Turn::CleanUp, _) => position.refill(game, ()),
            (
                _,
                Some(
                    Power::Filling { .. }
                    | Power::Sibittis(_)
                    | Power::Sloar
                    | Power::Kandicha { .. },
                ),
            ) => {
                position.draw_for_power(game, ());
            }
            _ => {}
        }
        position.run_on(game, ());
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
                dealt.lay_out(self.game, outcome, ());
            }
        }
        let cause = format_args!("set-up fills the tiles in order, with {MEEPLES_A_TILE} each");
        self.fields
            .get("meeples")
            .ensure(dealt.board == shown.board, cause)?;
        let as_dealt = Position {
            turn: Turn::Setup,
            drawing: None,
            ..dealt
        };
        let cause =
            "in set-up, nothing but the deal may differ from the start, and it is unfinished";
        self.fields.get("phase").ensure(as_dealt == *shown, cause)?;
        Ok(dealt)
    }
}
