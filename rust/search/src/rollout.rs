//! Playing on from a leaf.

use meeplekit_batch::TurnNoise;
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Game, Rng, State};

use crate::knowledge::Knowledge;

/// Plays up to `last_turn` by the `policy` of some knowledge, or else at random, and counts the
/// steps that had a choice. Each pile's draws come from the world's own luck, and each turn's
/// choices from `seed`, so that worlds with equal luck meet the same cards and the same noise
/// however differently they have been played.
pub(crate) fn look_ahead<G: Game>(
    game: &G,
    world: &mut State<G>,
    policy: Option<&dyn Knowledge<G>>,
    last_turn: u32,
    seed: u64,
) -> u64 {
    let State { position, luck } = world;
    let (mut noise, mut choices) = (TurnNoise::default(), Rng::new(seed));
    let (cpu, mut legal, mut decisions) = (Cpu::current(), ActionSet::new(), 0);
    loop {
        let action = match game.actor(position) {
            Actor::Player(_) if game.turn_number(position) < last_turn => {
                game.legal_actions(position, &mut legal);
                decisions += u64::from(legal.len() > 1);
                match policy {
                    Some(knowledge) if legal.len() > 1 => {
                        let mut rng = noise.next(seed, game.turn_number(position));
                        knowledge.policy_action(game, position, &legal, &mut rng)
                    }
                    _ => legal.nth(cpu, choices.below(legal.len())),
                }
            }
            Actor::Chance => luck.settle(&game.draw(position), G::OUTCOMES),
            _ => return decisions,
        };
        game.apply(position, action);
    }
}
