//! Moving a guest, and what that brings: tickets, new guests and a barker.

use meeplekit_core::Log;

use crate::kernels::cells::{Cell, CellSet};
use crate::pieces::fairground::{Attraction, Attractions, Fairground};
use crate::pieces::position::{Phase, Position};
use crate::pieces::spots::{Entrances, Spot};
use crate::pieces::tricks::Ability;
use crate::rules::effects::Effect;
use crate::rules::options::GrandCarnival;
use crate::rules::walks::Walks;

impl Fairground {
    /// The attractions that a move to `end` visits. Each gains a ticket if it has room.
    #[inline]
    pub(crate) fn visited_from(&self, end: Spot) -> Attractions {
        self.attractions_on(end.cell().beside(self.can(Ability::DiagonalTickets)))
    }

    #[inline]
    pub(crate) fn has_room_for_ticket(&self, attraction: CellSet) -> bool {
        attraction.meets(!self.tickets)
    }

    #[inline]
    fn move_guest(&mut self, start: Spot, end: Spot) {
        self.guests ^= start.cell() | end.cell();
        self.entrances = self.entrances.without(start.entrance());
        self.big_top += u8::from(end == Spot::BIG_TOP);
    }
}

// Each step returns the next one, or `None` if it ends the turn.
impl Position {
    #[inline(always)]
    pub(crate) fn walk(
        &mut self,
        game: &GrandCarnival,
        start: Spot,
        end: Spot,
        log: impl Log<Effect>,
    ) -> Option<Phase> {
        let player = self.seat();
        log.note(|| {
            let route = Walks::new(game, self.own(), self.number).route(start, end);
            Effect::Walk { player, route }
        });
        let ground = self.own_mut();
        ground.move_guest(start, end);
        for cells in ground.visited_from(end) {
            log.note_if(ground.has_room_for_ticket(cells), || {
                let tickets = (cells & ground.tickets).len() + 1;
                Effect::Ticket {
                    player,
                    attraction: Attraction { cells, tickets },
                }
            });
            ground.give_ticket(cells);
        }
        if !ground.entrances.is_empty() || self.guest_supply == 0 {
            return None;
        }
        self.admit_guests(log);
        self.can_place_barker().then_some(Phase::Barker)
    }

    /// New guests come to the two empty entrances, from the left, while the supply lasts.
    #[inline(always)]
    fn admit_guests(&mut self, log: impl Log<Effect>) {
        let entrances = Entrances::new(self.guest_supply >= 1, self.guest_supply >= 2);
        self.own_mut().entrances = entrances;
        self.guest_supply -= entrances.len();
        log.note(|| Effect::Arrive {
            player: self.seat(),
            entrances,
        });
    }

    #[inline]
    pub(crate) fn can_place_barker(&self) -> bool {
        self.barker_supply > 0 && self.own().vacant_walkways().any()
    }

    #[inline]
    pub(crate) fn place_barker(&mut self, cell: Cell, log: impl Log<Effect>) -> Option<Phase> {
        self.own_mut().barkers |= CellSet::of(cell);
        self.barker_supply -= 1;
        log.note(|| Effect::Barker {
            player: self.seat(),
            cell,
        });
        None
    }
}
