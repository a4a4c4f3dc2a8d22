//! The tables and bit tricks against a brute-force reading of the sowing rule.

use std::collections::BTreeSet;

use meeplekit_core::{Error, unwatched};

use super::*;

type Steps = Vec<(Tile, Colour)>;

/// Every legal sowing of the pile on `start`, by trying all paths and colour orders.
fn brute_force(board: &Board, start: Tile) -> BTreeSet<Steps> {
    fn walk(
        board: Board,
        pile: Pile,
        trail: [Tile; 2],
        steps: &mut Steps,
        found: &mut BTreeSet<Steps>,
    ) {
        let [left, at] = trail;
        for next in Tile::all().filter(|&next| at.distance(next) == 1 && next != left) {
            for colour in pile.colours() {
                steps.push((next, colour));
                if pile.len() > 1 {
                    let mut board = board;
                    board.drop(next, colour);
                    walk(board, pile.without(colour), [at, next], steps, found);
                } else if board.count(next, colour) > 0 {
                    found.insert(steps.clone());
                }
                steps.pop();
            }
        }
    }
    let (mut board, mut found) = (*board, BTreeSet::new());
    let pile = board.lift(start);
    walk(board, pile, [start, start], &mut Vec::new(), &mut found);
    if !board.matches_own_drops() {
        let stood_there = |&(end, colour): &(Tile, Colour)| board.count(end, colour) > 0;
        found.retain(|steps| steps.last().is_some_and(stood_there));
    }
    found
}

/// Every run of staged choices from `start`. Panics at a dead end.
fn staged(board: &Board, start: Tile) -> BTreeSet<Steps> {
    fn walk(board: Board, hand: Hand, steps: &mut Steps, found: &mut BTreeSet<Steps>) {
        if hand.pile.is_empty() {
            assert_eq!(steps.last(), Some(&(hand.end, hand.colour)));
            assert!(found.insert(steps.clone()));
            return;
        }
        assert!(!hand.drops(&board).is_empty(), "dead end: {hand:?}");
        for (heading, colour) in hand.drops(&board).iter() {
            let (mut board, mut hand) = (board, hand);
            steps.push((hand.drop(&mut board, heading, colour), colour));
            walk(board, hand, steps, found);
            steps.pop();
        }
    }
    let (mut board, mut found) = (*board, BTreeSet::new());
    let pile = board.lift(start);
    for colour in Colour::ALL {
        for end in Tile::all() {
            let hand = Hand::new(start, pile, end, colour);
            if board.landings_in(start, pile, colour).contains(end) {
                walk(board, hand, &mut Vec::new(), &mut found);
            } else if board.matches_own_drops() {
                assert!(hand.drops(&board).is_empty(), "{hand:?} cannot land");
            }
        }
    }
    found
}

/// A board with piles of 1 to `tallest` on up to `piles` tiles. Every third seed gives a strict one.
fn random_board(seed: u64, piles: usize, tallest: usize, colours: usize) -> Board {
    let mut state = seed;
    let mut below = |limit: usize| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) as usize % limit
    };
    let mut board = Board::EMPTY.matching_own_drops(seed % 3 != 2);
    for _ in 0..piles {
        let tile = Tile::new(below(TILES));
        board.lift(tile);
        for _ in 0..=below(tallest) {
            board.drop(tile, Colour::new(below(colours)));
        }
    }
    board
}

#[test]
fn stages_reach_every_sowing_and_no_dead_end() {
    let shapes = [(20, 4, 5), (5, 6, 3), (2, 9, 2), (3, 10, 1)];
    for (seed, (piles, tallest, colours)) in (0..36).zip(shapes.into_iter().cycle()) {
        let board = random_board(seed, piles, tallest, colours);
        for start in board.occupied() {
            assert_eq!(
                staged(&board, start),
                brute_force(&board, start),
                "seed {seed}, {start}"
            );
        }
    }
}

#[test]
fn lists_and_counts_match_brute_force() {
    let shapes = [(40, 3, 5), (20, 5, 5), (8, 7, 3), (3, 9, 2), (3, 13, 1)];
    for (seed, (piles, tallest, colours)) in (0..30).zip(shapes.into_iter().cycle()) {
        let board = random_board(seed, piles, tallest, colours);
        let sowings = |start| {
            brute_force(&board, start)
                .into_iter()
                .map(move |steps| (start, steps))
        };
        let expected: Vec<_> = Tile::all().flat_map(sowings).collect();
        let sowings = board.sowings(&unwatched).unwrap();
        let mut listed: Vec<_> = sowings
            .rows()
            .map(|row| (row.start(), row.steps().collect()))
            .collect();
        listed.sort();
        assert!(listed == expected, "seed {seed}");
        assert_eq!(
            board.count_sowings(&unwatched).unwrap().to_usize(),
            Some(expected.len()),
            "seed {seed}"
        );
    }
}

#[test]
fn an_interrupted_stream_loses_nothing() {
    let mut board = Board::EMPTY;
    board.set_pile(Tile::new(14), Pile::from_letters("rrryygbw").unwrap());
    let mut stream = board.stream_sowings();
    let interrupted = stream.next_chunk(MAX_SOWINGS, &|| Err(Error::Interrupted));
    assert_eq!(interrupted, Err(Error::Interrupted));
    assert!(stream.next_chunk(MAX_SOWINGS, &unwatched) == board.sowings(&unwatched));
}

/// Tests run with overflow checks, so this proves the bounds that the counts' types rely on.
#[test]
fn the_fullest_boards_overflow_no_count() {
    for (height, colours) in [(7, 1), (7, 5), (30, 5), (MAX_PILE, 1), (MAX_PILE, 5)] {
        let pile = (0..height).fold(Pile::EMPTY, |pile, i| pile.with(Colour::new(i % colours)));
        let full = Board::from_counts(&[pile.counts(); TILES]).unwrap();
        let mut lone = Board::EMPTY;
        lone.set_pile(Tile::new(14), pile);
        let count = |board: Board| board.count_sowings(&unwatched).unwrap().to_big();
        assert!(count(full) > count(lone));
    }
}

#[test]
fn liftable_is_can_lift_on_every_tile() {
    for seed in 0..5_000 {
        let board = random_board(seed, 1 + seed as usize % 13, 7, COLOURS);
        let expected: TileSet = Tile::all().filter(|&tile| board.can_lift(tile)).collect();
        assert_eq!(board.liftable(), expected, "seed {seed}");
    }
}

#[test]
fn liftable_is_right_for_every_pair_of_tiles() {
    for letters in ["y", "yw", "yyw", "ywgb", "yyyy", "ywgbr", "yygbr", "ywgbrr"] {
        for (start, other) in Tile::all().flat_map(|a| Tile::all().map(move |b| (a, b))) {
            let mut board = Board::EMPTY;
            board.drop(other, Colour::Vizier);
            board.set_pile(start, Pile::from_letters(letters).unwrap());
            for board in [board, board.matching_own_drops(false)] {
                assert_eq!(
                    board.liftable().contains(start),
                    board.can_lift(start),
                    "{letters} {start} {other}"
                );
            }
        }
    }
}

#[test]
fn neighbourhoods_stop_at_the_edge() {
    let tiles = |set: TileSet| set.into_iter().map(Tile::index).collect::<Vec<_>>();
    assert_eq!(tiles(Tile::new(5).block()), [4, 5, 10, 11]);
    assert_eq!(tiles(Tile::new(7).around()), [0, 1, 2, 6, 8, 12, 13, 14]);
    assert_eq!(tiles(Tile::new(24).within(2)), [12, 18, 19, 24, 25, 26]);
    assert_eq!(Tile::new(0).within(40), TileSet::ALL);
}

#[test]
fn tiles_and_piles_are_written_as_typed() {
    assert_eq!(Tile::new(8).to_string(), "8");
    assert_eq!(Pile::from_letters("rywy").unwrap().to_string(), "yywr");
}
