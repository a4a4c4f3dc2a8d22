//! What a position is worth to each player, from 0 to 1.

use meeplekit_core::{Actor, MAX_PLAYERS, Playbook};

use crate::step;

/// Half the share of the win, and half a bounded margin over the best rival, the house included.
/// The margin keeps a player trying when the win is out of reach or out of doubt. Before the end,
/// the margin is estimated, and stands in for the share too.
pub(crate) fn values<G: Playbook>(game: &G, position: &G::Position) -> [f32; MAX_PLAYERS] {
    let over = game.actor(position) == Actor::Terminal;
    let standing = step::evaluate(game, position);
    let shares = over.then(|| standing.shares());
    let mut values = [0.0; MAX_PLAYERS];
    for (player, value) in values[..standing.players].iter_mut().enumerate() {
        let margin = standing.margin(player);
        let bounded = 0.5 + 0.5 * margin / (margin.abs() + G::CLEAR_LEAD);
        *value = shares.map_or(bounded, |shares| 0.5 * (shares[player] as f32 + bounded));
    }
    values
}
