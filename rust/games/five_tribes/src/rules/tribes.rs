//! The tribes' actions. Viziers and elders have none beyond being kept, and the assassins have a
//! chapter of their own.

use meeplekit_core::{ActionSet, Log};

use crate::Position;
use crate::board::{Colour, Tile};
use crate::pieces::djinns::{Djinn, Djinns};
use crate::pieces::turn::{Collected, Turn};
use crate::rules::actions::{BUILD, up_to};
use crate::rules::effects::{Effect, Reason};

impl Position {
    /// Lets merchants take their cards, and opens the step that the tribe leads to.
    #[inline(always)]
    pub(crate) fn begin_tribe_action(
        &mut self,
        tribe: Colour,
        collected: Collected,
        log: impl Log<Effect>,
    ) {
        let end = collected.end;
        self.turn = match tribe {
            Colour::Builder => Turn::Builders(collected),
            Colour::Assassin => Turn::Assassins(collected),
            Colour::Merchant => {
                for _ in 0..self.supply.row.len().min(collected.count.into()) {
                    self.take_card(0, log);
                }
                Turn::TileAction { end }
            }
            Colour::Vizier | Colour::Elder => Turn::TileAction { end },
        }
    }

    /// What one builder earns on `tile`.
    #[inline]
    pub(crate) fn blue_around(&self, tile: Tile) -> usize {
        (self.sultanate.blue() & tile.block()).len()
    }

    #[inline]
    pub(crate) fn asks_builders(&self) -> bool {
        self.mover().might_have_fakir() || self.might_use_power(Djinn::Echidna.alone())
    }

    #[inline]
    pub(crate) fn offer_builds(&self, legal: &mut ActionSet) -> Djinns {
        legal.add(BUILD, up_to(self.mover().cards.fakirs()));
        Djinn::Echidna.alone()
    }

    /// Pays the builders, with the fakirs that were discarded to join them.
    #[inline]
    pub(crate) fn pay_builders(
        &mut self,
        Collected { end, count }: Collected,
        fakirs: u8,
        log: impl Log<Effect>,
    ) {
        let gold = usize::from(count + fakirs) * self.blue_around(end);
        let times = if self.used.has(Djinn::Echidna) { 2 } else { 1 };
        self.earn_gold(gold * times, Reason::Builders, log);
        self.turn = Turn::TileAction { end };
    }
}
