//! The tribes' actions. Viziers and elders have none beyond being kept.

use meeplekit_core::{Action, ActionSet, Player};

use crate::actions::{BUILD, KILL, KILL_HELD, PASS, colour_and_tile, held_victim};
use crate::board::{COLOURS, Colour, Tile, TileSet};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::position::Phase;
use crate::rules::sowing::offer_by_colour;
use crate::{FiveTribes, Position};

impl Position {
    /// Lets merchants take their cards, and opens the phase that the tribe leads to.
    #[inline(always)]
    pub(crate) fn begin_tribe_action(&mut self) {
        match self.turn.hand.colour {
            Colour::Builder => self.phase = Phase::Builders,
            Colour::Assassin => self.phase = Phase::Assassins,
            Colour::Merchant => {
                for _ in 0..self.turn.collected {
                    if self.supply.row.is_empty() {
                        break;
                    }
                    self.take_card(0);
                }
                self.end_tribe_action();
            }
            Colour::Vizier | Colour::Elder => self.end_tribe_action(),
        }
    }

    #[inline(always)]
    pub(crate) fn end_tribe_action(&mut self) {
        (self.turn.hand.colour, self.turn.collected) = (Colour::default(), 0);
        self.phase = Phase::TileAction;
    }

    // Builders

    /// What one builder earns on `tile`.
    #[inline(always)]
    pub(crate) fn blue_around(&self, tile: Tile) -> usize {
        (self.sultanate.blue() & tile.block()).len()
    }

    #[inline(always)]
    pub(crate) fn asks_builders(&self) -> bool {
        self.mover().might_have_fakir() || self.might_use_power(Djinn::Echidna.alone())
    }

    #[inline(always)]
    pub(crate) fn offer_builds(&self, legal: &mut ActionSet) -> Djinns {
        legal.add(BUILD, (2 << self.mover().cards.fakirs()) - 1);
        Djinn::Echidna.alone()
    }

    #[inline(always)]
    pub(crate) fn take_build(&mut self, action: Action) {
        let fakirs = usize::from(action - BUILD);
        self.discard_fakirs(fakirs);
        self.build(fakirs);
    }

    /// Pays the builders, with the fakirs that joined them.
    #[inline(always)]
    pub(crate) fn build(&mut self, fakirs: usize) {
        let builders = usize::from(self.turn.collected) + fakirs;
        let gold = builders * self.blue_around(self.turn.hand.end);
        let doubled = self.turn.used.has(Djinn::Echidna);
        self.mover_mut().earn(gold << usize::from(doubled));
        self.end_tribe_action();
    }

    // Assassins

    /// The tiles that the assassins reach with the help of so many fakirs.
    #[inline(always)]
    fn range(&self, fakirs: usize) -> TileSet {
        self.turn
            .hand
            .end
            .within(usize::from(self.turn.collected) + fakirs)
    }

    /// The opponents' viziers and elders that can be killed, as bits from `KILL_HELD`.
    #[inline(always)]
    pub(crate) fn held_victims(&self, game: &FiveTribes) -> u64 {
        let mut victims = 0;
        for seats_on in 1..game.players {
            let seat = &self.seats[game.seat_after(self.player(), seats_on)];
            let held = u64::from(seat.viziers > 0) | u64::from(seat.elders > 0) << 1;
            victims |= (held * u64::from(!seat.djinns.has(Djinn::Boaz))) << (2 * (seats_on - 1));
        }
        victims
    }

    /// The two bits of [`Position::held_victims`] that are this opponent's.
    pub(crate) fn victims_held_by(&self, game: &FiveTribes, opponent: Player) -> u64 {
        let seats_on = (opponent + game.players - self.player()) % game.players;
        self.held_victims(game) & 0b11 << (2 * seats_on) >> 2
    }

    /// Whether anyone can be killed with the help of so many fakirs.
    #[inline(always)]
    pub(crate) fn has_victim(&self, game: &FiveTribes, fakirs: usize) -> bool {
        !(self.range(fakirs) & self.board.occupied()).is_empty() || self.held_victims(game) != 0
    }

    #[inline(always)]
    pub(crate) fn asks_assassins(&self, game: &FiveTribes) -> bool {
        self.has_victim(game, self.mover().possible_fakirs()) || self.might_use_power(Djinns::NONE)
    }

    #[inline(always)]
    fn offer_kills_on(&self, tiles: TileSet, legal: &mut ActionSet) {
        let mut victims = [TileSet::EMPTY; COLOURS];
        for colour in Colour::ALL {
            victims[colour.index()] = self.board.holding(colour) & tiles;
        }
        offer_by_colour(legal, KILL, victims);
    }

    #[inline(always)]
    pub(crate) fn offer_assassinations(&self, game: &FiveTribes, legal: &mut ActionSet) -> Djinns {
        self.offer_kills_on(self.range(self.mover().cards.fakirs()), legal);
        legal.add(KILL_HELD, self.held_victims(game));
        legal.add_if(PASS, !self.has_victim(game, 0));
        Djinn::Iblis.alone()
    }

    /// Iblis's first victim may be any, and the second comes from the same place.
    pub(crate) fn offer_iblis_kills(&self, game: &FiveTribes, legal: &mut ActionSet) {
        match (self.turn.target, self.turn.opponent) {
            (Some(tile), _) => self.offer_kills_on(TileSet::of(tile), legal),
            (_, Some(opponent)) => {
                legal.add(KILL_HELD, self.victims_held_by(game, opponent.into()))
            }
            (None, None) => drop(self.offer_assassinations(game, legal)),
        }
    }

    /// The fakirs that a kill on `tile` needs.
    #[inline(always)]
    pub(crate) fn fakirs_to_reach(&self, tile: Tile) -> usize {
        self.turn
            .hand
            .end
            .distance(tile)
            .saturating_sub(self.turn.collected.into())
    }

    #[inline(always)]
    pub(crate) fn assassinate(&mut self, game: &FiveTribes, action: Action) {
        if action == PASS {
            self.turn.pending = Djinns::NONE;
            return self.end_tribe_action();
        }
        let first = self.turn.target.is_none() & self.turn.opponent.is_none();
        let kills_again = self.turn.pending.has(Djinn::Iblis) & first;
        let mut tile = None;
        if action < KILL_HELD {
            let (colour, on) = colour_and_tile(action - KILL);
            self.discard_fakirs(usize::from(first) * self.fakirs_to_reach(on));
            self.board.remove(on, colour);
            self.dispose_of(colour, Some(on));
            if kills_again && self.board.occupied().contains(on) {
                (self.turn.target, self.liftable) = (Some(on), TileSet::EMPTY);
                return;
            }
            self.test_for_sowings();
            tile = Some(on);
        } else {
            let (seats_on, colour) = held_victim(action);
            let opponent = game.seat_after(self.player(), seats_on);
            let seat = &mut self.seats[opponent];
            seat.viziers -= u8::from(colour == Colour::Vizier);
            seat.elders -= u8::from(colour == Colour::Elder);
            self.dispose_of(colour, None);
            if kills_again && self.victims_held_by(game, opponent) != 0 {
                self.turn.opponent = Some(opponent as u8);
                return;
            }
        }
        (self.turn.pending, self.turn.target, self.turn.opponent) = (Djinns::NONE, None, None);
        self.pay_tribute(Djinn::Nekir, None);
        self.end_tribe_action();
        if tile.is_none_or(|tile| self.take_control(game, tile)) {
            self.end_assassination(game);
        }
    }

    /// Sends a victim to the bag, unless Kandicha keeps it.
    #[inline(always)]
    fn dispose_of(&mut self, victim: Colour, tile: Option<Tile>) {
        if !self.mover().djinns.has(Djinn::Kandicha) {
            self.bag = self.bag.with(victim);
            return;
        }
        self.keep_or_bag(victim, 1);
        self.turn.draws += u8::from(victim == Colour::Merchant);
        if let (Colour::Builder, Some(tile)) = (victim, tile) {
            let gold = self.blue_around(tile);
            self.mover_mut().earn(gold);
        }
    }

    /// Opens the tile action. Kandicha draws only now, so that no card can guide a second kill.
    #[inline(always)]
    pub(crate) fn end_assassination(&mut self, game: &FiveTribes) {
        self.phase = Phase::TileAction;
        if self.turn.draws > 0 {
            self.turn.pending = Djinn::Kandicha.alone();
            self.draw_for_power(game);
        }
    }
}
