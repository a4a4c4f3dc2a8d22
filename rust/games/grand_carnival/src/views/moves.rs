//! Whole moves: from a live game to the kernels' terms, and back to action ids.

use meeplekit_core::{Action, ActionSet, Error, Result, invalid};

use crate::kernels::cells::CellSet;
use crate::kernels::shapes::Orientation;
use crate::pieces::numbers::NUMBERS;
use crate::pieces::position::{Phase, Position};
use crate::pieces::spots::Spot;
use crate::rules::actions::Move;
use crate::rules::options::GrandCarnival;
use crate::rules::walks::Walks;

/// One way to move a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GuestMove {
    /// A cell or an entrance.
    pub start: Spot,
    /// A cell or the big top.
    pub end: Spot,
    /// How many tickets it gains.
    pub tickets: u8,
}

impl GrandCarnival {
    /// Every guest move that the player to move has at `number`, by start and then by end.
    pub fn guest_moves(&self, position: &Position, number: u8) -> Result<Vec<GuestMove>> {
        self.covering(position, number)?;
        let ground = position.own();
        let walks = Walks::new(self, ground, number);
        let mut moves = Vec::new();
        for start in walks.movers().iter() {
            moves.extend(walks.ends(start).iter().map(|end| {
                let has_room = |&cells: &CellSet| ground.has_room_for_ticket(cells);
                let tickets = ground.visited_from(end).filter(has_room).count() as u8;
                GuestMove {
                    start,
                    end,
                    tickets,
                }
            }));
        }
        Ok(moves)
    }

    /// The actions that build an attraction on `cells` at `number`.
    pub fn placement_actions(
        &self,
        position: &Position,
        number: u8,
        cells: CellSet,
    ) -> Result<Vec<Action>> {
        let mut moves = self.covering(position, number)?;
        let orientation =
            Orientation::covering(cells).map_err(|fault| invalid!("cells {fault}"))?;
        let shape = orientation.shape();
        if let Some(obstacle) = position.own().obstacle(cells) {
            let (name, cells) = (shape.name(), cells.names().join(" "));
            return Err(Error::IllegalAction(format!(
                "{name} on {cells} {obstacle}"
            )));
        }
        moves.push(Move::Build(shape));
        if shape.orientation_count() > 1 {
            moves.push(Move::Orient(orientation));
        }
        moves.push(Move::Place(cells.first_cell() as u8));
        self.checked(position, &moves)
    }

    /// The actions that move a guest at `number`, up to any barker.
    pub fn guest_actions(
        &self,
        position: &Position,
        number: u8,
        start: Spot,
        end: Spot,
    ) -> Result<Vec<Action>> {
        let mut moves = self.covering(position, number)?;
        if start.0 >= Spot::BIG_TOP.0 {
            return Err(invalid!(
                "start must be a cell or an entrance (0 to 65), not {}",
                start.0
            ));
        }
        if !end.is_on_board() && end != Spot::BIG_TOP {
            return Err(invalid!(
                "end must be a cell (0 to 63) or the big top (66), not {}",
                end.0
            ));
        }
        moves.extend([Move::Guest(start), Move::To(end)]);
        self.checked(position, &moves)
    }

    /// The move that covers `number`, or none if this turn has covered it.
    fn covering(&self, position: &Position, number: u8) -> Result<Vec<Move>> {
        if !(1..=NUMBERS).contains(&number) {
            return Err(invalid!("number must be 1 to {NUMBERS}, not {number}"));
        }
        let cover = Move::Number(number);
        Err(Error::IllegalAction(match position.phase {
            Phase::Number if position.own().numbers_left.contains(number) => {
                return Ok(vec![cover]);
            }
            Phase::Action if position.number == number => return Ok(Vec::new()),
            Phase::Number => self.refuse(position, cover),
            Phase::Action => format!(
                "this turn has covered the number {}, not {number}",
                position.number
            ),
            Phase::Over => "the game is over".to_owned(),
            phase => format!(
                "a whole move starts in the phase 'number' or 'action', not '{}'",
                phase.name()
            ),
        }))
    }

    /// The ids of `moves`, if they can be played one after the other.
    fn checked(&self, position: &Position, moves: &[Move]) -> Result<Vec<Action>> {
        let mut position = *position;
        let play = |&next: &Move| {
            let (action, mut legal) = (next.id(), ActionSet::new());
            position.offer(self, &mut legal);
            if !legal.contains(action) {
                return Err(Error::IllegalAction(self.refuse(&position, next)));
            }
            position.play(self, next, ());
            Ok(action)
        };
        moves.iter().map(play).collect()
    }
}
