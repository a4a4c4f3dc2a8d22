//! Why an action is not legal, in words.

use meeplekit_core::counted;

use crate::kernels::cells::{Cell, CellSet, cell_name};
use crate::kernels::placements::mask;
use crate::pieces::fairground::Fairground;
use crate::pieces::position::{Phase, Position};
use crate::pieces::tricks::Ability;
use crate::rules::actions::Move;
use crate::rules::options::GrandCarnival;
use crate::rules::walks::Walks;

impl GrandCarnival {
    /// The sentence for an action that the player to move may not play.
    pub(crate) fn refuse(&self, position: &Position, refused: Move) -> String {
        format!("{refused} {}", self.reason(position, refused))
    }

    fn reason(&self, position: &Position, refused: Move) -> String {
        const FITS_NOWHERE: &str = "fits nowhere on the free construction sites";
        let (ground, number) = (position.own(), position.number);
        let walks = || Walks::new(self, ground, number);
        match (position.phase, refused) {
            (Phase::Number, Move::Pass) => {
                "is only for a player with no action at any unused number".into()
            }
            (Phase::Number, Move::Number(wanted)) if !ground.numbers_left.contains(wanted) => {
                "is already covered this round".into()
            }
            (Phase::Number, Move::Number(_)) => {
                "has no action: no slot is empty, no attraction fits and no guest can move".into()
            }
            (Phase::Action, Move::Take(_)) if ground.empty_slots == 0 => {
                "needs an empty slot".into()
            }
            (Phase::Action, Move::Take(wanted)) => needs_number(wanted, number),
            (Phase::Action, Move::Build(shape)) if shape.size() > number => {
                needs_number(shape.size(), number)
            }
            (Phase::Action, Move::Build(shape)) if !position.offer.shapes.contains(shape) => {
                "needs one on offer, and there is none".into()
            }
            (Phase::Action, Move::Build(_)) => FITS_NOWHERE.into(),
            (Phase::Action, Move::Guest(start)) if !ground.all_guests().contains(start) => {
                "finds no guest there".into()
            }
            (Phase::Action, Move::Guest(_)) => {
                format!(
                    "leads nowhere: that guest has no move of {}",
                    steps(&walks())
                )
            }
            (Phase::Rotate(held), Move::Rotate(turned)) => {
                let (held, turned) = (held.name(), turned.name());
                format!("is not a turn of the tile in hand: {held} does not become {turned}")
            }
            (Phase::Lay(_), Move::Rotate(_)) if !ground.can(Ability::TurnFoundations) => {
                "needs the ability turn_foundations: a tile is laid as it comes".into()
            }
            (Phase::Lay(_), Move::Lay(slot)) => {
                format!("needs an empty slot, but {} has a tile", slot.name())
            }
            (Phase::Orient(shape), Move::Orient(orientation)) if orientation.shape() != shape => {
                format!("is not an orientation of the {} in hand", shape.name())
            }
            (Phase::Orient(_), Move::Orient(_)) => FITS_NOWHERE.into(),
            (Phase::Place(orientation), Move::Place(anchor)) => {
                match mask(orientation, CellSet::ALL).contains(anchor.into()) {
                    true => ground
                        .obstacle(orientation.at(anchor.into()))
                        .unwrap_or_default(),
                    false => format!("puts {} over the edge of the board", orientation.drawing()),
                }
            }
            (Phase::Walk(start), Move::To(end)) if end == start => {
                "goes nowhere: a guest must end on another cell".into()
            }
            (Phase::Walk(_), Move::To(end)) if end.cell().meets(!walks().open) => {
                format!("ends on {}", ground.contents(end.0.into()))
            }
            (Phase::Walk(start), Move::To(_)) => {
                let (steps, start) = (steps(&walks()), start.name());
                format!("is out of reach: no open path of {steps} leads there from {start}")
            }
            (Phase::Barker, Move::Barker(cell)) => {
                format!(
                    "needs a vacant walkway, not {}",
                    ground.contents(cell.into())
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
