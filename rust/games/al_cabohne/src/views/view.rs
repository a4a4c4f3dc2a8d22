//! A position, or what one player knows of it, as a readable table.

use meeplekit_core::{Map, Player, Value, counts, json};

use crate::pieces::cards::Counts;
use crate::pieces::components::{BEAN_NAMES, Bean, Boss};
use crate::pieces::position::Position;
use crate::rules::options::AlCabohne;

impl AlCabohne {
    pub(crate) fn write_view(&self, position: &Position, viewer: Option<Player>) -> Value {
        let farm = |seat| describe_farm(position, seat, viewer.is_none_or(|own| own == seat));
        let boss = |&boss: &Boss| (boss.name().to_owned(), by_bean(position.crop(boss)));
        let mut view = json!({
            "phase": position.phase.name(),
            "turn": position.turn,
            "active": position.active,
            "drawn": u8::from(position.drawn),
            "run_outs": position.run_outs,
            "players": Value::from_iter((0..self.players.into()).map(farm)),
            "bosses": Map::from_iter(self.bosses().iter().map(boss)),
            "mafia_coins": position.mafia.coins,
            "table": by_bean(position.table.counts()),
            "discards": names(position.discards.iter()),
            "coin_cards": by_bean(position.coin_cards),
            "deck_size": position.deck.len(),
        });
        match viewer {
            None => view["deck"] = by_bean(position.deck.counts()),
            Some(viewer) => view["unseen"] = by_bean(position.unseen(viewer).counts()),
        }
        if self.turns_deck {
            view["deck_order"] = names(position.discards.turned());
            for seat in 0..self.players.into() {
                view["players"][seat]["known_cards"] = names(position.known_cards(seat));
            }
        }
        view
    }
}

impl Position {
    /// The cards that a player drew from turned decks and still holds, at the back of the hand.
    pub(crate) fn known_cards(&self, seat: Player) -> impl Iterator<Item = Bean> {
        let cards = self.farm_of(seat).hand.behind_first_deck();
        cards.filter(|_| self.is_deck_known())
    }

    /// The field of one boss.
    #[inline]
    pub(crate) fn crop(&self, boss: Boss) -> Counts {
        let grown = self.mafia.grown_by(boss);
        Bean::ALL.map(|bean| self.mafia.crops().count(bean) * u8::from(grown.has(bean)))
    }
}

fn describe_farm(position: &Position, seat: Player, with_hand: bool) -> Value {
    let farm = position.farm_of(seat);
    let old_cards = farm
        .hand
        .old_cards()
        .into_iter()
        .take(position.run_outs.into());
    let mut view = json!({
        "fields": by_bean(farm.fields.counts()),
        "third_field": farm.third_field,
        "coins": farm.coins,
        "last_coins": names(farm.last_coins.iter().rev()),
        "hand_size": farm.hand.len(),
        "old_cards": Value::from_iter(old_cards.map(by_bean)),
    });
    if with_hand {
        view["hand"] = names(farm.hand.iter());
    }
    view
}

fn by_bean(counts: Counts) -> Value {
    counts::table(BEAN_NAMES, &counts)
}

fn names(cards: impl Iterator<Item = Bean>) -> Value {
    cards.map(Bean::name).collect()
}
