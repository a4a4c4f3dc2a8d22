//! Why an action is not legal, in words.

use meeplekit_core::{Action, counted};

use crate::GrandCarnival;
use crate::kernels::cells::{Cell, CellSet, cell_name};
use crate::kernels::placements::mask;
use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::{Slot, Tile};
use crate::pieces::position::{Phase, Position};
use crate::pieces::spots::Spot;
use crate::rules::actions::*;
use crate::rules::guests::Walks;

impl GrandCarnival {
    /// The sentence for an action that the player to move may not play.
    pub(crate) fn explain(&self, position: &Position, action: Action) -> String {
        format!("{} {}", text(action), self.fault(position, action))
    }

    fn fault(&self, position: &Position, action: Action) -> String {
        let (ground, number) = (position.own(), position.number);
        let past = |first: Action| (action - first) as u8;
        match (position.phase, action) {
            (Phase::Number, PASS) => {
                "is only for a player with no action at any unused number".into()
            }
            (Phase::Number, ..PASS) if !ground.numbers_left.contains(past(NUMBER) + 1) => {
                "is already covered this round".into()
            }
            (Phase::Number, ..PASS) => {
                "has no action: no slot is empty, no attraction fits and no guest can move".into()
            }
            (Phase::Action, TAKE..BUILD) if ground.empty_slots == 0 => "needs an empty slot".into(),
            (Phase::Action, TAKE..BUILD) => needs_number(past(TAKE) + 1, number),
            (Phase::Action, BUILD..MOVE) => match Shape(past(BUILD)) {
                shape if shape.size() > number => needs_number(shape.size(), number),
                shape if position.offer.counts[shape.index()] == 0 => {
                    "needs one on offer, and there is none".into()
                }
                _ => "fits nowhere on the free construction sites".into(),
            },
            (Phase::Action, MOVE..ROTATE) if !ground.all_guests().contains(Spot(past(MOVE))) => {
                "finds no guest there".into()
            }
            (Phase::Action, MOVE..ROTATE) => {
                format!(
                    "leads nowhere: that guest has no move of {}",
                    steps(&Walks::new(self, ground, number))
                )
            }
            (Phase::Rotate(tile), ROTATE..LAY) => {
                format!(
                    "is not a turn of the tile in hand: {} does not become {}",
                    tile.name(),
                    Tile(past(ROTATE)).name()
                )
            }
            (Phase::Lay(_), LAY..REFRESH) => {
                format!(
                    "needs an empty slot, but {} has a tile",
                    Slot(past(LAY)).name()
                )
            }
            (Phase::Orient(shape), ORIENT..PLACE) if Orientation(past(ORIENT)).shape() != shape => {
                format!("is not an orientation of the {} in hand", shape.name())
            }
            (Phase::Orient(_), ORIENT..PLACE) => {
                "fits nowhere on the free construction sites".into()
            }
            (Phase::Place(orientation), PLACE..TO) => {
                let anchor = past(PLACE).into();
                match mask(orientation, CellSet::ALL).contains(anchor) {
                    false => format!("puts {} over the edge of the board", orientation.drawing()),
                    _ => ground.obstacle(orientation.at(anchor)).unwrap_or_default(),
                }
            }
            (Phase::Walk(start), TO..BARKER) => {
                let (end, walks) = (end_of(action), Walks::new(self, ground, number));
                if end == start {
                    "goes nowhere: a guest must end on another cell".into()
                } else if end.cell().meets(!walks.open) {
                    format!("ends on {}", ground.contents(end.0.into()))
                } else {
                    format!(
                        "is out of reach: no open path of {} leads there from {}",
                        steps(&walks),
                        start.name()
                    )
                }
            }
            (Phase::Barker, BARKER..NO_BARKER) => {
                format!(
                    "needs a vacant walkway, not {}",
                    ground.contents(past(BARKER).into())
                )
            }
            (phase, _) => format!(
                "is out of turn: player {} must now {}",
                position.player,
                task(phase)
            ),
        }
    }
}

fn needs_number(needed: u8, covered: u8) -> String {
    format!("needs the number {needed} or higher, not {covered}")
}

fn steps(walks: &Walks) -> String {
    match (walks.fewest_steps, walks.most_steps) {
        (fewest, most) if fewest < most => format!("{fewest} to {most} steps"),
        (_, most) => counted(most.into(), "step"),
    }
}

/// What a phase asks of the player.
fn task(phase: Phase) -> &'static str {
    match phase {
        Phase::Number => "cover a number",
        Phase::Action => "take a tile, build an attraction or move a guest",
        Phase::Rotate(_) => "rotate the tile",
        Phase::Lay(_) => "lay the tile",
        Phase::Refresh => "refresh the railyard or keep it",
        Phase::Orient(_) => "orient the attraction",
        Phase::Place(_) => "place the attraction",
        Phase::Walk(_) => "say where the guest goes to",
        Phase::Barker => "place a barker or no barker",
        Phase::Deal | Phase::Draw | Phase::Refill | Phase::Over => "wait",
    }
}

impl Fairground {
    /// What is on a cell: "a walkway at c4".
    pub(crate) fn contents(&self, cell: Cell) -> String {
        let things = [
            (self.guests, "a guest"),
            (self.barkers, "a barker"),
            (self.built, "an attraction"),
            (self.walkways, "a walkway"),
            (self.sites, "a construction site"),
        ];
        let found = things.iter().find(|(cells, _)| cells.contains(cell));
        format!(
            "{} at {}",
            found.map_or("an empty slot", |(_, thing)| thing),
            cell_name(cell)
        )
    }

    /// Why nothing can be built on `cells`, if so: "covers a walkway at c4".
    pub(crate) fn obstacle(&self, cells: CellSet) -> Option<String> {
        let blocked = (cells & !self.free_sites()).iter().next();
        blocked.map(|cell| format!("covers {}", self.contents(cell)))
    }
}
