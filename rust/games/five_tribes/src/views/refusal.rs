//! Why an action is illegal, in words. Nothing here tells the mover what they cannot see.

use meeplekit_core::{counted, in_words};

use crate::board::{Board, Colour, Hand, Heading, NEEDS_OWN_DROPS, Pile, Tile, own_match_fault};
use crate::pieces::cards::Cards;
use crate::pieces::components::{CARD_NAMES, Card, GOODS, Piece, TILE_NAMES};
use crate::pieces::djinns::Djinn::{self, *};
use crate::pieces::djinns::Payment;
use crate::pieces::market::Market;
use crate::pieces::slots::{Bid, ZERO};
use crate::pieces::turn::{Aim, Collected, Power, Turn};
use crate::rules::actions::Move;
use crate::{FiveTribes, Position};

impl Position {
    /// Why the mover may not play this.
    pub(crate) fn refusal(&self, game: &FiveTribes, action: Move) -> String {
        let (player, gold) = (self.player, self.mover().gold);
        let cause = match (action, self.turn) {
            (Move::Bid(bid), Turn::Bidding { .. }) => match self.bid_fault(bid) {
                None => {
                    return format!(
                        "{action} costs {} gold; player {player} has {gold}",
                        bid.price()
                    );
                }
                cause => cause,
            },
            _ => self.fault(game, action),
        };
        match cause {
            Some(cause) => format!("{action} is not allowed: {cause}"),
            None => format!(
                "{action} is not possible now: player {player} is to {}",
                self.task()
            ),
        }
    }

    /// What is wrong with a move of a kind that the current step takes; `None` for any other.
    fn fault(&self, game: &FiveTribes, action: Move) -> Option<String> {
        match (self.power, action) {
            (Some(Power::Sibittis(_)), Move::Keep(djinn)) => {
                Some(format!("Sibittis did not draw {}", djinn.name()))
            }
            (Some(Power::Aiming(aim)), Move::Target(_)) => Some(target_rule(aim)),
            (
                Some(Power::Aiming(Aim::NewPiece(piece) | Aim::NewPieceMoved(piece))),
                Move::Use((payment, djinn)),
            ) if djinn == Djinn::moving(piece) => Some(self.power_fault(djinn, payment)),
            (Some(Power::Sibittis(_) | Power::Aiming(_)), _) | (Some(_), Move::Use(_)) => None,
            _ => self.step_fault(game, action),
        }
    }

    /// [`Position::fault`], where no power holds up the step.
    fn step_fault(&self, game: &FiveTribes, action: Move) -> Option<String> {
        Some(match (self.turn, action) {
            (Turn::Bidding { sold } | Turn::Sale { sold }, Move::Sell(good)) => {
                self.sale_fault(sold, good.into())
            }
            (Turn::Bidding { .. }, Move::Pass) => format!(
                "player {} must bid, or sell goods to afford it",
                self.player
            ),
            (Turn::Lifting, Move::Lift(tile)) if self.board.pile(tile).is_empty() => {
                "the tile is empty".to_owned()
            }
            (Turn::Lifting, Move::Lift(tile))
                if self.board.matching_own_drops(true).can_lift(tile) =>
            {
                format!("that pile could match only its own drop, {NEEDS_OWN_DROPS}")
            }
            (Turn::Lifting, Move::Lift(_)) => {
                "no sowing of that pile ends on a meeple of the last one's tribe".to_owned()
            }
            (Turn::Landing { .. }, Move::Land(tribe, _))
            | (Turn::Sowing { .. }, Move::Drop(_, tribe))
                if self.hand().count(tribe) == 0 =>
            {
                format!("no {} is in hand", tribe.name())
            }
            (Turn::Landing { start, pile }, Move::Land(tribe, tile)) => {
                landing_fault(&self.board, start, pile, tribe, tile)
            }
            (Turn::Sowing { hand, .. }, Move::Drop(heading, _)) => self.drop_fault(&hand, heading),
            (Turn::Builders(_), Move::Build(_)) => self.fakirs_held(),
            (Turn::Assassins(assassins), Move::Kill(tribe, tile)) => {
                self.kill_fault(assassins, tribe, tile)
            }
            (Turn::Assassins(_), Move::KillHeld(seats_on, tribe)) => {
                self.held_kill_fault(game, seats_on.into(), tribe)
            }
            (
                Turn::TileAction { end },
                Move::Place(_) | Move::Buy(_) | Move::BuyPair(_) | Move::Summon(..),
            ) => self.tile_fault(end, action),
            (Turn::Lifting, Move::Pass)
                if self.board.matching_own_drops(false).liftable().is_empty() =>
            {
                let player = self.player;
                format!(
                    "player {player} must lift a pile that matches its own drop, as the option match_own_drops is on"
                )
            }
            (Turn::Lifting | Turn::Assassins(_) | Turn::TileAction { .. }, Move::Pass) => {
                format!("player {} must {}", self.player, self.task())
            }
            (
                Turn::Lifting
                | Turn::Builders(_)
                | Turn::Assassins(_)
                | Turn::TileAction { .. }
                | Turn::Sale { .. },
                Move::Use((payment, djinn)),
            ) => self.power_fault(djinn, payment),
            _ => return None,
        })
    }

    /// What the mover is being asked to do.
    fn task(&self) -> String {
        let task = match (self.power, self.turn) {
            (Some(Power::Sibittis(_)), _) => "keep one of the djinns drawn",
            (Some(Power::Aiming(aim)), _) => {
                return format!(
                    "target a tile for {}",
                    in_words(aim.djinns().iter().map(Djinn::name))
                );
            }
            (_, Turn::Bidding { .. }) => "bid",
            (_, Turn::Lifting) if self.liftable.is_empty() => "pass, as no sowing is legal",
            (_, Turn::Lifting) => "lift a pile",
            (_, Turn::Landing { .. }) => "choose where the last meeple lands",
            (_, Turn::Sowing { .. }) => "drop a meeple",
            (_, Turn::Claiming(_)) => "claim the tile or pass",
            (_, Turn::Builders(_)) => "build",
            (_, Turn::Assassins(_)) => "kill a meeple",
            (_, Turn::TileAction { end }) => match self.piece_due(end) {
                Some(piece) => return format!("place a {}", piece.name()),
                None => "take the tile's action or pass",
            },
            _ => "sell goods or end the turn",
        };
        task.to_owned()
    }

    /// What is wrong with a bid, other than its price.
    fn bid_fault(&self, bid: Bid) -> Option<String> {
        let (seat, slot) = (self.mover(), usize::from(bid.slot));
        if !self.free_slots().contains(slot) {
            Some(match slot {
                ZERO => "all three zero slots are taken".to_owned(),
                _ => "that slot is taken".to_owned(),
            })
        } else if bid.fakirs > 0 && !seat.djinns.has(Kumarbi) {
            Some(format!("player {} does not own Kumarbi", self.player))
        } else {
            (usize::from(bid.fakirs) > seat.cards.fakirs()).then(|| self.fakirs_held())
        }
    }

    fn fakirs_held(&self) -> String {
        let fakirs = counted(self.mover().cards.fakirs(), "fakir");
        format!("player {} has {fakirs}", self.player)
    }

    fn sale_fault(&self, sold: Cards, good: Card) -> String {
        if self.mover().cards.count(good) == 0 {
            format!("player {} has no {}", self.player, CARD_NAMES[good])
        } else if sold.is_empty() {
            "only a bidder who can pay for no slot may sell".to_owned()
        } else {
            format!(
                "a sale goes through the goods in order: {}",
                CARD_NAMES[..GOODS].join(", ")
            )
        }
    }

    fn drop_fault(&self, hand: &Hand, heading: Heading) -> String {
        match hand.at.neighbour(heading) {
            None => "that is off the board".to_owned(),
            next if next == self.came_from() => "a step may not go straight back".to_owned(),
            Some(_) => format!(
                "the {} could then not land on tile {}",
                hand.colour.name(),
                hand.end
            ),
        }
    }

    /// Where Iblis's second victim must come from, if it is due.
    fn second_kill_rule(&self) -> Option<String> {
        let place = match self.power? {
            Power::SecondKillOn { tile, .. } => format!("on tile {tile}"),
            Power::SecondKillOf { opponent } => format!("held by player {opponent}"),
            _ => return None,
        };
        Some(format!("Iblis's second victim must be {place}"))
    }

    fn kill_fault(&self, assassins: Collected, tribe: Colour, tile: Tile) -> String {
        if self.board.count(tile, tribe) == 0 {
            return format!("no {} is there", tribe.name());
        }
        self.second_kill_rule().unwrap_or_else(|| {
            let needed = counted(assassins.fakirs_to_reach(tile), "fakir");
            let held = self.mover().cards.fakirs();
            format!(
                "the range needs {needed}; player {} has {held}",
                self.player
            )
        })
    }

    fn held_kill_fault(&self, game: &FiveTribes, seats_on: usize, tribe: Colour) -> String {
        if seats_on >= game.players {
            return format!("there are only {} players", game.players);
        }
        let opponent = game.seat_after(self.player(), seats_on);
        let seat = &self.seats[opponent];
        match (
            [seat.viziers, seat.elders][tribe.index()],
            self.second_kill_rule(),
        ) {
            (0, _) => format!("player {opponent} has no {}", tribe.name()),
            (_, Some(rule)) => rule,
            (_, None) => format!("Boaz protects player {opponent}"),
        }
    }

    fn tile_fault(&self, end: Tile, action: Move) -> String {
        let sultanate = &self.sultanate;
        match action {
            Move::Place(piece) if sultanate.piece_for(end) == Some(piece) => {
                format!("no {} is left", piece.name())
            }
            Move::Buy(_) | Move::BuyPair(_) if sultanate.markets().contains(end) => {
                self.purchase_fault(sultanate.market(end), action)
            }
            Move::Summon(_, djinn) if sultanate.sacred_places().contains(end) => {
                match self.supply.djinn_row.has(djinn) {
                    true => self.payment_fault(),
                    false => format!("{} is not face up", djinn.name()),
                }
            }
            _ => {
                let kind = sultanate.kind(end).map_or("", |kind| TILE_NAMES[kind]);
                format!("the sowing ended on tile {end} ({kind})")
            }
        }
    }

    fn purchase_fault(&self, market: Market, action: Move) -> String {
        let (price, gold, cards) = (market.price(), self.mover().gold, self.supply.row.len());
        match (action, market) {
            _ if gold < price => {
                format!("it costs {price} gold; player {} has {gold}", self.player)
            }
            (Move::BuyPair(_), Market::Small) => "a small market sells one card".to_owned(),
            (Move::Buy(_), Market::Large) if cards > 1 => {
                "a large market sells two cards".to_owned()
            }
            _ => format!("the row has {}", counted(cards, "card")),
        }
    }

    fn payment_fault(&self) -> String {
        let seat = self.mover();
        let elders = counted(seat.elders.into(), "elder");
        let fakirs = counted(seat.cards.fakirs(), "fakir");
        format!("player {} has {elders} and {fakirs}", self.player)
    }

    fn power_fault(&self, djinn: Djinn, payment: Payment) -> String {
        let (seat, name) = (self.mover(), djinn.name());
        if !seat.djinns.has(djinn) {
            return format!("player {} does not own {name}", self.player);
        }
        if self.used.has(djinn) {
            return format!("{name} has been used this turn");
        }
        if !seat.can_pay(payment, seat.has_fakir()).has(djinn) {
            return self.payment_fault();
        }
        let cause = match djinn {
            Echidna => "she serves only while builders are paid",
            Iblis if matches!(self.turn, Turn::Assassins(_)) => "no victim would be in range",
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
}

/// Why a tribe that is in the pile cannot land on `tile`.
fn landing_fault(board: &Board, start: Tile, pile: Pile, tribe: Colour, tile: Tile) -> String {
    let lenient = board.matching_own_drops(true);
    if lenient.landings_in(start, pile, tribe).contains(tile) {
        return own_match_fault(tribe, tile);
    }
    match Board::can_walk(start, pile.len(), tile) {
        true => format!("no {} would be there to match", tribe.name()),
        false => format!(
            "no path of {} from tile {start} ends there",
            counted(pile.len(), "step")
        ),
    }
}

fn target_rule(aim: Aim) -> String {
    let site = |piece| match piece {
        Piece::Palace => "a village",
        Piece::Palm => "an oasis",
    };
    match aim {
        Aim::AnunNak | Aim::Leta => "it must have no meeple, camel, palm or palace".to_owned(),
        Aim::Utug => "it must have meeples, and no camel, palm or palace".to_owned(),
        Aim::NewPiece(piece) => format!("it must be {}", site(piece)),
        Aim::NewPieceMoved(piece) => format!("it must be a neighbour of {}", site(piece)),
        Aim::DuePieceMoved(_) => "it must be a neighbour of the landing tile".to_owned(),
    }
}
