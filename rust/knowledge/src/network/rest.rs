//! The positions that a network judges in place of half-made turns.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Playbook, Rng};

/// The first position at rest that the policy reaches. Each step meets the same luck, so a position
/// is worth exactly as much as the child that the policy picks, and its best child no less.
#[inline(never)]
pub fn at_rest<G: Playbook>(game: &G, position: &G::Position) -> G::Position {
    let (mut position, mut legal) = (*position, ActionSet::new());
    while !game.is_at_rest(&position) {
        let mut rng = Rng::new(0);
        let action = if game.actor(&position) == Actor::Chance {
            game.draw(&position).pick(G::OUTCOMES, rng.next_u64())
        } else {
            game.legal_actions(&position, &mut legal);
            match legal.len() {
                1 => legal.nth(Cpu::BASELINE, 0),
                _ => game.heuristic_action(&position, &legal, &mut rng),
            }
        };
        game.apply(&mut position, action);
    }
    position
}
