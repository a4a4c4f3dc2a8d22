//! Positions with any part left out: a table of `game`, `options` and `position`.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use meeplekit_core::{Field, Luck, Playbook, Rng, State, Value};
use meeplekit_fuzz::{check_playable, for_game, mutate_json};

fn arrange<G: Playbook>(root: &Field) {
    if let Ok(game) = G::new(&root.get("options"))
        && let Ok(position) = game.arrange(&root.get("position"), &mut Rng::new(0))
    {
        check_playable(&game, State::new(&game, position, Luck::EXPLICIT));
    }
}

fuzz_target!(|data: &[u8]| {
    if let Ok(tree) = serde_json::from_slice::<Value>(data)
        && let Some(name) = tree["game"].as_str()
    {
        for_game!(name, arrange(&Field::new("", &tree)));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});
