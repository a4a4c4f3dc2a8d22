//! Why an action is illegal, in words. Nothing here tells the mover what they cannot see.

use meeplekit_core::counted;

use crate::actions::Move;
use crate::board::{Colour, Heading, Tile};
use crate::pieces::components::{CARD_NAMES, Market, SLOT_COSTS, TILE_NAMES};
use crate::pieces::djinns::Djinn::{self, *};
use crate::pieces::djinns::{ANY_TIME, Payment};
use crate::position::Phase;
use crate::{FiveTribes, Position};

impl Position {
    /// Why the mover may not play this.
    pub(crate) fn refusal(&self, game: &FiveTribes, action: Move) -> String {
        let (player, seat) = (self.player, self.mover());
        let (gold, fakirs) = (seat.gold, seat.cards.fakirs());
        if !self.expects(action) {
            return format!(
                "{action} is not possible now: player {player} is to {}",
                self.task()
            );
        }
        let cause = match action {
            Move::Bid { slot, .. } if self.free_slots() >> slot & 1 == 0 => match slot {
                0 => "all three zero slots are taken".to_owned(),
                _ => "that slot is taken".to_owned(),
            },
            Move::Bid { fakirs: 1.., .. } if !seat.djinns.has(Kumarbi) => {
                format!("player {player} does not own Kumarbi")
            }
            Move::Bid {
                slot,
                fakirs: spent,
            } if spent <= fakirs => {
                let cost = SLOT_COSTS[slot - spent];
                return format!("{action} costs {cost} gold; player {player} has {gold}");
            }
            Move::Bid { .. } | Move::Build { .. } => {
                format!("player {player} has {}", counted(fakirs, "fakir"))
            }
            Move::Lift(tile) if self.board.pile(tile).is_empty() => "the tile is empty".to_owned(),
            Move::Lift(_) => {
                "no sowing of that pile ends on a meeple of the last one's tribe".to_owned()
            }
            Move::Land(colour, _) | Move::Drop(_, colour)
                if self.turn.hand.pile.count(colour) == 0 =>
            {
                format!("no {} is in hand", colour.name())
            }
            Move::Land(colour, tile) => self.landing_fault(colour, tile),
            Move::Drop(heading, _) => self.drop_fault(heading),
            Move::Kill(colour, tile) => self.kill_fault(colour, tile),
            Move::KillHeld { seats_on, colour } => self.held_kill_fault(game, seats_on, colour),
            Move::Place(piece) if !self.sultanate.has_spare(piece) => {
                format!("no {} is left", piece.name())
            }
            Move::Buy(_) | Move::BuyPair(_) if self.ends_on_market() => self.purchase_fault(action),
            Move::Summon(djinn, _)
                if self.sultanate.sacred_places().contains(self.turn.hand.end) =>
            {
                match self.supply.djinn_row.has(djinn) {
                    true => self.payment_fault(),
                    false => format!("{} is not face up", djinn.name()),
                }
            }
            Move::Place(_) | Move::Buy(_) | Move::BuyPair(_) | Move::Summon(..) => {
                let end = self.turn.hand.end;
                let kind = self.sultanate.kind(end).map_or("", |kind| TILE_NAMES[kind]);
                format!("the sowing ended on tile {} ({kind})", end.index())
            }
            Move::Sell(good) if seat.cards.count(good) == 0 => {
                format!("player {player} has no {}", CARD_NAMES[good])
            }
            Move::Sell(_) if self.turn.sold.is_empty() => {
                "only a bidder who can pay for no slot may sell".to_owned()
            }
            Move::Sell(_) => format!(
                "a sale goes through the goods in order: {}",
                CARD_NAMES[..CARD_NAMES.len() - 1].join(", ")
            ),
            Move::Use(djinn, payment) => self.power_fault(djinn, payment),
            Move::Target(_) => self.target_rule().to_owned(),
            Move::Keep(djinn) => format!("Sibittis did not draw {}", djinn.name()),
            Move::Pass | Move::Claim | Move::EndTurn => {
                format!("player {player} must {}", self.task())
            }
        };
        format!("{action} is not allowed: {cause}")
    }

    /// Whether the current step takes actions of this kind.
    fn expects(&self, action: Move) -> bool {
        use Move::*;
        let pending = self.turn.pending;
        if pending.has(Sibittis) {
            return matches!(action, Keep(_));
        }
        if !pending.without(Iblis).is_empty() {
            return match action {
                Use(Hagis, _) => pending.has(Bouraq),
                Use(Lamia, _) => pending.has(Enki),
                _ => matches!(action, Target(_)),
            };
        }
        let powers = matches!(action, Use(..)) && pending.is_empty();
        match self.phase {
            Phase::Bidding => matches!(action, Bid { .. } | Sell(_) | Pass),
            Phase::Lifting => powers || matches!(action, Lift(_) | Pass),
            Phase::Landing => matches!(action, Land(..)),
            Phase::Sowing => matches!(action, Drop(..)),
            Phase::Builders => powers || matches!(action, Build { .. }),
            Phase::Assassins => powers || matches!(action, Kill(..) | KillHeld { .. } | Pass),
            Phase::TileAction => {
                powers || matches!(action, Place(_) | Buy(_) | BuyPair(_) | Summon(..) | Pass)
            }
            Phase::Sale => powers || matches!(action, Sell(_)),
            Phase::Claiming | Phase::Setup | Phase::CleanUp | Phase::Over => false,
        }
    }

    /// What the mover is being asked to do.
    fn task(&self) -> String {
        let pending = self.turn.pending.without(Iblis);
        let task = match (pending.iter().next(), self.phase) {
            (Some(Sibittis), _) => "keep one of the djinns drawn",
            (Some(djinn), _) => return format!("target a tile for {}", djinn.name()),
            (None, Phase::Bidding) => "bid",
            (None, Phase::Lifting) if self.liftable.is_empty() => "pass, as no sowing is legal",
            (None, Phase::Lifting) => "lift a pile",
            (None, Phase::Landing) => "choose where the last meeple lands",
            (None, Phase::Sowing) => "drop a meeple",
            (None, Phase::Claiming) => "claim the tile or pass",
            (None, Phase::Builders) => "build",
            (None, Phase::Assassins) => "kill a meeple",
            (None, Phase::TileAction) => match self.piece_due() {
                Some(piece) => return format!("place a {}", piece.name()),
                None => "take the tile's action or pass",
            },
            (None, _) => "sell goods or end the turn",
        };
        task.to_owned()
    }

    fn landing_fault(&self, colour: Colour, tile: Tile) -> String {
        let hand = &self.turn.hand;
        match self.board.count(tile, colour) {
            0 => format!("no {} would be there to match", colour.name()),
            _ => {
                let steps = counted(hand.pile.len(), "step");
                format!(
                    "no path of {steps} from tile {} ends there",
                    hand.at.index()
                )
            }
        }
    }

    fn drop_fault(&self, heading: Heading) -> String {
        let hand = &self.turn.hand;
        match hand.at.neighbour(heading) {
            None => "that is off the board".to_owned(),
            next if next == self.came_from() => "a step may not go straight back".to_owned(),
            Some(_) => {
                let (colour, end) = (hand.colour.name(), hand.end.index());
                format!("the {colour} could then not land on tile {end}")
            }
        }
    }

    /// Where Iblis's second victim must come from, if it is due.
    fn second_kill_rule(&self) -> Option<String> {
        let on_tile = self
            .turn
            .target
            .map(|tile| format!("on tile {}", tile.index()));
        let held = self
            .turn
            .opponent
            .map(|opponent| format!("held by player {opponent}"));
        Some(format!(
            "Iblis's second victim must be {}",
            on_tile.or(held)?
        ))
    }

    fn kill_fault(&self, colour: Colour, tile: Tile) -> String {
        if self.board.count(tile, colour) == 0 {
            return format!("no {} is there", colour.name());
        }
        self.second_kill_rule().unwrap_or_else(|| {
            let (needed, held) = (self.fakirs_to_reach(tile), self.mover().cards.fakirs());
            let needed = counted(needed, "fakir");
            format!(
                "the range needs {needed}; player {} has {held}",
                self.player
            )
        })
    }

    fn held_kill_fault(&self, game: &FiveTribes, seats_on: usize, colour: Colour) -> String {
        if seats_on >= game.players {
            return format!("there are only {} players", game.players);
        }
        let opponent = game.seat_after(self.player(), seats_on);
        let seat = &self.seats[opponent];
        match (
            [seat.viziers, seat.elders][colour.index()],
            self.second_kill_rule(),
        ) {
            (0, _) => format!("player {opponent} has no {}", colour.name()),
            (_, Some(rule)) => rule,
            (_, None) => format!("Boaz protects player {opponent}"),
        }
    }

    fn ends_on_market(&self) -> bool {
        self.sultanate.markets().contains(self.turn.hand.end)
    }

    fn purchase_fault(&self, action: Move) -> String {
        let (market, gold) = (self.sultanate.market(self.turn.hand.end), self.mover().gold);
        let cards = self.supply.row.len();
        match (action, market == Market::LARGE) {
            _ if gold < market.price => {
                format!(
                    "it costs {} gold; player {} has {gold}",
                    market.price, self.player
                )
            }
            (Move::BuyPair(_), false) => "a small market sells one card".to_owned(),
            (Move::Buy(_), true) if cards > 1 => "a large market sells two cards".to_owned(),
            _ => format!("the row has {}", counted(cards, "card")),
        }
    }

    fn payment_fault(&self) -> String {
        let seat = self.mover();
        let (elders, fakirs) = (
            counted(seat.elders.into(), "elder"),
            counted(seat.cards.fakirs(), "fakir"),
        );
        format!("player {} has {elders} and {fakirs}", self.player)
    }

    fn power_fault(&self, djinn: Djinn, payment: Payment) -> String {
        let (seat, name) = (self.mover(), djinn.name());
        if !seat.djinns.has(djinn) {
            return format!("player {} does not own {name}", self.player);
        }
        if self.turn.used.has(djinn) {
            return format!("{name} has been used this turn");
        }
        if !seat.can_pay(payment, seat.cards.fakirs() > 0).has(djinn) {
            return self.payment_fault();
        }
        let cause = match djinn {
            Echidna => "she serves only while builders are paid",
            Iblis if self.phase == Phase::Assassins => "no victim would be in range",
            Iblis => "he serves only while assassins act",
            AnunNak if self.bag.is_empty() => "the bag is empty",
            Leta | Utug if seat.camels == 0 => "no camel is left",
            AnunNak | Leta | Utug => "no tile suits",
            Bouraq => "no palace is left",
            Enki => "no palm is left",
            Hagis => "no palace is being placed",
            Lamia => "no palm is being placed",
            _ => "nothing is left to draw",
        };
        cause.to_owned()
    }

    fn target_rule(&self) -> &'static str {
        let pending = self.turn.pending;
        let moved = !(pending - ANY_TIME).is_empty();
        match (pending & ANY_TIME).iter().next() {
            None => "it must be a neighbour of the landing tile",
            Some(Bouraq) if moved => "it must be a neighbour of a village",
            Some(Bouraq) => "it must be a village",
            Some(Enki) if moved => "it must be a neighbour of an oasis",
            Some(Enki) => "it must be an oasis",
            Some(Utug) => "it must have meeples, and no camel, palm or palace",
            Some(_) => "it must have no meeple, camel, palm or palace",
        }
    }
}
