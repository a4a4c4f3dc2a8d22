//! Seeded games of Five Tribes that every version must play alike.

#[path = "../../../tests/fingerprint.rs"]
mod fingerprint;

use fingerprint::fingerprint;
use meeplekit_core::json;
use meeplekit_five_tribes::FiveTribes;

#[test]
fn two_players() {
    let options = json!({"players": 2});
    assert_eq!(
        fingerprint::<FiveTribes>(options, 60),
        0x2b0e_4915_708b_1345
    );
}

#[test]
fn three_players_who_may_decline() {
    let options = json!({"players": 3, "optional_claim": true});
    assert_eq!(
        fingerprint::<FiveTribes>(options, 60),
        0x8ede_f281_1c36_253e
    );
}

#[test]
fn four_players() {
    let options = json!({"players": 4});
    assert_eq!(
        fingerprint::<FiveTribes>(options, 60),
        0x4dcb_777b_2c2e_a5b2
    );
}

#[test]
fn a_sudden_end() {
    let options = json!({"players": 2, "finish_round": false});
    assert_eq!(
        fingerprint::<FiveTribes>(options, 60),
        0x8005_a6df_63b7_6e4e
    );
}

#[test]
fn strict_loops() {
    let options = json!({"players": 2, "match_own_drops": false});
    assert_eq!(
        fingerprint::<FiveTribes>(options, 60),
        0x78b7_36b4_b430_aa40
    );
}
