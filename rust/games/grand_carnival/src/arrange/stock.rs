//! Reads what the players share: the Tricks, the tiles, the attractions on offer and the supplies.

use meeplekit_core::bits::ones;
use meeplekit_core::counts::{items, total};
use meeplekit_core::{Field, Result, Rng};

use crate::GrandCarnival;
use crate::kernels::shapes::{SHAPES, Shape, ShapeSet};
use crate::pieces::fairground::Fairground;
use crate::pieces::foundations::{FACE_UP, Railyard, Slot, TILES, Tile, admit};
use crate::pieces::offer::{Offer, of_size};
use crate::pieces::position::{Phase, Position};
use crate::pieces::reading;
use crate::pieces::tricks::{IN_PLAY, Tricks};

impl GrandCarnival {
    fn grounds<'a>(&self, position: &'a Position) -> &'a [Fairground] {
        &position.fairgrounds[..self.players.into()]
    }

    pub(super) fn read_tricks(
        &self,
        position: &mut Position,
        field: &Field,
        rng: &mut Rng,
    ) -> Result<()> {
        let (names, mut cards) = (self.components.trick_names(), self.tricks.unwrap_or(0));
        let mut listed: Vec<(usize, Field)> = Vec::new();
        for item in field.list(0..=IN_PLAY)?.into_iter().flatten() {
            let name = match item.text() {
                Ok(_) => item.clone(),
                Err(_) => item
                    .only(&["name", "claimed_by", "closed_to"])
                    .map(|()| item.get("name"))?,
            };
            let card = name.required(|name| name.name(&names))?;
            name.ensure(
                listed.iter().all(|&(seen, _)| seen != card),
                "is given twice",
            )?;
            name.ensure(
                self.tricks.is_none_or(|named| named >> card & 1 == 1),
                format_args!("the game's option tricks does not name {}", names[card]),
            )?;
            cards |= 1 << card;
            listed.push((card, item));
        }
        if !field.is_given() && position.phase != Phase::Deal {
            while (cards.count_ones() as usize) < self.tricks_dealt() {
                cards |= 1 << rng.below(names.len());
            }
        }
        position.tricks = Tricks::new(&self.components.tricks, cards);

        for (card, item) in listed {
            let trick = 1 << ones(cards).take_while(|&other| other < card).count();
            let seats = |key| {
                let seat = |seat: &Field| seat.int(0..=usize::from(self.players) - 1);
                reading::set(&item.get(key), self.players.into(), seat)
                    .map(Option::unwrap_or_default)
            };
            let (claimed, closed) = (seats("claimed_by")?, seats("closed_to")?);
            let closed_to = item.get("closed_to");
            closed_to.ensure(
                claimed & closed == 0,
                "holds a seat that is also in claimed_by",
            )?;
            closed_to.ensure(
                claimed != 0 || closed == 0,
                "a Trick closes only after somebody has claimed it",
            )?;
            ones(claimed)
                .for_each(|seat| position.fairgrounds[seat].claim(&mut position.tricks, trick));
            ones(closed).for_each(|seat| position.fairgrounds[seat].closed |= trick);
        }
        Ok(())
    }

    pub(super) fn read_tiles(
        &self,
        position: &mut Position,
        root: &Field,
        rng: &mut Rng,
    ) -> Result<()> {
        let (phase, face_up, pile) = (position.phase, root.get("railyard"), root.get("pile"));
        let shown = match (phase, position.number) {
            (Phase::Deal, _) | (Phase::Refill, 1) => 0..=FACE_UP - 1,
            (Phase::Refill, _) => FACE_UP - 1..=FACE_UP - 1,
            (Phase::Rotate(_) | Phase::Lay(_), 2..) => FACE_UP - 1..=FACE_UP,
            _ => FACE_UP..=FACE_UP,
        };
        let mut railyard = Railyard::new(pile.counts(&Tile::NAMES, u8::MAX)?.unwrap_or_default());
        railyard.discards = root
            .get("discards")
            .counts(&Tile::NAMES, u8::MAX)?
            .unwrap_or_default();
        for tile in face_up
            .list_of(shown.clone(), |tile| tile.name(&Tile::NAMES))?
            .into_iter()
            .flatten()
        {
            railyard.show(Tile(tile as u8));
        }

        let mut rest = self.tiles_besides(&railyard, root)?;
        self.remove_laid_tiles(position, &mut rest);
        while !face_up.is_given()
            && phase != Phase::Deal
            && usize::from(railyard.shown) < *shown.end()
        {
            let tile = rng
                .take(&mut rest)
                .ok_or_else(|| face_up.error("is missing, and the box has no tiles left for it"))?;
            railyard.show(Tile(tile as u8));
        }
        if !pile.is_given() {
            railyard.pile = rest;
        }

        let left = total(&railyard.pile)
            + total(&railyard.discards)
            + usize::from(railyard.shown)
            + phase.tile().iter().len();
        let slots: usize = self
            .grounds(position)
            .iter()
            .map(|ground| ones(ground.empty_slots).len())
            .sum();
        pile.ensure(
            left >= slots + FACE_UP,
            format_args!("with the discards and the face-up tiles makes {left}, but {slots} empty slots and the railyard need {}", slots + FACE_UP),
        )?;
        if matches!(phase, Phase::Draw | Phase::Refill) {
            railyard.prepare_draw();
        }
        position.railyard = railyard;
        Ok(())
    }

    /// The box's tiles, less those in the railyard. Of a mix that is a stand-in, only the number
    /// of tiles binds.
    fn tiles_besides(&self, railyard: &Railyard, root: &Field) -> Result<[u8; TILES]> {
        let (in_box, mut rest) = (self.components.foundations, self.components.foundations);
        let takes_any = self.components.is_stand_in("foundations");
        let listed = |counts| Vec::from_iter(items(counts).map(|tile| Tile(tile as u8)));
        for (key, tiles) in [
            ("railyard", railyard.face_up().collect()),
            ("discards", listed(railyard.discards)),
            ("pile", listed(railyard.pile)),
        ] {
            for tile in tiles {
                if takes_any {
                    admit(&mut rest, tile);
                }
                let too_many = || {
                    let (what, copies) = match takes_any {
                        true => ("tiles".to_owned(), total(&in_box)),
                        false => (
                            format!("of the tile {}", tile.name()),
                            in_box[tile.index()].into(),
                        ),
                    };
                    root.get(key).error(format_args!(
                        "makes more {what} than the {copies} in components.foundations"
                    ))
                };
                rest[tile.index()] = rest[tile.index()].checked_sub(1).ok_or_else(too_many)?;
            }
        }
        Ok(rest)
    }

    /// Takes the tiles on the boards and in hand out of `rest`, as far as it has them.
    fn remove_laid_tiles(&self, position: &Position, rest: &mut [u8; TILES]) {
        let laid = self.grounds(position).iter().flat_map(|ground| {
            Slot::each_of(!ground.empty_slots)
                .map(|slot| Tile::lying_on(slot, ground.sites | ground.built))
        });
        let mut take = |tile: usize| {
            rest[tile]
                .checked_sub(1)
                .map(|left| rest[tile] = left)
                .is_some()
        };
        let unmatched: Vec<Tile> = laid
            .chain(position.phase.tile())
            .filter(|tile| !take(tile.index()))
            .collect();
        // These may have been turned.
        for tile in unmatched {
            ones(tile.turns()).any(&mut take);
        }
    }

    pub(super) fn read_offer(
        &self,
        position: &mut Position,
        root: &Field,
        rng: &mut Rng,
    ) -> Result<()> {
        let field = root.get("attractions");
        let mut used = [0; SHAPES];
        let built = self
            .grounds(position)
            .iter()
            .flat_map(Fairground::attractions);
        for shape in built
            .map(|attraction| attraction.shape())
            .chain(position.phase.shape())
        {
            used[shape.index()] = u8::saturating_add(used[shape.index()], 1);
        }
        self.check_attractions(&used, &root.get("players"))?;
        if position.phase == Phase::Deal && !field.is_given() {
            return Ok(());
        }

        position.offer = Offer::default();
        for (shape, copies) in reading::shape_counts(&field)? {
            position.offer.add(shape, copies);
            used[shape.index()] += copies;
        }
        for size in (1..=5).filter(|_| !field.is_given()) {
            let mut left = [0; SHAPES];
            ShapeSet::sized(size)
                .iter()
                .map(Shape::index)
                .for_each(|shape| left[shape] = self.components.attractions[shape] - used[shape]);
            let missing = of_size(&used, size)..self.attractions_dealt(size);
            missing
                .filter_map(|_| rng.take(&mut left))
                .for_each(|shape| position.offer.add(Shape(shape as u8), 1));
        }
        self.check_attractions(&used, &field)
    }

    /// Checks that the deal could have brought all the attractions in `used`.
    fn check_attractions(&self, used: &[u8; SHAPES], field: &Field) -> Result<()> {
        for shape in Shape::all() {
            let (count, copies) = (
                used[shape.index()],
                self.components.attractions[shape.index()],
            );
            field.ensure(
                count <= copies,
                format_args!(
                    "makes {count} attractions of the shape {}, but the box has {copies}",
                    shape.name()
                ),
            )?;
        }
        (1..=5).try_for_each(|size| {
            let (count, dealt) = (of_size(used, size), self.attractions_dealt(size));
            field.ensure(
                count <= dealt,
                format_args!(
                    "makes {count} attractions of size {size}, but {} players have {dealt}",
                    self.players
                ),
            )
        })
    }

    pub(super) fn read_supplies(&self, position: &mut Position, root: &Field) -> Result<()> {
        let grounds = self.grounds(position);
        let rest = |what, in_box: u8, count: fn(&Fairground) -> u32| {
            let used: u32 = grounds.iter().map(count).sum();
            let rest = u32::from(in_box).checked_sub(used).map(|rest| rest as u8);
            rest.ok_or_else(|| {
                root.get("players").error(format_args!(
                    "have {used} {what}, but the game has {in_box}"
                ))
            })
        };
        let barkers = rest("barkers", self.barkers(), |ground| {
            ground.barkers.len().into()
        })?;
        let guests = rest("guests", self.components.guests, |ground| {
            (ground.guests.len() + ground.entrances.len() + ground.big_top).into()
        })?;

        let supply = root.get("guest_supply");
        let has_run_out = grounds.iter().any(|ground| ground.entrances.is_empty());
        position.guest_supply =
            supply
                .int(0..=guests)?
                .unwrap_or(if has_run_out { 0 } else { guests });
        position.barker_supply = root
            .get("barker_supply")
            .int(0..=barkers)?
            .unwrap_or(barkers);
        supply.ensure(
            !has_run_out || position.guest_supply == 0,
            "must be 0 while both entrances of a player are empty, or new guests would have come",
        )
    }
}
