//! Whole games between built-in bots.

use std::time::Instant;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, MAX_PLAYERS, Playbook, Result, Standing, State, Watch,
};

use crate::bot::{Bot, BotSpec};
use crate::knowledge::Knowledge;

/// Who takes a seat for one game.
pub struct Seat<'a, G> {
    /// How the bot plays.
    pub spec: BotSpec,
    /// What it judges positions by.
    pub knowledge: &'a dyn Knowledge<G>,
    /// The source of all its luck.
    pub seed: u64,
}

/// What is asked for each action in place of the mover's bot, to watch that bot or to overrule it.
pub type Coach<'a, G> = &'a mut dyn FnMut(&State<G>, &mut Bot) -> Result<Action>;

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
    mut coach: Option<Coach<G>>,
    actions: &mut Vec<Action>,
    watch: Watch,
) -> Result<PlayedGame> {
    watch()?;
    let mut bots: Vec<_> = seats.iter().map(|at| Bot::new(at.spec, at.seed)).collect();
    let (cpu, mut legal) = (Cpu::current(), ActionSet::new());
    // Reading the clock costs as much as a random move. So it is read once a turn; or, among
    // random bots, once a game, whose time they share by their moves.
    let all_random = seats.iter().all(|at| matches!(at.spec, BotSpec::Random));
    let (mut seconds, mut moves) = ([0.0; MAX_PLAYERS], [0u32; MAX_PLAYERS]);
    let mut clock = Instant::now();
    while let Actor::Player(player) = game.actor(&state.position) {
        let (seat, bot) = (&seats[player], &mut bots[player]);
        let action = match (&mut coach, &seat.spec) {
            (Some(coach), _) => coach(&state, bot)?,
            (None, BotSpec::Random) => {
                game.legal_actions(&state.position, &mut legal);
                bot.random_action(&legal, cpu)
            }
            (None, _) => bot.step(game, seat.knowledge, &state, watch)?,
        };
        state.play_unchecked(game, action);
        actions.push(action);
        moves[player] += 1;
        if !all_random && game.actor(&state.position) != Actor::Player(player) {
            let now = Instant::now();
            seconds[player] += (now - clock).as_secs_f64();
            clock = now;
        }
    }
    if all_random {
        let each = clock.elapsed().as_secs_f64() / f64::from(moves.iter().sum::<u32>().max(1));
        seconds = moves.map(|count| each * f64::from(count));
    }
    Ok(PlayedGame {
        standing: game.standing(&state.position),
        seconds,
    })
}
