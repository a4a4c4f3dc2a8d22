//! The assassins' action, and the djinns that bend it: Boaz, Iblis, Kandicha and Nekir.

use meeplekit_core::{ActionSet, Log, Player};

use crate::board::{COLOURS, Colour, Tile, TileSet};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::seat::Seat;
use crate::pieces::turn::{Claim, Collected, EmptiedBy, Power, Turn};
use crate::rules::actions::{HeldVictims, KILL, KILL_HELD, PASS, offer_by_colour};
use crate::rules::effects::{Deed, Effect, Reason, Victim};
use crate::{FiveTribes, Position};

impl Collected {
    /// The tiles that these assassins reach with the help of so many fakirs.
    #[inline]
    pub fn range(self, fakirs: usize) -> TileSet {
        self.end.within(usize::from(self.count) + fakirs)
    }

    /// The fakirs that they need for a kill on `tile`.
    #[inline]
    pub fn fakirs_to_reach(self, tile: Tile) -> usize {
        self.end.distance(tile).saturating_sub(self.count.into())
    }
}

impl Seat {
    /// Whether a vizier, and whether an elder, can be killed in front of them.
    #[inline]
    fn exposed(&self) -> [bool; 2] {
        let unguarded = !self.djinns.has(Djinn::Boaz);
        [
            unguarded & (self.viziers > 0),
            unguarded & (self.elders > 0),
        ]
    }
}

impl Position {
    /// The opponents' viziers and elders that can be killed.
    #[inline(always)]
    fn held_victims(&self, game: &FiveTribes) -> HeldVictims {
        let mut victims = HeldVictims::NONE;
        for seats_on in 1..game.players {
            let seat = &self.seats[game.seat_after(self.player(), seats_on)];
            victims = victims.with(seats_on, seat.exposed());
        }
        victims
    }

    /// Those of [`Position::held_victims`] that are this player's.
    pub(crate) fn victims_held_by(&self, game: &FiveTribes, opponent: Player) -> HeldVictims {
        match (opponent + game.players - self.player()) % game.players {
            0 => HeldVictims::NONE,
            seats_on => HeldVictims::NONE.with(seats_on, self.seats[opponent].exposed()),
        }
    }

    /// Whether anyone can be killed, with the tiles in `range`.
    #[inline]
    pub(crate) fn has_victim(&self, game: &FiveTribes, range: TileSet) -> bool {
        !(range & self.board.occupied()).is_empty() || !self.held_victims(game).is_empty()
    }

    #[inline(always)]
    pub(crate) fn asks_assassins(&self, game: &FiveTribes, assassins: Collected) -> bool {
        self.has_victim(game, assassins.range(self.mover().possible_fakirs()))
            || self.might_use_power(Djinns::NONE)
    }

    #[inline(always)]
    pub(crate) fn offer_kills_on(&self, tiles: TileSet, legal: &mut ActionSet) {
        let mut victims = [TileSet::EMPTY; COLOURS];
        for colour in Colour::ALL {
            victims[colour.index()] = self.board.holding(colour) & tiles;
        }
        offer_by_colour(legal, KILL, victims);
    }

    /// A kill is compulsory if one needs no fakir.
    #[inline(always)]
    pub(crate) fn offer_kills(
        &self,
        game: &FiveTribes,
        assassins: Collected,
        legal: &mut ActionSet,
    ) -> Djinns {
        self.offer_kills_on(assassins.range(self.mover().cards.fakirs()), legal);
        legal.add(KILL_HELD, self.held_victims(game).bits());
        legal.add_if(PASS, !self.has_victim(game, assassins.range(0)));
        Djinn::Iblis.alone()
    }

    /// Kills a meeple on the board. Iblis's second victim there needs no more fakirs.
    #[inline(always)]
    pub(crate) fn kill_on(
        &mut self,
        game: &FiveTribes,
        assassins: Collected,
        tribe: Colour,
        tile: Tile,
        log: impl Log<Effect>,
    ) {
        let (fakirs, mut cards_due) = match self.power {
            Some(Power::SecondKillOn { cards_due, .. }) => (0, cards_due),
            _ => (assassins.fakirs_to_reach(tile), 0),
        };
        self.discard_fakirs(fakirs, log);
        self.board.remove(tile, tribe);
        cards_due += self.dispose_of(tribe, Victim::On(tile), log);
        if self.kills_twice() && self.board.occupied().contains(tile) {
            self.liftable = TileSet::EMPTY;
            return self.power = Some(Power::SecondKillOn { tile, cards_due });
        }
        self.test_for_sowings(log);
        self.finish_killing(log);
        let (end, emptied_by) = (assassins.end, EmptiedBy::Kill { cards_due });
        self.take_control(
            game,
            Claim {
                tile,
                end,
                emptied_by,
            },
            log,
        );
    }

    /// Kills a vizier or an elder in front of an opponent.
    #[inline(always)]
    pub(crate) fn kill_held(
        &mut self,
        assassins: Collected,
        tribe: Colour,
        opponent: Player,
        log: impl Log<Effect>,
    ) {
        let seat = &mut self.seats[opponent];
        seat.viziers -= u8::from(tribe == Colour::Vizier);
        seat.elders -= u8::from(tribe == Colour::Elder);
        self.dispose_of(tribe, Victim::HeldBy(opponent), log);
        if self.kills_twice() && self.seats[opponent].exposed().contains(&true) {
            let opponent = opponent as u8;
            return self.power = Some(Power::SecondKillOf { opponent });
        }
        self.finish_killing(log);
        self.turn = Turn::TileAction { end: assassins.end };
    }

    /// Whether Iblis is paid, and this is the first of his victims.
    #[inline]
    fn kills_twice(&self) -> bool {
        matches!(self.power, Some(Power::FirstKill))
    }

    /// Nekir pays once, however many died.
    #[inline]
    fn finish_killing(&mut self, log: impl Log<Effect>) {
        self.power = None;
        self.pay_tribute(Djinn::Nekir, None, log);
    }

    /// Sends a victim to the bag, unless it serves Kandicha. Gives the cards that she is then due.
    #[inline(always)]
    fn dispose_of(&mut self, tribe: Colour, victim: Victim, log: impl Log<Effect>) -> u8 {
        if !self.mover().djinns.has(Djinn::Kandicha) {
            self.bag = self.bag.with(tribe);
            log.note(|| {
                self.by_mover(Deed::Kill {
                    tribe,
                    victim,
                    kept: false,
                })
            });
            return 0;
        }
        let kept = self.keep_or_bag(tribe, 1);
        log.note(|| {
            self.by_mover(Deed::Kill {
                tribe,
                victim,
                kept,
            })
        });
        if let (Colour::Builder, Victim::On(tile)) = (tribe, victim) {
            self.earn_gold(self.blue_around(tile), Reason::Djinn(Djinn::Kandicha), log);
        }
        u8::from(tribe == Colour::Merchant)
    }

    /// Opens the tile action. Kandicha draws only now, so that no card can guide a second kill.
    #[inline]
    pub(crate) fn end_assassination(
        &mut self,
        game: &FiveTribes,
        end: Tile,
        cards_due: u8,
        log: impl Log<Effect>,
    ) {
        self.turn = Turn::TileAction { end };
        if cards_due > 0 {
            self.power = Some(Power::Kandicha { draws: cards_due });
            self.draw_for_power(game, log);
        }
    }
}
