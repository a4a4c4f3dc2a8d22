//! Reads whose turn it is, and how far it has come.

use meeplekit_core::{ActionSet, Field, Result};

use crate::GrandCarnival;
use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::foundations::Tile;
use crate::pieces::numbers::{NUMBERS, Numbers};
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::pieces::reading;
use crate::pieces::spots::Spot;

/// The phase, with what the player holds in it.
pub(super) fn read_phase(root: &Field) -> Result<Phase> {
    let name = root
        .get("phase")
        .name(&Phase::NAMES)?
        .map_or("number", |index| Phase::NAMES[index]);
    let tile = || {
        root.get("tile")
            .required(|tile| tile.name(&Tile::NAMES))
            .map(|tile| Tile(tile as u8))
    };
    let shape = |field: &Field| reading::parsed(field, Shape::parse);
    let phase = match name {
        "deal" => Phase::Deal,
        "number" => Phase::Number,
        "action" => Phase::Action,
        "draw" => Phase::Draw,
        "rotate" => Phase::Rotate(tile()?),
        "lay" => Phase::Lay(tile()?),
        "refresh" => Phase::Refresh,
        "refill" => Phase::Refill,
        "orient" => Phase::Orient(root.get("shape").required(shape)?),
        "place" => Phase::Place(
            root.get("orientation")
                .required(|field| reading::parsed(field, Orientation::parse))?,
        ),
        "walk" => Phase::Walk(root.get("guest").required(read_start)?),
        "barker" => Phase::Barker,
        _ => Phase::Over,
    };
    for (key, belongs) in [
        ("player", phase != Phase::Over),
        ("number", is_mid_turn(phase)),
        ("tile", phase.tile().is_some()),
        ("shape", phase.shape().is_some()),
        ("orientation", matches!(phase, Phase::Place(_))),
        ("guest", matches!(phase, Phase::Walk(_))),
    ] {
        let field = root.get(key);
        field.ensure(
            belongs || !field.is_given(),
            format_args!("does not belong to the phase '{name}'"),
        )?;
    }
    let named = root.get("shape");
    named.ensure(
        shape(&named)?.is_none_or(|named| Some(named) == phase.shape()),
        "is not the shape of that orientation",
    )?;
    Ok(phase)
}

fn read_start(field: &Field) -> Result<Option<Spot>> {
    let names: Vec<String> = (0..Spot::BIG_TOP.0).map(|spot| Spot(spot).name()).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    Ok(field.name(&names)?.map(|spot| Spot(spot as u8)))
}

/// Whether a number has been covered for the turn under way.
fn is_mid_turn(phase: Phase) -> bool {
    !matches!(phase, Phase::Deal | Phase::Number | Phase::Over)
}

impl GrandCarnival {
    /// Reads the round, the player and the numbers, which must fit the order of turns.
    pub(super) fn read_turn(
        &self,
        position: &mut Position,
        root: &Field,
        seats: &[Field],
    ) -> Result<()> {
        let (players, is_over) = (self.players, position.phase == Phase::Over);
        let first_round = if is_over { ROUNDS } else { 1 };
        position.round = root
            .get("round")
            .int(first_round..=ROUNDS)?
            .unwrap_or(first_round)
            - 1;
        if is_mid_turn(position.phase) {
            position.number = root
                .get("number")
                .required(|number| number.int(1..=NUMBERS))?;
        }
        let player = root.get("player").int(0..=players - 1)?;
        let mut given = vec![None; players.into()];
        for (numbers, seat) in given.iter_mut().zip(seats) {
            let bit = |number: &Field| {
                Ok(number
                    .int(1..=usize::from(NUMBERS))?
                    .map(|number| number - 1))
            };
            *numbers = reading::set(&seat.get("numbers_left"), NUMBERS.into(), bit)?
                .map(|bits| Numbers(bits as u8));
        }

        let start = self.start_player(position.round);
        let mover = |turn: u8| (start + turn) % players;
        let in_hand = (position.number > 0).then_some(position.number);
        let numbers_left = |turn: u8, seat: u8| {
            let begun = 0..turn + u8::from(in_hand.is_some());
            NUMBERS - begun.filter(|&turn| mover(turn) == seat).count() as u8
        };
        let fits = |&turn: &u8| {
            let fits_seat = |(seat, numbers): (u8, &Option<Numbers>)| {
                numbers.is_none_or(|numbers| numbers.len() == numbers_left(turn, seat))
            };
            player.is_none_or(|player| player == mover(turn)) && (0..).zip(&given).all(fits_seat)
        };
        let last = NUMBERS * players;
        let turns = if is_over { last..last + 1 } else { 0..last };
        // Of the turns that fit, the first of a seat whose numbers are given.
        let turn = turns
            .filter(fits)
            .min_by_key(|&turn| given[usize::from(mover(turn))].is_none());
        position.turn = turn.ok_or_else(|| {
            let (round, phase) = (position.round + 1, position.phase.name());
            let whose = player.map_or("any player".to_owned(), |player| format!("player {player}"));
            root.get("players").error(format_args!(
                "the lengths of numbers_left fit no turn of {whose} in the phase '{phase}' of round {round}, which player {start} starts"
            ))
        })?;
        position.player = if is_over { 0 } else { mover(position.turn) };

        for (seat, given) in (0..).zip(given) {
            let covered = in_hand.filter(|_| seat == position.player);
            let mut numbers =
                given.unwrap_or(Numbers::ALL.filter(|number| Some(number) != covered));
            while numbers.len() > numbers_left(position.turn, seat) {
                numbers = numbers.without(numbers.lowest());
            }
            root.get("number").ensure(
                covered.is_none_or(|number| !numbers.contains(number)),
                format_args!("is covered, so it cannot be in the numbers_left of player {seat}"),
            )?;
            position.fairgrounds[usize::from(seat)].numbers_left = numbers;
        }
        Ok(())
    }

    /// Checks that play could be at this step, and can go on from it.
    pub(super) fn check_step(&self, position: &Position, root: &Field) -> Result<()> {
        let (phase, ground, number) = (position.phase, position.own(), position.number);
        let ensure = |key, holds, cause: &str| root.get(key).ensure(holds, cause);
        if let Some(shape) = phase.shape() {
            ensure(
                "number",
                shape.size() <= number,
                "is less than the size of the attraction in hand",
            )?;
        }
        if phase == Phase::Draw || phase.tile().is_some() {
            ensure(
                "phase",
                ground.empty_slots != 0,
                "a tile needs an empty slot",
            )?;
        }
        match phase {
            Phase::Rotate(tile) => ensure(
                "phase",
                position.holding(tile) == phase,
                "'rotate' needs the ability turn_foundations, and a tile that turning changes",
            )?,
            Phase::Refresh => ensure("number", number == 1, "must be 1 for a refresh")?,
            Phase::Orient(shape) => ensure(
                "shape",
                shape.orientation_count() > 1,
                "has one orientation, so its phase is 'place'",
            )?,
            Phase::Walk(start) => ensure(
                "guest",
                ground.all_guests().contains(start),
                "no guest is there",
            )?,
            Phase::Barker => ensure(
                "phase",
                position.can_place_barker() && !ground.entrances.is_empty(),
                "'barker' needs new guests at the entrances, a barker in the supply and a vacant walkway",
            )?,
            _ => {}
        }
        let mut legal = ActionSet::new();
        position.offer(self, &mut legal);
        let (key, cause) = match phase {
            Phase::Action => ("number", "the player has no action at that number"),
            Phase::Orient(_) => ("shape", "fits nowhere on the free construction sites"),
            Phase::Place(_) => ("orientation", "fits nowhere on the free construction sites"),
            Phase::Walk(_) => ("guest", "cannot move"),
            _ => return Ok(()),
        };
        ensure(key, !legal.is_empty(), cause)
    }
}
