//! Whole games between built-in bots.

use std::time::Instant;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, MAX_PLAYERS, Playbook, Result, Standing, State, Watch,
};

use crate::bots::{Bot, BotSpec};
use crate::knowledge::Knowledge;
use crate::step;

/// Who takes a seat for one game.
pub struct Seat<'a, G> {
    /// How the bot plays.
    pub spec: BotSpec,
    /// What it judges positions by.
    pub knowledge: &'a dyn Knowledge<G>,
    /// The source of all its luck.
    pub seed: u64,
}

/// A finished game.
pub struct PlayedGame {
    /// The final points.
    pub standing: Standing,
    /// The time that each seat's turns took.
    pub seconds: [f64; MAX_PLAYERS],
}

/// Plays a seeded state to its end with a bot in each seat, and appends their moves to `actions`.
///
/// The bots are handed the true state, as each reads no more of it than its own view.
pub fn play_game<G: Playbook>(
    game: &G,
    mut state: State<G>,
    seats: &[Seat<G>],
    actions: &mut Vec<Action>,
    watch: Watch,
) -> Result<PlayedGame> {
    watch()?;
    let mut bots: Vec<_> = seats.iter().map(|at| Bot::new(at.spec, at.seed)).collect();
    let (cpu, mut legal) = (Cpu::current(), ActionSet::new());
    let (mut seconds, mut clock) = ([0.0; MAX_PLAYERS], Instant::now());
    while let Actor::Player(player) = game.actor(&state.position) {
        let (seat, bot) = (&seats[player], &mut bots[player]);
        // Reading the clock costs as much as a random move, so it is read once a turn.
        while game.actor(&state.position) == Actor::Player(player) {
            let action = match seat.spec {
                BotSpec::Random => {
                    step::list_at(game, &state.position, &mut legal);
                    bot.random_action(&legal, cpu)
                }
                _ => bot.step(game, seat.knowledge, &state, watch)?,
            };
            step::play(game, &mut state, action);
            actions.push(action);
        }
        let now = Instant::now();
        seconds[player] += (now - clock).as_secs_f64();
        clock = now;
    }
    Ok(PlayedGame {
        standing: game.standing(&state.position),
        seconds,
    })
}
