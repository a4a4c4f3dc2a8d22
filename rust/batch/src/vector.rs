//! Many games stepped at once, into flat buffers.

use meeplekit_core::cpu::{self, Cpu};
use meeplekit_core::{
    Action, ActionSet, Actor, Error, Game, Luck, Result, Rng, State, Watch, invalid, memory,
    unwatched,
};

use crate::encoding::mask::{self, Mask};
use crate::encoding::{Encoder, Observations, front, prefetch};
use crate::parallel;
use crate::reward::Reward;
use crate::work::in_row;

/// Games in one job: enough work to be worth a thread's start.
const GAMES_PER_JOB: usize = 256;

/// Observations of more bytes than this seldom stay in the cache from one step to the next.
const CACHED_BYTES: usize = 6 << 20;

/// Where a step's results go, a row a game. After a game ends, its rewards and scores are those
/// of that game, and the rest belongs to the new one.
pub struct Buffers<'a> {
    /// What the player to move knows.
    pub observations: Observations<'a>,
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

impl Buffers<'_> {
    /// Splits off the first `rows` rows, whose observations have that width.
    fn take<G: Game>(&mut self, game: &G, rows: usize, width: usize) -> Self {
        Self {
            observations: self.observations.take(rows * width),
            masks: front(&mut self.masks, rows * G::ACTIONS),
            players: front(&mut self.players, rows),
            rewards: front(&mut self.rewards, rows * game.players()),
            done: front(&mut self.done, rows),
            scores: front(&mut self.scores, rows * game.players()),
        }
    }
}

/// Games that restart as they end. Slot i's deals depend on the seed and i alone.
pub struct VectorEnv<G: Game> {
    /// The game in each slot: seeded, and never over.
    states: Vec<State<G>>,
    /// The seed of each slot's latest deal, which gives the next. A state's own seed would not do:
    /// slots that were given copies of one state would deal alike ever after.
    deals: Vec<u64>,
    /// The words of each slot's [`Mask`], kept because every step needs it three times.
    legal: Vec<u64>,
    /// The length of an observation.
    width: usize,
}

/// The seeds of the first deals of `games` slots.
pub fn first_deals(seed: u64, games: usize) -> Vec<u64> {
    let deal = |slot| Rng::stream(seed, slot).next_u64();
    (0..games as u64).map(deal).collect()
}

/// The seed of the deal that follows, in the same slot.
pub fn next_deal(last: u64) -> u64 {
    Rng::output(last, 1)
}

impl<G: Game> VectorEnv<G> {
    const WORDS: usize = mask::words(G::ACTIONS);

    /// A slot for each of the seeds in `deals`. It holds that deal or, in its place, its one of
    /// `given`, which must be seeded and unfinished.
    pub fn new(
        game: &G,
        deals: Vec<u64>,
        given: Option<&[State<G>]>,
        watch: Watch,
    ) -> Result<Self> {
        let slots = deals.len();
        if let Some(len) = given.map(<[_]>::len).filter(|&len| len != slots) {
            return Err(invalid!(
                "states must hold one state for each of the {slots} games, not {len}"
            ));
        }
        let mut states = memory::reserved(slots)?;
        let mut legal = memory::filled(0, slots * Self::WORDS)?;
        for (slot, words) in legal.chunks_mut(Self::WORDS).enumerate() {
            watch()?;
            let state = given.map_or_else(|| deal(game, deals[slot]), |given| given[slot]);
            check_playable(game, &state).map_err(|why| in_row(slot, why))?;
            Mask(words).set(&listed(game, &state));
            states.push(state);
        }
        Ok(Self {
            states,
            deals,
            legal,
            width: game.observation_len(),
        })
    }

    /// The game in each slot.
    pub fn states(&self) -> &[State<G>] {
        &self.states
    }

    /// The seed of each slot's latest deal.
    pub fn deals(&self) -> &[u64] {
        &self.deals
    }

    /// A uniformly random legal action for each game.
    pub fn random_actions(&self, rng: &mut Rng) -> Vec<i64> {
        let mut actions = vec![0; self.states.len()];
        cpu::dispatch(
            #[inline(always)]
            |cpu| {
                for (action, words) in actions.iter_mut().zip(self.legal.chunks_exact(Self::WORDS))
                {
                    let legal = Mask(words);
                    *action = legal.nth(cpu, rng.below(legal.len())).into();
                }
            },
        );
        actions
    }

    /// Plays one action in each game, or none at all if one is illegal. With no actions, it
    /// describes the games as they are.
    pub fn step(
        &mut self,
        game: &G,
        actions: Option<&[i64]>,
        reward: Reward,
        threads: usize,
        mut out: Buffers,
    ) -> Result<()> {
        let masks = self.legal.chunks_exact(Self::WORDS).map(Mask);
        for (slot, (legal, &action)) in masks.zip(actions.unwrap_or_default()).enumerate() {
            if !legal.contains(action) {
                let state = &self.states[slot];
                let checked = state.check(game, &listed(game, state), action);
                checked.map_err(|reason| Error::IllegalAction(format!("game {slot}: {reason}")))?;
            }
        }
        let (width, prefetching) = (self.width, out.observations.bytes() > CACHED_BYTES);
        let jobs = (self.states.chunks_mut(GAMES_PER_JOB))
            .zip(self.deals.chunks_mut(GAMES_PER_JOB))
            .zip(self.legal.chunks_mut(GAMES_PER_JOB * Self::WORDS))
            .enumerate()
            .map(|(job, ((states, deals), legal))| Job {
                actions: actions.map(|all| &all[job * GAMES_PER_JOB..][..states.len()]),
                out: out.take(game, states.len(), width),
                states,
                deals,
                legal,
                prefetching,
            });
        // A step that stopped halfway would leave the games and the caller's arrays at odds.
        parallel::for_each(jobs, threads, &unwatched, |job| {
            cpu::dispatch(
                #[inline(always)]
                |cpu| job.run(cpu, game, reward, width),
            )
        })
    }
}

/// A run of slots, with their actions and their rows of the results.
struct Job<'a, 'b, G: Game> {
    states: &'a mut [State<G>],
    deals: &'a mut [u64],
    legal: &'a mut [u64],
    actions: Option<&'a [i64]>,
    out: Buffers<'b>,
    /// Whether to fetch the next slot's memory between the stages of this one's work.
    prefetching: bool,
}

impl<G: Game> Job<'_, '_, G> {
    #[inline(always)]
    fn run(self, cpu: Cpu, game: &G, reward: Reward, width: usize) -> Result<()> {
        let (out, players) = (self.out, game.players());
        out.rewards.fill(0.0);
        out.scores.fill(0);
        let mut encoder = Encoder::new(out.observations, width);
        let mut listed = ActionSet::new();
        let masks = self.legal.chunks_exact_mut(VectorEnv::<G>::WORDS).map(Mask);
        for (row, mut legal) in masks.enumerate() {
            if self.prefetching {
                prefetch(self.states.get(row + 2..row + 3).unwrap_or_default());
                encoder.prefetch_third(0);
            }
            let state = &mut self.states[row];
            if let Some(actions) = self.actions {
                state.play_unchecked(game, actions[row] as Action);
            }
            out.done[row] = game.actor(&state.position) == Actor::Terminal;
            if out.done[row] {
                let seats = row * players..(row + 1) * players;
                let (rewards, scores) = (&mut out.rewards[seats.clone()], &mut out.scores[seats]);
                pay(game, state, reward, rewards, scores);
                self.deals[row] = next_deal(self.deals[row]);
                *state = deal(game, self.deals[row]);
            }
            let player = state.mover(game)?;
            out.players[row] = player as i8;
            if self.prefetching {
                encoder.prefetch_third(1);
            }
            game.legal_actions(&state.position, &mut listed);
            legal.set(&listed);
            if self.prefetching {
                encoder.prefetch_third(2);
            }
            encoder.push(game, &state.position, Some(player));
            let (mask, later) = out.masks[row * G::ACTIONS..].split_at_mut(G::ACTIONS);
            if self.prefetching {
                prefetch(later.get(..G::ACTIONS).unwrap_or_default());
            }
            legal.write(cpu, mask);
        }
        Ok(())
    }
}

#[inline]
fn listed<G: Game>(game: &G, state: &State<G>) -> ActionSet {
    let mut legal = ActionSet::new();
    game.legal_actions(&state.position, &mut legal);
    legal
}

fn check_playable<G: Game>(game: &G, state: &State<G>) -> Result<()> {
    if state.luck.explicit {
        return Err(invalid!(
            "its chance is explicit, but a VectorEnv settles draws; use with_chance(\"seeded\")"
        ));
    }
    state.mover(game).map(drop)
}

fn deal<G: Game>(game: &G, seed: u64) -> State<G> {
    State::new(game, game.start(), Luck::seeded(seed))
}

#[cold]
fn pay<G: Game>(game: &G, end: &State<G>, reward: Reward, rewards: &mut [f32], scores: &mut [i32]) {
    let standing = game.standing(&end.position);
    rewards.copy_from_slice(&reward.paid(&standing)[..standing.players]);
    scores.copy_from_slice(&standing.points.map(|points| points as i32)[..standing.players]);
}
