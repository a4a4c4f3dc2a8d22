//! Seeded games of Al Cabohne that every version must play alike.

#[path = "../../../tests/fingerprint.rs"]
mod fingerprint;

use fingerprint::fingerprint;
use meeplekit_al_cabohne::AlCabohne;
use meeplekit_core::json;

#[test]
fn two_players() {
    let options = json!({"players": 2});
    assert_eq!(fingerprint::<AlCabohne>(options, 40), 0xd424_bd61_1c6a_a186);
}

#[test]
fn solo() {
    let options = json!({"players": 1});
    assert_eq!(fingerprint::<AlCabohne>(options, 40), 0xa6a5_ae8f_b7cf_f4c6);
}

#[test]
fn large_hands_and_gifts() {
    let options = json!({"hand_size": 10, "mafia_gifts": true, "protect_single_cards": true});
    assert_eq!(fingerprint::<AlCabohne>(options, 40), 0x2df9_f327_61fe_6f38);
}

#[test]
fn small_hands() {
    let options = json!({"hand_size": 1, "opener_plants": true, "reveal": "cards"});
    assert_eq!(fingerprint::<AlCabohne>(options, 40), 0xfcc4_18c7_86d8_ede3);
}

#[test]
fn the_summary() {
    let options = json!({"rules": "summary"});
    assert_eq!(fingerprint::<AlCabohne>(options, 40), 0xef70_0b70_fa5e_7811);
}
