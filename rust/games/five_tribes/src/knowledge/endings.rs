//! What cannot matter once the game is ending.
//!
//! A last turn has millions of endings, and nearly all differ in a sale or in a drop that nothing
//! will read again. Without those, some thousands are left.

use meeplekit_core::{Action, Endings, Player, Rules, Standing, stable_key};

use crate::board::{Board, Colour, Pile, TILES};
use crate::pieces::components::{CARD_KINDS, MEEPLES_A_TILE};
use crate::pieces::djinns::Djinn::{AnunNak, Kandicha, Leta, Sibittis, Sloar, Utug};
use crate::pieces::djinns::Djinns;
use crate::pieces::market::Market;
use crate::pieces::turn::{Phase, Turn};
use crate::rules::actions::Move;
use crate::{FiveTribes, Position};

/// The djinns that place a camel.
const CLAIMERS: Djinns = Djinns::of(&[Leta, Utug]);
/// With more meeples on the board, one turn hardly ever leaves no pile to sow.
const SPARSE_BOARD: usize = 36;
/// The most cards that a turn draws: one for Sloar, and two for Kandicha.
const DRAWS_A_TURN: usize = 3;
/// The most deals of the hidden cards that are listed.
const MOST_DEALS: usize = 20_000;

impl Endings for FiveTribes {
    fn may_end_at_once(&self, position: &Position) -> bool {
        if !position.phase().in_turn() || position.later_turns(self) > 0 {
            return false;
        }
        position.last_round
            || usize::from(position.mover().camels) <= position.most_claims()
            || position.may_block_the_board()
    }

    fn ending_key(&self, position: &Position, at_once: bool) -> u64 {
        if position.turn == Turn::Over {
            let secrets = position.seats.map(|seat| match seat.hidden.is_empty() {
                true => None,
                false => Some((seat.cards, seat.hidden, seat.djinns)),
            });
            let deck = (!self.is_open(position)).then_some(position.supply.deck);
            return stable_key(&(self.scores(position), secrets, deck));
        }
        match position.is_last_turn(self) || at_once && !position.may_block_the_board() {
            true => position.last_turn_key(),
            false => stable_key(position),
        }
    }

    fn is_futile(&self, position: &Position, action: Action, at_once: bool) -> bool {
        (position.last_round || at_once)
            && match (Move::of(action), position.phase()) {
                (Move::Sell(_), Phase::Sale) => position.is_sale_futile(self),
                // Nobody will sow or kill his meeples, so they could only give Utug a tile.
                (Move::Use((_, AnunNak)), Phase::Builders | Phase::TileAction | Phase::Sale) => {
                    position.is_last_turn(self) && !position.djinns_in_reach().has(Utug)
                }
                _ => false,
            }
    }

    fn is_open(&self, position: &Position) -> bool {
        position.hidden_offer().is_empty()
            && position.seats.iter().all(|seat| seat.hidden.is_empty())
    }

    fn final_standings(&self, end: &Position, viewer: Player) -> Option<Vec<(Standing, f64)>> {
        let mut concealed = *end;
        concealed.conceal(viewer);
        let mut deals = vec![(concealed, 1.0)];
        for rival in (0..self.players).filter(|&seat| seat != viewer) {
            let mut dealt = Vec::new();
            for (mut position, ways) in deals {
                let hidden = std::mem::take(&mut position.seats[rival].hidden).len();
                position.deal_every_hand(rival, hidden, 0, ways, &mut dealt)?;
            }
            deals = dealt;
        }
        let all: f64 = deals.iter().map(|(_, ways)| ways).sum();
        let result = |(position, ways): &(Position, f64)| (self.standing(position), ways / all);
        Some(deals.iter().map(result).collect())
    }
}

impl Position {
    /// The turns that follow the mover's, if this round is the last.
    fn later_turns(&self, game: &FiveTribes) -> usize {
        usize::from(game.finish_round) * self.turn_order.len()
    }

    /// Whether this turn may yet end the game by leaving no pile to sow.
    fn may_block_the_board(&self) -> bool {
        let meeples: usize = Colour::ALL
            .map(|tribe| self.board.total(tribe))
            .iter()
            .sum();
        meeples + self.hand().len() <= SPARSE_BOARD && self.phase() <= Phase::Assassins
    }

    fn is_last_turn(&self, game: &FiveTribes) -> bool {
        self.last_round && self.phase().in_turn() && self.later_turns(game) == 0
    }

    /// The djinns that may yet work for the mover in this turn, those still to be won included.
    fn djinns_in_reach(&self) -> Djinns {
        let sacred = self.sultanate.sacred_places();
        let may_summon =
            self.phase() < Phase::Sale && self.end().is_none_or(|end| sacred.contains(end));
        let own = (self.mover().djinns - self.used) | self.pending();
        let known = own | self.supply.djinn_row.when(may_summon);
        let drawn = self.unseen_djinns() | self.supply.djinn_discards | self.offer();
        known | drawn.when(known.has(Sibittis))
    }

    /// A bound on the camels that the mover can still place in this turn.
    fn most_claims(&self) -> usize {
        let by_landing = match self.turn {
            Turn::Lifting | Turn::Landing { .. } | Turn::Claiming(_) => true,
            Turn::Sowing { hand, .. } => !self.claimed().contains(hand.end),
            _ => false,
        };
        let by_killing = self.phase() <= Phase::Landing || self.tribe() == Some(Colour::Assassin);
        let by_djinns = (self.djinns_in_reach() & CLAIMERS).len();
        usize::from(by_landing) + usize::from(by_killing) + by_djinns
    }

    /// Goods score at the end at least what they would sell for. So a sale in the last round helps
    /// only to pay at a market, or to put cards into a deck that is about to be reshuffled.
    fn is_sale_futile(&self, game: &FiveTribes) -> bool {
        let later = self.later_turns(game);
        let own_turns = self.turn_order.count(self.player()).min(later) as u16;
        let draws = usize::from(self.djinns_in_reach().has(Sloar)) + DRAWS_A_TURN * later;
        let deck = self.supply.deck.0.iter().map(|&count| usize::from(count));
        self.mover().gold >= own_turns * Market::Large.price() && deck.sum::<usize>() >= draws
    }

    /// A key of what the rest of the game's last turn can read.
    fn last_turn_key(&self) -> u64 {
        let (djinns, mut blurred) = (self.djinns_in_reach(), *self);
        if !djinns.has(Sibittis) {
            blurred.supply.djinn_discards = Djinns::NONE;
        }
        let will_kill = self.tribe() == Some(Colour::Assassin);
        // Only the choice of a landing, and Kandicha, tell the colours on the board apart.
        if self.phase() <= Phase::Landing || will_kill && djinns.has(Kandicha) {
            return stable_key(&blurred);
        }
        blurred.board = Board::EMPTY;
        if let Turn::Sowing { hand, .. } = &mut blurred.turn {
            let (tribe, on_end) = (hand.colour, self.board.pile(hand.end));
            let others = |pile: Pile| pile.len() as u8 - pile.count(tribe);
            let pile = |own: u8, others: u8| {
                let other = Colour::new((tribe.index() + 1) % Colour::ALL.len());
                Pile::of(tribe, own) + Pile::of(other, others)
            };
            hand.pile = pile(hand.pile.count(tribe), others(hand.pile));
            let on_end = pile(on_end.count(tribe), others(on_end).min(1));
            blurred.board.set_pile(hand.end, on_end);
        }
        let mut heights = [0u8; TILES];
        for tribe in Colour::ALL.into_iter().filter(|_| will_kill) {
            let counts = heights.iter_mut().zip(self.board.counts_of(tribe));
            counts.for_each(|(height, count)| *height += count);
        }
        let may_claim = self.mover().camels > 0 && !(djinns & CLAIMERS).is_empty();
        let occupied = self.board.occupied().when(may_claim).bits();
        let in_bag = self.bag.len().min(MEEPLES_A_TILE);
        stable_key(&(blurred, heights, occupied, in_bag))
    }

    /// Adds this position with each choice of so many more `cards` from the deck for `player`, of
    /// the kinds from `kind` on, and the number of ways to deal it.
    fn deal_every_hand(
        mut self,
        player: Player,
        cards: usize,
        kind: usize,
        mut ways: f64,
        deals: &mut Vec<(Self, f64)>,
    ) -> Option<()> {
        if cards == 0 {
            deals.push((self, ways));
            return (deals.len() <= MOST_DEALS).then_some(());
        }
        if kind == CARD_KINDS {
            return Some(());
        }
        self.deal_every_hand(player, cards, kind + 1, ways, deals)?;
        for taken in 1..=cards.min(self.supply.deck.0[kind].into()) {
            ways *= f64::from(self.supply.deck.0[kind]) / taken as f64;
            self.supply.deck.0[kind] -= 1;
            self.seats[player].take_unseen(kind);
            self.deal_every_hand(player, cards - taken, kind + 1, ways, deals)?;
        }
        Some(())
    }
}
