//! Saved states.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use meeplekit_core::Playbook;
use meeplekit_core::saved::Saved;
use meeplekit_fuzz::{check_playable, for_game, mutate_json};

fn load<G: Playbook>(saved: &Saved) {
    if let Ok((game, state)) = saved.load::<G>() {
        check_playable(&game, state);
    }
}

fuzz_target!(|data: &[u8]| {
    if let Ok(saved) = Saved::parse(&String::from_utf8_lossy(data))
        && let Ok(Some(name)) = saved.game().text()
    {
        for_game!(name, load(&saved));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});
