//! Playing on from what a parser accepted.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::saved::{Saved, save};
use meeplekit_core::{ActionSet, Actor, Luck, Playbook, Rng, State};

/// Plays up to `steps` random or heuristic actions, and says whether the game is over.
pub fn play_randomly<G: Playbook>(
    game: &G,
    state: &mut State<G>,
    steps: usize,
    rng: &mut Rng,
) -> bool {
    let (mut legal, cpu) = (ActionSet::new(), Cpu::current());
    for _ in 0..steps {
        let actor = game.actor(&state.position);
        if actor == Actor::Terminal {
            break;
        }
        state.legal_actions(game, &mut legal);
        assert!(!legal.is_empty(), "a dead end: {}", save(game, state));
        let action = match actor != Actor::Chance && legal.len() > 1 && rng.below(4) == 0 {
            true => game.heuristic_action(&state.position, &legal, rng),
            false => legal.nth(cpu, rng.below(legal.len())),
        };
        assert!(legal.contains(action));
        state.play_unchecked(game, action);
    }
    game.actor(&state.position) == Actor::Terminal
}

/// Checks `state`, a later state and the end of a game that is played on from it.
pub fn check_playable<G: Playbook>(game: &G, mut state: State<G>) {
    let mut rng = Rng::new(state.key(game, None));
    check(game, &state, &mut rng);
    if state.luck.explicit {
        state = State::new(game, state.position, Luck::seeded(rng.next_u64()));
    }
    play_randomly(game, &mut state, 1 + rng.below(8), &mut rng);
    check(game, &state, &mut rng);
    let is_over = play_randomly(game, &mut state, game.max_length(), &mut rng);
    assert!(is_over, "the game did not end");
    check(game, &state, &mut rng);
}

fn check<G: Playbook>(game: &G, state: &State<G>, rng: &mut Rng) {
    let text = save(game, state);
    let loaded = Saved::parse(&text).and_then(|saved| saved.load::<G>());
    let (same_game, same_state) = loaded.unwrap_or_else(|fault| panic!("{fault}: {text}"));
    assert!(same_game == *game, "{text}");
    assert_eq!(same_state.position, state.position, "{text}");

    let viewer = rng.below(game.players());
    let world = state.resample(game, viewer, rng);
    let observe = |state: &State<G>| {
        let mut numbers = vec![0; game.observation_len()];
        game.observe(&state.position, viewer, &mut numbers);
        numbers
    };
    assert_eq!(observe(&world), observe(state), "{text}");
    let columns = meeplekit_knowledge::Columns::new(G::INPUTS);
    let mut features = vec![0.0; game.players() * columns.count()];
    meeplekit_knowledge::write_features(game, &columns, &[*state], &mut features);
    assert!(features.iter().all(|feature| feature.is_finite()));
    game.score_breakdown(&state.position, viewer);

    // Refusals must be worded too, whatever the position.
    let mut refused = *state;
    if refused.play(game, rng.below(G::ACTIONS) as i64).is_err() {
        assert_eq!(refused.position, state.position);
    }
}
