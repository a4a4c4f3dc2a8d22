//! Games played to the end by a fixed policy.

use std::sync::atomic::{AtomicU64, Ordering};

use meeplekit_core::cpu::{self, Cpu};
use meeplekit_core::{ActionSet, Actor, Playbook, Result, Rng, Watch};

use crate::parallel;

/// Games in one job: enough to hide the hand-over, few enough to stop within milliseconds.
const GAMES_PER_JOB: usize = 32;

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
    let players = game.players();
    let (mut scores, mut returns) = (vec![0; games * players], vec![0.0; games * players]);
    let decisions = AtomicU64::new(0);
    let job = GAMES_PER_JOB * players;
    let jobs = scores
        .chunks_mut(job)
        .zip(returns.chunks_mut(job))
        .enumerate();
    parallel::for_each(jobs, threads, watch, |(job, (scores, returns))| {
        let mut decided = 0;
        let rows = scores.chunks_mut(players).zip(returns.chunks_mut(players));
        for (index, (scores, returns)) in (job * GAMES_PER_JOB..).zip(rows) {
            let (mut end, mut dice) = (*position, Dice::new(seed, index as u64));
            decided += play_on(game, &mut end, policy, u32::MAX, &mut dice);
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
    pub draws: Rng,
    pub choices: Rng,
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

/// Plays until the game ends or a player is to move in `last_turn` or later, and gives the number
/// of decisions. Never inlined, so that each game's loop is compiled once a CPU path.
#[inline(never)]
pub(crate) fn play_on<G: Playbook>(
    game: &G,
    position: &mut G::Position,
    policy: Policy,
    last_turn: u32,
    dice: &mut Dice,
) -> u64 {
    cpu::dispatch(
        #[inline(always)]
        |cpu| play_on_path(game, position, policy, last_turn, cpu, dice),
    )
}

#[inline(always)]
fn play_on_path<G: Playbook>(
    game: &G,
    position: &mut G::Position,
    policy: Policy,
    last_turn: u32,
    cpu: Cpu,
    dice: &mut Dice,
) -> u64 {
    // Local copies can stay in registers.
    let Dice {
        mut draws,
        mut choices,
    } = dice.clone();
    let (mut decisions, mut turn, mut whims) = (0, None, Rng::new(0));
    loop {
        match game.actor(position) {
            Actor::Player(_) if game.turn_number(position) < last_turn => {
                let mut legal = ActionSet::new();
                game.legal_actions(position, &mut legal);
                decisions += u64::from(legal.len() > 1);
                let action = match policy {
                    Policy::Heuristic if legal.len() > 1 => {
                        // Each turn starts the same stream whatever was played before it.
                        if turn != Some(game.turn_number(position)) {
                            turn = Some(game.turn_number(position));
                            whims = Rng::stream(
                                choices.clone().next_u64(),
                                game.turn_number(position).into(),
                            );
                        }
                        let mut rng = Rng::new(whims.next_u64());
                        game.heuristic_action(position, &legal, cpu, &mut rng)
                    }
                    _ => legal.nth(cpu, choices.below(legal.len())),
                };
                game.apply(position, action);
            }
            Actor::Chance => {
                let outcome = game.draw(position).pick(G::OUTCOMES, draws.next_u64());
                game.apply_outcome(position, outcome);
            }
            _ => break,
        }
    }
    *dice = Dice { draws, choices };
    decisions
}
