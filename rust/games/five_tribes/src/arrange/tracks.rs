//! The markers on the two tracks, and whose bid or turn it is.

use meeplekit_core::{Field, Player, Result};

use super::implied::check_implied;
use super::table::Table;
use crate::pieces::components::{SLOT_COSTS, ZERO_SLOTS};
use crate::pieces::slots::{Slots, ZERO};
use crate::pieces::turn::Phase;

impl Table<'_> {
    pub(super) fn read_tracks(&mut self) -> Result<()> {
        let (game, phase) = (self.game, self.phase);
        let [player, bid_track, turn_track] =
            ["player", "bid_order", "turn_order"].map(|key| self.fields.get(key));
        let mover = player.int(0..=game.players - 1)?;
        let first = mover.unwrap_or(0);

        // The markers not yet on a track, in seat order from the player's.
        let mut rest: Vec<Player> = (0..game.markers())
            .map(|n| (first + n) % game.players)
            .collect();
        let mut read = |track: &Field| {
            track.list_of(0..=game.markers(), |marker| {
                let owner = marker.required(|marker| marker.int(0..=game.players - 1))?;
                let index = rest.iter().rposition(|&other| other == owner);
                let spare = index.map(|index| rest.remove(index));
                marker.ensure(
                    spare.is_some(),
                    format_args!("player {owner} has no more markers"),
                )?;
                Ok(spare)
            })
        };
        let (bid_order, turn_order) = match (read(&bid_track)?, read(&turn_track)?) {
            (bidders, movers) if phase == Phase::Setup => {
                turn_track.ensure(
                    movers.is_none_or(|movers| movers.is_empty()),
                    "must be empty in setup",
                )?;
                (bidders.unwrap_or_default(), Vec::new())
            }
            (Some(bidders), Some(movers)) => {
                if let Some(owner) = rest.first() {
                    return Err(bid_track.error(format_args!(
                        "a marker of player {owner} is on neither track"
                    )));
                }
                (bidders, movers)
            }
            (Some(bidders), None) => {
                let latest = bidders.last().copied().unwrap_or(0);
                let after = rest
                    .iter()
                    .position(|&owner| owner > latest)
                    .filter(|_| mover.is_none());
                let next = after.or_else(|| rest.iter().position(|&owner| owner != latest));
                rest.rotate_left(next.unwrap_or(0));
                (bidders, rest)
            }
            (None, None) if phase.in_turn() => (vec![rest.remove(0)], rest),
            (None, movers) => {
                if phase.in_turn() && !rest.is_empty() {
                    rest.rotate_left(1);
                }
                (rest, movers.unwrap_or_default())
            }
        };

        if phase.has_player() {
            let acting = if phase.in_turn() {
                bid_order.last()
            } else {
                bid_order.first()
            };
            let acting =
                *acting.ok_or_else(|| bid_track.error("must hold the acting player's marker"))?;
            check_implied(&player, mover, acting)?;
            self.position.player = acting as u8;
        } else {
            player.ensure(
                mover.is_none(),
                format_args!("nobody acts in phase '{}'", phase.name()),
            )?;
        }
        turn_track.ensure(
            phase != Phase::CleanUp || turn_order.is_empty(),
            "must be empty in clean-up",
        )?;
        self.position.bid_order = bid_order.into_iter().collect();
        self.position.turn_order = turn_order.into_iter().collect();
        self.read_bids()
    }

    fn read_bids(&mut self) -> Result<()> {
        let (field, position) = (self.fields.get("bids"), &mut self.position);
        let markers = position.turn_order.len() * usize::from(self.phase == Phase::Bidding);
        let slots = field.list_of(markers..=markers, |bid| {
            let cost = bid.required(|bid| bid.int(0..=u16::MAX))?;
            let slot = SLOT_COSTS.iter().position(|&slot| slot == cost);
            bid.ensure(
                slot.is_some(),
                format_args!("no slot costs {cost}; they cost {SLOT_COSTS:?}"),
            )?;
            Ok(slot)
        })?;
        // One marker is still to bid, so the zero slots cannot overflow.
        debug_assert!(markers <= ZERO_SLOTS);
        let slots = slots.unwrap_or_default();
        let falling = slots
            .windows(2)
            .all(|pair| pair[0] > pair[1] || pair == [0, 0]);
        field.ensure(
            falling,
            "must fall from first to last, and only 0 may repeat",
        )?;
        position.paid_slots = slots
            .into_iter()
            .fold(Slots::NONE, |paid, slot| paid.with_if(slot, slot != ZERO));
        Ok(())
    }
}
