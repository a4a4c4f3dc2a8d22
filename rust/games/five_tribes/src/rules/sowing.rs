//! Moving meeples, collecting them and taking control of tiles.

use meeplekit_core::{Action, ActionSet, Error, Result};

use crate::actions::{DROP, LAND, LIFT, PASS, colour_and_tile, on_tile};
use crate::board::{COLOURS, Colour, Drops, Hand, Pile, TILES, Tile, TileSet};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::position::Phase;
use crate::{FiveTribes, Position};

/// Adds a block of ids that runs by colour, then tile.
#[inline(always)]
pub fn offer_by_colour(legal: &mut ActionSet, block: Action, tiles: [TileSet; COLOURS]) {
    let [y, w, g, b, r] = tiles;
    let pair =
        |low: TileSet, high: TileSet| u64::from(low.bits()) | u64::from(high.bits()) << TILES;
    legal.add(block, pair(y, w));
    legal.add(block + 2 * TILES as Action, pair(g, b));
    legal.add(block + 4 * TILES as Action, r.bits().into());
}

impl Position {
    /// Like the other offers of a step in which powers may be used, this returns the djinns whose
    /// moment it is.
    #[inline(always)]
    pub(crate) fn offer_lifts(&self, legal: &mut ActionSet) -> Djinns {
        match self.liftable.is_empty() {
            true => legal.add(PASS, 1),
            false => legal.add(LIFT, self.liftable.bits().into()),
        }
        Djinns::NONE
    }

    #[inline(always)]
    pub(crate) fn lift(&mut self, action: Action) {
        let start = Tile::new(usize::from(action - LIFT));
        (self.turn.hand.at, self.turn.hand.pile) = (start, self.board.lift(start));
        (self.liftable, self.phase) = (TileSet::EMPTY, Phase::Landing);
    }

    /// Where each colour of the lifted pile can land.
    #[inline(always)]
    pub(crate) fn landings(&self) -> [TileSet; COLOURS] {
        self.board
            .landings_from(self.turn.hand.at, self.turn.hand.pile)
    }

    #[inline(always)]
    pub(crate) fn offer_landings(&self, legal: &mut ActionSet) {
        offer_by_colour(legal, LAND, self.landings());
    }

    #[inline(always)]
    pub(crate) fn choose_landing(&mut self, action: Action) {
        (self.turn.hand.colour, self.turn.hand.end) = colour_and_tile(action - LAND);
        self.phase = Phase::Sowing;
    }

    #[inline(always)]
    pub(crate) fn offer_drops(&self, legal: &mut ActionSet) {
        legal.add(DROP, self.turn.hand.drops(&self.board).bits().into());
    }

    #[inline(always)]
    pub(crate) fn drop_meeple(&mut self, action: Action) {
        let (heading, colour) = Drops::from_index(usize::from(action - DROP));
        let tile = self.turn.hand.drop(&mut self.board, heading, colour);
        self.pay_tribute(Djinn::Marid, Some(tile));
    }

    /// Makes drops while there is only one to make. True if just the last meeple is then left.
    #[inline(always)]
    pub(crate) fn make_forced_drops(&mut self) -> bool {
        while self.turn.hand.pile.len() > 1 {
            let drops = self.turn.hand.drops(&self.board).bits();
            if drops & (drops - 1) != 0 {
                return false;
            }
            self.drop_meeple(DROP + drops.trailing_zeros() as Action);
        }
        true
    }

    /// Lands the last meeple, takes its tribe off the tile, and goes on to the camel.
    #[inline(always)]
    pub(crate) fn collect(&mut self, game: &FiveTribes) {
        let hand = &mut self.turn.hand;
        (hand.pile, hand.at, hand.heading) = (Pile::EMPTY, Tile::default(), None);
        let (end, colour) = (hand.end, hand.colour);
        self.pay_tribute(Djinn::Marid, Some(end));
        self.turn.collected = self.board.collect(end, colour) + 1;
        self.keep_or_bag(colour, self.turn.collected);
        self.test_for_sowings();
        if self.take_control(game, end) {
            self.begin_tribe_action();
        }
    }

    /// Viziers and elders stay with the mover; the other tribes go to the bag.
    #[inline(always)]
    pub(crate) fn keep_or_bag(&mut self, colour: Colour, count: u8) {
        let [viziers, elders, g, b, r] = Pile::of(colour, count).counts();
        let seat = self.mover_mut();
        seat.viziers += viziers;
        seat.elders += elders;
        self.bag = self.bag + Pile::from_counts([0, 0, g, b, r]);
    }

    /// Notes which piles can be sown, and triggers the end if none can.
    #[inline(always)]
    pub(crate) fn test_for_sowings(&mut self) {
        self.liftable = self.board.liftable();
        self.last_round |= self.liftable.is_empty();
    }

    /// Whether `tile` has no meeple and no camel, and the mover has a camel for it.
    #[inline(always)]
    pub(crate) fn can_claim(&self, tile: Tile) -> bool {
        !(self.board.occupied() | self.claimed()).contains(tile) & (self.mover().camels > 0)
    }

    /// Claims `tile` if the mover has just emptied it. False if they must be asked first.
    #[inline(always)]
    pub(crate) fn take_control(&mut self, game: &FiveTribes, tile: Tile) -> bool {
        let won = self.can_claim(tile);
        if game.optional_claim && won {
            (self.phase, self.turn.target) = (Phase::Claiming, Some(tile));
            return false;
        }
        self.place_camel_if(won, tile);
        true
    }

    /// Puts one of the mover's camels on `tile`, without a branch. Their last triggers the end.
    #[inline(always)]
    pub(crate) fn place_camel_if(&mut self, placed: bool, tile: Tile) {
        let seat = self.mover_mut();
        seat.tiles |= TileSet::of(tile).when(placed);
        seat.camels -= u8::from(placed);
        self.last_round |= self.mover().camels == 0;
    }

    /// The actions that play a whole sowing from `start`, given as each drop's tile and colour.
    pub fn sowing_actions(&self, start: Tile, steps: &[(Tile, Colour)]) -> Result<Vec<Action>> {
        let refuse = |cause: &str| {
            Err(Error::IllegalAction(format!(
                "that sowing cannot be played: {cause}"
            )))
        };
        if self.phase != Phase::Lifting || !self.turn.pending.is_empty() {
            return refuse("no player is about to lift a pile");
        }
        let mut board = self.board;
        let pile = board.lift(start);
        let (Some(&(end, colour)), true) = (steps.last(), steps.len() == pile.len()) else {
            return refuse(&format!("tile {} holds '{pile}'", start.index()));
        };
        let mut hand = Hand::new(start, pile, end, colour);
        let mut actions = vec![LIFT + start.index() as Action, on_tile(LAND, colour, end)];
        for &(tile, colour) in steps {
            let drops = hand.drops(&board);
            let Some(heading) = hand
                .at
                .heading_to(tile)
                .filter(|&way| drops.contains(way, colour))
            else {
                return refuse("it is not legal on this board");
            };
            if !drops.bits().is_power_of_two() {
                actions.push(DROP + Drops::index(heading, colour) as Action);
            }
            hand.drop(&mut board, heading, colour);
        }
        Ok(actions)
    }

    #[inline(never)]
    pub(crate) fn answer_claim(&mut self, game: &FiveTribes, claims: bool) {
        if let Some(tile) = self.turn.target.take() {
            self.place_camel_if(claims, tile);
        }
        match self.turn.collected {
            0 => self.end_assassination(game),
            _ => self.begin_tribe_action(),
        }
    }
}
