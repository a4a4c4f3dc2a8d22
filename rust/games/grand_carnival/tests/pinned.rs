//! Seeded games of The Grand Carnival that every version must play alike.

#[path = "../../../tests/fingerprint.rs"]
mod fingerprint;

use fingerprint::fingerprint;
use meeplekit_core::json;
use meeplekit_grand_carnival::GrandCarnival;

#[test]
fn two_players() {
    let options = json!({"players": 2});
    assert_eq!(
        fingerprint::<GrandCarnival>(options, 60),
        0x2989_408e_af85_0feb
    );
}

#[test]
fn three_players_with_exact_steps() {
    let options = json!({"players": 3, "exact_steps": true});
    assert_eq!(
        fingerprint::<GrandCarnival>(options, 30),
        0xe420_81fd_9f12_e239
    );
}

#[test]
fn four_players_with_a_fixed_start() {
    let options = json!({"players": 4, "rotate_start": false});
    assert_eq!(
        fingerprint::<GrandCarnival>(options, 30),
        0xc0b5_0c07_9b76_2c29
    );
}
