//! What happened, and what each Trick does, in words.

use meeplekit_core::{Story, counted, in_words};

use crate::kernels::cells::cell_name;
use crate::pieces::foundations::Tile;
use crate::pieces::position::DAYS;
use crate::pieces::spots::{Entrances, Route, Spot};
use crate::pieces::tricks::{Ability, Requirement, Trick};
use crate::rules::effects::Effect;
use crate::rules::options::GrandCarnival;

impl GrandCarnival {
    /// Tells the effects. Things of one kind that come one after another share a clause.
    pub(crate) fn tell(&self, effects: &[Effect], story: &mut Story) {
        let go_together = |one: &Effect, next: &Effect| {
            std::mem::discriminant(one) == std::mem::discriminant(next) && self.item(one).is_some()
        };
        let mut rest = effects;
        for run in effects.chunk_by(go_together) {
            rest = &rest[run.len()..];
            if !is_told_later(run[0], rest) {
                self.tell_run(run, story);
            }
        }
    }

    fn tell_run(&self, run: &[Effect], story: &mut Story) {
        let items = in_words(run.iter().filter_map(|effect| self.item(effect)));
        let (player, clause) = match run[0] {
            Effect::DealTrick { .. } => {
                return story.tell(format_args!("the deal brings {items} into play"));
            }
            Effect::DealAttraction { .. } => {
                return story.tell(format_args!("the deal puts {items} on offer"));
            }
            Effect::TurnUp { .. } => return story.tell(format_args!("the railyard gains {items}")),
            Effect::Reshuffle { tiles } => {
                let tiles = counted(tiles, "tile");
                return story.tell(format_args!(
                    "the discards are shuffled to make a pile of {tiles}"
                ));
            }
            Effect::Round { round, .. } => {
                return story.tell(format_args!("{} begins", DAYS[usize::from(round)]));
            }
            Effect::GameOver => return story.tell("the game ends"),
            Effect::EndTurn { .. } => return,

            Effect::Cover { player, number } => (player, format!("covers the {number}")),
            Effect::Pass { player, number } => {
                (player, format!("has no action, and covers the {number}"))
            }
            Effect::TakeTile {
                player,
                position,
                tile,
            } => match tile {
                Some(tile) => (
                    player,
                    format!("takes {} from position {position}", tile.name()),
                ),
                None => (player, "takes a face-down tile".to_owned()),
            },
            Effect::DrawTile { player, tile } => (player, format!("draws {} blind", tile.name())),
            Effect::Rotate { player, tile } => {
                (player, format!("holds the tile as {}", tile.name()))
            }
            Effect::Lay { player, tile, slot } => {
                (player, format!("lays {} on {}", tile.name(), slot.name()))
            }
            Effect::Refresh { player, tiles } => {
                let tiles = in_words(tiles.map(Tile::name));
                (player, format!("discards {tiles} from the railyard"))
            }
            Effect::Keep { player } => (player, "keeps the railyard".to_owned()),
            Effect::TakeAttraction { player, shape } => {
                (player, format!("takes the attraction {}", shape.name()))
            }
            Effect::Orient {
                player,
                orientation,
            } => (
                player,
                format!("holds the attraction as {}", orientation.drawing()),
            ),
            Effect::Build {
                player,
                shape,
                cells,
            } => (
                player,
                format!("builds {} on {}", shape.name(), in_words(cells.names())),
            ),
            Effect::ChooseGuest { player, guest } => {
                (player, format!("chooses the guest at {}", place(guest)))
            }
            Effect::Walk { player, route } => (player, format!("walks a guest {}", way(&route))),
            Effect::Ticket { player, .. } => (
                player,
                format!("gains {}, for {items}", counted(run.len(), "ticket")),
            ),
            Effect::Arrive {
                player,
                entrances: Entrances::BOTH,
            } => (player, "admits 2 new guests".to_owned()),
            Effect::Arrive { player, .. } => (player, "admits the last guest".to_owned()),
            Effect::Barker { player, cell } => {
                (player, format!("puts a barker on {}", cell_name(cell)))
            }
            Effect::NoBarker { player } => (player, "places no barker".to_owned()),
            Effect::Claim { player, .. } => (player, format!("claims {items}")),
            Effect::Miss { player, .. } => (player, format!("misses {items} for good")),
        };
        story.does(player, clause);
    }

    /// The thing that an effect is about, for the kinds that are told in a list.
    fn item(&self, effect: &Effect) -> Option<String> {
        Some(match *effect {
            Effect::DealTrick { card } | Effect::Claim { card, .. } | Effect::Miss { card, .. } => {
                format!(
                    "the Trick {}",
                    self.components.tricks[card].0.replace('_', " ")
                )
            }
            Effect::DealAttraction { shape } => shape.name().to_owned(),
            Effect::TurnUp { tile, .. } => tile.name().to_owned(),
            Effect::Ticket { attraction, .. } => {
                let first = cell_name(attraction.cells.first_cell());
                format!("the {} at {first}", attraction.shape().name())
            }
            _ => return None,
        })
    }
}

/// Whether an effect only prepares one that soon follows, and that says all of it.
fn is_told_later(effect: Effect, rest: &[Effect]) -> bool {
    use Effect::{
        Build, ChooseGuest, DrawTile, Lay, Orient, Reshuffle, Rotate, TakeAttraction, TakeTile,
        Walk,
    };
    matches!(
        (effect, rest),
        (
            TakeTile { .. },
            [DrawTile { .. }, ..] | [Reshuffle { .. }, DrawTile { .. }, ..]
        ) | (Rotate { .. }, [Lay { .. }, ..])
            | (TakeAttraction { .. }, [Orient { .. }, Build { .. }, ..])
            | (Orient { .. }, [Build { .. }, ..])
            | (ChooseGuest { .. }, [Walk { .. }, ..])
    )
}

/// "c4", "the left entrance".
fn place(spot: Spot) -> String {
    let article = if spot.is_on_board() { "" } else { "the " };
    format!("{article}{}", spot.name())
}

/// "from the left entrance by c1 and c2 to b2".
fn way(route: &Route) -> String {
    let spots = route.spots();
    let (start, end) = (place(spots[0]), place(route.end()));
    match in_words(spots[1..spots.len() - 1].iter().map(|spot| spot.name())) {
        between if between.is_empty() => format!("from {start} to {end}"),
        between => format!("from {start} by {between} to {end}"),
    }
}

impl Trick {
    /// What the card needs and what it gives, as two sentences.
    pub(crate) fn text(self) -> String {
        let some = |thing| counted(self.at_least.into(), thing);
        let needs = match self.requirement {
            Requirement::Tickets => format!("{} in all", some("ticket")),
            Requirement::TicketsOnOneAttraction => format!("{} on one attraction", some("ticket")),
            Requirement::AttractionsWithoutTickets => {
                format!("{} with no ticket", some("attraction"))
            }
            Requirement::GuestsPastHalfway => {
                format!("{} on ranks 5 to 8 or in the big top", some("guest"))
            }
            Requirement::NeighboursOfOneAttraction => {
                format!("an attraction that shares an edge with {}", some("other"))
            }
            Requirement::Barkers => some("barker"),
            Requirement::Attractions => some("attraction"),
            Requirement::Foundations => some("foundation tile"),
            Requirement::GuestsInBigTop => format!("{} in the big top", some("guest")),
        };
        let gives = match self.ability {
            Ability::DiagonalTickets => {
                "Attractions diagonally beside the end of a move gain a ticket too"
            }
            Ability::WalkOnSites => "Guests may walk and stop on bare construction sites",
            Ability::ResizeAttraction => "One attraction may score as one size larger or smaller",
            Ability::DiagonalSteps => "Guests may step diagonally",
            Ability::TurnFoundations => "Foundation tiles may be turned",
            Ability::PassGuests => "Guests may pass through other guests, but not stop on them",
        };
        format!("Needs {needs}. {gives}.")
    }
}
