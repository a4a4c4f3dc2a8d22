//! Effects as a player sees them, and as plain tables.

use meeplekit_core::{Player, Value, counts, json};

use crate::FiveTribes;
use crate::pieces::components::{CARD_NAMES, TILE_NAMES};
use crate::pieces::djinns::Djinn;
use crate::rules::effects::{Deed, Effect, Event, Reason, Victim};
use crate::views::view::names;

impl Effect {
    /// The effect without what only another player sees.
    pub(crate) fn seen_by(self, viewer: Player) -> Self {
        match self {
            Self::Player(player, Deed::DrawCard(_)) if player != viewer => {
                Self::Player(player, Deed::DrawCard(None))
            }
            Self::Player(player, Deed::DrawDjinn(_)) if player != viewer => {
                Self::Player(player, Deed::DrawDjinn(None))
            }
            Self::Table(Event::EndGame { scores, secret }) => {
                let seen =
                    |player: Player| scores[player].filter(|_| player == viewer || !secret[player]);
                Self::Table(Event::EndGame {
                    scores: std::array::from_fn(seen),
                    secret,
                })
            }
            public => public,
        }
    }

    /// The effect's kind, its player if it has one, and its details.
    pub(crate) fn view(self, game: &FiveTribes) -> Value {
        let (mut view, details) = match self {
            Self::Player(player, deed) => {
                let (kind, details) = deed_view(deed);
                (json!({"kind": kind, "player": player}), details)
            }
            Self::Table(event) => {
                let (kind, details) = event_view(event, game.players);
                (json!({"kind": kind}), details)
            }
        };
        for (key, detail) in details.as_object().into_iter().flatten() {
            view[key] = detail.clone();
        }
        view
    }
}

impl Reason {
    fn name(self) -> &'static str {
        match self {
            Self::Bid => "bid",
            Self::Market => "market",
            Self::Builders => "builders",
            Self::Sale => "sale",
            Self::Djinn(djinn) => djinn.name(),
        }
    }
}

#[rustfmt::skip]
fn deed_view(deed: Deed) -> (&'static str, Value) {
    match deed {
        Deed::Bid { slot, place } => ("bid", json!({"slot": slot, "place": place})),
        Deed::BeginTurn => ("begin_turn", json!({})),
        Deed::Pass(phase) => ("pass", json!({"phase": phase.name()})),
        Deed::Lift { tile, pile } =>
            ("lift", json!({"tile": tile.index(), "meeples": pile.to_string()})),
        Deed::Aim { tile, tribe } => ("aim", json!({"tile": tile.index(), "tribe": tribe.name()})),
        Deed::Drop { source, tile, tribe, last } => ("drop", json!({
            "source": source.index(), "tile": tile.index(), "tribe": tribe.name(), "last": last,
        })),
        Deed::Collect { tile, tribe, count, kept } => ("collect", json!({
            "tile": tile.index(), "tribe": tribe.name(), "count": count, "kept": kept,
        })),
        Deed::Claim(tile) => ("claim", json!({"tile": tile.index()})),
        Deed::Kill { tribe, victim, kept } => {
            let (tile, opponent) = match victim {
                Victim::On(tile) => (Some(tile.index()), None),
                Victim::HeldBy(opponent) => (None, Some(opponent)),
            };
            let tribe = tribe.name();
            ("kill", json!({"tribe": tribe, "tile": tile, "opponent": opponent, "kept": kept}))
        }
        Deed::Place { piece, tile } =>
            ("place", json!({"piece": piece.name(), "tile": tile.index()})),
        Deed::TakeCard { card, place } =>
            ("take_card", json!({"card": CARD_NAMES[card], "place": place})),
        Deed::Sell { card, hidden } =>
            ("sell", json!({"card": CARD_NAMES[card], "hidden": hidden})),
        Deed::Pay { gold, reason } => ("pay", json!({"gold": gold, "reason": reason.name()})),
        Deed::Earn { gold, reason } => ("earn", json!({"gold": gold, "reason": reason.name()})),
        Deed::SpendElders(count) => ("spend_elders", json!({"count": count})),
        Deed::SpendFakirs { count, hidden } =>
            ("spend_fakirs", json!({"count": count, "hidden": hidden})),
        Deed::Summon(djinn) => ("summon", json!({"djinn": djinn.name()})),
        Deed::Use(djinn) => ("use", json!({"djinn": djinn.name()})),
        Deed::Target(tile) => ("target", json!({"tile": tile.index()})),
        Deed::DrawCard(card) => ("draw_card", json!({"card": card.map(|card| CARD_NAMES[card])})),
        Deed::DrawDjinn(djinn) => ("draw_djinn", json!({"djinn": djinn.map(Djinn::name)})),
        Deed::Keep { djinn, discarded } =>
            ("keep", json!({"djinn": djinn.name(), "discarded": names(discarded)})),
        Deed::ShowCards(cards) =>
            ("show_cards", json!({"cards": counts::table(CARD_NAMES, &cards.counts())})),
        Deed::ShowDjinns(djinns) => ("show_djinns", json!({"djinns": names(djinns)})),
        Deed::EndTurn => ("end_turn", json!({})),
    }
}

#[rustfmt::skip]
fn event_view(event: Event, players: usize) -> (&'static str, Value) {
    match event {
        Event::LayTile { tile, kind } =>
            ("lay_tile", json!({"tile": tile.index(), "name": TILE_NAMES[kind]})),
        Event::AddMeeple { tile, tribe } =>
            ("add_meeple", json!({"tile": tile.index(), "tribe": tribe.name()})),
        Event::AddMarker(player) => ("add_marker", json!({"player": player})),
        Event::RevealCard(card) => ("reveal_card", json!({"card": CARD_NAMES[card]})),
        Event::RevealDjinn(djinn) => ("reveal_djinn", json!({"djinn": djinn.name()})),
        Event::ReshuffleCards => ("reshuffle", json!({"pile": "cards"})),
        Event::ReshuffleDjinns => ("reshuffle", json!({"pile": "djinns"})),
        Event::BeginRound(round) => ("begin_round", json!({"round": round})),
        Event::LastRound => ("last_round", json!({})),
        Event::EndGame { scores, .. } => ("end_game", json!({"scores": scores[..players]})),
    }
}
