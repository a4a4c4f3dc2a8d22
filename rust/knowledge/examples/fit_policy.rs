//! Fits a game's playout policy, on from its present weights: `make policies`.
//!
//! An evolution strategy (Salimans and others, 2017): each random change plays the same deals as
//! its opposite, and the weights move towards whichever leads by more. The file is written only if
//! the result clearly beats the present weights on fresh deals.

use std::process::ExitCode;

use meeplekit_core::{
    ActionSet, Actor, Field, Luck, Playbook, Rng, Setup, State, Weights, cpu, json,
};
use meeplekit_games::each_game;
use meeplekit_search::step;

/// The pairs of opposite changes in one generation, and the games that each change plays.
const PAIRS: usize = 32;
const GAMES: u64 = 32;
/// A change's spread, as a part of each weight's size, and the part of it that a generation moves.
const SPREAD: f32 = 0.2;
const STRIDE: f32 = 0.5;
const FINAL_GAMES: u64 = 20_000;

/// The lead of `weights` in one game against the present ones.
fn lead<G: Playbook>(game: &G, weights: &G::Weights, deal: u64) -> f32 {
    let seat = (deal % game.players() as u64) as usize;
    let mut state = State::new(game, game.start(), Luck::seeded(deal));
    let (mut legal, mut rng) = (ActionSet::new(), Rng::stream(deal, 0));
    while let Actor::Player(player) = game.actor(&state.position) {
        step::list(game, &state, &mut legal);
        let weights = if player == seat {
            weights
        } else {
            game.weights()
        };
        let action = match legal.len() {
            1 => legal.nth(cpu::Cpu::BASELINE, 0),
            _ => cpu::dispatch(
                #[inline(always)]
                |cpu| game.weighted_action(weights, &state.position, &legal, cpu, &mut rng),
            ),
        };
        step::play(game, &mut state, action);
    }
    game.standing(&state.position).margin(seat)
}

/// The present weights, each moved by its part of `shift` times its size.
fn shifted<G: Playbook>(game: &G, shift: impl Iterator<Item = f32>) -> G::Weights {
    let (mut weights, mut shift) = (game.weights().clone(), shift);
    weights.replace_each(&mut |weight| {
        let moved = weight + shift.next().unwrap_or(0.0) * (weight.abs() + 0.05);
        (moved * 1000.0).round() / 1000.0
    });
    weights
}

fn fit<G: Playbook>(game: &G, generations: usize) -> G::Weights {
    let (mut shift, mut rng) = (Vec::new(), Rng::new(0));
    game.weights().clone().replace_each(&mut |weight| {
        shift.push(0.0);
        weight
    });
    for generation in 0..generations {
        let (mut slope, mut squares) = (vec![0.0; shift.len()], f32::MIN_POSITIVE);
        for _ in 0..PAIRS {
            let change: Vec<f32> = shift
                .iter()
                .map(|_| [-SPREAD, SPREAD][rng.below(2)])
                .collect();
            let first = rng.next_u64() / 2;
            let [up, down] = [1.0, -1.0].map(|sign| {
                let weights = shifted(
                    game,
                    shift.iter().zip(&change).map(|(at, by)| at + sign * by),
                );
                (first..first + GAMES)
                    .map(|deal| lead(game, &weights, deal))
                    .sum::<f32>()
            });
            squares += (up - down) * (up - down);
            for (slope, change) in slope.iter_mut().zip(change) {
                *slope += (up - down) * change;
            }
        }
        let left = 1.0 - generation as f32 / generations as f32;
        for (shift, slope) in shift.iter_mut().zip(slope) {
            *shift += left * STRIDE * slope / (squares * PAIRS as f32).sqrt();
        }
    }
    shifted(game, shift.into_iter())
}

fn run<G: Playbook>(players: u8, generations: usize, path: &str) -> Result<(), String> {
    let game = G::new(&Field::new("", &json!({"players": players}))).map_err(|e| e.to_string())?;
    let weights = fit(&game, generations);
    let gain = |deal| lead(&game, &weights, deal) - lead(&game, game.weights(), deal);
    let (gains, games): (Vec<f32>, _) = ((0..FINAL_GAMES).map(gain).collect(), FINAL_GAMES as f32);
    let mean = gains.iter().sum::<f32>() / games;
    let error = gains
        .iter()
        .map(|gain| (gain - mean).powi(2))
        .sum::<f32>()
        .sqrt()
        / games;
    println!(
        "{}, {players} players: the lead gains {mean:.2} ± {:.2}",
        G::NAME,
        2.0 * error
    );
    if mean <= 2.0 * error {
        println!("{path} stays as it is");
        return Ok(());
    }
    let text = format!(
        "//! Written by `make policies`.\n\nuse super::weights::Weights;\n\n\
         pub const WEIGHTS: Weights = {weights:?};\n"
    );
    std::fs::write(path, text).map_err(|error| format!("{path}: {error}"))
}

fn dispatch(arguments: &[String]) -> Option<Result<(), String>> {
    let [name, players, generations, path] = arguments else {
        return None;
    };
    let runs = each_game!(G => (G::NAME, run::<G> as fn(u8, usize, &str) -> _));
    let (_, run) = runs.into_iter().find(|(known, _)| known == name)?;
    Some(run(players.parse().ok()?, generations.parse().ok()?, path))
}

fn main() -> ExitCode {
    let usage = || Err("usage: fit_policy GAME PLAYERS GENERATIONS FILE".to_owned());
    let outcome = dispatch(&Vec::from_iter(std::env::args().skip(1))).unwrap_or_else(usage);
    outcome
        .inspect_err(|cause| eprintln!("{cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
