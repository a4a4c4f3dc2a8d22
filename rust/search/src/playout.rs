//! Games played to the end by a fixed policy.

use std::sync::atomic::{AtomicU64, Ordering};

use meeplekit_core::cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Draw, Game, Playbook, Result, Rng, State, Watch, memory,
};

use crate::knowledge::Knowledge;
use crate::work::Work;

/// How a playout chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// Uniformly among the legal actions.
    Random,
    /// By [`Playbook::heuristic_action`].
    Heuristic,
}

impl Policy {
    /// The names that users give, in the order of [`Policy::ALL`].
    pub const NAMES: [&str; 2] = ["random", "heuristic"];
    /// Every policy.
    pub const ALL: [Self; 2] = [Self::Random, Self::Heuristic];
}

/// The results of many playouts.
#[derive(Debug)]
pub struct Playouts {
    /// Final scores, a row a game and a column a player.
    pub scores: Vec<i32>,
    /// Shares of the win, likewise.
    pub returns: Vec<f64>,
    /// The players' steps that had two or more legal actions.
    pub decisions: u64,
}

/// Plays `games` games from `position`. Game i depends on the seed and i alone.
pub fn playouts<G: Playbook>(
    game: &G,
    position: &G::Position,
    games: usize,
    policy: Policy,
    seed: u64,
    threads: usize,
    watch: Watch,
) -> Result<Playouts> {
    let start = |index| (position, Dice::new(seed, index as u64));
    play_all(game, games, start, policy, Work::medium(threads, watch))
}

/// Plays `games` games, each from the position and with the dice that `start` gives for its row.
pub(crate) fn play_all<'p, G: Playbook>(
    game: &G,
    games: usize,
    start: impl Fn(usize) -> (&'p G::Position, Dice) + Sync,
    policy: Policy,
    work: Work,
) -> Result<Playouts> {
    let (players, decisions) = (game.players(), AtomicU64::new(0));
    let (cells, job) = (games * players, work.rows_per_job() * players);
    // Both are reserved before either is filled, so that a refusal comes at once.
    let (mut scores, mut returns) = (memory::reserved(cells)?, memory::reserved(cells)?);
    memory::fill_up(&mut scores, 0, cells, work.watch)?;
    memory::fill_up(&mut returns, 0.0, cells, work.watch)?;
    let parts = scores.chunks_mut(job).zip(returns.chunks_mut(job));
    work.each_part(parts, |first, (scores, returns)| {
        let mut decided = 0;
        let rows = scores.chunks_mut(players).zip(returns.chunks_mut(players));
        for (row, (scores, returns)) in (first..).zip(rows) {
            let (&(mut end), mut dice) = start(row);
            decided += play_on(game, &mut end, policy, &mut dice);
            let standing = game.standing(&end);
            scores.copy_from_slice(&standing.points.map(|points| points as i32)[..players]);
            returns.copy_from_slice(&standing.shares()[..players]);
        }
        decisions.fetch_add(decided, Ordering::Relaxed);
        Ok(())
    })?;
    Ok(Playouts {
        scores,
        returns,
        decisions: decisions.into_inner(),
    })
}

/// The random numbers of one playout. Draws have a stream of their own, so that two playouts with
/// equal dice meet the same cards even if their players choose differently.
#[derive(Clone)]
pub(crate) struct Dice {
    draws: Rng,
    choices: Rng,
}

impl Dice {
    /// The dice of playout `index` among those that share `seed`.
    #[inline(always)]
    pub fn new(seed: u64, index: u64) -> Self {
        let mut choices = Rng::stream(seed, index);
        Self {
            draws: Rng::new(choices.next_u64()),
            choices,
        }
    }
}

/// Plays until the game ends, and gives the number of decisions.
#[inline(always)]
fn play_on<G: Playbook>(
    game: &G,
    position: &mut G::Position,
    policy: Policy,
    dice: &mut Dice,
) -> u64 {
    match policy {
        Policy::Random => play_out::<G, false>(game, position, dice),
        Policy::Heuristic => play_out::<G, true>(game, position, dice),
    }
}

/// Never inlined, so that each game's loop is compiled once a CPU path. Random play has a loop of
/// its own, whose registers the policy's code does not crowd.
#[inline(never)]
fn play_out<G: Playbook, const HEURISTIC: bool>(
    game: &G,
    position: &mut G::Position,
    dice: &mut Dice,
) -> u64 {
    cpu::dispatch(
        #[inline(always)]
        |cpu| {
            // Local copies can stay in registers.
            let Dice {
                mut draws,
                mut choices,
            } = dice.clone();
            let mut noise = TurnNoise::default();
            let decisions = play_until(
                game,
                position,
                u32::MAX,
                #[inline(always)]
                |position, legal| match HEURISTIC {
                    true if legal.len() > 1 => {
                        let mut rng =
                            noise.next(choices.clone().next_u64(), game.turn_number(position));
                        game.heuristic_action(position, legal, cpu, &mut rng)
                    }
                    _ => legal.nth(cpu, choices.below(legal.len())),
                },
                #[inline(always)]
                |draw| draw.pick(G::OUTCOMES, draws.next_u64()),
            );
            *dice = Dice { draws, choices };
            decisions
        },
    )
}

/// [`play_on`] for a search: by the `policy` of its knowledge, or else at random. Each pile's draws
/// come from the world's own luck, and each turn's choices from `seed`, so that worlds with equal
/// luck meet the same cards and the same noise however differently they have been played.
#[inline(never)]
pub(crate) fn look_ahead<G: Game>(
    game: &G,
    world: &mut State<G>,
    policy: Option<&dyn Knowledge<G>>,
    last_turn: u32,
    seed: u64,
) -> u64 {
    let State { position, luck } = world;
    cpu::dispatch(
        #[inline(always)]
        |cpu| {
            let (mut noise, mut choices) = (TurnNoise::default(), Rng::new(seed));
            play_until(
                game,
                position,
                last_turn,
                #[inline(always)]
                |position, legal| match policy {
                    Some(knowledge) if legal.len() > 1 => {
                        let mut rng = noise.next(seed, game.turn_number(position));
                        knowledge.policy_action(game, position, legal, &mut rng)
                    }
                    _ => legal.nth(cpu, choices.below(legal.len())),
                },
                #[inline(always)]
                |draw| luck.settle(draw, G::OUTCOMES),
            )
        },
    )
}

/// The policy's random numbers. Each turn starts its own stream, whatever was played before it.
#[derive(Default)]
struct TurnNoise(Option<(u32, Rng)>);

impl TurnNoise {
    /// The generator for one decision of that turn.
    #[inline(always)]
    fn next(&mut self, seed: u64, turn: u32) -> Rng {
        let stream = match &mut self.0 {
            Some((its_turn, stream)) if *its_turn == turn => stream,
            other => &mut other.insert((turn, Rng::stream(seed, turn.into()))).1,
        };
        Rng::new(stream.next_u64())
    }
}

#[inline(always)]
fn play_until<G: Game>(
    game: &G,
    position: &mut G::Position,
    last_turn: u32,
    mut choose: impl FnMut(&G::Position, &ActionSet) -> Action,
    mut settle: impl FnMut(&Draw) -> Action,
) -> u64 {
    let mut decisions = 0;
    loop {
        match game.actor(position) {
            // Most playouts run to the end, and need not count turns.
            Actor::Player(_) if last_turn == u32::MAX || game.turn_number(position) < last_turn => {
                let mut legal = ActionSet::new();
                game.legal_actions(position, &mut legal);
                decisions += u64::from(legal.len() > 1);
                let action = choose(position, &legal);
                game.apply(position, action);
            }
            Actor::Chance => {
                let outcome = settle(&game.draw(position));
                game.apply_outcome(position, outcome);
            }
            _ => return decisions,
        }
    }
}
