//! Which actions each step offers.

use std::hint::select_unpredictable;

use meeplekit_core::{Action, ActionSet, listed};

use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, KINDS};
use crate::pieces::position::{Farm, PHASES, Phase, Position};
use crate::rules::actions::{
    BUY_THIRD_FIELD, DISCARD_PILE, END_TURN, GIVE_FIRST, GIVE_PILE, HARVEST, PAY_TRIBUTE, PLANT,
    PLANT_PILE, REVEAL, START_GIFTS,
};
use crate::rules::options::AlCabohne;

/// A set of the ids before the gifts of hand cards, which all fit one word.
#[derive(Clone, Copy)]
struct Ids(u64);

impl Ids {
    const NONE: Self = Self(0);

    #[inline]
    const fn with(self, id: Action) -> Self {
        self.with_if(id, true)
    }

    #[inline]
    const fn with_if(self, id: Action, condition: bool) -> Self {
        Self(self.0 | (condition as u64) << id)
    }

    /// Adds the id of each of `beans`, in the block that starts at `first`.
    #[inline]
    const fn with_each(self, first: Action, beans: Beans) -> Self {
        Self(self.0 | (beans.0 as u64) << first)
    }

    #[inline]
    const fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What each step can offer, gifts aside. Masking by these spares playouts a branch on the phase,
/// which they could not predict.
const OFFERED: [Ids; PHASES] = listed!(PHASES, |phase| {
    let (always, any) = (
        Ids::NONE
            .with_each(HARVEST, Beans::ALL)
            .with(BUY_THIRD_FIELD),
        Beans::ALL,
    );
    match Phase::ALL[phase] {
        Phase::Leftovers => always
            .with_each(PLANT_PILE, any)
            .with_each(DISCARD_PILE, any),
        Phase::Tribute => always.with(PAY_TRIBUTE),
        Phase::Plant => always.with_each(PLANT, any),
        Phase::PlantSecond => always.with_each(PLANT, any).with(REVEAL),
        Phase::BeforeReveal => always.with(REVEAL),
        Phase::Cultivate => always
            .with_each(PLANT_PILE, any)
            .with(START_GIFTS)
            .with(END_TURN),
        Phase::BeforeDraw => always.with(END_TURN),
        _ => always,
    }
});

impl Position {
    #[inline(always)]
    pub(crate) fn offer(&self, game: &AlCabohne, legal: &mut ActionSet) {
        let (farm, piles, mafia) = (self.farm(), self.table.beans(), &self.mafia);
        let plantable = farm.plantable();
        let must_plant = game.is_solo() & piles.any();
        let stop = select_unpredictable(self.gift_due(), START_GIFTS, END_TURN);
        let mut ids = Ids::NONE
            .with_each(HARVEST, game.harvestable(farm))
            .with_if(BUY_THIRD_FIELD, farm.can_buy())
            .with_each(PLANT, farm.hand.front() & plantable)
            .with_each(PLANT_PILE, piles & plantable)
            .with_each(DISCARD_PILE, piles)
            .with(PAY_TRIBUTE)
            .with(REVEAL)
            .with_if(stop, !must_plant)
            .among(OFFERED[self.phase as usize]);

        if self.phase == Phase::Gift {
            // With no card that suits an empty boss, he stays empty.
            let suitable = farm.hand.sorted().beans() & !mafia.beans();
            legal.add(0, ids.with_if(END_TURN, !suitable.any()).0);
            offer_hand_gifts(farm, suitable, legal);
        } else if game.mafia_gifts && self.phase == Phase::Cultivate {
            let mut accepted = Beans::NONE;
            for &boss in game.bosses() {
                let to_him = GIVE_PILE + boss as Action * KINDS as Action;
                ids = ids.with_each(to_him, piles & mafia.accepted_by(boss));
                accepted = accepted | mafia.accepted_by(boss);
            }
            legal.add(0, ids.0);
            offer_hand_gifts(farm, accepted, legal);
        } else {
            legal.add(0, ids.0);
        }
    }
}

impl AlCabohne {
    /// The fields that may be harvested: at least one, if any is planted.
    #[inline(always)]
    pub(crate) fn harvestable(&self, farm: &Farm) -> Beans {
        if self.protect_single_cards {
            let mut larger = Beans::NONE;
            for bean in Bean::ALL {
                larger = larger | Beans::of(bean).when(farm.fields.count(bean) > 1);
            }
            larger | farm.fields.beans().when(!larger.any())
        } else {
            farm.fields.beans()
        }
    }
}

/// Adds the gift of each hand card of `beans`.
#[inline(always)]
fn offer_hand_gifts(farm: &Farm, beans: Beans, legal: &mut ActionSet) {
    // The ids of the first three beans fit one word, and those of the rest another.
    let (common, rare) = Bean::ALL.split_at(3);
    for batch in [common, rare] {
        let (first, mut ids) = (GIVE_FIRST[batch[0] as usize], 0);
        for &bean in batch {
            let copies = farm.hand.sorted().count(bean) * u8::from(beans.has(bean));
            ids |= ((1 << copies) - 1) << (GIVE_FIRST[bean as usize] - first);
        }
        legal.add(first, ids);
    }
}
