//! What the rules say of a position.

use std::fmt::Debug;
use std::hash::Hash;

use crate::{Draw, MAX_PLAYERS, Player, Standing};

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// That player decides.
    Player(Player),
    /// Something is drawn.
    Chance,
    /// The game is over.
    Terminal,
}

/// The rules of one game under one choice of options: what can be asked of a position.
/// [`Steps`](crate::Steps) move it on.
///
/// The methods allocate nothing, and may assume a position that this game made.
pub trait Rules: Sized + PartialEq + Send + Sync + 'static {
    /// Everything on the table and in the hands, with no history. It is canonical: two positions
    /// with the same full view are equal.
    type Position: Copy + Eq + Hash + Debug + Send + Sync;
    /// One thing that happens: something moves, is paid, is drawn or scores.
    type Effect: Copy + Debug + PartialEq;

    /// The number of action ids, at most [`MAX_ACTIONS`](crate::MAX_ACTIONS).
    const ACTIONS: usize;
    /// The most kinds in any pile, at most [`MAX_OUTCOMES`](crate::MAX_OUTCOMES).
    const OUTCOMES: usize;

    /// The number of players.
    fn players(&self) -> usize;

    /// The position before the deal.
    fn start(&self) -> Self::Position;

    /// Who acts next.
    fn actor(&self, position: &Self::Position) -> Actor;

    /// What is drawn from at a chance node.
    fn draw(&self, position: &Self::Position) -> Draw;

    /// A number that rises whenever a turn ends, as one player can have two running.
    fn turn_number(&self, position: &Self::Position) -> u32;

    /// Each seat's points if the game ended now; 0 for a seat that is not in the game. It picks
    /// its own CPU path.
    fn scores(&self, position: &Self::Position) -> [i32; MAX_PLAYERS];

    /// The points of a contender that the rules play and that can beat everybody.
    #[inline]
    fn house_score(&self, _position: &Self::Position) -> Option<i32> {
        None
    }

    /// The scores of all contenders.
    #[inline]
    fn standing(&self, position: &Self::Position) -> Standing {
        Standing {
            players: self.players(),
            points: self.scores(position).map(|points| points as f32),
            house: self.house_score(position).map(|points| points as f32),
        }
    }
}
