//! The Grand Carnival's options, its components among them.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use meeplekit_core::{Field, Luck, Rules, Setup, State, Value, stable_key};
use meeplekit_fuzz::{check_playable, mutate_json};
use meeplekit_games::grand_carnival::GrandCarnival;

fuzz_target!(|data: &[u8]| {
    if let Ok(options) = serde_json::from_slice::<Value>(data)
        && let Ok(game) = GrandCarnival::new(&Field::new("", &options))
    {
        let luck = Luck::seeded(stable_key(&data));
        check_playable(&game, State::new(&game, game.start(), luck));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});
