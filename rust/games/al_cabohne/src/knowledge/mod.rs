//! What search may know of good play: an estimate of the final coins, and a cheap policy.
//!
//! Both rest on one idea. A field is worth the best of its prices, less a charge for each card
//! that it must still wait for, since meanwhile it could grow something else.

mod evaluation;
mod features;
mod outlook;
mod per_bean;
mod playbook;
mod policy;
mod weights;

#[cfg(test)]
mod tests {
    use meeplekit_core::cpu::Cpu;
    use meeplekit_core::{
        ActionSet, Actor, Field, Luck, Playbook, Rng, Rules, Setup, State, Value, json,
    };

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
            let advice = game.advise(&state.position);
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

    #[test]
    fn the_evaluation_foretells_the_end_better_than_the_scores_do() {
        let game = load(json!({}));
        let (mut evaluation_error, mut score_error) = (0.0, 0.0);
        for seed in 0..200 {
            let positions = play(&game, seed, |_| true);
            let lead = |points: [f32; 4]| points[0] - points[1];
            let end = game.standing(positions.last().unwrap());
            for position in &positions {
                let error = |points| (lead(points) - lead(end.points)).powi(2);
                evaluation_error += error(game.evaluate(position).points);
                score_error += error(game.standing(position).points);
            }
        }
        assert!(
            evaluation_error < 0.95 * score_error,
            "{evaluation_error} {score_error}"
        );
    }

    #[test]
    fn every_cpu_path_evaluates_alike() {
        let game = load(json!({}));
        for position in play(&game, 0, |_| true) {
            for cpu in Cpu::available() {
                let standing = cpu.run(
                    #[inline(always)]
                    |_| game.evaluate(&position),
                );
                assert_eq!(standing, game.evaluate(&position));
            }
        }
    }
}
