//! Effects in sentences. A run of like effects, such as a sowing's drops, makes one clause.

use std::mem::take;

use meeplekit_core::{MAX_PLAYERS, Player, Story, counted, counts, in_words};

use crate::FiveTribes;
use crate::board::{Colour, Pile};
use crate::pieces::components::{CARD_NAMES, TILE_NAMES};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::turn::Phase;
use crate::rules::effects::{Deed, Effect, Event, Reason, Victim};

const MARID: Reason = Reason::Djinn(Djinn::Marid);

struct Narrator<'a> {
    game: &'a FiveTribes,
    story: &'a mut Story,
    /// The effects not yet told.
    rest: &'a [Effect],
    /// What has been paid for the deed to come.
    price: Vec<String>,
}

/// Tells all the effects.
pub fn narrate(game: &FiveTribes, effects: &[Effect], story: &mut Story) {
    let mut narrator = Narrator {
        game,
        story,
        rest: effects,
        price: Vec::new(),
    };
    while let [effect, ..] = narrator.rest {
        let untold = narrator.rest.len();
        match *effect {
            Effect::Player(player, deed) => narrator.tell_deed(player, deed),
            Effect::Table(event) => narrator.tell_event(event),
        }
        // Unless it was told with a whole run.
        if narrator.rest.len() == untold {
            narrator.rest = &narrator.rest[1..];
        }
    }
}

fn one(tribe: Colour) -> String {
    let is_vowel = matches!(tribe, Colour::Elder | Colour::Assassin);
    format!("{} {}", if is_vowel { "an" } else { "a" }, tribe.name())
}

fn meeples(pile: Pile) -> String {
    in_words(pile.colours().map(|tribe| match pile.count(tribe) {
        1 => one(tribe),
        count => counted(count.into(), tribe.name()),
    }))
}

fn djinns(djinns: Djinns) -> String {
    in_words(djinns.iter().map(Djinn::name))
}

/// The faces drawn or, if they are hidden, their number.
fn drawn(faces: Vec<Option<&str>>, thing: &str) -> String {
    match faces.iter().copied().collect::<Option<Vec<_>>>() {
        Some(faces) => format!("draws {}", in_words(faces)),
        None => format!("draws {}", counted(faces.len(), thing)),
    }
}

impl Narrator<'_> {
    /// Takes the effects from the next on, for as long as `read` makes something of them.
    fn run<T>(&mut self, read: impl FnMut(Effect) -> Option<T>) -> Vec<T> {
        let run: Vec<T> = self.rest.iter().copied().map_while(read).collect();
        self.rest = &self.rest[run.len()..];
        run
    }

    /// [`Narrator::run`], over deeds.
    fn deeds<T>(&mut self, mut read: impl FnMut(Deed) -> Option<T>) -> Vec<T> {
        self.run(|effect| match effect {
            Effect::Player(_, deed) => read(deed),
            Effect::Table(_) => None,
        })
    }

    /// The price paid, after these words; nothing if there was none.
    fn paid(&mut self, words: &str) -> String {
        match take(&mut self.price) {
            price if price.is_empty() => String::new(),
            price => format!("{words} {}", in_words(price)),
        }
    }

    fn tell_deed(&mut self, player: Player, deed: Deed) {
        let clause = match deed {
            Deed::Pay { gold, .. } => return self.price.push(format!("{gold} gold")),
            Deed::SpendElders(count) => return self.price.push(counted(count.into(), "elder")),
            Deed::SpendFakirs { count, .. } => return self.price.push(counted(count, "fakir")),
            Deed::Bid { slot: None, .. } => "can pay for no slot, and plays last".to_owned(),
            Deed::Bid {
                slot: Some(slot), ..
            } => {
                if self.price == [format!("{slot} gold")] {
                    self.price.clear();
                }
                format!("bids {slot} gold{}", self.paid(", paying"))
            }
            Deed::BeginTurn => return,
            Deed::Pass(Phase::Lifting) => "has no pile to sow".to_owned(),
            Deed::Pass(Phase::Claiming) => "declines the tile".to_owned(),
            Deed::Pass(Phase::Assassins) => "kills nobody".to_owned(),
            Deed::Pass(_) => "leaves the tile's action".to_owned(),
            Deed::Lift { tile, pile } => format!("lifts {} from tile {tile}", meeples(pile)),
            Deed::Aim { .. } if self.rest.iter().any(is_landing) => return,
            Deed::Aim { tile, tribe } => format!("will land {} on tile {tile}", one(tribe)),
            Deed::Drop { .. } => return self.tell_drops(player),
            Deed::Collect { tribe, count, .. } => {
                format!("collects {}", counted(count.into(), tribe.name()))
            }
            Deed::Claim(tile) => format!("puts a camel on tile {tile}"),
            Deed::Kill {
                tribe,
                victim,
                kept,
            } => {
                let verb = if kept { "captures" } else { "kills" };
                let place = match victim {
                    Victim::On(tile) => format!("on tile {tile}"),
                    Victim::HeldBy(opponent) => format!("held by {}", self.story.name(opponent)),
                };
                format!("{verb} {} {place}{}", one(tribe), self.paid(" with"))
            }
            Deed::Place { piece, tile } => format!("places a {} on tile {tile}", piece.name()),
            Deed::TakeCard { .. } => self.cards_taken(),
            Deed::Sell { .. } => self.sale(),
            Deed::Earn {
                gold,
                reason: Reason::Djinn(djinn),
            } => format!("earns {gold} gold from {}", djinn.name()),
            Deed::Earn { gold, .. } => format!("builds{} for {gold} gold", self.paid(" with")),
            Deed::Summon(djinn) => format!("summons {}{}", djinn.name(), self.paid(" for")),
            Deed::Use(djinn) => format!("uses {}{}", djinn.name(), self.paid(" for")),
            Deed::Target(tile) => match self.rest.get(1) {
                Some(Effect::Player(_, Deed::Place { .. } | Deed::Claim(_))) => return,
                _ => format!("chooses tile {tile}"),
            },
            Deed::DrawCard(_) => {
                let faces = self.deeds(|deed| match deed {
                    Deed::DrawCard(card) => Some(card.map(|card| CARD_NAMES[card])),
                    _ => None,
                });
                drawn(faces, "hidden card")
            }
            Deed::DrawDjinn(_) => {
                let faces = self.deeds(|deed| match deed {
                    Deed::DrawDjinn(djinn) => Some(djinn.map(Djinn::name)),
                    _ => None,
                });
                drawn(faces, "hidden djinn")
            }
            Deed::Keep { djinn, discarded } if discarded.is_empty() => {
                format!("keeps {}", djinn.name())
            }
            Deed::Keep { djinn, discarded } => {
                format!("keeps {}, discarding {}", djinn.name(), djinns(discarded))
            }
            Deed::ShowCards(cards) => {
                let cards = counts::items(cards.counts()).map(|card| CARD_NAMES[card]);
                format!("is now known to hold {}", in_words(cards))
            }
            Deed::ShowDjinns(shown) => format!("is now known to have drawn {}", djinns(shown)),
            Deed::EndTurn => "ends the turn".to_owned(),
        };
        self.story.does(player, clause);
    }

    /// The path in one clause, and then all that Marid paid along it.
    fn tell_drops(&mut self, mover: Player) {
        let mut earned = [0; MAX_PLAYERS];
        let drops = self.run(|effect| match effect {
            Effect::Player(_, Deed::Drop { tile, tribe, .. }) => {
                Some(Some(format!("{} on tile {tile}", one(tribe))))
            }
            Effect::Player(
                player,
                Deed::Earn {
                    gold,
                    reason: MARID,
                },
            ) => {
                earned[player] += gold;
                Some(None)
            }
            _ => None,
        });
        let path = in_words(drops.into_iter().flatten());
        self.story.does(mover, format_args!("drops {path}"));
        for (player, gold) in earned.into_iter().enumerate().filter(|&(_, gold)| gold > 0) {
            self.story
                .does(player, format_args!("earns {gold} gold from Marid"));
        }
    }

    fn cards_taken(&mut self) -> String {
        let cards = in_words(self.deeds(|deed| match deed {
            Deed::TakeCard { card, .. } => Some(CARD_NAMES[card]),
            _ => None,
        }));
        match self.price.is_empty() {
            true => format!("takes {cards}"),
            false => format!("buys {cards}{}", self.paid(" for")),
        }
    }

    fn sale(&mut self) -> String {
        let mut total = 0;
        let goods = self.deeds(|deed| match deed {
            Deed::Sell { card, .. } => Some(Some(CARD_NAMES[card])),
            Deed::Earn {
                gold,
                reason: Reason::Sale,
            } => {
                total += gold;
                Some(None)
            }
            _ => None,
        });
        format!(
            "sells {} for {total} gold",
            in_words(goods.into_iter().flatten())
        )
    }

    fn tell_event(&mut self, event: Event) {
        let sentence = match event {
            Event::LayTile { tile, kind } => format!("tile {tile} is laid: {}", TILE_NAMES[kind]),
            Event::AddMeeple { tile, .. } => {
                let tribes = self.run(|effect| match effect {
                    Effect::Table(Event::AddMeeple { tile: on, tribe }) if on == tile => {
                        Some(tribe)
                    }
                    _ => None,
                });
                let pile = tribes.into_iter().fold(Pile::EMPTY, Pile::with);
                format!("tile {tile} gains {}", meeples(pile))
            }
            Event::AddMarker(player) => return self.story.does(player, "joins the bid track"),
            Event::RevealCard(_) => {
                let cards = self.run(|effect| match effect {
                    Effect::Table(Event::RevealCard(card)) => Some(CARD_NAMES[card]),
                    _ => None,
                });
                format!("the row of cards gains {}", in_words(cards))
            }
            Event::RevealDjinn(_) => {
                let djinns = self.run(|effect| match effect {
                    Effect::Table(Event::RevealDjinn(djinn)) => Some(djinn.name()),
                    _ => None,
                });
                format!("the row of djinns gains {}", in_words(djinns))
            }
            Event::ReshuffleCards => "the discarded cards are shuffled into a new pile".to_owned(),
            Event::ReshuffleDjinns => {
                "the discarded djinns are shuffled into a new pile".to_owned()
            }
            Event::BeginRound(round) => format!("round {round} begins"),
            Event::LastRound if self.game.finish_round => "this round is the last".to_owned(),
            Event::LastRound => "this turn is the last".to_owned(),
            Event::EndGame { scores, .. } => {
                let score = |player: Player| {
                    Some(format!(
                        "{} for {}",
                        scores[player]?,
                        self.story.name(player)
                    ))
                };
                match (0..self.game.players)
                    .map(score)
                    .collect::<Option<Vec<_>>>()
                {
                    Some(scores) => format!("the game ends, with {}", in_words(scores)),
                    None => "the game ends".to_owned(),
                }
            }
        };
        self.story.tell(sentence);
    }
}

fn is_landing(effect: &Effect) -> bool {
    matches!(effect, Effect::Player(_, Deed::Drop { last: true, .. }))
}
