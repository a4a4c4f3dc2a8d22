//! A position as plain tables and lists: what a player sees, and the saved form.

use meeplekit_core::{Player, Value, counts, json};

use crate::board::{Colour, Pile, Tile, TileSet};
use crate::pieces::components::{CARD_NAMES, Piece, TILE_NAMES, TRIBE_NAMES};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::seat::Seat;
use crate::{FiveTribes, Position};

/// The djinns, as a list of their names.
pub(super) fn names(djinns: Djinns) -> Value {
    djinns.iter().map(Djinn::name).collect()
}

fn tiles(tiles: TileSet) -> Value {
    tiles.into_iter().map(Tile::index).collect()
}

fn letters(pile: Pile) -> String {
    if pile.is_empty() {
        String::new()
    } else {
        pile.to_string()
    }
}

fn seat_view(seat: &Seat, sees_secrets: bool) -> Value {
    let mut view = json!({
        "gold": seat.gold,
        "viziers": seat.viziers,
        "elders": seat.elders,
        "djinns": names(seat.djinns),
        "tiles": tiles(seat.tiles),
        "camels": seat.camels,
        "cards": counts::table(CARD_NAMES, &seat.known_cards()),
        "hidden_count": seat.hidden.len(),
    });
    if sees_secrets {
        view["hidden_cards"] = counts::table(CARD_NAMES, &seat.hidden.counts());
    }
    view
}

impl Position {
    /// What `viewer` knows; everything for `None`.
    pub(crate) fn view(&self, game: &FiveTribes, viewer: Option<Player>) -> Value {
        let sees = |player| viewer.is_none_or(|viewer| viewer == player);
        let (sultanate, supply) = (&self.sultanate, &self.supply);
        let pieces = |piece| -> Value {
            let count = |tile| sultanate.pieces(piece).at(tile) as usize;
            Tile::all()
                .flat_map(|tile| std::iter::repeat_n(tile.index(), count(tile)))
                .collect()
        };
        let kinds = Tile::all().filter_map(|tile| sultanate.kind(tile));
        let seats = (0..game.players).map(|player| seat_view(&self.seats[player], sees(player)));
        json!({
            "phase": self.phase().name(),
            "round": self.round,
            "last_round": self.last_round,
            "player": self.phase().has_player().then_some(self.player),
            "bid_order": self.bid_order.iter().collect::<Value>(),
            "turn_order": self.turn_order.iter().collect::<Value>(),
            "bids": self.bids(),
            "tiles": kinds.map(|kind| TILE_NAMES[kind]).collect::<Value>(),
            "meeples": Tile::all().map(|tile| letters(self.board.pile(tile))).collect::<Value>(),
            "palms": pieces(Piece::Palm),
            "palaces": pieces(Piece::Palace),
            "bag": counts::table(TRIBE_NAMES, &self.bag.counts()),
            "row": supply.row.iter().map(|card| CARD_NAMES[card]).collect::<Value>(),
            "discards": counts::table(CARD_NAMES, &supply.discards.0),
            "unseen_cards": counts::table(CARD_NAMES, &self.unseen_cards().0),
            "djinn_row": names(supply.djinn_row),
            "djinn_discards": names(supply.djinn_discards),
            "unseen_djinns": names(self.unseen_djinns()),
            "players": seats.collect::<Value>(),
            "turn": self.turn_view(sees(self.player()) || !self.phase().has_player()),
        })
    }

    fn turn_view(&self, sees_secrets: bool) -> Value {
        let mut view = json!({
            "hand": letters(self.hand()),
            "at": self.hand_at().map(Tile::index),
            "came_from": self.came_from().map(Tile::index),
            "end": self.end().map(Tile::index),
            "tribe": self.tribe().map(Colour::name),
            "collected": self.collected(),
            "used": names(self.used()),
            "pending": names(self.pending()),
            "target": self.target().map(Tile::index),
            "opponent": self.opponent(),
            "draws": self.draws(),
            "sold": counts::table(CARD_NAMES, &self.sold().counts()),
            "offer": names(self.offer()),
            "hidden_offer_count": self.hidden_offer().len(),
        });
        if sees_secrets {
            view["hidden_offer"] = names(self.hidden_offer());
        }
        view
    }
}
