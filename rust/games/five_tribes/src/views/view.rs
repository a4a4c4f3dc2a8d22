//! A position as plain tables and lists: what a player sees, and the saved form.

use meeplekit_core::{Player, Value, counts, json};

use crate::board::{Pile, Tile, TileSet};
use crate::pieces::components::{CARD_NAMES, Piece, TILE_NAMES, TRIBE_NAMES};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::position::{Phase, Seat};
use crate::{FiveTribes, Position};

fn djinns(djinns: Djinns) -> Value {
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
        "djinns": djinns(seat.djinns),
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
    /// The tile lifted or last dropped on, while meeples are in hand.
    #[inline(always)]
    pub(crate) fn hand_at(&self) -> Option<Tile> {
        (!self.turn.hand.pile.is_empty()).then_some(self.turn.hand.at)
    }

    /// The tile that the hand has just left.
    #[inline(always)]
    pub(crate) fn came_from(&self) -> Option<Tile> {
        let hand = &self.turn.hand;
        hand.heading.map(|heading| hand.at.step(heading.opposite()))
    }

    /// The landing tile, until its action is done.
    #[inline(always)]
    pub(crate) fn end(&self) -> Option<Tile> {
        self.phase.has_end().then_some(self.turn.hand.end)
    }

    /// Whether the turn has a tribe that is yet to act.
    #[inline(always)]
    pub(crate) fn has_tribe(&self) -> bool {
        self.phase == Phase::Sowing || self.turn.collected > 0
    }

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
            "phase": self.phase.name(),
            "round": self.round,
            "last_round": self.last_round,
            "player": self.phase.has_player().then_some(self.player),
            "bid_order": self.bid_order.iter().collect::<Value>(),
            "turn_order": self.turn_order.iter().collect::<Value>(),
            "bids": self.bids().collect::<Value>(),
            "tiles": kinds.map(|kind| TILE_NAMES[kind]).collect::<Value>(),
            "meeples": Tile::all().map(|tile| letters(self.board.pile(tile))).collect::<Value>(),
            "palms": pieces(Piece::Palm),
            "palaces": pieces(Piece::Palace),
            "bag": counts::table(TRIBE_NAMES, &self.bag.counts()),
            "row": supply.row.iter().map(|card| CARD_NAMES[card]).collect::<Value>(),
            "discards": counts::table(CARD_NAMES, &supply.discards.0),
            "unseen_cards": counts::table(CARD_NAMES, &self.unseen_cards().0),
            "djinn_row": djinns(supply.djinn_row),
            "djinn_discards": djinns(supply.djinn_discards),
            "unseen_djinns": djinns(self.unseen_djinns()),
            "players": seats.collect::<Value>(),
            "turn": self.turn_view(sees(self.player()) || !self.phase.has_player()),
        })
    }

    fn turn_view(&self, sees_secrets: bool) -> Value {
        let turn = &self.turn;
        let mut view = json!({
            "hand": letters(turn.hand.pile),
            "at": self.hand_at().map(Tile::index),
            "came_from": self.came_from().map(Tile::index),
            "end": self.end().map(Tile::index),
            "tribe": self.has_tribe().then(|| turn.hand.colour.name()),
            "collected": turn.collected,
            "used": djinns(turn.used),
            "pending": djinns(turn.pending),
            "target": turn.target.map(Tile::index),
            "opponent": turn.opponent,
            "draws": turn.draws,
            "sold": counts::table(CARD_NAMES, &turn.sold.counts()),
            "offer": djinns(turn.offer),
            "hidden_offer_count": turn.hidden_offer.len(),
        });
        if sees_secrets {
            view["hidden_offer"] = djinns(turn.hidden_offer);
        }
        view
    }
}
