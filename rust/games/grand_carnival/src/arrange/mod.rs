//! Builds a position from any part of a view, refusing whatever could not be played.

mod fairground;
mod stock;
mod turn;

use meeplekit_core::{Field, Result, Rng};

use crate::GrandCarnival;
use crate::pieces::foundations::admit;
use crate::pieces::position::{Phase, Position};

const KEYS: [&str; 16] = [
    "phase",
    "round",
    "player",
    "number",
    "tile",
    "shape",
    "orientation",
    "guest",
    "railyard",
    "pile",
    "discards",
    "attractions",
    "guest_supply",
    "barker_supply",
    "tricks",
    "players",
];

impl GrandCarnival {
    pub(crate) fn read_position(&self, root: &Field, rng: &mut Rng) -> Result<Position> {
        root.only(&KEYS)?;
        let mut position = self.set_up();
        position.phase = turn::read_phase(root)?;
        self.read_tricks(&mut position, &root.get("tricks"), rng)?;
        let seats = root
            .get("players")
            .list(0..=self.players.into())?
            .unwrap_or_default();
        for (ground, seat) in position.fairgrounds.iter_mut().zip(&seats) {
            ground.read(seat)?;
        }
        self.read_turn(&mut position, root, &seats)?;
        self.read_tiles(&mut position, root, rng)?;
        self.read_offer(&mut position, root, rng)?;
        self.read_supplies(&mut position, root)?;
        match position.phase {
            Phase::Deal => self.check_deal(&position, root)?,
            _ => self.check_step(&position, root)?,
        }
        Ok(position)
    }

    /// A position in the deal must be one that the deal passes through.
    fn check_deal(&self, target: &Position, root: &Field) -> Result<()> {
        let mut dealt = self.set_up();
        while dealt.phase == Phase::Deal {
            let next = target.railyard.face_up().nth(dealt.railyard.shown.into());
            if let Some(tile) = next.filter(|_| self.draws_any_tile(&dealt)) {
                admit(&mut dealt.railyard.pile, tile);
            }
            let mut outcomes = self
                .next_draw(&dealt)
                .outcomes()
                .map(|(outcome, _)| outcome);
            match outcomes.find(|&outcome| self.deals_towards(&dealt, outcome.into(), target)) {
                Some(outcome) => dealt.play_outcome(self, outcome, ()),
                None => break,
            }
        }
        root.get("phase").ensure(
            dealt == *target,
            "in the deal nothing has been played, and the Tricks, the attractions by size and the railyard are drawn in that order",
        )
    }
}
