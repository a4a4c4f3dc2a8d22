//! The half-made turn: each key belongs to some phases, and play must be able to go on from it.

use meeplekit_core::{Field, Result};

use super::{Table, read_cards, read_djinns, read_pile, read_tile};
use crate::board::{Colour, Hand};
use crate::pieces::cards::Cards;
use crate::pieces::components::{CARD_NAMES, GOODS, MEEPLES, MEEPLES_A_TILE, TRIBE_NAMES};
use crate::pieces::djinns::Djinn::*;
use crate::pieces::djinns::{ANY_TIME, Djinns, PAID};
use crate::position::Phase;
use crate::rules::powers::SIBITTIS_DRAWS;
use crate::rules::tile_actions::mover_of;

const KEYS: [&str; 15] = [
    "hand",
    "at",
    "came_from",
    "end",
    "tribe",
    "collected",
    "used",
    "pending",
    "target",
    "opponent",
    "draws",
    "sold",
    "offer",
    "hidden_offer_count",
    "hidden_offer",
];

/// Kandicha draws for each of Iblis's two victims at most.
const KANDICHA_DRAWS: usize = 2;

impl Table<'_> {
    fn turn_field(&self, key: &str) -> Field<'_> {
        self.fields.get("turn").get(key)
    }

    /// Fails if a key is `set` where it means nothing.
    fn allow(&self, key: &str, set: bool, allowed: bool) -> Result<()> {
        let phase = self.position.phase.name();
        let cause = format_args!("does not belong to this step of phase '{phase}'");
        self.turn_field(key).ensure(allowed || !set, cause)
    }

    /// Fails unless a key is `set` exactly where it is `needed`.
    fn need(&self, key: &str, set: bool, needed: bool) -> Result<()> {
        let phase = self.position.phase.name();
        self.turn_field(key)
            .ensure(set || !needed, format_args!("is needed in phase '{phase}'"))?;
        self.allow(key, set, needed)
    }

    /// Reads the keys of the turn, but for Sibittis's offer, which comes out of the box.
    pub(super) fn read_turn(&mut self) -> Result<()> {
        let (fields, phase) = (self.fields.get("turn"), self.position.phase);
        fields.only(&KEYS)?;
        let mut turn = self.position.turn;

        let in_hand = matches!(phase, Phase::Landing | Phase::Sowing);
        let pile = read_pile(&fields.get("hand"))?.unwrap_or_default();
        let [at, came_from, end] =
            ["at", "came_from", "end"].map(|key| read_tile(&fields.get(key)));
        let (at, came_from, end) = (at?, came_from?, end?);
        self.need("hand", !pile.is_empty(), in_hand)?;
        self.need("at", at.is_some(), in_hand)?;
        self.allow("came_from", came_from.is_some(), phase == Phase::Sowing)?;
        self.need("end", end.is_some(), phase.has_end())?;
        let at = at.unwrap_or_default();
        let heading = came_from.and_then(|from| from.heading_to(at));
        let cause = format_args!("must be next to tile {}", at.index());
        fields
            .get("came_from")
            .ensure(heading.is_some() == came_from.is_some(), cause)?;

        let acting = match phase {
            Phase::Builders => Some(Colour::Builder),
            Phase::Assassins => Some(Colour::Assassin),
            _ => None,
        };
        let tribe = fields
            .get("tribe")
            .name(&TRIBE_NAMES)?
            .map(Colour::new)
            .or(acting);
        self.allow(
            "tribe",
            tribe != acting,
            matches!(phase, Phase::Sowing | Phase::Claiming),
        )?;
        self.need(
            "tribe",
            tribe.is_some(),
            phase == Phase::Sowing || tribe.is_some(),
        )?;
        let (colour, collected) = (tribe.unwrap_or_default(), fields.get("collected"));
        turn.collected = collected.int(0..=MEEPLES.count(colour))?.unwrap_or(0);
        self.need(
            "collected",
            turn.collected > 0,
            tribe.is_some() && phase != Phase::Sowing,
        )?;
        collected.ensure(turn.collected != 1, "a sowing collects at least 2")?;
        turn.hand = Hand {
            pile,
            at,
            heading,
            end: end.unwrap_or_default(),
            colour,
        };

        turn.pending = read_djinns(&fields.get("pending"))?.unwrap_or_default();
        turn.used = read_djinns(&fields.get("used"))?.unwrap_or_default();
        self.allow("used", !turn.used.is_empty(), phase.in_turn())?;
        turn.target = read_tile(&fields.get("target"))?;
        turn.opponent = fields
            .get("opponent")
            .int(0..=self.game.players as u8 - 1)?;
        turn.draws = fields.get("draws").int(0..=3)?.unwrap_or(0);
        fields.get("sold").only(&CARD_NAMES[..GOODS])?;
        turn.sold = Cards::from_counts(read_cards(&fields.get("sold"))?.unwrap_or_default());
        let selling = matches!(phase, Phase::Bidding | Phase::Sale) && turn.pending.is_empty();
        self.allow("sold", !turn.sold.is_empty(), selling)?;
        self.position.turn = turn;
        Ok(())
    }

    /// Checks the turn against the pieces.
    pub(super) fn check_turn(&mut self) -> Result<()> {
        let (position, turn) = (&self.position, &self.position.turn);
        let hand = &turn.hand;
        let just_lifted = !hand.pile.is_empty() && hand.heading.is_none();
        let emptied = !just_lifted || position.board.pile(hand.at).is_empty();
        self.turn_field("at")
            .ensure(emptied, "the tile just lifted must be empty")?;
        let can_land = match position.phase {
            Phase::Landing => position.landings().iter().any(|tiles| !tiles.is_empty()),
            Phase::Sowing => !hand.drops(&position.board).is_empty(),
            _ => true,
        };
        self.turn_field("hand")
            .ensure(can_land, "no legal sowing goes on from here")?;

        let mut sold = turn
            .sold
            .counts()
            .into_iter()
            .zip(position.supply.discards.0);
        let discarded = sold.all(|(sold, discarded)| sold <= discarded);
        self.turn_field("sold")
            .ensure(discarded, "the goods sold must be among the discards")?;

        for (key, djinns, powers) in [
            ("used", turn.used, PAID),
            ("pending", turn.pending, PAID.with(Kandicha)),
        ] {
            if let Some(djinn) = (djinns - (position.mover().djinns & powers)).iter().next() {
                let cause = format_args!(
                    "{} is not a paid power of player {}",
                    djinn.name(),
                    position.player
                );
                return Err(self.turn_field(key).error(cause));
            }
        }
        self.check_pending()?;
        self.check_targets()?;
        self.check_draws()?;
        let turn = &mut self.position.turn;
        turn.used = turn.used | (turn.pending & PAID);
        Ok(())
    }

    /// The pending powers must be a set that play can make, with something to act on.
    fn check_pending(&self) -> Result<()> {
        let position = &self.position;
        let (pending, phase) = (position.turn.pending, position.phase);
        let is_open =
            !matches!(phase, Phase::Landing | Phase::Sowing | Phase::Claiming) && phase.in_turn();
        let fits = match pending.iter().collect::<Vec<_>>()[..] {
            [] => return Ok(()),
            [Iblis] => phase == Phase::Assassins,
            [Kandicha] => phase == Phase::TileAction,
            [djinn @ (Hagis | Lamia)] => {
                phase == Phase::TileAction && position.piece_due().map(mover_of) == Some(djinn)
            }
            [Bouraq, Hagis] | [Enki, Lamia] => is_open,
            [djinn] => is_open && ANY_TIME.has(djinn),
            _ => false,
        };
        self.allow("pending", true, fits)?;
        // Those that have begun to draw may have used up what they needed.
        let begun =
            Djinns::of(&[Kandicha, Sibittis]) | AnunNak.when(position.turn.target.is_some());
        match (pending - begun - position.effective_powers())
            .iter()
            .next()
        {
            Some(djinn) => Err(self
                .turn_field("pending")
                .error(format_args!("{} has nothing to act on", djinn.name()))),
            None => Ok(()),
        }
    }

    fn check_targets(&self) -> Result<()> {
        let (position, turn) = (&self.position, &self.position.turn);
        let (claiming, iblis) = (position.phase == Phase::Claiming, turn.pending.has(Iblis));
        let cause = "'claiming' needs the option optional_claim";
        self.fields
            .get("phase")
            .ensure(self.game.optional_claim || !claiming, cause)?;
        let aimed = iblis || turn.pending.has(AnunNak);
        self.need(
            "target",
            turn.target.is_some(),
            claiming || aimed && turn.target.is_some(),
        )?;
        self.allow(
            "opponent",
            turn.opponent.is_some(),
            iblis && turn.target.is_none(),
        )?;
        if let Some(tile) = turn.target {
            let (suits, cause) = match (claiming, iblis) {
                (true, _) => (
                    position.can_claim(tile),
                    "needs a spare camel, and no meeple or camel there",
                ),
                (_, true) => (
                    position.board.occupied().contains(tile),
                    "has no second victim",
                ),
                _ => (
                    turn.draws > 0,
                    "Anun-Nak's target goes with the draws still due",
                ),
            };
            self.turn_field("target").ensure(suits, cause)?;
        }
        let victims = turn
            .opponent
            .map(|opponent| position.victims_held_by(self.game, opponent.into()));
        self.turn_field("opponent")
            .ensure(victims != Some(0), "has no second victim")
    }

    fn check_draws(&self) -> Result<()> {
        let (position, turn, supply) = (&self.position, &self.position.turn, &self.position.supply);
        let (pending, offered) = (turn.pending, (turn.offer | turn.hidden_offer).len());
        self.allow("offer", !turn.offer.is_empty(), pending.has(Sibittis))?;
        self.allow("hidden_offer", offered > 0, pending.has(Sibittis))?;
        let cause = format_args!("Sibittis draws only {SIBITTIS_DRAWS} djinns");
        self.turn_field("offer")
            .ensure(offered <= SIBITTIS_DRAWS, cause)?;
        let kandicha = usize::from(position.mover().djinns.has(Kandicha));
        let due = match pending.iter().next() {
            Some(AnunNak) if turn.target.is_some() => 1..=position.bag.len().min(MEEPLES_A_TILE),
            Some(Sibittis) => {
                let left = (supply.djinn_deck | supply.djinn_discards).len();
                usize::from(offered == 0)..=left.min(SIBITTIS_DRAWS - offered)
            }
            Some(Sloar) => 1..=1,
            Some(Kandicha) => 1..=KANDICHA_DRAWS,
            Some(Iblis) if turn.target.is_some() => 0..=kandicha,
            None if position.phase == Phase::Claiming && turn.collected == 0 => {
                0..=KANDICHA_DRAWS * kandicha
            }
            _ => 0..=0,
        };
        let field = self.turn_field("draws");
        field.ensure(!due.is_empty(), "nothing is left to draw")?;
        field.ensure(
            field.int(due.clone())?.is_some() || due.contains(&0),
            "is missing",
        )
    }
}
