//! Listing a board's sowings, whole or in chunks.
//!
//! The last [`TAIL`] steps of any sowing come from tables. A taller pile's earlier steps are
//! walked depth first with the game's own staged drops, which have no dead end.

use meeplekit_core::cpu::{self, Cpu};
use meeplekit_core::{Result, Watch, invalid, memory};

use super::rows::{MAX_WORDS, Sowings, set_step, words_for};
use super::tables::{SHORT, TABLES, TAIL, Tables};
use super::write::{SHORT_ROOM, Short, Tail, widen};
use super::{Board, Drops, Hand, MAX_PILE, TILES, Tile, TileIter, TileSet};

/// The most sowings that one list holds.
pub const MAX_SOWINGS: usize = 20_000_000;

/// The words written between two looks at the watch: a millisecond's work or so.
const WATCHED_WORDS: usize = 1 << 17;

impl Board {
    /// Every legal sowing, grouped by start tile in ascending order.
    ///
    /// More than [`MAX_SOWINGS`] are refused before any is listed.
    pub fn sowings(&self, watch: Watch) -> Result<Sowings> {
        if self.tallest() <= SHORT {
            return Ok(self.short_sowings());
        }
        let count = self.count_sowings(watch)?;
        let Some(rows) = count.to_usize().filter(|&rows| rows <= MAX_SOWINGS) else {
            return Err(invalid!(
                "this board has {count} sowings, and a list holds at most {MAX_SOWINGS}; \
                 use iter_sowings to get them in chunks"
            ));
        };
        let mut walk = Walk::new(self);
        let mut words = memory::reserved((rows + SHORT_ROOM) * walk.width)?;
        walk.fill(&mut words, usize::MAX, watch)?;
        Ok(Sowings {
            words,
            width: walk.width,
        })
    }

    /// With piles this low, room for the worst case is cheaper than a count.
    fn short_sowings(&self) -> Sowings {
        let tables = &*TABLES;
        let mut words = cpu::dispatch(
            #[inline(always)]
            |cpu| {
                // All look-ups first, so that none waits behind a mispredicted branch.
                let mut piles = [Short::new(tables, self, Tile::new(0)); TILES];
                for (pile, start) in piles.iter_mut().zip(Tile::all()).skip(1) {
                    *pile = Short::new(tables, self, start);
                }
                let mut words = Vec::with_capacity(TILES * SHORT_ROOM);
                for pile in &piles {
                    pile.write(cpu, &mut words);
                }
                words
            },
        );
        words.shrink_to_fit();
        Sowings { words, width: 1 }
    }

    /// The same list as [`Board::sowings`], at any length, to be taken a chunk at a time.
    pub fn stream_sowings(&self) -> Stream {
        Stream {
            walk: Walk::new(self),
            ahead: Vec::new(),
            taken: 0,
        }
    }
}

/// A board's sowings, in memory that does not grow with their number.
#[derive(Clone, Debug)]
pub struct Stream {
    walk: Walk,
    /// Words listed past the end of a chunk, of which the first `taken` have since been handed on.
    ahead: Vec<u64>,
    taken: usize,
}

impl Stream {
    /// The next `rows` sowings, [`MAX_SOWINGS`] at most: fewer at the end, and then none.
    ///
    /// An interrupted call loses nothing.
    pub fn next_chunk(&mut self, rows: usize, watch: Watch) -> Result<Sowings> {
        /// Room for what the last tail writes past the end of a chunk, nearly always.
        const OVERRUN: usize = 1 << 13;
        let width = self.walk.width;
        let wanted = rows.min(MAX_SOWINGS) * width;
        if let Some(words) = self.ahead[self.taken..].get(..wanted) {
            self.taken += wanted;
            return Ok(Sowings {
                words: words.to_vec(),
                width,
            });
        }
        let mut words = memory::reserved(wanted + OVERRUN * width)?;
        words.extend_from_slice(&self.ahead[self.taken..]);
        self.taken = 0;
        if let Err(error) = self.walk.fill(&mut words, wanted, watch) {
            self.ahead = words;
            return Err(error);
        }
        self.ahead = words.split_off(wanted.min(words.len()));
        if words.len() < words.capacity() / 2 {
            words.shrink_to_fit();
        }
        Ok(Sowings { words, width })
    }
}

/// A listing that can pause after any pile or tail.
#[derive(Clone, Debug)]
pub(super) struct Walk {
    board: Board,
    /// The words of a row.
    pub width: usize,
    starts: TileIter,
    /// A tall pile's landings still to list, then the hands on the way to the current one.
    stack: Vec<Stage>,
    /// The start and the steps to the hand on top of the stack.
    row: [u64; MAX_WORDS],
}

#[derive(Clone, Copy, Debug)]
struct Stage {
    hand: Hand,
    /// Whether the end tile holds the last colour by now.
    matched: bool,
    untried: Drops,
}

impl Stage {
    #[inline(always)]
    fn new(hand: Hand, matched: bool) -> Stage {
        Stage {
            hand,
            matched,
            untried: hand.drops_given(matched),
        }
    }
}

impl Walk {
    pub fn new(board: &Board) -> Walk {
        assert!(board.tallest() <= MAX_PILE, "a row cannot hold that pile");
        Walk {
            board: *board,
            width: words_for(board.tallest()),
            starts: board.occupied().into_iter(),
            stack: Vec::new(),
            row: [0; MAX_WORDS],
        }
    }

    /// Appends rows until `out` has at least `words` words or the sowings run out.
    pub fn fill(&mut self, out: &mut Vec<u64>, words: usize, watch: Watch) -> Result<()> {
        let tables = &*TABLES;
        loop {
            let pause = words.min(out.len() + WATCHED_WORDS);
            cpu::dispatch(
                #[inline(always)]
                |cpu| while out.len() < pause && self.advance(cpu, tables, out) {},
            );
            if out.len() < pause || pause == words {
                return Ok(());
            }
            watch()?;
        }
    }

    /// Does one piece of the listing, if any is left.
    #[inline(always)]
    fn advance(&mut self, cpu: Cpu, tables: &Tables, out: &mut Vec<u64>) -> bool {
        if !self.stack.is_empty() {
            self.try_next_drop(cpu, tables, out);
        } else if let Some(start) = self.starts.next() {
            self.lift(cpu, tables, start, out);
        } else {
            return false;
        }
        true
    }

    /// Lists a low pile whole, or puts a tall one's landings on the stack.
    #[inline(always)]
    fn lift(&mut self, cpu: Cpu, tables: &Tables, start: Tile, out: &mut Vec<u64>) {
        let pile = self.board.pile(start);
        self.row = [0; MAX_WORDS];
        self.row[0] = start.index() as u64;
        if pile.len() <= SHORT {
            let from = out.len();
            Short::new(tables, &self.board, start).write(cpu, out);
            if self.width > 1 {
                widen(out, from, &self.row[1..self.width]);
            }
            return;
        }
        for colour in pile.colours() {
            let ends = self.board.landings_in(start, pile, colour);
            let matched = self.board.holding(colour).without(start);
            if pile.len() <= TAIL {
                let tail = Tail {
                    row: &self.row[..self.width],
                    pile,
                    at: start,
                    heading: None,
                };
                tail.write(cpu, tables, colour, ends, matched, out);
            } else {
                let stage =
                    |end| Stage::new(Hand::new(start, pile, end, colour), matched.contains(end));
                self.stack.extend(ends.into_iter().map(stage));
            }
        }
        self.stack.reverse();
    }

    #[inline(always)]
    fn try_next_drop(&mut self, cpu: Cpu, tables: &Tables, out: &mut Vec<u64>) {
        let Some(stage) = self.stack.last_mut() else {
            return;
        };
        let Some((heading, colour)) = stage.untried.pop() else {
            self.stack.pop();
            return;
        };
        set_step(&mut self.row, stage.hand.pile.len(), heading, colour);
        let hand = stage.hand.after(heading, colour);
        let matched = stage.matched | (hand.at == hand.end) & (colour == hand.colour);
        if hand.pile.len() > TAIL {
            self.stack.push(Stage::new(hand, matched));
        } else {
            let tail = Tail {
                row: &self.row[..self.width],
                pile: hand.pile,
                at: hand.at,
                heading: hand.heading,
            };
            let end = TileSet::of(hand.end);
            tail.write(cpu, tables, hand.colour, end, end.when(matched), out);
        }
    }
}
