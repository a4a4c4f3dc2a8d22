//! Five Tribes boards as text.
#![no_main]

use libfuzzer_sys::fuzz_target;
use meeplekit_core::unwatched;
use meeplekit_games::five_tribes::board::{Board, Sowings};

const ROWS: usize = 3000;

fuzz_target!(|data: &[u8]| {
    let Ok(board) = Board::from_text(&String::from_utf8_lossy(data)) else {
        return;
    };
    assert_eq!(Board::from_text(&board.to_string()), Ok(board));
    check(board);
    check(board.matching_own_drops(false));
});

fn check(board: Board) {
    let count = board.count_sowings(&unwatched).unwrap();
    let first = board.stream_sowings().next_chunk(ROWS, &unwatched).unwrap();
    assert_eq!(first.len(), count.to_usize().map_or(ROWS, |n| n.min(ROWS)));
    // Both of these check each row.
    Sowings::from_words(first.words().to_vec(), first.width(), &unwatched).unwrap();
    board.after(&first, &unwatched).unwrap();
    if first.len() < ROWS {
        assert_eq!(board.sowings(&unwatched).unwrap().words(), first.words());
        assert!(board.distinct_sowings(&unwatched).unwrap().len() <= first.len());
    }
}
