//! Plays many random games of each title, checking the engine's invariants: `make soak`.
//!
//! Every step is checked for a dead end and the bound on length, beside the debug assertions. One
//! random step of each game, and its end, also go through the validator of saved states (which
//! counts every piece and card) and through `resample`.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Field, Luck, Playbook, Rng, Setup, State, Value};

fn audit<G: Playbook>(game: &G, state: &State<G>, rng: &mut Rng) {
    let view = game.view(&state.position, None);
    let rebuilt = game.arrange(&Field::new("", &view), rng);
    assert_eq!(rebuilt, Ok(state.position), "{view}");
    let viewer = rng.below(game.players());
    let world = state.resample(game, viewer, rng);
    assert_eq!(
        world.concealed(game, viewer),
        state.concealed(game, viewer),
        "{view}"
    );
}

/// Gives the number of steps. Every other game mixes in the heuristic, which reaches richer positions.
fn play<G: Playbook>(game: &G, seed: u64) -> usize {
    let (mut rng, mut legal, cpu) = (Rng::stream(seed, 0), ActionSet::new(), Cpu::current());
    let mut state = State::new(game, game.start(), Luck::seeded(seed));
    let (mut steps, mut sample) = (0, state);
    while game.actor(&state.position) != Actor::Terminal {
        steps += 1;
        state.legal_actions(game, &mut legal);
        assert!(
            !legal.is_empty() && steps <= game.max_length(),
            "seed {seed}"
        );
        let action = match seed % 2 == 1 && legal.len() > 1 && rng.below(4) > 0 {
            true => game.heuristic_action(&state.position, &legal, &mut rng),
            false => legal.nth(cpu, rng.below(legal.len())),
        };
        assert!(legal.contains(action), "seed {seed}");
        state.play_unchecked(game, action);
        if rng.below(steps) == 0 {
            sample = state;
        }
    }
    audit(game, &sample, &mut rng);
    audit(game, &state, &mut rng);
    steps
}

fn soak<G: Playbook>(games: u64, variants: &Value) {
    let load = |options| G::new(&Field::new("", options)).unwrap();
    let variants: Vec<_> = variants.as_array().unwrap().iter().map(load).collect();
    let steps: usize = (0..games)
        .map(|seed| play(&variants[(seed / 2) as usize % variants.len()], seed))
        .sum();
    println!("{}: {games} games, {steps} steps, no fault", G::NAME);
}

fn main() {
    let games = std::env::args().nth(1).and_then(|games| games.parse().ok());
    let games = games.expect("give the number of games of each title");
    let variants: Value =
        serde_json::from_str(include_str!("../../../../tests/variants.json")).unwrap();
    std::thread::scope(|scope| {
        meeplekit_games::each_game!(G => scope.spawn(|| soak::<G>(games, &variants[G::NAME])));
    });
}
