//! A position as numbers, for a neural network.

use meeplekit_core::bits::ones;
use meeplekit_core::{Extent, Player, Slice, Symmetric, Writer, cpu};

use crate::GrandCarnival;
use crate::kernels::shapes::{MAX_SIZE, SHAPES};
use crate::pieces::foundations::{FACE_UP, TILES};
use crate::pieces::position::{Phase, Position, ROUNDS};
use crate::pieces::tricks::{IN_PLAY, MAX_DECK};

/// The cell sets of a fairground.
const PLANES: usize = 8;
/// The places from which a guest can move: the cells and the two entrances.
const STARTS: usize = 66;

// A mirrored board plays alike, but an attraction's tickets are observed on its first cells.
impl Symmetric for GrandCarnival {}

impl GrandCarnival {
    pub(crate) fn slices(&self) -> Vec<Slice> {
        let players = usize::from(self.players);
        let (components, guests) = (&self.components, Extent::up_to(self.components.guests));
        let tiles = components.foundations.map(Extent::up_to);
        let of_a_size = components.attractions_per_size[players - 2];
        let shapes = (components.attractions).map(|copies| Extent::up_to(copies.min(of_a_size)));
        let supply = [guests, Extent::up_to(self.barkers())];
        vec![
            Slice::flags("boards", &[players, PLANES, 8, 8]),
            Slice::flags("entrances", &[players, 2]),
            Slice::counts("big_top", &[players], [guests.typically(4)]),
            Slice::flags("numbers_left", &[players, 5]),
            Slice::counts(
                "ticketed",
                &[players, MAX_SIZE],
                [Extent::up_to(of_a_size).typically(4)],
            ),
            Slice::flags("claims", &[players, 2, IN_PLAY]),
            Slice::flags("tricks", &[IN_PLAY, MAX_DECK]),
            Slice::flags("railyard", &[FACE_UP, 5]),
            Slice::counts("pile", &[TILES], tiles),
            Slice::counts("discards", &[TILES], tiles),
            Slice::counts("attractions", &[SHAPES], shapes),
            Slice::counts("supply", &[2], supply),
            Slice::counts("round", &[1], [Extent::up_to(ROUNDS)]),
            Slice::flags("start_player", &[players]),
            Slice::flags("player", &[players]),
            Slice::flags("phase", &[Phase::NAMES.len()]),
            Slice::flags("number", &[5]),
            Slice::flags("tile", &[4]),
            Slice::flags("shape", &[SHAPES]),
            Slice::flags("orientation", &[MAX_SIZE, MAX_SIZE]),
            Slice::flags("guest", &[STARTS]),
        ]
    }

    /// Writes what `viewer` knows, in the order of `slices`.
    #[inline]
    pub(crate) fn write_observation(&self, position: &Position, viewer: Player, out: &mut [i16]) {
        cpu::dispatch_on(
            self,
            position,
            out,
            #[inline(always)]
            move |cpu, game, position, out| game.write(position, viewer, Writer::new(cpu, out)),
        );
    }

    #[inline(always)]
    fn write(&self, position: &Position, viewer: Player, mut out: Writer) {
        let players = usize::from(self.players);
        let wrapped = |seat: usize| if seat < players { seat } else { seat - players };
        let grounds = || (0..players).map(|seat| position.fairground(wrapped(viewer + seat)));
        for ground in grounds() {
            let planes: [_; PLANES] = [
                ground.sites,
                ground.walkways,
                ground.built,
                ground.joined_right,
                ground.joined_down,
                ground.tickets,
                ground.guests,
                ground.barkers,
            ];
            for cells in planes {
                out.bits(64, cells.0);
            }
        }
        for ground in grounds() {
            out.bits(2, ground.entrances.0.into());
        }
        for ground in grounds() {
            out.number(ground.big_top);
        }
        for ground in grounds() {
            out.bits(5, ground.numbers_left.0.into());
        }
        for ground in grounds() {
            out.counts(&ground.ticketed);
        }
        for ground in grounds() {
            out.bits(
                2 * IN_PLAY,
                (ground.claimed | ground.closed << IN_PLAY).into(),
            );
        }

        let mut cards = ones(position.tricks.cards);
        for _ in 0..IN_PLAY {
            out.one_hot(MAX_DECK, cards.next());
        }
        let mut tiles = position.railyard.face_up();
        for _ in 0..FACE_UP {
            out.bits(5, tiles.next().map_or(0, |tile| u64::from(tile.0) | 1 << 4));
        }
        // A real table can have more of a tile than a stand-in mix, which sets the extents.
        for mut tiles in [position.railyard.pile, position.railyard.discards] {
            for (count, copies) in tiles.iter_mut().zip(self.components.foundations) {
                *count = copies.max(1).min(*count);
            }
            out.counts(&tiles);
        }
        out.counts(&position.offer.counts);
        out.counts(&[
            position.guest_supply,
            position.barker_supply,
            position.round + 1,
        ]);

        let (phase, from_viewer) = (position.phase, |seat: u8| {
            wrapped(usize::from(seat) + players - viewer)
        });
        out.one_hot(
            players,
            Some(from_viewer(self.start_player(position.round))),
        );
        out.one_hot(
            players,
            (phase != Phase::Over).then(|| from_viewer(position.player)),
        );
        out.one_hot(Phase::NAMES.len(), Some(phase.index()));
        out.bits(5, 1 << position.number >> 1);
        out.bits(4, phase.tile().map_or(0, |tile| tile.0.into()));
        out.one_hot(SHAPES, phase.shape().map(|shape| shape.index()));
        let (drawing, guest) = (out.zeros(MAX_SIZE * MAX_SIZE), out.zeros(STARTS));
        match phase {
            Phase::Place(orientation) => {
                ones(orientation.cells().0)
                    .for_each(|cell| drawing[cell / 8 * MAX_SIZE + cell % 8] = 1);
            }
            Phase::Walk(start) => guest[usize::from(start.0)] = 1,
            _ => {}
        }
        debug_assert!(out.is_done());
    }
}
