//! Which actions each step offers.

use meeplekit_core::{Action, ActionSet};

use crate::pieces::cards::Beans;
use crate::pieces::components::{Bean, KINDS};
use crate::pieces::position::{Farm, PHASES, Phase};
use crate::rules::actions::{
    BUY_THIRD_FIELD, DISCARD_PILE, END_TURN, GIVE_FIRST, GIVE_PILE, HARVEST, PAY_TRIBUTE, PLANT,
    PLANT_PILE, REVEAL, START_GIFTS,
};
use crate::{AlCabohne, Position};

/// The ids before the gifts that each phase can offer, a bit each. Masking by these spares
/// playouts a branch on the phase, which they could not predict.
const OFFERED: [u64; PHASES] = {
    const fn each_bean(first: Action) -> u64 {
        (Beans::ALL.0 as u64) << first
    }
    let mut ids = [each_bean(HARVEST) | 1 << BUY_THIRD_FIELD; PHASES];
    ids[Phase::Leftovers as usize] |= each_bean(PLANT_PILE) | each_bean(DISCARD_PILE);
    ids[Phase::Tribute as usize] |= 1 << PAY_TRIBUTE;
    ids[Phase::Plant as usize] |= each_bean(PLANT);
    ids[Phase::PlantSecond as usize] |= each_bean(PLANT) | 1 << REVEAL;
    ids[Phase::BeforeReveal as usize] |= 1 << REVEAL;
    ids[Phase::Cultivate as usize] |= each_bean(PLANT_PILE) | 1 << START_GIFTS | 1 << END_TURN;
    ids[Phase::BeforeDraw as usize] |= 1 << END_TURN;
    ids
};

impl AlCabohne {
    #[inline(always)]
    pub(crate) fn list_actions(&self, position: &Position, legal: &mut ActionSet) {
        let (farm, piles) = (position.farm(), position.table.beans());
        let plantable = farm.plantable();
        let must_plant = self.is_solo() & piles.any();
        let stop = u64::from(!must_plant) << (END_TURN - Action::from(position.gift_due()));
        let possible = self.harvestable(farm).ids_from(HARVEST)
            | u64::from(farm.can_buy()) << BUY_THIRD_FIELD
            | (farm.hand.front() & plantable).ids_from(PLANT)
            | (piles & plantable).ids_from(PLANT_PILE)
            | piles.ids_from(DISCARD_PILE)
            | 1 << PAY_TRIBUTE
            | 1 << REVEAL
            | stop;
        let ids = possible & OFFERED[position.phase as usize];

        let mafia = &position.mafia;
        // One test for both phases with gifts keeps the usual case to one predictable branch.
        let with_gifts =
            1 << Phase::Gift as u8 | u32::from(self.mafia_gifts) << Phase::Cultivate as u8;
        if with_gifts >> position.phase as u8 & 1 == 0 {
            legal.add(0, ids);
        } else if position.phase == Phase::Gift {
            let suitable = farm.hand.sorted().beans() & !mafia.beans();
            legal.add(0, ids | u64::from(!suitable.any()) << END_TURN);
            list_hand_gifts(farm, suitable, legal);
        } else {
            let (mut ids, mut accepted) = (ids, Beans::NONE);
            for &boss in self.bosses() {
                let first = GIVE_PILE + boss as Action * KINDS as Action;
                ids |= (piles & mafia.accepted_by(boss)).ids_from(first);
                accepted = accepted | mafia.accepted_by(boss);
            }
            legal.add(0, ids);
            list_hand_gifts(farm, accepted, legal);
        }
    }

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
fn list_hand_gifts(farm: &Farm, beans: Beans, legal: &mut ActionSet) {
    // The ids of the first three beans fit one word, and those of the rest another.
    let (common, rare) = Bean::ALL.split_at(3);
    for batch in [common, rare] {
        let (first, mut ids) = (GIVE_FIRST[batch[0] as usize], 0);
        for &bean in batch {
            let copies = (u64::from(beans.has(bean)) << farm.hand.sorted().count(bean))
                - u64::from(beans.has(bean));
            ids |= copies << (GIVE_FIRST[bean as usize] - first);
        }
        legal.add(first, ids);
    }
}
