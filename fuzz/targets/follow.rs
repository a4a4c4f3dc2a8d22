//! A follower's text: a byte for the game and the seat, two for how far it has followed, then
//! lines to apply. The same bytes are also tried as a saved follower.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meeplekit_core::{Field, Followable, Luck, Playbook, Rng, Setup, State, json};
use meeplekit_core::{Follower, SavedFollower};
use meeplekit_fuzz::{check_playable, for_game};

fn follow<G: Followable + Playbook>(seat: u8, steps: u16, text: &str) {
    let game = G::new(&Field::new("", &json!({}))).unwrap();
    let start = State::new(&game, game.start(), Luck::EXPLICIT);
    let mut follower = Follower::new(&game, &start, usize::from(seat) % game.players());
    // Whatever is on offer must be taken, even where no one real game would give it all.
    let mut rng = Rng::new(steps.into());
    for _ in 0..steps % 512 {
        let options = follower.options(&game);
        if let Some(text) = options.get(rng.below(options.len())) {
            follower.apply(&game, text).unwrap();
        }
    }
    for line in text.lines().take(8) {
        let before = (follower.steps().len(), follower.state().position);
        if follower.apply(&game, line).is_err() {
            assert_eq!((follower.steps().len(), follower.state().position), before);
        }
    }
    let saved = SavedFollower::parse(&follower.save(&game)).unwrap();
    let (_, resumed) = saved.load::<G>().unwrap();
    assert_eq!(resumed.state().position, follower.state().position);
    check_playable(&game, *follower.state());
}

fn load<G: Followable + Playbook>(saved: &SavedFollower) {
    if let Ok((game, follower)) = saved.load::<G>() {
        check_playable(&game, *follower.state());
    }
}

fuzz_target!(|data: &[u8]| {
    if let Ok(saved) = SavedFollower::parse(&String::from_utf8_lossy(data)) {
        if let Ok(Some(name)) = saved.start.game().text() {
            for_game!(name, load(&saved));
        }
    } else if let [who, low, high, text @ ..] = data {
        let names = meeplekit_games::each_game!(G => G::NAME);
        let name = names[usize::from(who % 16) % names.len()];
        let (steps, text) = (
            u16::from_le_bytes([*low, *high]),
            String::from_utf8_lossy(text),
        );
        for_game!(name, follow(who / 16, steps, &text));
    }
});
