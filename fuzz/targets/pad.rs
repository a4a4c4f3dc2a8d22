//! Score pads: a table of `game`, `players` and `house`.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use meeplekit_core::{Field, Game, Value, pad};
use meeplekit_fuzz::{for_game, mutate_json};

fn score<G: Game>(root: &Field) {
    if let Ok(game) = G::new(&root.get("options"))
        && let Ok(lines) = pad::score(&game, &root.get("players"), &root.get("house"))
    {
        assert!(lines.iter().any(|line| line.wins != Some(false)));
    }
}

fuzz_target!(|data: &[u8]| {
    if let Ok(tree) = serde_json::from_slice::<Value>(data)
        && let Some(name) = tree["game"].as_str()
    {
        for_game!(name, score(&Field::new("", &tree)));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});
