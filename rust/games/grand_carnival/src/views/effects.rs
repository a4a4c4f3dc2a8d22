//! Effects as tables.

use meeplekit_core::{Value, json};

use crate::kernels::cells::cell_name;
use crate::pieces::foundations::Tile;
use crate::pieces::position::DAYS;
use crate::rules::effects::Effect;
use crate::rules::options::GrandCarnival;

impl GrandCarnival {
    /// The effect as a table with a "kind".
    pub(crate) fn effect_table(&self, effect: Effect) -> Value {
        let trick = |card: usize| &self.components.tricks[card].0;
        match effect {
            Effect::DealTrick { card } => json!({"kind": "deal_trick", "trick": trick(card)}),
            Effect::DealAttraction { shape } => {
                json!({"kind": "deal_attraction", "shape": shape.name()})
            }
            Effect::TurnUp { tile, position } => {
                json!({"kind": "turn_up", "tile": tile.name(), "position": position})
            }
            Effect::Reshuffle { tiles } => json!({"kind": "reshuffle", "tiles": tiles}),
            Effect::Cover { player, number } => {
                json!({"kind": "cover", "player": player, "number": number})
            }
            Effect::Pass { player, number } => {
                json!({"kind": "pass", "player": player, "number": number})
            }
            Effect::TakeTile {
                player,
                position,
                tile,
            } => json!({
                "kind": "take_tile", "player": player, "position": position,
                "tile": tile.map(Tile::name),
            }),
            Effect::DrawTile { player, tile } => {
                json!({"kind": "draw_tile", "player": player, "tile": tile.name()})
            }
            Effect::Rotate { player, tile } => {
                json!({"kind": "rotate", "player": player, "tile": tile.name()})
            }
            Effect::Lay { player, tile, slot } => {
                json!({"kind": "lay", "player": player, "tile": tile.name(), "slot": slot.name()})
            }
            Effect::Refresh { player, tiles } => {
                json!({"kind": "refresh", "player": player, "tiles": tiles.map(Tile::name)})
            }
            Effect::Keep { player } => json!({"kind": "keep", "player": player}),
            Effect::TakeAttraction { player, shape } => {
                json!({"kind": "take_attraction", "player": player, "shape": shape.name()})
            }
            Effect::Orient {
                player,
                orientation,
            } => {
                json!({"kind": "orient", "player": player, "orientation": orientation.drawing()})
            }
            Effect::Build {
                player,
                shape,
                cells,
            } => json!({
                "kind": "build", "player": player, "shape": shape.name(), "cells": cells.names(),
            }),
            Effect::ChooseGuest { player, guest } => {
                json!({"kind": "choose_guest", "player": player, "guest": guest.name()})
            }
            Effect::Walk { player, route } => {
                let route: Vec<_> = route.spots().iter().map(|spot| spot.name()).collect();
                json!({"kind": "walk", "player": player, "route": route})
            }
            Effect::Ticket { player, attraction } => json!({
                "kind": "ticket", "player": player, "shape": attraction.shape().name(),
                "cells": attraction.cells.names(), "tickets": attraction.tickets,
            }),
            Effect::Arrive { player, entrances } => {
                json!({"kind": "arrive", "player": player, "entrances": entrances.names()})
            }
            Effect::Barker { player, cell } => {
                json!({"kind": "barker", "player": player, "cell": cell_name(cell)})
            }
            Effect::NoBarker { player } => json!({"kind": "no_barker", "player": player}),
            Effect::Claim { player, card } => {
                json!({"kind": "claim", "player": player, "trick": trick(card)})
            }
            Effect::Miss { player, card } => {
                json!({"kind": "miss", "player": player, "trick": trick(card)})
            }
            Effect::EndTurn { player } => json!({"kind": "end_turn", "player": player}),
            Effect::Round { round, player } => {
                let day = DAYS[usize::from(round)];
                json!({"kind": "round", "round": round + 1, "day": day, "player": player})
            }
            Effect::GameOver => json!({"kind": "game_over"}),
        }
    }
}
