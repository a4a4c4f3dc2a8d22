//! What serves good play: the features that a network reads, and a quick policy.
//!
//! The policy rests on one idea. A field is worth the best of its prices, less a charge for each card
//! that it must still wait for, since meanwhile it could grow something else.

mod features;
mod inputs;
mod outlook;
mod per_bean;
mod playbook;
mod policy;
mod reveal;
mod weights;

#[cfg(test)]
mod tests {
    use meeplekit_core::cpu::Cpu;
    use meeplekit_core::{ActionSet, Actor, Field, Luck, Rng, Rules, Setup, State, Value, json};

    use crate::{AlCabohne, Position};

    fn load(options: Value) -> AlCabohne {
        AlCabohne::new(&Field::new("", &options)).unwrap()
    }

    /// The positions of one game, the last included, in which the seats that `advised` names
    /// follow the policy and the others play at random.
    fn play(game: &AlCabohne, seed: u64, advised: impl Fn(usize) -> bool) -> Vec<Position> {
        let mut state = State::new(game, game.start(), Luck::seeded(seed));
        let (mut rng, mut legal) = (Rng::new(seed), ActionSet::new());
        let mut positions = vec![state.position];
        while let Actor::Player(seat) = game.actor(&state.position) {
            state.legal_actions(game, &mut legal);
            let advice = game.advise(game.weights(), &state.position);
            assert!(legal.contains(advice), "{advice} in {:?}", state.position);
            let random = legal.nth(Cpu::BASELINE, rng.below(legal.len()));
            state.play_unchecked(game, if advised(seat) { advice } else { random });
            positions.push(state.position);
        }
        positions
    }

    #[test]
    fn the_advice_is_legal_under_every_option() {
        for bits in 0..64 {
            let on = |bit: u64| bits >> bit & 1 == 1;
            let game = load(json!({
                "players": if on(0) { 1 } else { 2 },
                "hand_size": if on(1) { 1 } else { 10 },
                "opener_plants": on(2),
                "reveal": if on(3) { "cards" } else { "piles" },
                "mafia_gifts": on(4),
                "protect_single_cards": on(5),
            }));
            for seed in 0..6 {
                play(&game, bits * 6 + seed, |_| seed % 2 == 0);
            }
        }
    }

    #[test]
    fn the_policy_beats_random_play_and_the_solo_mafia() {
        for players in [1, 2] {
            let game = load(json!({"players": players}));
            let won = |&seed: &u64| {
                let end = play(&game, seed, |seat| seat == 0).pop().unwrap();
                game.standing(&end).margin(0) > 0.0
            };
            assert!((0..100).filter(won).count() >= 80);
        }
    }
}
