//! Reads one player's board.

use meeplekit_core::{Field, Result, quoted};

use crate::kernels::cells::CellSet;
use crate::kernels::shapes::{Orientation, Shape};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::{SLOTS, Slot, Tile};
use crate::pieces::reading;
use crate::pieces::spots::Entrances;
use crate::pieces::tricks::Ability;

impl Fairground {
    /// Fills a board that is untouched but for its Tricks. The numbers are read with the turn.
    pub(super) fn read(&mut self, seat: &Field) -> Result<()> {
        seat.only(&[
            "board",
            "attractions",
            "guests",
            "barkers",
            "entrances",
            "big_top",
            "numbers_left",
        ])?;
        self.read_board(&seat.get("board"))?;
        for attraction in seat.get("attractions").list(0..=64)?.into_iter().flatten() {
            self.read_attraction(&attraction)?;
        }
        self.barkers = self.read_figures(&seat.get("barkers"), self.walkways)?;
        let sites = self.sites.when(self.can(Ability::WalkOnSites));
        self.guests = self.read_figures(&seat.get("guests"), self.vacant_walkways() | sites)?;
        let waiting = reading::set(&seat.get("entrances"), 2, |side| {
            side.name(&Entrances::NAMES)
        })?;
        self.entrances = waiting.map_or(self.entrances, |sides| Entrances(sides as u8));
        self.big_top = seat.get("big_top").int(0..=100)?.unwrap_or(0);
        Ok(())
    }

    fn read_board(&mut self, board: &Field) -> Result<()> {
        let (mut sites, mut laid) = (CellSet::EMPTY, CellSet::EMPTY);
        for (row, rank) in board.list(8..=8)?.into_iter().flatten().enumerate() {
            let text = rank.required(Field::text)?;
            let symbols: String = text.to_lowercase().split_whitespace().collect();
            rank.ensure(
                symbols.len() == 8 && symbols.chars().all(|symbol| "sw.".contains(symbol)),
                format_args!(
                    "must be 8 of s (site), w (walkway) and . (empty slot), not {}",
                    quoted(text)
                ),
            )?;
            for (cell, symbol) in (8 * row..).zip(symbols.chars()) {
                sites |= CellSet::of(cell).when(symbol == 's');
                laid |= CellSet::of(cell).when(symbol != '.');
            }
        }
        for slot in (0..SLOTS as u8)
            .map(Slot)
            .filter(|slot| slot.cells().meets(laid))
        {
            board.ensure(
                !slot.cells().meets(!laid),
                format_args!(
                    "the slot {} is partly empty, but a tile covers all four cells",
                    slot.name()
                ),
            )?;
            self.lay(Tile::lying_on(slot, sites), slot);
        }
        Ok(())
    }

    fn read_attraction(&mut self, attraction: &Field) -> Result<()> {
        attraction.only(&["shape", "cells", "tickets"])?;
        let (place, named) = (attraction.get("cells"), attraction.get("shape"));
        let cells = place.required(reading::cells)?;
        let shape = Orientation::covering(cells)
            .map_err(|fault| place.error(fault))?
            .shape();
        named.ensure(
            reading::parsed(&named, Shape::parse)?.is_none_or(|named| named == shape),
            format_args!("the cells make the shape {}", shape.name()),
        )?;
        if let Some(obstacle) = self.obstacle(cells) {
            return Err(place.error(obstacle));
        }
        self.build(cells);
        for _ in 0..attraction
            .get("tickets")
            .int(0..=shape.size())?
            .unwrap_or(0)
        {
            self.give_ticket(cells);
        }
        Ok(())
    }

    /// The cells of guests or of barkers, which must be among `allowed`.
    fn read_figures(&self, field: &Field, allowed: CellSet) -> Result<CellSet> {
        let cells = reading::cells(field)?.unwrap_or_default();
        match (cells & !allowed).iter().next() {
            Some(cell) => Err(field.error(format_args!("cannot stand on {}", self.contents(cell)))),
            None => Ok(cells),
        }
    }
}
