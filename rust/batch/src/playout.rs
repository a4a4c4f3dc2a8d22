//! Games played to the end by a fixed policy.

use std::sync::atomic::{AtomicU64, Ordering};

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Actor, Dice, Luck, Playbook, Result, Rng, Watch, memory};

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
            let (&(mut end), dice) = start(row);
            decided += match policy {
                Policy::Random => game.random_playout(&mut end, dice),
                Policy::Heuristic => heuristic_playout(game, &mut end, dice),
            };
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

/// Plays by the policy to the end, and counts the steps that had a choice.
fn heuristic_playout<G: Playbook>(game: &G, position: &mut G::Position, mut dice: Dice) -> u64 {
    let (mut noise, mut legal, mut decisions) = (TurnNoise::default(), ActionSet::new(), 0);
    let mut luck = Luck::EXPLICIT;
    loop {
        match game.actor(position) {
            Actor::Player(_) => {
                game.legal_actions(position, &mut legal);
                let action = if legal.len() > 1 {
                    decisions += 1;
                    let seed = dice.choices.clone().next_u64();
                    let mut rng = noise.next(seed, game.turn_number(position));
                    game.heuristic_action(position, &legal, &mut rng)
                } else {
                    legal.nth(Cpu::BASELINE, dice.choices.below(1))
                };
                game.play(position, &mut luck, action);
            }
            Actor::Chance => {
                let outcome = game.draw(position).pick(G::OUTCOMES, dice.draws.next_u64());
                game.apply_outcome(position, outcome);
            }
            Actor::Terminal => return decisions,
        }
    }
}

/// The policy's random numbers. Each turn starts its own stream, whatever was played before it.
#[derive(Default)]
pub struct TurnNoise(Option<(u32, Rng)>);

impl TurnNoise {
    /// The generator for one decision of that turn.
    #[inline]
    pub fn next(&mut self, seed: u64, turn: u32) -> Rng {
        let stream = match &mut self.0 {
            Some((its_turn, stream)) if *its_turn == turn => stream,
            other => &mut other.insert((turn, Rng::stream(seed, turn.into()))).1,
        };
        Rng::new(stream.next_u64())
    }
}
