//! What self-play hands to the trainer: games as their actions, and what their positions are worth.

use meeplekit_core::{Action, Actor, Error, Luck, Playbook, Result, Rng, State, invalid, memory};

use crate::network::forecast::Forecast;

/// Generous bounds on the memory that one game takes: while it is played or read, and as bytes.
const GAME_BYTES: usize = 8 << 20;
const STORED_BYTES: usize = 1 << 20;

/// A position to learn from.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Example {
    /// A place among the game's [`Course::positions`].
    pub at: u16,
    /// If there are any, it is the position after these actions. Those with the same `at` are then
    /// compared: only the differences between their points are to be learned.
    pub turn: Vec<Action>,
    pub target: Forecast,
}

/// One game of self-play.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Episode {
    /// The source of its rules, if they are varied, and of its draws.
    pub seed: u64,
    pub is_varied: bool,
    pub actions: Vec<Action>,
    pub examples: Vec<Example>,
}

/// How an episode went.
pub(super) struct Course<G: Playbook> {
    varied: Option<G>,
    pub state: State<G>,
    /// From the one before the deal, with one after each action and each draw.
    pub positions: Vec<G::Position>,
    /// For each action, the place of the position that it led to.
    pub places: Vec<usize>,
}

impl<G: Playbook> Course<G> {
    /// Deals the episode's game, and plays its actions.
    pub fn of(usual: &G, episode: &Episode) -> Result<Self> {
        memory::ensure_room(GAME_BYTES)?;
        let mut rng = Rng::new(episode.seed);
        let varied = episode.is_varied.then(|| usual.varied(&mut rng));
        let game = varied.as_ref().unwrap_or(usual);
        let (position, luck) = (game.start(), Luck::seeded(rng.next_u64()));
        let (mut state, mut positions, mut places) =
            (State { position, luck }, vec![position], Vec::new());
        let settle = |state: &mut State<G>, positions: &mut Vec<G::Position>| {
            let push =
                |outcome| positions.push(game.child(&positions[positions.len() - 1], outcome));
            state.settle_draws(game, push);
        };
        settle(&mut state, &mut positions);
        if episode.is_varied {
            game.give_head_start(&mut state.position, &mut rng);
            positions.pop();
            positions.push(state.position);
        }
        for &action in &episode.actions {
            state.position = after(game, &state.position, &[action])?;
            places.push(positions.len());
            positions.push(state.position);
            settle(&mut state, &mut positions);
        }
        Ok(Self {
            varied,
            state,
            positions,
            places,
        })
    }

    /// The rules that it was played by.
    pub fn game<'a>(&'a self, usual: &'a G) -> &'a G {
        self.varied.as_ref().unwrap_or(usual)
    }

    /// The position of an example, which is at rest and not over.
    pub fn position(&self, usual: &G, example: &Example) -> Result<G::Position> {
        let start = self.positions.get(usize::from(example.at));
        let game = self.game(usual);
        let end = after(game, start.ok_or_else(damaged)?, &example.turn)?;
        let is_sound = game.is_at_rest(&end) && game.actor(&end) != Actor::Terminal;
        is_sound.then_some(end).ok_or_else(damaged)
    }
}

/// The position after actions that may come from a damaged file.
fn after<G: Playbook>(game: &G, start: &G::Position, actions: &[Action]) -> Result<G::Position> {
    let mut state = State::explicit(*start);
    for &action in actions {
        state.play(game, action.into()).map_err(|_| damaged())?;
    }
    Ok(state.position)
}

/// Some games of self-play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experience(pub(super) Vec<Episode>);

impl Experience {
    /// The bytes in which a worker sends it. A checkpoint holds them too, and gives their version.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        to_bytes(&self.0)
    }

    /// Reads what [`Experience::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (mut reader, mut episodes) = (Reader(bytes), Vec::new());
        while !reader.0.is_empty() {
            memory::ensure_room(GAME_BYTES)?;
            let episode = Episode {
                seed: u64::from_le_bytes(reader.take()?),
                is_varied: reader.take()? != [0],
                actions: reader.list(Reader::short)?,
                examples: reader.list(Reader::example)?,
            };
            memory::push(&mut episodes, episode)?;
        }
        Ok(Self(episodes))
    }
}

pub(super) fn to_bytes<'a>(episodes: impl IntoIterator<Item = &'a Episode>) -> Result<Vec<u8>> {
    fn write_actions(bytes: &mut Vec<u8>, actions: &[Action]) {
        bytes.extend((actions.len() as u16).to_le_bytes());
        bytes.extend(actions.iter().flat_map(|action| action.to_le_bytes()));
    }
    let mut bytes = Vec::new();
    for episode in episodes {
        memory::reserve(&mut bytes, STORED_BYTES)?;
        bytes.extend(episode.seed.to_le_bytes());
        bytes.push(episode.is_varied.into());
        write_actions(&mut bytes, &episode.actions);
        bytes.extend((episode.examples.len() as u16).to_le_bytes());
        for Example { at, turn, target } in &episode.examples {
            bytes.extend(at.to_le_bytes());
            write_actions(&mut bytes, turn);
            for number in target.points.iter().chain(&target.chances) {
                bytes.extend(number.to_le_bytes());
            }
        }
    }
    Ok(bytes)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(*first)
    }

    fn short(&mut self) -> Result<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.short()?).map(|_| item(self)).collect()
    }

    fn example(&mut self) -> Result<Example> {
        /// Far past any score.
        const MOST: f32 = 1e9;
        let (at, turn, mut target) = (self.short()?, self.list(Self::short)?, Forecast::default());
        for number in target.points.iter_mut().chain(&mut target.chances) {
            *number = f32::from_le_bytes(self.take()?);
            if !(-MOST..=MOST).contains(number) {
                return Err(damaged());
            }
        }
        Ok(Example { at, turn, target })
    }
}

fn damaged() -> Error {
    invalid!("the games of self-play are damaged, or of other rules")
}
