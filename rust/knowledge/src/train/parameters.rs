//! The constants of self-play, which were set by hand.

use meeplekit_core::Setup;

/// The most turns of one decision that are compared.
pub const COMPARED: usize = 3;
/// The games that the policy plays for a new network, which could only play at random.
pub const POLICY_GAMES: u64 = 512;
/// The games after which a network's plans are enough better than the policy's to pay for their time.
pub const CAREFUL_GAMES: u64 = 4000;

/// The width of the bot's beam. A narrow one plays worse, and teaches more for its time.
pub fn beam<G: Setup>() -> usize {
    if G::NAME == "five_tribes" { 1 } else { 2 }
}

/// How many outcomes of each run of draws self-play judges, to tell luck from merit. With more
/// than one, it also compares a player's best turns by what the same draws make of them.
pub fn draws<G: Setup>() -> usize {
    if G::NAME == "al_cabohne" { 6 } else { 1 }
}
