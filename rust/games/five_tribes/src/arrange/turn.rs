//! The half-made turn. The phase and the pending djinns say which keys are needed; any other that
//! is set is refused, and so is a turn from which play could not go on.

use std::ops::RangeInclusive;

use meeplekit_core::{Error, Field, Result};

use super::table::Table;
use crate::board::{Colour, Hand, NEEDS_OWN_DROPS, Pile, Tile};
use crate::pieces::cards::Cards;
use crate::pieces::components::{CARD_NAMES, GOODS, MEEPLES, MEEPLES_A_TILE, Piece, TRIBE_NAMES};
use crate::pieces::djinns::Djinn::*;
use crate::pieces::djinns::{Djinns, PAID};
use crate::pieces::reading::{read_cards, read_djinns, read_pile, read_tile};
use crate::pieces::turn::{Aim, Claim, Collected, EmptiedBy, Offer, Phase, Power, Turn};
use crate::rules::powers::SIBITTIS_DRAWS;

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

/// The keys of the turn as they were typed, but for Sibittis's offer, which comes out of the box.
pub struct Typed {
    pub hand: Pile,
    at: Option<Tile>,
    came_from: Option<Tile>,
    end: Option<Tile>,
    tribe: Option<Colour>,
    collected: u8,
    used: Djinns,
    pending: Djinns,
    target: Option<Tile>,
    opponent: Option<usize>,
    draws: u8,
    sold: Cards,
}

impl Typed {
    pub fn read(fields: &Field, players: usize) -> Result<Self> {
        fields.only(&KEYS)?;
        fields.get("sold").only(&CARD_NAMES[..GOODS])?;
        Ok(Self {
            hand: read_pile(&fields.get("hand"))?.unwrap_or_default(),
            at: read_tile(&fields.get("at"))?,
            came_from: read_tile(&fields.get("came_from"))?,
            end: read_tile(&fields.get("end"))?,
            tribe: fields.get("tribe").name(&TRIBE_NAMES)?.map(Colour::new),
            collected: fields.get("collected").int(0..=u8::MAX)?.unwrap_or(0),
            used: read_djinns(&fields.get("used"))?.unwrap_or_default(),
            pending: read_djinns(&fields.get("pending"))?.unwrap_or_default(),
            target: read_tile(&fields.get("target"))?,
            opponent: fields.get("opponent").int(0..=players - 1)?,
            draws: fields.get("draws").int(0..=3)?.unwrap_or(0),
            sold: Cards::from_counts(read_cards(&fields.get("sold"))?.unwrap_or_default()),
        })
    }
}

impl Table<'_> {
    /// Builds the turn, once the pieces are in place.
    pub(super) fn read_turn(&mut self, typed: &Typed, offer: Offer) -> Result<()> {
        self.position.turn = self.step(typed)?;
        self.check_owned("used", typed.used, PAID)?;
        self.check_owned("pending", typed.pending, PAID.with(Kandicha))?;
        self.position.power = self.power(typed, offer)?;
        self.position.used = typed.used | (typed.pending & PAID);

        let built = &self.position;
        let kept = [
            ("hand", typed.hand == built.hand()),
            ("at", typed.at == built.hand_at()),
            ("came_from", typed.came_from == built.came_from()),
            ("end", typed.end == built.end()),
            (
                "tribe",
                typed.tribe.is_none() || typed.tribe == built.tribe(),
            ),
            ("collected", typed.collected == built.collected()),
            ("used", typed.used.is_empty() || self.phase.in_turn()),
            ("target", typed.target == built.target()),
            ("opponent", typed.opponent == built.opponent()),
            ("draws", typed.draws == built.draws()),
            (
                "sold",
                typed.sold.is_empty() || typed.sold == built.sold() && built.power.is_none(),
            ),
            ("offer", offer.known == built.offer()),
            ("hidden_offer", offer.hidden == built.hidden_offer()),
        ];
        kept.into_iter()
            .find(|(_, kept)| !kept)
            .map_or(Ok(()), |(key, _)| Err(self.stray(key)))
    }

    fn turn_field(&self, key: &str) -> Field<'_> {
        self.fields.get("turn").get(key)
    }

    fn stray(&self, key: &str) -> Error {
        let phase = self.phase.name();
        self.turn_field(key).error(format_args!(
            "does not belong to this step of phase '{phase}'"
        ))
    }

    fn need<T>(&self, key: &str, value: Option<T>) -> Result<T> {
        let phase = self.phase.name();
        value.ok_or_else(|| {
            self.turn_field(key)
                .error(format_args!("is needed in phase '{phase}'"))
        })
    }

    fn step(&self, typed: &Typed) -> Result<Turn> {
        Ok(match self.phase {
            Phase::Setup => Turn::Setup,
            Phase::Bidding => Turn::Bidding {
                sold: self.sold(typed)?,
            },
            Phase::Lifting => Turn::Lifting,
            Phase::Landing | Phase::Sowing => self.sowing(typed)?,
            Phase::Claiming => Turn::Claiming(self.claim(typed)?),
            Phase::Builders => Turn::Builders(self.collected(typed, Colour::Builder)?),
            Phase::Assassins => Turn::Assassins(self.collected(typed, Colour::Assassin)?),
            Phase::TileAction => Turn::TileAction {
                end: self.need("end", typed.end)?,
            },
            Phase::Sale => Turn::Sale {
                sold: self.sold(typed)?,
            },
            Phase::CleanUp => Turn::CleanUp,
            Phase::Over => Turn::Over,
        })
    }

    fn sowing(&self, typed: &Typed) -> Result<Turn> {
        let pile = self.need("hand", Some(typed.hand).filter(|pile| !pile.is_empty()))?;
        let (at, board) = (self.need("at", typed.at)?, &self.position.board);
        let heading = typed.came_from.and_then(|from| from.heading_to(at));
        let cause = format_args!("must be next to tile {at}");
        self.turn_field("came_from")
            .ensure(heading.is_some() == typed.came_from.is_some(), cause)?;
        let (turn, can_land, has_match) = if self.phase == Phase::Landing {
            let can_land = |own_drops| {
                let landings = board.matching_own_drops(own_drops).landings_from(at, pile);
                landings.iter().any(|tiles| !tiles.is_empty())
            };
            (
                Turn::Landing { start: at, pile },
                can_land(true),
                can_land(false),
            )
        } else {
            let (end, colour) = (
                self.need("end", typed.end)?,
                self.need("tribe", typed.tribe)?,
            );
            let hand = Hand {
                pile,
                at,
                heading,
                end,
                colour,
            };
            let drops = hand.drops(board);
            // A view does not say which meeples were dropped, so any on the end tile may have stood there.
            let has_match = board.holding(colour).contains(end);
            (Turn::Sowing { drops, hand }, !drops.is_empty(), has_match)
        };
        let emptied = heading.is_some() || board.pile(at).is_empty();
        self.turn_field("at")
            .ensure(emptied, "the tile just lifted must be empty")?;
        self.turn_field("hand")
            .ensure(can_land, "no legal sowing goes on from here")?;
        let cause = format_args!("could match only its own drop, {NEEDS_OWN_DROPS}");
        self.turn_field("hand")
            .ensure(has_match || self.game.match_own_drops, cause)?;
        Ok(turn)
    }

    fn collected(&self, typed: &Typed, tribe: Colour) -> Result<Collected> {
        let (end, field) = (self.need("end", typed.end)?, self.turn_field("collected"));
        let count = field.int(0..=MEEPLES.count(tribe))?;
        let count = self.need("collected", count.filter(|&count| count > 0))?;
        field.ensure(count > 1, "a sowing collects at least 2")?;
        Ok(Collected { end, count })
    }

    fn claim(&self, typed: &Typed) -> Result<Claim> {
        let cause = "'claiming' needs the option optional_claim";
        self.fields
            .get("phase")
            .ensure(self.game.optional_claim, cause)?;
        let (end, tile) = (
            self.need("end", typed.end)?,
            self.need("target", typed.target)?,
        );
        let cause = "needs a spare camel, and no meeple or camel there";
        self.turn_field("target")
            .ensure(self.position.can_claim(tile), cause)?;
        let emptied_by = match typed.tribe {
            Some(tribe) => EmptiedBy::Sowing {
                tribe,
                count: self.collected(typed, tribe)?.count,
            },
            None => EmptiedBy::Kill {
                cards_due: self.cards_due(KANDICHA_DRAWS)?,
            },
        };
        Ok(Claim {
            tile,
            end,
            emptied_by,
        })
    }

    fn sold(&self, typed: &Typed) -> Result<Cards> {
        let mut counts = typed
            .sold
            .counts()
            .into_iter()
            .zip(self.position.supply.discards.0);
        let discarded = counts.all(|(sold, discarded)| sold <= discarded);
        self.turn_field("sold")
            .ensure(discarded, "the goods sold must be among the discards")?;
        Ok(typed.sold)
    }

    /// The key "draws", which must be in the range that is `due`.
    fn draws(&self, due: RangeInclusive<usize>) -> Result<u8> {
        let field = self.turn_field("draws");
        field.ensure(!due.is_empty(), "nothing is left to draw")?;
        let draws = field.int(due.clone())?.unwrap_or(0);
        field.ensure(due.contains(&draws), "is missing")?;
        Ok(draws as u8)
    }

    /// The cards due to Kandicha, if the mover has her, for so many victims.
    fn cards_due(&self, victims: usize) -> Result<u8> {
        self.draws(0..=victims * usize::from(self.position.mover().djinns.has(Kandicha)))
    }

    fn check_owned(&self, key: &str, djinns: Djinns, powers: Djinns) -> Result<()> {
        let (owned, player) = (self.position.mover().djinns & powers, self.position.player);
        (djinns - owned).iter().next().map_or(Ok(()), |djinn| {
            let cause = format_args!("{} is not a paid power of player {player}", djinn.name());
            Err(self.turn_field(key).error(cause))
        })
    }

    /// The power that the pending djinns resolve, which must be one that play can reach here.
    fn power(&self, typed: &Typed, offer: Offer) -> Result<Option<Power>> {
        let (position, turn) = (&self.position, self.position.turn);
        let any_time = self.phase.in_turn()
            && !matches!(self.phase, Phase::Landing | Phase::Sowing | Phase::Claiming);
        let power = match (
            &typed.pending.iter().collect::<Vec<_>>()[..],
            turn,
            typed.target,
        ) {
            ([], ..) => return Ok(None),
            _ if !any_time => return Err(self.stray("pending")),
            ([Iblis], Turn::Assassins(_), _) => self.kill(typed)?,
            ([Kandicha], Turn::TileAction { .. }, _) => Power::Kandicha {
                draws: self.draws(1..=KANDICHA_DRAWS)?,
            },
            ([Sibittis], ..) => Power::Sibittis(self.with_draws(offer)?),
            ([Sloar], ..) => self.draws(1..=1).map(|_| Power::Sloar)?,
            ([AnunNak], _, Some(tile)) => Power::Filling {
                tile,
                draws: self.draws(1..=position.bag.len().min(MEEPLES_A_TILE))?,
            },
            ([Bouraq, Hagis], ..) => Power::Aiming(Aim::NewPieceMoved(Piece::Palace)),
            ([Enki, Lamia], ..) => Power::Aiming(Aim::NewPieceMoved(Piece::Palm)),
            (&[djinn], ..) => match (Aim::of(djinn), turn) {
                (Some(aim @ Aim::DuePieceMoved(piece)), Turn::TileAction { end })
                    if position.piece_due(end) == Some(piece) =>
                {
                    Power::Aiming(aim)
                }
                (Some(Aim::DuePieceMoved(_)) | None, _) => return Err(self.stray("pending")),
                (Some(aim), _) => Power::Aiming(aim),
            },
            _ => return Err(self.stray("pending")),
        };
        if let Power::Aiming(aim) = power
            && let Some(djinn) = (aim.djinns() - position.effective_powers()).iter().next()
        {
            let cause = format_args!("{} has nothing to act on", djinn.name());
            return Err(self.turn_field("pending").error(cause));
        }
        Ok(Some(power))
    }

    /// The kill of Iblis that is due.
    fn kill(&self, typed: &Typed) -> Result<Power> {
        let (position, cause) = (&self.position, "has no second victim");
        if let Some(tile) = typed.target {
            self.turn_field("target")
                .ensure(position.board.occupied().contains(tile), cause)?;
            Ok(Power::SecondKillOn {
                tile,
                cards_due: self.cards_due(1)?,
            })
        } else if let Some(opponent) = typed.opponent {
            let victims = position.victims_held_by(self.game, opponent);
            self.turn_field("opponent")
                .ensure(!victims.is_empty(), cause)?;
            Ok(Power::SecondKillOf {
                opponent: opponent as u8,
            })
        } else {
            Ok(Power::FirstKill)
        }
    }

    fn with_draws(&self, offer: Offer) -> Result<Offer> {
        let (supply, offered) = (&self.position.supply, offer.djinns().len());
        let cause = format_args!("Sibittis draws only {SIBITTIS_DRAWS} djinns");
        self.turn_field("offer")
            .ensure(offered <= SIBITTIS_DRAWS, cause)?;
        let left = supply.djinns_to_draw().min(SIBITTIS_DRAWS - offered);
        let draws = self.draws(usize::from(offered == 0)..=left)?;
        Ok(Offer { draws, ..offer })
    }
}
