//! Training and judging give the same bits on every machine and CPU path.

use std::sync::Arc;

use meeplekit_core::{ActionSet, Actor, Field, Luck, Playbook, Rng, State, cpu, json, unwatched};
use meeplekit_games::al_cabohne::AlCabohne;
use meeplekit_games::five_tribes::FiveTribes;
use meeplekit_games::grand_carnival::GrandCarnival;
use meeplekit_knowledge::{Experience, Forecaster, Mix, Network, Trainer, self_play};
use meeplekit_search::Knowledge;

/// A network after a few games by its own moves, resumed from a checkpoint in the middle.
fn trained<G: Playbook>(game: &G) -> Arc<Network> {
    let mut start = Trainer::new(game, None, None, 1, "").unwrap().network();
    start.origin.games = 1000;
    let mut trainer = Trainer::new(game, Some(&start), None, 1, "").unwrap();
    let mix = Mix {
        guided: 0.25,
        varied: 0.5,
    };
    for first in [0, 2] {
        let network = Arc::new(trainer.network());
        let games = self_play(game, &network, 1, first..first + 2, mix, &unwatched).unwrap();
        assert_eq!(
            Experience::from_bytes(&games.to_bytes().unwrap()).as_ref(),
            Ok(&games)
        );
        trainer.add(game, vec![games], 0.0).unwrap();
        trainer = Trainer::resume(game, &trainer.checkpoint("").unwrap()).unwrap();
        trainer.learn(&unwatched).unwrap();
    }
    Arc::new(trainer.network())
}

/// One number for all its estimates in a random game, which are the same singly and together.
fn fingerprint<G: Playbook>(players: usize) -> u64 {
    let game = G::new(&Field::new("", &json!({"players": players}))).unwrap();
    let (network, mut rng) = (trained(&game), Rng::new(1));
    let (mut state, mut legal) = (
        State::new(&game, game.start(), Luck::seeded(1)),
        ActionSet::new(),
    );
    let (mut positions, mut estimates) = (Vec::new(), Vec::new());
    while game.actor(&state.position) != Actor::Terminal {
        state.legal_actions(&game, &mut legal);
        state.play_unchecked(&game, legal.nth(cpu::Cpu::BASELINE, rng.below(legal.len())));
        positions.push(state.position);
    }
    assert!(network.is_quantised());
    let fresh = || Forecaster::new(network.clone(), &game).unwrap();
    fresh().estimate_many(&game, &positions, &mut estimates);
    let mut print = 0;
    for (position, estimate) in positions.iter().zip(estimates) {
        assert_eq!(fresh().estimate(&game, position), estimate);
        for number in estimate
            .standing
            .points
            .into_iter()
            .chain(estimate.win_chances)
        {
            print = Rng::output(print, number.to_bits().into());
        }
    }
    print
}

/// A change of these numbers means that `make networks` no longer makes the shipped files.
#[test]
fn training_is_pinned() {
    let prints = [
        fingerprint::<FiveTribes>(3),
        fingerprint::<GrandCarnival>(2),
        fingerprint::<AlCabohne>(2),
    ];
    assert_eq!(
        prints,
        [
            11135237053033785904,
            3929101296470753059,
            7247626059808344926
        ]
    );
}
