//! States are small, and playing allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use meeplekit_batch::{Policy, playouts};
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Field, Luck, Playbook, Rng, State, json, unwatched};

thread_local! {
    /// By thread, as tests run side by side.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let before = ALLOCATIONS.get();
    std::hint::black_box(work());
    ALLOCATIONS.get() - before
}

/// Plays checked actions from before the deal, resampling at every step.
fn play_checked<G: Playbook>(game: &G, rng: &mut Rng) {
    let mut state = State::new(game, game.start(), Luck::seeded(rng.next_u64()));
    let mut legal = ActionSet::new();
    while let Actor::Player(player) = game.actor(&state.position) {
        state = state.resample(game, player, rng);
        state.legal_actions(game, &mut legal);
        let action = legal.nth(Cpu::current(), rng.below(legal.len()));
        state.play(game, action.into()).unwrap();
    }
}

fn check<G: Playbook>() {
    let (bytes, most) = (
        size_of::<State<G>>(),
        match G::NAME {
            "grand_carnival" => 768,
            "five_tribes" => 512,
            _ => 384,
        },
    );
    assert!(bytes <= most, "{}: {bytes} bytes", G::NAME);
    // The CPU path is read from the environment once, on first use.
    Cpu::current();
    for players in G::PLAYERS {
        let game = G::new(&Field::new("", &json!({ "players": players }))).unwrap();
        for policy in Policy::ALL {
            let run = || playouts(&game, &game.start(), 300, policy, 0, 1, &unwatched).unwrap();
            assert_eq!(
                allocations(run),
                2,
                "the two arrays of results, and nothing a game"
            );
        }
        let mut rng = Rng::new(0);
        assert_eq!(
            allocations(|| (0..20).for_each(|_| play_checked(&game, &mut rng))),
            0
        );
    }
}

#[test]
fn every_game() {
    meeplekit_games::each_game!(G => check::<G>());
}
