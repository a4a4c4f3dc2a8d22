//! What the rules report.

use meeplekit_core::Player;

use crate::pieces::components::{Bean, Boss, FIELD_PRICE};

/// One thing that happens. `docs/al_cabohne.md` describes each kind and its fields.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A card goes from the deck to a hand. All see it if it comes from a turned deck.
    Draw {
        player: Player,
        bean: Option<Bean>,
        is_public: bool,
    },
    /// A card goes from the deck to a boss, or else onto the table.
    Reveal {
        bean: Bean,
        boss: Option<Boss>,
    },
    /// Cards go from the top of the discards to a boss, or else onto the table.
    Chain {
        bean: Bean,
        cards: u8,
        boss: Option<Boss>,
    },
    Plant {
        player: Player,
        bean: Bean,
    },
    PlantPile {
        player: Player,
        bean: Bean,
        cards: u8,
    },
    DiscardPile {
        player: Player,
        bean: Bean,
        cards: u8,
    },
    Tribute {
        player: Player,
        bean: Bean,
        boss: Boss,
    },
    GivePile {
        player: Player,
        bean: Bean,
        cards: u8,
        boss: Boss,
    },
    /// A hand card, drawn from `deck` (1 to 3), goes to a boss. All see its `place` in the hand if
    /// that deck was turned.
    GiveCard {
        player: Player,
        bean: Bean,
        boss: Boss,
        deck: u8,
        place: Option<u8>,
        is_public: bool,
    },
    Harvest {
        player: Player,
        bean: Bean,
        cards: u8,
        coins: u8,
    },
    Sale {
        boss: Boss,
        bean: Bean,
        cards: u8,
        coins: u8,
    },
    /// The coins are discarded in this order.
    BuyField {
        player: Player,
        beans: [Bean; FIELD_PRICE as usize],
    },
    RunOut {
        run_outs: u8,
    },
    /// The discards become the deck.
    NewDeck {
        cards: u8,
        turned: bool,
    },
    Turn {
        turn: u8,
        player: Player,
    },
    GameOver,
}
