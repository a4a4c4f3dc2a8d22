//! The inputs of the first layer, in the order of a file and of `features()`.
//!
//! Each version of the features appends its own: the shared ones, a seat's, and the mean of its
//! rivals'. So an older network is a newer one whose last weights are 0.

use meeplekit_core::features::{Features, Group, Layout, Row};
use meeplekit_core::{MAX_PLAYERS, Playbook, State};

use super::layer::Input;
use super::rest::at_rest;

const PARTS: [&str; 3] = ["shared", "own", "rivals"];

/// Where each place of a game's rows stands among the first layer's inputs.
#[derive(Clone)]
pub struct Columns {
    pub(crate) layout: &'static Layout,
    /// By place, for each of the [`PARTS`].
    pub(super) of: [Vec<u16>; 3],
}

fn groups(layout: &Layout) -> [&'static [Group]; 3] {
    let rivals = if layout.reads_rivals { layout.own } else { &[] };
    [layout.shared, layout.own, rivals]
}

/// The group of each place of a row, and its place within that.
fn places(groups: &[Group]) -> impl Iterator<Item = (&Group, usize)> {
    (groups.iter()).flat_map(|group| (0..group.places()).map(move |place| (group, place)))
}

/// How many shared, own and rivals' inputs that version of the features has.
pub(super) fn counts(layout: &Layout, version: u32) -> [usize; 3] {
    groups(layout).map(|groups| places(groups).filter(|it| it.0.since <= version).count())
}

impl Columns {
    /// Those of the game with that layout.
    pub fn new(layout: &'static Layout) -> Self {
        let mut of = groups(layout).map(|groups| vec![0; places(groups).count()]);
        let (oldest, mut next) = (*layout.versions.start(), 0);
        for version in layout.versions.clone() {
            for (columns, groups) in of.iter_mut().zip(groups(layout)) {
                for (column, (group, _)) in columns.iter_mut().zip(places(groups)) {
                    if group.since.max(oldest) == version {
                        (*column, next) = (next, next + 1);
                    }
                }
            }
        }
        Self { layout, of }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.of.iter().map(Vec::len).sum()
    }

    /// The name of each, such as `own.crop_size[blue][3]`.
    pub fn names(&self) -> Vec<String> {
        let mut names = vec![String::new(); self.count()];
        for ((part, columns), groups) in PARTS.iter().zip(&self.of).zip(groups(self.layout)) {
            for (&column, (group, place)) in columns.iter().zip(places(groups)) {
                names[usize::from(column)] = format!("{part}.{}", group.input_name(place));
            }
        }
        names
    }

    /// Adds `weight` times a row, as one of the [`PARTS`], to a seat's inputs.
    fn spread(&self, part: usize, row: &Row, weight: f32, inputs: &mut [f32]) {
        let (places, values) = row.slots();
        for (&place, value) in places.iter().zip(values) {
            inputs[usize::from(self.of[part][usize::from(place)])] += weight * value;
        }
    }
}

/// Writes the inputs of each seat of each state, zeros included, over whatever is in `out`.
pub fn write_features<G: Playbook>(
    game: &G,
    columns: &Columns,
    states: &[State<G>],
    out: &mut [f32],
) {
    let (players, count) = (game.players(), columns.count());
    let (mut features, mut before) = (Features::new(G::INPUTS), None);
    for (state, out) in states.iter().zip(out.chunks_mut(players * count)) {
        let position = at_rest(game, &state.position);
        game.features(&position, before.as_ref(), &mut features);
        before = Some(position);
        for (seat, inputs) in out.chunks_mut(count).enumerate() {
            inputs.fill(0.0);
            columns.spread(0, &features.shared, 1.0, inputs);
            columns.spread(1, &features.seats[seat], 1.0, inputs);
            for rival in (0..players).filter(|&rival| rival != seat && G::INPUTS.reads_rivals) {
                columns.spread(2, &features.seats[rival], rival_share(players), inputs);
            }
        }
    }
}

/// The weight of each rival in their mean.
pub(super) fn rival_share(players: usize) -> f32 {
    1.0 / (players - 1).max(1) as f32
}

/// The inputs of one position that are not 0, as the float layers take them.
pub(crate) struct Inputs {
    pub players: usize,
    pub reads_rivals: bool,
    /// The shared ones, and then each seat's.
    all: Box<[Input]>,
    ends: [u16; MAX_PLAYERS + 1],
}

impl Inputs {
    pub fn new(features: &Features, columns: &Columns, players: usize) -> Self {
        let (mut all, mut ends) = (Vec::with_capacity(512), [0; _]);
        let rows = std::iter::once(&features.shared).chain(&features.seats[..players]);
        for (index, (row, end)) in rows.zip(&mut ends).enumerate() {
            let (places, values) = row.slots();
            for (&place, &value) in places.iter().zip(values).filter(|it| *it.1 != 0.0) {
                let column = |part: usize| columns.of[part].get(usize::from(place)).copied();
                let columns = [column(index.min(1)), column(2)].map(Option::unwrap_or_default);
                all.push(Input { columns, value });
            }
            *end = all.len() as u16;
        }
        Self {
            players,
            reads_rivals: columns.layout.reads_rivals && players > 1,
            all: all.as_slice().into(),
            ends,
        }
    }

    pub fn shared(&self) -> &[Input] {
        &self.all[..self.ends[0].into()]
    }

    pub fn seat(&self, seat: usize) -> &[Input] {
        &self.all[self.ends[seat].into()..self.ends[seat + 1].into()]
    }
}
