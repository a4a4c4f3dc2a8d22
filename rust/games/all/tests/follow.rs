//! Told only the public texts, a follower has the true view after every step, in every seat.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Field, Followable, Rng, Rules, Setup, State, Value, Views,
};
use meeplekit_core::{Follower, SavedFollower};
use meeplekit_games::al_cabohne::AlCabohne;

/// How many games of each title. `make soak` sets it to 1,000.
fn games() -> u64 {
    let given = std::env::var("FOLLOWED_GAMES");
    given.map_or(140, |games| games.parse().unwrap())
}

/// Random play, which takes what makes secrets whenever it can: else few games would have any.
fn choose<G: Followable>(game: &G, state: &State<G>, wanted: &[bool], rng: &mut Rng) -> Action {
    if game.actor(&state.position) == Actor::Chance {
        return game.draw(&state.position).pick(G::OUTCOMES, rng.next_u64());
    }
    let mut legal = ActionSet::new();
    state.legal_actions(game, &mut legal);
    let secretive = Vec::from_iter(legal.iter().filter(|&id| wanted[usize::from(id)]));
    match secretive.len() {
        0 => legal.nth(Cpu::current(), rng.below(legal.len())),
        count => secretive[rng.below(count)],
    }
}

/// Every text that the true world allows is on offer, and one of those on offer is taken.
fn check_options<G: Followable>(game: &G, truth: &State<G>, follower: &Follower<G>, rng: &mut Rng) {
    let (options, mut legal) = (follower.options(game), ActionSet::new());
    truth.legal_actions(game, &mut legal);
    for action in legal.iter() {
        let text = game.public_text(&truth.position, action, follower.player());
        assert!(options.contains(&text), "{text}: {}", follower.save(game));
    }
    let text = &options[rng.below(options.len())];
    assert_eq!(follower.clone().apply(game, text), Ok(()));
}

/// Gives how often a guess proved wrong.
fn follow<G: Followable>(game: &G, wanted: &[bool], seed: u64) -> usize {
    let (mut rng, mut wrong) = (Rng::stream(seed, 0), 0);
    let mut truth = State::explicit(game.start());
    let seats = 0..game.players();
    let mut followers = Vec::from_iter(seats.map(|seat| Follower::new(game, &truth, seat)));
    while game.actor(&truth.position) != Actor::Terminal {
        let (before, action) = (truth, choose(game, &truth, wanted, &mut rng));
        truth.play_unchecked(game, action);
        for (seat, follower) in followers.iter_mut().enumerate() {
            if rng.below(200) == 0 {
                check_options(game, &before, follower, &mut rng);
            }
            let text = game.public_text(&before.position, action, seat);
            let guess = follower.state().position;
            assert_eq!(follower.apply(game, &text), Ok(()), "seed {seed}");
            let view = follower.state().concealed(game, seat);
            assert_eq!(view, truth.concealed(game, seat), "seed {seed}: {text}");
            wrong += usize::from(follower.steps().last().unwrap().before.position != guess);
        }
    }
    if seed.is_multiple_of(25) {
        let saved = SavedFollower::parse(&followers[0].save(game)).unwrap();
        let (_, resumed) = saved.load::<G>().unwrap();
        assert_eq!(resumed.state().position, followers[0].state().position);
    }
    wrong
}

/// Gives the mean for a game.
fn wrong_guesses<G: Followable>(variants: &Value, secretive: &[&str]) -> f64 {
    let load = |options| G::new(&Field::new("", options)).unwrap();
    let variants = Vec::from_iter(variants.as_array().unwrap().iter().map(load));
    let is_wanted = |id| {
        let text = variants[0].action_text(id);
        secretive.iter().any(|word| text.contains(word))
    };
    let wanted = Vec::from_iter((0..G::ACTIONS as Action).map(is_wanted));
    let game = |seed| &variants[seed as usize % variants.len()];
    let games = games();
    let wrong: usize = (0..games)
        .map(|seed| follow(game(seed), &wanted, seed))
        .sum();
    println!("{}: {games} games, {wrong} wrong guesses mended", G::NAME);
    wrong as f64 / games as f64
}

#[test]
fn every_game() {
    let variants: Value =
        serde_json::from_str(include_str!("../../../../tests/variants.json")).unwrap();
    // The words of actions that hide cards, which random play would seldom choose.
    let secretive = ["sloar", "kandicha", "sibittis", "land elder", "buy"];
    meeplekit_games::each_game!(G => {
        let (words, least) = match G::NAME {
            "five_tribes" => (&secretive[..], 1.0),
            _ => (&[][..], 20.0),
        };
        let wrong = wrong_guesses::<G>(&variants[G::NAME], words);
        assert!(if G::HAS_SECRETS { wrong > least } else { wrong == 0.0 }, "{}: {wrong}", G::NAME);
    });
}

#[test]
fn a_bean_may_go_by_its_printed_name() {
    let game = AlCabohne::new(&Field::new("", &Value::Null)).unwrap();
    let mut follower = Follower::new(&game, &State::explicit(game.start()), 0);
    let applied = follower.apply(&game, "draw Feuerbohne; draw Blaue Bohne");
    let seen = Vec::from_iter(follower.steps().iter().map(|step| step.text.as_str()));
    assert_eq!((applied, seen), (Ok(()), vec!["draw fire", "draw blue"]));
}
