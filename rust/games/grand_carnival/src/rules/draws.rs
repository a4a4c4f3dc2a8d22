//! The set-up, and the tiles drawn in play.

use meeplekit_core::{Action, Draw, Log, MAX_PLAYERS};

use crate::kernels::shapes::{SHAPES, Shape, ShapeSet};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::{Railyard, Tile};
use crate::pieces::offer::{Offer, of_size};
use crate::pieces::position::{Phase, Position};
use crate::pieces::tricks::{IN_PLAY, Tricks};
use crate::rules::effects::Effect;
use crate::rules::options::GrandCarnival;

// The piles' numbers feed the seeded draws, so they never change.
const TILE_PILE: u8 = 0;
const ATTRACTION_PILE: u8 = 1;
const TRICK_PILE: u8 = 2;

/// What a chance node draws.
#[derive(Clone, Copy)]
enum Drawn {
    Trick,
    Attraction { size: u8 },
    Tile,
}

impl GrandCarnival {
    /// The table before anything is drawn.
    pub(crate) fn set_up(&self) -> Position {
        let mut offer = Offer::default();
        // Sizes 1 and 2 have one shape each, so there is nothing to draw.
        for shape in [Shape(0), Shape(1)] {
            offer.add(shape, self.attractions_dealt(shape.size()) as u8);
        }
        Position {
            fairgrounds: [Fairground::UNTOUCHED; MAX_PLAYERS],
            railyard: Railyard::new(self.components.foundations),
            offer,
            tricks: Tricks::new(&self.components.tricks, self.tricks.unwrap_or(0)),
            guest_supply: self.components.guests - 2 * self.players,
            barker_supply: self.barkers(),
            phase: Phase::Deal,
            round: 0,
            turn: 0,
            player: 0,
            number: 0,
        }
    }

    /// How many barkers this game has.
    pub(crate) fn barkers(&self) -> u8 {
        self.components.barkers[usize::from(self.players) - 2]
    }

    /// How many attractions of one size this game has.
    pub(crate) fn attractions_dealt(&self, size: u8) -> usize {
        let wanted = self.components.attractions_per_size[usize::from(self.players) - 2];
        of_size(&self.components.attractions, size).min(wanted.into())
    }

    /// How many Tricks are in play.
    pub(crate) fn tricks_dealt(&self) -> usize {
        let drawn = self.components.tricks.len().min(IN_PLAY);
        self.tricks
            .map_or(drawn, |named| named.count_ones() as usize)
    }

    /// Whether a tile is to be drawn, from a mix that a real box need not have.
    pub(crate) fn draws_any_tile(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::Deal | Phase::Draw | Phase::Refill)
            && matches!(self.drawn(position), Drawn::Tile)
            && self.components.is_stand_in("foundations")
    }

    fn drawn(&self, position: &Position) -> Drawn {
        if position.phase != Phase::Deal {
            return Drawn::Tile;
        }
        if (position.tricks.cards.count_ones() as usize) < self.tricks_dealt() {
            return Drawn::Trick;
        }
        let is_short =
            |&size: &u8| of_size(&position.offer.counts, size) < self.attractions_dealt(size);
        (3..=5)
            .find(is_short)
            .map_or(Drawn::Tile, |size| Drawn::Attraction { size })
    }

    #[inline]
    pub(crate) fn next_draw(&self, position: &Position) -> Draw {
        match position.phase {
            Phase::Deal => self.next_deal(position),
            _ => Draw::new(TILE_PILE, &position.railyard.pile),
        }
    }

    #[cold]
    fn next_deal(&self, position: &Position) -> Draw {
        match self.drawn(position) {
            Drawn::Trick => {
                let deck = (1 << self.components.tricks.len()) - 1;
                Draw::one_of(TRICK_PILE, deck ^ u32::from(position.tricks.cards))
            }
            Drawn::Attraction { size } => {
                let mut left = [0; SHAPES];
                for shape in ShapeSet::sized(size).iter().map(Shape::index) {
                    left[shape] = self.components.attractions[shape] - position.offer.counts[shape];
                }
                Draw::new(ATTRACTION_PILE, &left)
            }
            Drawn::Tile => Draw::new(TILE_PILE, &position.railyard.pile),
        }
    }

    /// Whether `position` lacks an item that `target` has and that `outcome` would deal.
    pub(crate) fn deals_towards(
        &self,
        position: &Position,
        outcome: usize,
        target: &Position,
    ) -> bool {
        match self.drawn(position) {
            Drawn::Trick => target.tricks.cards >> outcome & 1 == 1,
            Drawn::Attraction { .. } => {
                position.offer.counts[outcome] < target.offer.counts[outcome]
            }
            Drawn::Tile => {
                target
                    .railyard
                    .face_up()
                    .nth(position.railyard.shown.into())
                    == Some(Tile(outcome as u8))
            }
        }
    }

    pub(crate) fn text_of_outcome(&self, position: &Position, outcome: usize) -> Option<String> {
        Some(match self.drawn(position) {
            Drawn::Trick => format!("trick {}", self.components.tricks.get(outcome)?.0),
            Drawn::Attraction { .. } => format!("deal {}", Shape::all().nth(outcome)?.name()),
            Drawn::Tile => format!("draw {}", Tile::NAMES.get(outcome)?),
        })
    }
}

impl Position {
    /// Plays what was drawn.
    #[inline(always)]
    pub(crate) fn play_outcome(
        &mut self,
        game: &GrandCarnival,
        outcome: Action,
        log: impl Log<Effect>,
    ) {
        if self.phase == Phase::Deal {
            return self.deal(game, outcome, log);
        }
        let tile = Tile(outcome as u8);
        self.railyard.remove_from_pile(tile);
        if self.phase == Phase::Draw {
            log.note(|| Effect::DrawTile {
                player: self.seat(),
                tile,
            });
            self.phase = self.holding(tile);
        } else {
            self.turn_up(tile, log);
            let next = self.refill(log);
            self.go_on(game, next, log);
        }
    }

    #[cold]
    fn deal(&mut self, game: &GrandCarnival, outcome: Action, log: impl Log<Effect>) {
        match game.drawn(self) {
            Drawn::Trick => {
                self.tricks =
                    Tricks::new(&game.components.tricks, self.tricks.cards | 1 << outcome);
                log.note(|| Effect::DealTrick {
                    card: outcome.into(),
                });
            }
            Drawn::Attraction { .. } => {
                let shape = Shape(outcome as u8);
                self.offer.add(shape, 1);
                log.note(|| Effect::DealAttraction { shape });
            }
            Drawn::Tile => {
                self.railyard.remove_from_pile(Tile(outcome as u8));
                self.turn_up(Tile(outcome as u8), log);
                if self.railyard.is_full() {
                    self.phase = Phase::Number;
                    log.note(|| Effect::Round {
                        round: 0,
                        player: 0,
                    });
                }
            }
        }
    }
}
