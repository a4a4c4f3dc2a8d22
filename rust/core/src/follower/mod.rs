//! Follows a real game from one seat, told only what that player sees.
//!
//! It keeps one guessed world. When a step is announced that the guess does not allow, the game's
//! [extremes](Followable::extremes) either hold a world that does, or prove that there is none.

mod options;

use std::collections::{BTreeMap, BTreeSet};

use crate::saved::{self, Saved};
use crate::{
    Action, ActionSet, Actor, Error, Field, Followable, Game, Player, Result, Rng, State, Value,
    invalid, json, quoted, spelling, suggestion,
};

const FORMAT: &str = "meeplekit follower";
/// Rises when the layout changes; [`SavedFollower::parse`] then migrates the older ones.
const VERSION: u32 = 1;
/// The public text of a draw that the player does not see.
const UNSEEN_DRAW: &str = "draw ?";

/// One action or draw that was seen.
pub struct Step<G: Followable> {
    /// Its public text.
    pub text: String,
    /// A world in which it could happen.
    pub before: State<G>,
    /// Its id there.
    pub action: Action,
    after: State<G>,
    clues: G::Clues,
}

impl<G: Followable> Clone for Step<G> {
    fn clone(&self) -> Self {
        Self {
            text: self.text.clone(),
            clues: self.clues.clone(),
            ..*self
        }
    }
}

/// One player's knowledge of a game in progress. Its guesses follow from the first view and the
/// texts alone, so the same story always gives the same world.
pub struct Follower<G: Followable> {
    player: Player,
    start: State<G>,
    steps: Vec<Step<G>>,
}

impl<G: Followable> Clone for Follower<G> {
    fn clone(&self) -> Self {
        Self {
            steps: self.steps.clone(),
            ..*self
        }
    }
}

impl<G: Followable> Follower<G> {
    /// Starts from what `player` knows of `state`, and forgets the rest.
    pub fn new(game: &G, state: &State<G>, player: Player) -> Self {
        Self {
            player,
            start: State::explicit(state.position).resample(game, player, &mut Rng::new(0)),
            steps: Vec::new(),
        }
    }

    /// The seat that it watches from.
    pub fn player(&self) -> Player {
        self.player
    }

    /// A world that fits what the player has seen, with explicit chance.
    pub fn state(&self) -> &State<G> {
        self.steps.last().map_or(&self.start, |step| &step.after)
    }

    /// What was seen since the start.
    pub fn steps(&self) -> &[Step<G>] {
        &self.steps
    }

    /// Forgets all steps but the first `len`.
    pub fn truncate(&mut self, len: usize) {
        self.steps.truncate(len);
    }

    /// Takes public texts, parted by semicolons: all of them, or none if one is refused.
    pub fn apply(&mut self, game: &G, texts: &str) -> Result<()> {
        let len = self.steps.len();
        for text in texts.split(';').filter(|text| !text.trim().is_empty()) {
            let text = tidied(text);
            if !self.take(game, &text) {
                let refusal = self.naming_options(game, &text, self.refusal(game, &text));
                self.truncate(len);
                return Err(refusal);
            }
        }
        match self.steps.len() > len {
            true => Ok(()),
            false => Err(invalid!("the text names no action and no draw")),
        }
    }

    /// Every text that could come next, in the order of the ids; none once the game is over.
    pub fn options(&self, game: &G) -> Vec<String> {
        let mut first_ids = BTreeMap::new();
        for world in self.worlds(game) {
            for action in legal(game, &world).iter() {
                let first = first_ids.entry(self.told(game, &world, action));
                let first = first.or_insert(action);
                *first = action.min(*first);
            }
        }
        let mut options: Vec<_> = first_ids.into_iter().collect();
        options.sort_by_key(|&(_, action)| action);
        options.into_iter().map(|(text, _)| text).collect()
    }

    /// The follower as JSON: its first world and the texts.
    pub fn save(&self, game: &G) -> String {
        let start: Value = (saved::save(game, &self.start).parse()).expect("a saved state is JSON");
        let saved = json!({
            "format": FORMAT,
            "version": VERSION,
            "player": self.player,
            "seen": Value::from_iter(self.steps.iter().map(|step| step.text.as_str())),
            "start": start,
        });
        format!("{saved:#}\n")
    }

    fn clues(&self) -> G::Clues {
        self.steps
            .last()
            .map(|step| step.clues.clone())
            .unwrap_or_default()
    }

    fn forget_clues(&mut self) {
        if let Some(step) = self.steps.last_mut() {
            step.clues = G::Clues::default();
        }
    }

    fn told(&self, game: &G, world: &State<G>, action: Action) -> String {
        game.public_text(&world.position, action, self.player)
    }

    /// The guess, and only if those are asked for, the extremes.
    fn worlds(&self, game: &G) -> impl Iterator<Item = State<G>> {
        let guess = *self.state();
        let extremes = move || match game.actor(&guess.position) {
            Actor::Player(mover) if mover == self.player => Vec::new(),
            _ => game.extremes(&guess.position, self.player, &self.clues()),
        };
        std::iter::once(guess).chain(
            std::iter::once_with(extremes)
                .flatten()
                .map(State::explicit),
        )
    }

    /// Adds the step with that text, if some world allows it.
    fn take(&mut self, game: &G, text: &str) -> bool {
        let step = self.step(game, text);
        step.map(|step| self.steps.push(step)).is_some()
    }

    fn step(&self, game: &G, text: &str) -> Option<Step<G>> {
        let mut rng = Rng::stream(0, self.steps.len() as u64);
        let (before, action) =
            (self.find(game, text, &mut rng)).or_else(|| self.find_loosely(game, text))?;
        let mut after = before;
        after.play_unchecked(game, action);
        let (world, next) = (&before.position, &after.position);
        let clues = game.clues_after(self.clues(), self.player, world, action, next);
        // An extreme is possible, but not at all typical.
        if before.position != self.state().position {
            after.position = game.guess(&after.position, self.player, &clues, &mut rng);
        }
        Some(Step {
            text: self.told(game, &before, action),
            before,
            action,
            after,
            clues,
        })
    }

    /// A world, and an action in it, with that public text.
    fn find(&self, game: &G, text: &str, rng: &mut Rng) -> Option<(State<G>, Action)> {
        let guess = self.state();
        if text == UNSEEN_DRAW && game.actor(&guess.position) == Actor::Chance {
            let outcome = game.draw(&guess.position).pick(G::OUTCOMES, rng.next_u64());
            // A card that everyone can tell beforehand need not be named.
            let fits = self.told(game, guess, outcome) == text || self.options(game).len() == 1;
            return fits.then_some((*guess, outcome));
        }
        self.find_by(game, |world, action| self.told(game, world, action) == text)
    }

    /// As [`Follower::find`], in any [`spelling`], and with what an action brings to light named
    /// in any order.
    fn find_loosely(&self, game: &G, text: &str) -> Option<(State<G>, Action)> {
        let given = spelling(game, text);
        self.find_by(game, |world, action| {
            let plain = game.plain_text(&world.position, action);
            let told = self.told(game, world, action);
            let Some(shown) = told.strip_prefix(&plain) else {
                return spelling(game, &told) == given;
            };
            let mut words = Vec::from_iter(shown.split_whitespace().map(|w| spelling(game, w)));
            // The longest first, as one word can be part of another.
            words.sort_by_key(|word| std::cmp::Reverse(word.len()));
            let rest = given.strip_prefix(&spelling(game, &plain));
            let without = |rest: String, word: &String| {
                rest.contains(word).then(|| rest.replacen(word, "", 1))
            };
            let left = rest.and_then(|rest| words.iter().try_fold(rest.to_owned(), without));
            left.is_some_and(|left| left.is_empty())
        })
    }

    fn find_by(
        &self,
        game: &G,
        fits: impl Fn(&State<G>, Action) -> bool,
    ) -> Option<(State<G>, Action)> {
        self.worlds(game).find_map(|world| {
            let action = legal(game, &world).iter().find(|&id| fits(&world, id))?;
            Some((world, action))
        })
    }

    /// Why no world allows `text`. It states nothing that is only guessed.
    #[cold]
    fn refusal(&self, game: &G, text: &str) -> Error {
        let (player, guess, options) = (self.player, self.state(), self.options(game));
        let refused = |cause: &str| Error::IllegalAction(format!("{}: {cause}", quoted(text)));
        let hint = || suggestion(&game.respelt(text.to_owned()), &options);
        let verb = text.split(' ').next();
        let mover = match game.actor(&guess.position) {
            Actor::Terminal => return refused("the game is over"),
            Actor::Chance if options == [UNSEEN_DRAW] => {
                return refused(&format!(
                    "a draw is due that player {player} does not see; enter '{UNSEEN_DRAW}'"
                ));
            }
            Actor::Chance => {
                let example = &options[0];
                return refused(&match guess.parse_action(game, text) {
                    Ok(_) => format!("by all that player {player} has seen, the pile holds none"),
                    Err(_) if text == UNSEEN_DRAW => {
                        format!("player {player} sees this draw, so name it, as in '{example}'")
                    }
                    Err(_) => format!("not the draw that is due; {}", hint()),
                });
            }
            Actor::Player(mover) => mover,
        };
        let out_of_reach = format!("by all that player {player} has seen, player {mover} cannot");
        let Ok(action) = guess.parse_action(game, text) else {
            let has_verb = |id| game.action_text(id).split(' ').next() == verb;
            return if (0..G::ACTIONS as Action).any(has_verb) {
                refused(&format!("{out_of_reach} do that; {}", hint()))
            } else if verb == Some("draw") {
                refused(&format!("no draw is due; player {mover} is to move"))
            } else {
                invalid!("{}: no such action; {}", quoted(text), hint())
            };
        };
        let mut reasons = BTreeSet::new();
        for world in self.worlds(game) {
            if legal(game, &world).contains(action) {
                let told = self.told(game, &world, action);
                return invalid!(
                    "{}: enter what player {player} saw of it, as in '{told}'",
                    quoted(text)
                );
            }
            reasons.insert(game.refusal(&world.position, action));
        }
        match reasons.pop_first() {
            Some(_) if !reasons.is_empty() => {
                refused(&format!("{out_of_reach} hold the cards for that"))
            }
            Some(reason) if reason.contains(text) => Error::IllegalAction(reason),
            reason => refused(&reason.unwrap_or_default()),
        }
    }
}

/// A saved follower whose format is known, and whose game is yet to be looked up.
pub struct SavedFollower {
    tree: Value,
    /// Its first world, which names the game.
    pub start: Saved,
}

impl SavedFollower {
    /// Reads the JSON and checks its format and version.
    pub fn parse(text: &str) -> Result<Self> {
        let tree = saved::parse_versioned(text, "saved follower", FORMAT, VERSION)?;
        let root = Field::new("", &tree);
        root.only(&["format", "version", "player", "seen", "start"])?;
        let start = root.get("start");
        let text = start.required(|start| Ok(start.value()))?.to_string();
        let start = Saved::parse(&text).map_err(|fault| start.error(fault))?;
        Ok(Self { tree, start })
    }

    /// The game and the follower, once each text has been checked again.
    pub fn load<G: Followable>(&self) -> Result<(G, Follower<G>)> {
        let root = Field::new("", &self.tree);
        let in_start = |fault| root.get("start").error(fault);
        let (game, start) = self.start.load::<G>().map_err(in_start)?;
        let seats = 0..=game.players() - 1;
        let player = root.get("player").required(|seat| seat.int(seats))?;
        let mut follower = Follower::new(&game, &start, player);
        let seen = root.get("seen");
        for field in seen.required(|seen| seen.list(0..=saved::MAX_BYTES))? {
            let text = field.required(Field::text)?;
            if let Err(fault) = follower.apply(&game, text) {
                // 0.2.0 counted cards less closely, and saved steps that the clues rule out.
                follower.forget_clues();
                (follower.apply(&game, text)).map_err(|_| field.error(fault))?;
            }
        }
        Ok((game, follower))
    }
}

#[inline(never)]
fn legal<G: Game>(game: &G, world: &State<G>) -> ActionSet {
    let mut legal = ActionSet::new();
    world.legal_actions(game, &mut legal);
    legal
}

/// Letter case and spacing are free, and so is the space in "draw ?".
fn tidied(text: &str) -> String {
    let words = text.to_lowercase().replace('?', " ?");
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}
