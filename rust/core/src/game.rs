//! What a game must say about itself to get search, batching and the Python face.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Range;

use crate::{Action, ActionSet, Draw, Field, Result, Rng, Standing, Value};

/// The most players in any game.
pub const MAX_PLAYERS: usize = 4;

/// A seat, from 0.
pub type Player = usize;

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

/// A named run of an observation, with the shape that it unfolds to.
pub type Slice = (&'static str, Vec<usize>);

/// The rules of one game under one choice of options.
///
/// The methods that play allocate nothing, and should be `#[inline(always)]` so that they are
/// compiled for each CPU path. Only `new` and `arrange` meet untrusted input; the others may
/// assume a position that this game made, a legal action and a seat that is in the game.
pub trait Game: Sized + PartialEq + Send + Sync + 'static {
    /// Everything on the table and in the hands, with no history. It is canonical: two positions
    /// with the same full view are equal.
    type Position: Copy + Eq + Hash + Debug + Send + Sync;

    /// The name that `load_game` takes.
    const NAME: &'static str;
    /// Rises when a change of the rules alters how some recorded game plays.
    const RULES_VERSION: u32;
    /// The number of action ids, at most [`MAX_ACTIONS`](crate::MAX_ACTIONS).
    const ACTIONS: usize;
    /// The most kinds in any pile, at most [`MAX_OUTCOMES`](crate::MAX_OUTCOMES).
    const OUTCOMES: usize;

    // The game and its options

    /// Reads a table of options, `players` among them; one that is left out has its default.
    fn new(options: &Field) -> Result<Self>;

    /// A table of every option, from which [`Game::new`] makes an equal game in any version.
    fn options(&self) -> Value;

    /// The number of players.
    fn players(&self) -> usize;

    /// A bound on the players' actions in one game, draws aside.
    fn max_length(&self) -> usize;

    // Play

    /// The position before the deal.
    fn start(&self) -> Self::Position;

    /// Who acts next.
    fn actor(&self, position: &Self::Position) -> Actor;

    /// Adds the actions of the player to move to an empty set: at least one, none a dead end.
    fn legal_actions(&self, position: &Self::Position, legal: &mut ActionSet);

    /// Plays a legal action, and every automatic step up to the next decision or draw.
    fn apply(&self, position: &mut Self::Position, action: Action);

    /// What is drawn from at a chance node.
    fn draw(&self, position: &Self::Position) -> Draw;

    /// Plays a possible outcome of the draw, and every automatic step after it.
    fn apply_outcome(&self, position: &mut Self::Position, outcome: Action);

    /// The name of the current step, such as "bidding".
    fn phase(&self, position: &Self::Position) -> &'static str;

    /// A number that rises whenever a turn ends, as one player can have two running.
    fn turn_number(&self, position: &Self::Position) -> u32;

    // Scores

    /// Each seat's points if the game ended now; 0 for a seat that is not in the game.
    fn scores(&self, position: &Self::Position) -> [i32; MAX_PLAYERS];

    /// One player's points by category, without the total.
    fn score_breakdown(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> Vec<(&'static str, i32)>;

    /// The points of a contender that the rules play and that can beat everybody.
    #[inline(always)]
    fn house_score(&self, _position: &Self::Position) -> Option<i32> {
        None
    }

    /// The scores of all contenders.
    #[inline(always)]
    fn standing(&self, position: &Self::Position) -> Standing {
        Standing {
            players: self.players(),
            points: self.scores(position).map(|points| points as f32),
            house: self.house_score(position).map(|points| points as f32),
        }
    }

    // Words

    /// The named blocks of ids, ascending, which cover `0..ACTIONS`.
    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)>;

    /// The text of an id under `ACTIONS`: unique, lower case, without `;`, `:`, `#` or brackets.
    fn action_text(&self, action: Action) -> String;

    /// The text of an outcome at a chance node, even one whose count is 0; `None` if this pile
    /// has no such kind.
    fn outcome_text(&self, position: &Self::Position, outcome: Action) -> Option<String>;

    /// Why the player to move may not play this id under `ACTIONS`, as a sentence that stands
    /// alone: "bid 8 costs 8 gold; player 1 has 5". It tells nothing that they cannot see.
    fn refusal(&self, position: &Self::Position, action: Action) -> String;

    // What a player knows

    /// What `viewer` knows, as a table; for `None`, the whole position as it is saved.
    fn view(&self, position: &Self::Position, viewer: Option<Player>) -> Value;

    /// Builds a position from any part of a view. What is left out gets its start value, follows
    /// from the rest, or is sampled. Refuses whatever could not be played to the end.
    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Self::Position>;

    /// Wipes what `viewer` cannot know, so that positions with one view become equal. The result
    /// need not be playable. A game without secrets keeps the default.
    #[inline(always)]
    fn conceal(&self, _position: &mut Self::Position, _viewer: Player) {}

    /// Deals anew what [`Game::conceal`] wiped, each world as likely as the view makes it.
    #[inline(always)]
    fn redeal(&self, _concealed: &mut Self::Position, _viewer: Player, _rng: &mut Rng) {}

    /// The slices of an observation, in order.
    fn observation_layout(&self) -> Vec<Slice>;

    /// Writes all that `viewer` knows and no more, their seat first, into zeroed `out`.
    fn observe(&self, position: &Self::Position, viewer: Player, out: &mut [i16]);

    /// The length of an observation.
    fn observation_len(&self) -> usize {
        let size = |(_, shape): &Slice| shape.iter().product::<usize>();
        self.observation_layout().iter().map(size).sum()
    }
}
