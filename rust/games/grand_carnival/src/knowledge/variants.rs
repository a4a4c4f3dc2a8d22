//! Other options and components: how a network reads them, and which it learns from.

use meeplekit_core::Rng;
use meeplekit_core::features::Row;

use super::inputs::shared;
use crate::GrandCarnival;
use crate::kernels::cells::CellSet;
use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::components::Components;
use crate::pieces::tricks::IN_PLAY;

/// Each value as its difference from the shipped one, so that the default game costs nothing.
pub(super) fn write(game: &GrandCarnival, out: &mut Row) {
    let table = usize::from(game.players) - 2;
    let change = |unit: f32, value: &dyn Fn(&Components) -> f32| {
        (value(&game.components) - value(Components::shipped())) / unit
    };
    let tricks = game.tricks_dealt() as f32 / IN_PLAY as f32 - 1.0;
    let (fixed_start, exact_steps) = (!game.rotate_start, game.exact_steps);
    out.numbers(
        shared::RULES,
        [fixed_start.into(), exact_steps.into(), tricks],
    );
    for size in 0..MAX_SIZE {
        let points = change(24.0, &|it| it.scoring.sets[size] as f32);
        let further = change(16.0, &|it| it.scoring.further[size] as f32);
        out.put(shared::SETS, size, [points, further]);
    }
    let points = [
        change(44.0, &|it| it.scoring.variety as f32),
        change(24.0, &|it| it.scoring.tickets as f32),
        change(16.0, &|it| it.scoring.tickets_needed as f32),
        change(6.0, &|it| it.scoring.barker as f32),
        change(8.0, &|it| it.scoring.big_top as f32),
        change(2.0, &|it| it.scoring.mallet as f32),
    ];
    out.numbers(shared::POINTS, points);
    let supply = [
        change(40.0, &|it| it.guests.into()),
        change(8.0, &|it| it.barkers[table].into()),
        change(8.0, &|it| it.attractions_per_size[table].into()),
        change(1.0, &sites_a_tile),
    ];
    out.numbers(shared::SUPPLY, supply);
    let board = [
        change(4.0, &|it| it.entries[0].first_cell() as f32),
        change(4.0, &|it| it.entries[1].first_cell() as f32),
        change(8.0, &|it| it.gates.len().into()),
    ];
    out.numbers(shared::BOARD, board);
}

/// A tile's index has a bit for each of its sites.
fn sites_a_tile(components: &Components) -> f32 {
    let (mut tiles, mut sites) = (0, 0);
    for (tile, &copies) in components.foundations.iter().enumerate() {
        tiles += u32::from(copies);
        sites += u32::from(copies) * tile.count_ones();
    }
    sites as f32 / tiles as f32
}

/// `game` with some of its options and values changed. The odds were set by hand.
pub(super) fn draw(game: &GrandCarnival, rng: &mut Rng) -> GrandCarnival {
    let mut game = game.clone();
    game.rotate_start ^= rng.below(3) == 0;
    game.exact_steps ^= rng.below(3) == 0;
    if rng.below(8) == 0 {
        game.tricks = Some(0);
    }
    // The other games keep their components, and so teach the options and head starts alone.
    if rng.below(2) == 0 {
        vary_points(&mut game.components, rng);
        vary_pieces(&mut game.components, usize::from(game.players) - 2, rng);
    }
    game
}

/// Half of the values stay, and the others get from none to three times their points.
fn vary_points(Components { scoring, .. }: &mut Components, rng: &mut Rng) {
    let mut vary = |values: &mut [i32]| {
        let quarters = [4, rng.below(13) as i32][rng.below(2)];
        (values.iter_mut()).for_each(|value| *value = *value * quarters / 4);
    };
    vary(&mut scoring.sets);
    vary(&mut scoring.further);
    for value in [
        &mut scoring.variety,
        &mut scoring.tickets,
        &mut scoring.barker,
        &mut scoring.big_top,
        &mut scoring.mallet,
    ] {
        vary(std::slice::from_mut(value));
    }
}

/// Each thing changes in a quarter of the games.
fn vary_pieces(components: &mut Components, table: usize, rng: &mut Rng) {
    let mut other = |count: usize| Some(rng.below(4 * count)).filter(|&drawn| drawn < count);
    if let Some(more) = other(16) {
        components.scoring.tickets_needed = 8 + more as i32;
    }
    if let Some(more) = other(33) {
        components.guests = 12 + more as u8;
    }
    if let Some(more) = other(8) {
        components.barkers[table] = 2 + more as u8;
    }
    if let Some(more) = other(6) {
        components.attractions_per_size[table] = 3 + more as u8;
    }
    if let Some(files) = other(16) {
        let a1 = CellSet::RANK_1.first_cell();
        components.entries = [a1 + files % 4, a1 + 4 + files / 4].map(CellSet::of);
    }
    if let Some(middle) = other(3) {
        components.gates = CellSet([0x18, 0x3c, 0x7e][middle]);
    }
    if let Some(mix) = other(2) {
        // More tiles with few sites, or with many.
        for (tile, copies) in components.foundations.iter_mut().enumerate() {
            *copies = 4 + 2 * [tile, !tile & 15][mix].count_ones().saturating_sub(1) as u8;
        }
    }
}
