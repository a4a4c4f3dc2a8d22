//! Many games stepped at once, into flat buffers.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Error, Game, Luck, MAX_PLAYERS, Result, Rng, Standing, State, Watch,
    unwatched,
};

use crate::{parallel, step};

/// Games in one job: enough work to be worth a thread's start.
const GAMES_PER_JOB: usize = 256;

/// What each seat is paid when a game ends. Other steps pay nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// Its share of the win.
    Win,
    /// Its final score.
    Score,
    /// Its final score less that of its best rival, the house included.
    Margin,
}

impl Reward {
    /// The names that users give, in the order of [`Reward::ALL`].
    pub const NAMES: [&str; 3] = ["win", "score", "margin"];
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Win, Self::Score, Self::Margin];

    /// What a game that ended so pays, by seat.
    pub(crate) fn paid(self, end: &Standing) -> [f32; MAX_PLAYERS] {
        match self {
            Self::Win => end.shares().map(|share| share as f32),
            Self::Score => end.points,
            Self::Margin => std::array::from_fn(|seat| end.margin(seat)),
        }
    }
}

/// Where a step's results go, a row a game. After a game ends, its rewards and scores are those
/// of that game, and the rest belongs to the new one.
pub struct Buffers<'a> {
    /// What the player to move knows.
    pub observations: &'a mut [i16],
    /// Their legal actions.
    pub masks: &'a mut [i8],
    /// Their seat.
    pub players: &'a mut [i8],
    /// By seat.
    pub rewards: &'a mut [f32],
    /// Whether the step ended the game.
    pub done: &'a mut [bool],
    /// By seat, the final scores of a game that ended; otherwise 0.
    pub scores: &'a mut [i32],
}

impl<'a> Buffers<'a> {
    /// Splits off the first `rows` rows.
    fn take(&mut self, rows: usize) -> Self {
        fn front<'a, T>(buffer: &mut &'a mut [T], rows: usize, of: usize) -> &'a mut [T] {
            buffer
                .split_off_mut(..buffer.len() / of * rows)
                .expect("rows is at most `of`")
        }
        let of = self.done.len();
        Self {
            observations: front(&mut self.observations, rows, of),
            masks: front(&mut self.masks, rows, of),
            players: front(&mut self.players, rows, of),
            rewards: front(&mut self.rewards, rows, of),
            done: front(&mut self.done, rows, of),
            scores: front(&mut self.scores, rows, of),
        }
    }
}

/// Games that restart as they end. Slot i's deals depend on the seed and i alone.
pub struct VectorEnv<G: Game> {
    /// The game in each slot: seeded, and never over.
    pub states: Vec<State<G>>,
    /// Each slot's legal actions, kept because every step needs them three times.
    legal: Vec<ActionSet>,
    /// What the end of a game pays.
    pub reward: Reward,
    /// The most threads that a step uses.
    pub threads: usize,
}

impl<G: Game> VectorEnv<G> {
    /// The first deals of `games` slots.
    pub fn deal(game: &G, games: usize, seed: u64, watch: Watch) -> Result<Vec<State<G>>> {
        let deal = |slot| watch().map(|()| deal(game, Rng::stream(seed, slot).next_u64()));
        (0..games as u64).map(deal).collect()
    }

    /// The deal that follows the game in each slot.
    pub fn next_deals(&self, game: &G, watch: Watch) -> Result<Vec<State<G>>> {
        self.states
            .iter()
            .map(|state| watch().map(|()| next_deal(game, state)))
            .collect()
    }

    /// Slots that hold `states`, each seeded and with a player to move.
    pub fn new(game: &G, states: Vec<State<G>>, reward: Reward, threads: usize) -> Self {
        let mut legal = vec![ActionSet::new(); states.len()];
        states
            .iter()
            .zip(&mut legal)
            .for_each(|(state, legal)| step::list(game, state, legal));
        Self {
            states,
            legal,
            reward,
            threads,
        }
    }

    /// A uniformly random legal action for each game.
    pub fn random_actions(&self, rng: &mut Rng) -> Vec<i64> {
        let cpu = Cpu::current();
        self.legal
            .iter()
            .map(|legal| legal.nth(cpu, rng.below(legal.len())).into())
            .collect()
    }

    /// Plays one action in each game, or none at all if one is illegal. With no actions, it
    /// describes the games as they are.
    pub fn step(&mut self, game: &G, actions: Option<&[i64]>, mut out: Buffers) -> Result<()> {
        for (slot, &action) in actions.unwrap_or_default().iter().enumerate() {
            let checked = self.states[slot].check(game, &self.legal[slot], action);
            checked.map_err(|reason| Error::IllegalAction(format!("game {slot}: {reason}")))?;
        }
        let (reward, players) = (self.reward, game.players());
        let width = out.observations.len() / self.states.len();
        let jobs = self
            .states
            .chunks_mut(GAMES_PER_JOB)
            .zip(self.legal.chunks_mut(GAMES_PER_JOB));
        let jobs = jobs
            .map(|(states, legal)| (out.take(states.len()), states, legal))
            .enumerate();
        // A step that stopped halfway would leave the games and the caller's arrays at odds.
        parallel::for_each(
            jobs,
            self.threads,
            &unwatched,
            |(job, (out, states, legal))| {
                out.rewards.fill(0.0);
                out.scores.fill(0);
                for (row, (state, legal)) in states.iter_mut().zip(legal).enumerate() {
                    if let Some(actions) = actions {
                        step::play(game, state, actions[job * GAMES_PER_JOB + row] as Action);
                    }
                    out.done[row] = game.actor(&state.position) == Actor::Terminal;
                    if out.done[row] {
                        let seats = row * players..(row + 1) * players;
                        pay(
                            game,
                            state,
                            reward,
                            &mut out.rewards[seats.clone()],
                            &mut out.scores[seats],
                        );
                        *state = next_deal(game, state);
                    }
                    let player = state.mover(game)?;
                    out.players[row] = player as i8;
                    step::list_at(game, &state.position, legal);
                    let observation = &mut out.observations[row * width..][..width];
                    let mask = &mut out.masks[row * G::ACTIONS..][..G::ACTIONS];
                    step::encode(game, &state.position, player, legal, observation, mask);
                }
                Ok(())
            },
        )
    }
}

fn deal<G: Game>(game: &G, seed: u64) -> State<G> {
    State::new(game, game.start(), Luck::seeded(seed))
}

/// Each game's seed gives the next one's, so a slot needs no memory but its state.
fn next_deal<G: Game>(game: &G, last: &State<G>) -> State<G> {
    deal(game, Rng::output(last.luck.seed, 1))
}

#[cold]
fn pay<G: Game>(game: &G, end: &State<G>, reward: Reward, rewards: &mut [f32], scores: &mut [i32]) {
    let standing = game.standing(&end.position);
    rewards.copy_from_slice(&reward.paid(&standing)[..standing.players]);
    scores.copy_from_slice(&standing.points.map(|points| points as i32)[..standing.players]);
}
