//! What a game must say about itself, beside its [`Rules`], to get search, batching and the Python
//! face. Only what takes a [`Field`] meets untrusted input; the rest may assume a position that
//! this game made, and a seat that is in the game.

use std::ops::{Range, RangeInclusive};

use crate::{Action, Actor, EntryPoints, Field, Player, Result, Rng, Rules, Slice, Story, Value};

/// A whole game. Whatever has all the parts is one.
pub trait Game: EntryPoints + Setup + Words + Effects + Views + Observe + Scoring {}

impl<G: EntryPoints + Setup + Words + Effects + Views + Observe + Scoring> Game for G {}

/// The option that names a preset.
const PRESET: &str = "rules";

/// What is known of a game before it starts: its facts and its options.
pub trait Setup: Rules {
    /// The name that `load_game` takes.
    const NAME: &'static str;
    /// The name on the box.
    const TITLE: &'static str;
    /// Rises when a change of the rules alters how some recorded game plays.
    const RULES_VERSION: u32;
    /// How many can play.
    const PLAYERS: RangeInclusive<usize>;
    /// The name, without "the", of the contender that [`Rules::house_score`] scores.
    const HOUSE: Option<&'static str> = None;
    /// The keys of the options, `players` among them.
    const OPTIONS: &'static [&'static str];

    /// Reads a table whose keys are among [`Setup::OPTIONS`]; one that is left out has its default.
    fn from_options(options: &Field) -> Result<Self>;

    /// A table of every option, from which [`Setup::new`] makes an equal game in any version.
    fn options(&self) -> Value;

    /// The options that go into saved states and keys. One that is added to a released game is left
    /// out while it has its default, so that stored keys and digests of states stay true.
    fn saved_options(&self) -> Value {
        self.options()
    }

    /// A table of named tables of options, for this number of players: "published" is the printed
    /// game, and "summary" follows a summary of it to the letter.
    fn presets(&self) -> Value;

    /// A bound on the players' actions in one game, draws aside.
    fn max_length(&self) -> usize;

    /// The game with these options. `rules` names a preset, which the other keys override.
    fn new(options: &Field) -> Result<Self> {
        options.only(&[Self::OPTIONS, &[PRESET]].concat())?;
        let game = Self::from_options(options)?;
        let presets = game.presets();
        let tables = presets.as_object().into_iter().flatten();
        let names: Vec<_> = tables.map(|(name, _)| name.as_str()).collect();
        let Some(chosen) = options.get(PRESET).name(&names)? else {
            return Ok(game);
        };
        let mut merged = presets[names[chosen]].clone();
        for &key in Self::OPTIONS {
            if let Some(given) = options.get(key).value() {
                merged[key] = given.clone();
            }
        }
        Self::from_options(&options.with_value(&merged))
    }
}

/// Steps, actions and cards in words.
pub trait Words: Rules {
    /// The name of the current step, such as "bidding".
    fn phase(&self, position: &Self::Position) -> &'static str;

    /// The named blocks of ids, ascending, which cover `0..ACTIONS`.
    fn action_layout(&self) -> Vec<(&'static str, Range<Action>)>;

    /// The text of an id under `ACTIONS`: unique, lower case, without `;`, `:`, `#` or brackets.
    fn action_text(&self, action: Action) -> String;

    /// The text of an outcome at a chance node, even one whose count is 0; `None` if this pile
    /// has no such kind.
    fn outcome_text(&self, position: &Self::Position, outcome: Action) -> Option<String>;

    /// A typed action, in lower case and without spaces, with any other name for a thing replaced by
    /// the game's own.
    fn respelt(&self, typed: String) -> String {
        typed
    }

    /// The text of a legal action or a possible outcome, whichever the position calls for.
    fn plain_text(&self, position: &Self::Position, action: Action) -> String {
        match self.actor(position) {
            Actor::Chance => self.outcome_text(position, action).unwrap_or_default(),
            _ => self.action_text(action),
        }
    }

    /// A legal action or a possible outcome as `viewer` sees it; a hidden draw is "draw ?". The
    /// text depends on their views before and after alone, and with the first settles the second.
    fn public_text(&self, position: &Self::Position, action: Action, _viewer: Player) -> String {
        self.plain_text(position, action)
    }

    /// Why the player to move may not play this id under `ACTIONS`, as a sentence that stands
    /// alone: "bid 8 costs 8 gold; player 1 has 5". It tells nothing that they cannot see.
    fn refusal(&self, position: &Self::Position, action: Action) -> String;

    /// Each card with a rule of its own, named as in the view, and what it does.
    fn card_texts(&self) -> Vec<(String, String)> {
        Vec::new()
    }
}

/// What the rules report, as players and programs are told it.
pub trait Effects: Rules {
    /// The effect without the faces that `viewer` does not see.
    fn conceal_effect(&self, effect: Self::Effect, _viewer: Player) -> Self::Effect {
        effect
    }

    /// The effect as a table with a "kind", naming things as the view does.
    fn effect_view(&self, effect: Self::Effect) -> Value;

    /// Puts a run of effects into words. It may begin and end in the middle of a turn.
    fn narrate(&self, effects: &[Self::Effect], story: &mut Story);
}

/// What a player knows, and the ways from that back to a position.
pub trait Views: Rules {
    /// Whether a player can know what another does not.
    const HAS_SECRETS: bool;

    /// What `viewer` knows, as a table; for `None`, the whole position as it is saved.
    fn view(&self, position: &Self::Position, viewer: Option<Player>) -> Value;

    /// Builds a position from any part of a view. What is left out gets its start value, follows
    /// from the rest, or is sampled. Refuses whatever could not be played to the end.
    fn arrange(&self, fields: &Field, rng: &mut Rng) -> Result<Self::Position>;

    /// Wipes what `viewer` cannot know, so that positions with one view become equal. The result
    /// need not be playable. A game without secrets keeps the default.
    #[inline]
    fn conceal(&self, _position: &mut Self::Position, _viewer: Player) {}

    /// Deals anew what [`Views::conceal`] wiped, each world as likely as the view makes it.
    #[inline]
    fn redeal(&self, _concealed: &mut Self::Position, _viewer: Player, _rng: &mut Rng) {}
}

/// What a player knows, as numbers.
pub trait Observe: Rules {
    /// The slices of an observation, in order.
    fn observation_layout(&self) -> Vec<Slice>;

    /// Writes all that `viewer` knows and no more, their seat first, over whatever is in `out`.
    /// It picks its own CPU path.
    fn observe(&self, position: &Self::Position, viewer: Player, out: &mut [i16]);

    /// The length of an observation.
    fn observation_len(&self) -> usize {
        self.observation_layout().iter().map(Slice::places).sum()
    }
}

/// One contender's points by category, without the total.
pub type Breakdown = Vec<(&'static str, i32)>;

/// Points by category.
pub trait Scoring: Rules {
    /// One player's points in a position.
    fn score_breakdown(&self, position: &Self::Position, player: Player) -> Breakdown;

    /// Scores a real table from counts: a line for each of `players`, then one for the house if
    /// it is given. A player's table may also hold a "name", which [`crate::pad`] reads.
    fn score_pad(&self, players: &[Field], house: &Field) -> Result<Vec<Breakdown>>;

    /// Where a player's line of [`Scoring::score_pad`] rests on a value that is not the printed
    /// game's: the category, and the value's key among the components.
    fn pad_stand_ins(&self, _player: &Field) -> Result<Vec<(&'static str, &'static str)>> {
        Ok(Vec::new())
    }
}
