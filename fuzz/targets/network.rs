//! A network's file. Its tensors are longer than an input, so the input is repeated to fill them.
#![no_main]

use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use meeplekit_core::features::Layout;
use meeplekit_core::{Field, Luck, Playbook, Setup, State, json};
use meeplekit_knowledge::{Forecaster, Network};
use meeplekit_search::Knowledge;

const MAX_BYTES: u64 = 2 << 20;

fuzz_target!(|data: &[u8]| {
    for file in [Some(data.to_vec()), filled(data)].into_iter().flatten() {
        if let Ok(network) = Network::from_bytes(&file, layout_of).map(Arc::new) {
            assert!(Network::from_bytes(&network.to_bytes(), layout_of).unwrap() == *network);
            meeplekit_games::each_game!(G => judge::<G>(&network));
        }
    }
});

fn layout_of(name: &str) -> Option<&'static Layout> {
    let layouts = meeplekit_games::each_game!(G => (G::NAME == name).then_some(G::INPUTS));
    layouts.into_iter().flatten().next()
}

/// The header, and what follows it repeated to the length that the header gives.
fn filled(data: &[u8]) -> Option<Vec<u8>> {
    let (length, rest) = data.split_first_chunk()?;
    let (header, pattern) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    let tensors: serde_json::Map<_, _> = serde_json::from_slice(header).ok()?;
    let ends = tensors
        .values()
        .filter_map(|tensor| tensor["data_offsets"][1].as_u64());
    let body = pattern
        .iter()
        .cycle()
        .take(ends.max()?.min(MAX_BYTES) as usize);
    Some(length.iter().chain(header).chain(body).copied().collect())
}

fn judge<G: Playbook>(network: &Arc<Network>) {
    let game = G::new(&Field::new("", &json!({}))).unwrap();
    if let Ok(forecaster) = Forecaster::new(network.clone(), &game) {
        let state = State::new(&game, game.start(), Luck::seeded(0));
        let estimate = forecaster.estimate(&game, &state.position);
        assert!(
            estimate
                .standing
                .points
                .iter()
                .all(|points| points.is_finite())
        );
        assert!(
            estimate
                .win_chances
                .iter()
                .all(|chance| (0.0..=1.0).contains(chance))
        );
    }
}
