//! Action ids and their texts.

use std::ops::Range;

use meeplekit_core::Action;

use crate::pieces::components::{Bean, Boss, CARDS, COPIES, KINDS};

const EACH_BEAN: Action = KINDS as Action;

// The first id of each block.
pub const HARVEST: Action = 0;
pub const BUY_THIRD_FIELD: Action = HARVEST + EACH_BEAN;
pub const PLANT: Action = BUY_THIRD_FIELD + 1;
pub const PLANT_PILE: Action = PLANT + EACH_BEAN;
pub const DISCARD_PILE: Action = PLANT_PILE + EACH_BEAN;
pub const PAY_TRIBUTE: Action = DISCARD_PILE + EACH_BEAN;
pub const REVEAL: Action = PAY_TRIBUTE + 1;
pub const START_GIFTS: Action = REVEAL + 1;
pub const END_TURN: Action = START_GIFTS + 1;
pub const GIVE_PILE: Action = END_TURN + 1;
pub const GIVE_CARD: Action = GIVE_PILE + Boss::ALL.len() as Action * EACH_BEAN;
/// The number of ids.
pub const ACTIONS: usize = GIVE_CARD as usize + CARDS;

/// The id that gives the first card of each bean in the hand; later copies follow it. Naming a
/// copy rather than a place keeps an id's meaning in every resampled world.
pub const GIVE_FIRST: [Action; KINDS] = {
    let mut ids = [GIVE_CARD; KINDS];
    let mut bean = 1;
    while bean < KINDS {
        ids[bean] = ids[bean - 1] + COPIES[bean - 1] as Action;
        bean += 1;
    }
    ids
};

/// The named blocks of ids.
pub const LAYOUT: [(&str, Range<Action>); 11] = [
    ("harvest", HARVEST..BUY_THIRD_FIELD),
    ("buy_third_field", BUY_THIRD_FIELD..PLANT),
    ("plant", PLANT..PLANT_PILE),
    ("plant_pile", PLANT_PILE..DISCARD_PILE),
    ("discard_pile", DISCARD_PILE..PAY_TRIBUTE),
    ("pay_tribute", PAY_TRIBUTE..REVEAL),
    ("reveal", REVEAL..START_GIFTS),
    ("start_gifts", START_GIFTS..END_TURN),
    ("end_turn", END_TURN..GIVE_PILE),
    ("give_pile", GIVE_PILE..GIVE_CARD),
    ("give_card", GIVE_CARD..ACTIONS as Action),
];

/// What an id means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Harvest(Bean),
    BuyThirdField,
    /// Plants the front card of the hand.
    Plant(Bean),
    PlantPile(Bean),
    DiscardPile(Bean),
    PayTribute,
    Reveal,
    StartGifts,
    EndTurn,
    GivePile(Bean, Boss),
    /// Gives the hand card that has this many of its bean in front of it.
    GiveCard(Bean, u8),
}

impl Move {
    /// The meaning of an id under `ACTIONS`.
    #[inline(always)]
    pub fn of(action: Action) -> Self {
        static MOVES: [Move; ACTIONS] = {
            let mut moves = [Move::EndTurn; ACTIONS];
            let mut action = 0;
            while action < ACTIONS {
                moves[action] = Move::decode(action as Action);
                action += 1;
            }
            moves
        };
        MOVES[usize::from(action)]
    }

    const fn decode(action: Action) -> Self {
        const fn bean(offset: Action) -> Bean {
            Bean::ALL[offset as usize % KINDS]
        }
        match action {
            HARVEST..BUY_THIRD_FIELD => Self::Harvest(bean(action - HARVEST)),
            BUY_THIRD_FIELD => Self::BuyThirdField,
            PLANT..PLANT_PILE => Self::Plant(bean(action - PLANT)),
            PLANT_PILE..DISCARD_PILE => Self::PlantPile(bean(action - PLANT_PILE)),
            DISCARD_PILE..PAY_TRIBUTE => Self::DiscardPile(bean(action - DISCARD_PILE)),
            PAY_TRIBUTE => Self::PayTribute,
            REVEAL => Self::Reveal,
            START_GIFTS => Self::StartGifts,
            END_TURN => Self::EndTurn,
            GIVE_PILE..GIVE_CARD => {
                let offset = action - GIVE_PILE;
                Self::GivePile(bean(offset), Boss::ALL[offset as usize / KINDS])
            }
            GIVE_CARD.. => {
                let mut kind = KINDS - 1;
                while GIVE_FIRST[kind] > action {
                    kind -= 1;
                }
                Self::GiveCard(Bean::ALL[kind], (action - GIVE_FIRST[kind]) as u8)
            }
        }
    }

    pub fn text(self) -> String {
        match self {
            Self::Harvest(bean) => format!("harvest {}", bean.name()),
            Self::BuyThirdField => "buy third field".to_owned(),
            Self::Plant(bean) => format!("plant {}", bean.name()),
            Self::PlantPile(bean) => format!("plant {} pile", bean.name()),
            Self::DiscardPile(bean) => format!("discard {} pile", bean.name()),
            Self::PayTribute => "pay tribute".to_owned(),
            Self::Reveal => "reveal".to_owned(),
            Self::StartGifts => "start gifts".to_owned(),
            Self::EndTurn => "end turn".to_owned(),
            Self::GivePile(bean, boss) => format!("give {} pile to {}", bean.name(), boss.name()),
            Self::GiveCard(bean, earlier) => {
                let suffix = ["st", "nd", "rd", "th"][usize::from(earlier).min(3)];
                format!("give {}{suffix} {}", earlier + 1, bean.name())
            }
        }
    }
}
