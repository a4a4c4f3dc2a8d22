//! What happened, in words.

use meeplekit_core::{Action, Player, Story, counted, in_words};

use crate::pieces::components::{Bean, Boss};
use crate::pieces::position::Position;
use crate::rules::actions::Move;
use crate::rules::effects::Effect;
use crate::rules::options::AlCabohne;

impl Position {
    /// What `viewer` sees of a draw or a gift, if that is less than its plain text says.
    pub(crate) fn veiled_text(
        &self,
        game: &AlCabohne,
        action: Action,
        viewer: Player,
    ) -> Option<String> {
        if self.phase.is_chance() {
            let is_hidden = self.drawer(game)? != viewer && !self.is_deck_known();
            return is_hidden.then(|| "draw ?".to_owned());
        }
        // "give 2nd fire" would tell that another fire is held.
        let Move::GiveCard(card) = Move::of(action) else {
            return None;
        };
        let (hand, bean) = (&self.farm().hand, card.bean.name());
        match hand.earlier_deck(hand.place_of(card)) {
            _ if viewer == self.seat() => None,
            None | Some(1..) if self.is_deck_known() => None,
            None => Some(format!("give {bean} from the hand")),
            Some(deck) => Some(format!("give {bean} from deck {}", deck + 1)),
        }
    }
}

/// Tells the effects. Cards that come one after another share a clause.
pub fn narrate(effects: &[Effect], story: &mut Story) {
    let go_together = |one: &Effect, next: &Effect| match (one, next) {
        (Effect::Draw { player, .. }, Effect::Draw { player: other, .. }) => player == other,
        (Effect::Reveal { .. }, Effect::Reveal { .. })
        | (Effect::Chain { .. }, Effect::Chain { .. })
        | (Effect::Plant { .. }, Effect::Plant { .. })
        | (Effect::Tribute { .. }, Effect::Tribute { .. }) => true,
        _ => false,
    };
    for run in effects.chunk_by(go_together) {
        let cards = in_words(run.chunk_by(are_like_cards).filter_map(moved_cards));
        match run[0] {
            Effect::Draw { player, .. } => story.does(player, format_args!("draws {}", drawn(run))),
            Effect::Reveal { .. } => story.tell(format_args!("the deck reveals {cards}")),
            Effect::Chain { .. } => story.tell(format_args!("the discards add {cards}")),
            Effect::Plant { player, .. } => {
                story.does(player, format_args!("plants {cards} from the hand"));
            }
            Effect::PlantPile { player, .. } => {
                story.does(player, format_args!("plants {cards} from the table"));
            }
            Effect::DiscardPile { player, .. } => {
                story.does(player, format_args!("discards {cards}"))
            }
            Effect::Tribute { player, .. } => {
                story.does(player, format_args!("pays a tribute of {cards}"));
            }
            Effect::GivePile { player, boss, .. } => {
                story.does(
                    player,
                    format_args!("gives {} {cards} from the table", title(boss)),
                );
            }
            Effect::GiveCard { player, boss, .. } => {
                story.does(
                    player,
                    format_args!("gives {} {cards} from the hand", title(boss)),
                );
            }
            Effect::Harvest { player, coins, .. } => {
                story.does(
                    player,
                    format_args!("harvests {cards} for {}", price(coins)),
                );
            }
            Effect::Sale { boss, coins, .. } => {
                story.tell(format_args!(
                    "{} sells {cards} for {}",
                    title(boss),
                    price(coins)
                ));
            }
            Effect::BuyField { player, beans } => {
                story.does(
                    player,
                    format_args!("buys a third field for {} coins", beans.len()),
                );
            }
            Effect::RunOut { run_outs } => {
                let time = ["first", "second", "third"][usize::from(run_outs) - 1];
                story.tell(format_args!("the deck runs out for the {time} time"));
            }
            Effect::NewDeck { cards, turned } => {
                let how = if turned { "turned over" } else { "shuffled" };
                let cards = counted(cards.into(), "card");
                story.tell(format_args!(
                    "the discards are {how} to make a deck of {cards}"
                ));
            }
            Effect::Turn { .. } => {}
            Effect::GameOver => story.tell("the game ends"),
        }
    }
}

/// Whether two effects move single cards of one bean in one way.
fn are_like_cards(one: &Effect, next: &Effect) -> bool {
    one == next && matches!(one, Effect::Plant { .. } | Effect::Reveal { .. })
}

/// The cards that an effect, or several that are alike, move in the open: "2 blue for Al".
fn moved_cards(alike: &[Effect]) -> Option<String> {
    let to =
        |boss: Option<Boss>| boss.map_or(String::new(), |boss| format!(" for {}", title(boss)));
    Some(match alike[0] {
        Effect::Reveal { bean, boss } => format!("{} {}{}", alike.len(), bean.name(), to(boss)),
        Effect::Chain { bean, cards, boss } => format!("{cards} {}{}", bean.name(), to(boss)),
        Effect::Tribute { bean, boss, .. } => format!("1 {} to {}", bean.name(), title(boss)),
        Effect::Plant { bean, .. } | Effect::GiveCard { bean, .. } => {
            format!("{} {}", alike.len(), bean.name())
        }
        Effect::PlantPile { bean, cards, .. }
        | Effect::DiscardPile { bean, cards, .. }
        | Effect::GivePile { bean, cards, .. }
        | Effect::Harvest { bean, cards, .. }
        | Effect::Sale { bean, cards, .. } => format!("{cards} {}", bean.name()),
        _ => return None,
    })
}

/// "blue and fire", or "2 cards" if they are not seen.
fn drawn(draws: &[Effect]) -> String {
    let face = |draw: &Effect| match draw {
        Effect::Draw { bean, .. } => bean.map(Bean::name),
        _ => None,
    };
    match draws.iter().map(face).collect::<Option<Vec<_>>>() {
        Some(beans) => in_words(beans),
        None => counted(draws.len(), "card"),
    }
}

fn price(coins: u8) -> String {
    match coins {
        0 => "nothing".to_owned(),
        _ => counted(coins.into(), "coin"),
    }
}

fn title(boss: Boss) -> &'static str {
    ["Al", "Don", "Joe"][boss as usize]
}
