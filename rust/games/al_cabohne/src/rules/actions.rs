//! The actions: their ids, their meanings and their texts.

use meeplekit_core::{Action, actions, listed};

use crate::pieces::components::{Bean, Boss, CARDS, COPIES, KINDS};
use crate::pieces::hand::HandCard;

actions! {
    "harvest" {
        HARVEST = Harvest(bean: Bean = Bean::ALL) => ("harvest {}", bean.name());
    }
    "buy_third_field" {
        BUY_THIRD_FIELD = BuyThirdField => ("buy third field");
    }
    "plant" {
        /// Plants the front card of the hand.
        PLANT = Plant(bean: Bean = Bean::ALL) => ("plant {}", bean.name());
    }
    "plant_pile" {
        PLANT_PILE = PlantPile(bean: Bean = Bean::ALL) => ("plant {} pile", bean.name());
    }
    "discard_pile" {
        DISCARD_PILE = DiscardPile(bean: Bean = Bean::ALL) => ("discard {} pile", bean.name());
    }
    "pay_tribute" {
        PAY_TRIBUTE = PayTribute => ("pay tribute");
    }
    "reveal" {
        REVEAL = Reveal => ("reveal");
    }
    "start_gifts" {
        START_GIFTS = StartGifts => ("start gifts");
    }
    "end_turn" {
        END_TURN = EndTurn => ("end turn");
    }
    "give_pile" {
        GIVE_PILE = GivePile(boss: Boss = Boss::ALL, bean: Bean = Bean::ALL)
            => ("give {} pile to {}", bean.name(), boss.name());
    }
    "give_card" {
        GIVE_CARD = GiveCard(card: HandCard = HAND_CARDS)
            => ("give {} {}", ordinal(card.earlier + 1), card.bean.name());
    }
}

/// Each card that a hand could hold, by bean and then by copy.
const HAND_CARDS: [HandCard; CARDS] = listed!(CARDS, |index| {
    let (mut bean, mut earlier) = (0, index as u8);
    while earlier >= COPIES[bean] {
        (bean, earlier) = (bean + 1, earlier - COPIES[bean]);
    }
    HandCard {
        bean: Bean::ALL[bean],
        earlier,
    }
});

/// The id that gives the first card of each bean in the hand; later copies follow it.
pub const GIVE_FIRST: [Action; KINDS] = listed!(KINDS, |bean| {
    let mut index = 0;
    while HAND_CARDS[index].bean as usize != bean {
        index += 1;
    }
    GIVE_CARD + index as Action
});

/// "1st" to "20th".
fn ordinal(number: u8) -> String {
    let suffix = ["st", "nd", "rd", "th"][usize::from(number).min(4) - 1];
    format!("{number}{suffix}")
}
