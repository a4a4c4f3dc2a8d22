//! Actions as text: a byte for the game, a byte for how far it has been played, then the text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meeplekit_core::{Field, Luck, Playbook, Rng, Setup, State, json};
use meeplekit_fuzz::{check_playable, for_game, play_randomly};

fn parse<G: Playbook>(steps: u8, text: &str) {
    let game = G::new(&Field::new("", &json!({}))).unwrap();
    // An odd count stays within the deal, where the texts are those of outcomes.
    let luck = [Luck::seeded(0), Luck::EXPLICIT][usize::from(steps % 2)];
    let mut state = State::new(&game, game.start(), luck);
    play_randomly(&game, &mut state, steps.into(), &mut Rng::new(0));
    if let Ok(action) = state.parse_action(&game, text) {
        let plain = state.action_text(&game, action.into()).unwrap();
        assert_eq!(state.parse_action(&game, &plain), Ok(action));
        if state.play(&game, action.into()).is_ok() {
            check_playable(&game, state);
        }
    }
}

fuzz_target!(|data: &[u8]| {
    if let [game, steps, text @ ..] = data {
        let names = meeplekit_games::each_game!(G => G::NAME);
        let name = names[usize::from(*game) % names.len()];
        for_game!(name, parse(*steps, &String::from_utf8_lossy(text)));
    }
});
