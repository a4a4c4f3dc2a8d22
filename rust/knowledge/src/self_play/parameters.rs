//! The constants of self-play, which were set by hand.

use meeplekit_core::Setup;

/// How many half-made turns self-play follows at once.
pub fn beam<G: Setup>() -> usize {
    if G::NAME == "five_tribes" { 1 } else { 2 }
}

/// How many outcomes of each run of draws self-play judges, to tell luck from merit. With more
/// than one, it also compares a player's best plans by what the same draws make of them.
pub fn draws<G: Setup>() -> usize {
    if G::NAME == "al_cabohne" { 6 } else { 1 }
}
