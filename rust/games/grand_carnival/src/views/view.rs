//! A position as a readable table.

use meeplekit_core::bits::ones;
use meeplekit_core::{Value, counts, json};

use crate::kernels::shapes::Shape;
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::Tile;
use crate::pieces::position::{Phase, Position};
use crate::rules::options::GrandCarnival;

impl GrandCarnival {
    pub(crate) fn write_view(&self, position: &Position) -> Value {
        let grounds = &position.fairgrounds[..usize::from(self.players)];
        let trick = |(place, card): (usize, usize)| {
            let seats = |cards: fn(&Fairground) -> u8| -> Vec<usize> {
                (0..grounds.len())
                    .filter(|&seat| cards(&grounds[seat]) >> place & 1 == 1)
                    .collect()
            };
            json!({
                "name": self.components.tricks[card].0,
                "claimed_by": seats(|ground| ground.claimed),
                "closed_to": seats(|ground| ground.closed),
            })
        };
        let (phase, railyard) = (position.phase, &position.railyard);
        json!({
            "phase": phase.name(),
            "round": position.round + 1,
            "player": (phase != Phase::Over).then_some(position.player),
            "number": (position.number > 0).then_some(position.number),
            "tile": phase.tile().map(Tile::name),
            "shape": phase.shape().map(Shape::name),
            "orientation": match phase {
                Phase::Place(orientation) => Some(orientation.drawing()),
                _ => None,
            },
            "guest": match phase {
                Phase::Walk(start) => Some(start.name()),
                _ => None,
            },
            "railyard": railyard.face_up().map(Tile::name).collect::<Vec<_>>(),
            "pile": counts::table(Tile::NAMES, &railyard.pile),
            "discards": counts::table(Tile::NAMES, &railyard.discards),
            "attractions": counts::table(Shape::all().map(Shape::name), &position.offer.counts),
            "guest_supply": position.guest_supply,
            "barker_supply": position.barker_supply,
            "tricks": ones(position.tricks.cards).enumerate().map(trick).collect::<Vec<_>>(),
            "players": grounds.iter().map(Fairground::view).collect::<Vec<_>>(),
        })
    }
}

impl Fairground {
    fn view(&self) -> Value {
        let symbol = |cell| match cell {
            cell if self.walkways.contains(cell) => 'w',
            cell if self.unlaid().contains(cell) => '.',
            _ => 's',
        };
        let rank = |row: usize| (8 * row..8 * row + 8).map(symbol).collect::<String>();
        let attractions = self.attractions().map(|attraction| {
            json!({
                "shape": attraction.shape().name(),
                "cells": attraction.cells.names(),
                "tickets": attraction.tickets,
            })
        });
        json!({
            "board": (0..8).map(rank).collect::<Vec<_>>(),
            "attractions": attractions.collect::<Vec<_>>(),
            "guests": self.guests.names(),
            "barkers": self.barkers.names(),
            "entrances": self.waiting(),
            "big_top": self.big_top,
            "numbers_left": self.numbers(),
        })
    }
}
