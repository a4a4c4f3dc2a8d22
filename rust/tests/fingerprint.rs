//! One number for everything that happens in many seeded games, shared by each game's
//! `tests/pinned.rs`.
//!
//! The reference models say that the rules are right; this says within a second that they have not
//! changed, which is what makes `make mutants` affordable. Only a corrected rule or a changed view
//! may change a pinned number.

use std::ops::Range;

use meeplekit_core::{Action, ActionSet, Actor, Field, Game, Luck, Rng, State, Value};

/// Views are slow to build, so only one step in so many is looked at closely.
const CLOSE_LOOKS: usize = 60;

struct Fingerprint(u64);

impl Fingerprint {
    fn add(&mut self, number: impl Into<i64>) {
        self.0 = Rng::output(self.0, number.into() as u64);
    }

    fn add_text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.add(byte));
    }
}

/// The fingerprint of that many games under `options`.
pub fn fingerprint<G: Game>(options: Value, games: u64) -> u64 {
    let game = G::new(&Field::new("", &options)).unwrap();
    let mut print = Fingerprint(0);
    (0..games).for_each(|seed| play(&game, seed, &mut print));
    print.0
}

fn play<G: Game>(game: &G, seed: u64, print: &mut Fingerprint) {
    let (mut rng, mut legal) = (Rng::stream(seed, 0), ActionSet::new());
    // Each game has its own taste for each kind of action, so that rare rules get their turn.
    let layout = game.action_layout().into_iter();
    let tastes: Vec<_> = layout.map(|(_, ids)| (ids, 1 << rng.below(8))).collect();
    let mut state = State::new(game, game.start(), Luck::seeded(seed));
    for _ in 0..=game.max_length() {
        let actor = game.actor(&state.position);
        if rng.below(CLOSE_LOOKS) == 0 || actor == Actor::Terminal {
            look_closely(game, &state, rng.below(game.players()), print);
        }
        let Actor::Player(player) = actor else {
            return state
                .returns(game)
                .iter()
                .for_each(|share| print.add((share * 12.0) as u8));
        };
        state.legal_actions(game, &mut legal);
        print.add(player as u8);
        print.add(game.turn_number(&state.position));
        legal.iter().for_each(|action| print.add(action));
        let action = choose(&legal, &tastes, &mut rng);
        state.play_reporting(game, action, |outcome| print.add(outcome));
    }
    panic!("seed {seed}: the game did not end");
}

fn choose(legal: &ActionSet, tastes: &[(Range<Action>, usize)], rng: &mut Rng) -> Action {
    let mut chosen = (0, 0);
    for action in legal.iter() {
        let (_, taste) = tastes.iter().find(|(ids, _)| ids.end > action).unwrap();
        chosen = chosen.max((1 + taste * rng.below(1 << 16), action));
    }
    chosen.1
}

fn look_closely<G: Game>(game: &G, state: &State<G>, viewer: usize, print: &mut Fingerprint) {
    let (position, mut rng) = (&state.position, Rng::new(print.0));
    let seen = game.view(position, Some(viewer));
    print.add_text(&seen.to_string());
    print.add_text(&format!("{:?}", game.score_breakdown(position, viewer)));
    game.scores(position)
        .into_iter()
        .for_each(|points| print.add(points));
    print.add(game.house_score(position).unwrap_or(0));

    // What is sampled may change between versions, so it is checked and not pinned.
    let world = state.resample(game, viewer, &mut rng).position;
    assert_eq!(game.view(&world, Some(viewer)), seen);
    let whole = game.view(&world, None);
    assert_eq!(game.arrange(&Field::new("", &whole), &mut rng), Ok(world));
}
