//! Effects as tables, and as each player sees them.

use meeplekit_core::{Player, Value, json};

use crate::pieces::components::{Bean, Boss};
use crate::rules::effects::Effect;

/// The effect without what only the holder of a hand sees.
pub fn concealed(mut effect: Effect, viewer: Player) -> Effect {
    match &mut effect {
        Effect::Draw {
            player,
            bean,
            is_public: false,
        } if *player != viewer => *bean = None,
        Effect::GiveCard {
            player,
            place,
            is_public: false,
            ..
        } if *player != viewer => *place = None,
        _ => {}
    }
    effect
}

/// The effect as a table with a "kind".
pub fn table(effect: Effect) -> Value {
    match effect {
        Effect::Draw { player, bean, .. } => {
            json!({"kind": "draw", "player": player, "bean": bean.map(Bean::name)})
        }
        Effect::Reveal { bean, boss } => {
            json!({"kind": "reveal", "bean": bean.name(), "boss": boss.map(Boss::name)})
        }
        Effect::Chain { bean, cards, boss } => json!({
            "kind": "chain", "bean": bean.name(), "cards": cards, "boss": boss.map(Boss::name),
        }),
        Effect::Plant { player, bean } => {
            json!({"kind": "plant", "player": player, "bean": bean.name()})
        }
        Effect::PlantPile {
            player,
            bean,
            cards,
        } => {
            json!({"kind": "plant_pile", "player": player, "bean": bean.name(), "cards": cards})
        }
        Effect::DiscardPile {
            player,
            bean,
            cards,
        } => {
            json!({"kind": "discard_pile", "player": player, "bean": bean.name(), "cards": cards})
        }
        Effect::Tribute { player, bean, boss } => {
            json!({"kind": "tribute", "player": player, "bean": bean.name(), "boss": boss.name()})
        }
        Effect::GivePile {
            player,
            bean,
            cards,
            boss,
        } => json!({
            "kind": "give_pile", "player": player, "bean": bean.name(), "cards": cards,
            "boss": boss.name(),
        }),
        Effect::GiveCard {
            player,
            bean,
            boss,
            deck,
            place,
            ..
        } => json!({
            "kind": "give_card", "player": player, "bean": bean.name(), "boss": boss.name(),
            "deck": deck, "place": place,
        }),
        Effect::Harvest {
            player,
            bean,
            cards,
            coins,
        } => json!({
            "kind": "harvest", "player": player, "bean": bean.name(), "cards": cards,
            "coins": coins,
        }),
        Effect::Sale {
            boss,
            bean,
            cards,
            coins,
        } => json!({
            "kind": "sale", "boss": boss.name(), "bean": bean.name(), "cards": cards,
            "coins": coins,
        }),
        Effect::BuyField { player, beans } => {
            json!({"kind": "buy_field", "player": player, "beans": beans.map(Bean::name)})
        }
        Effect::RunOut { run_outs } => json!({"kind": "run_out", "run_outs": run_outs}),
        Effect::NewDeck { cards, turned } => {
            json!({"kind": "new_deck", "cards": cards, "turned": turned})
        }
        Effect::Turn { turn, player } => json!({"kind": "turn", "turn": turn, "player": player}),
        Effect::GameOver => json!({"kind": "game_over"}),
    }
}
