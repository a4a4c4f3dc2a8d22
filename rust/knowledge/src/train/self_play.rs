//! Games of a network's bot against itself, with some moves that the bot would not make.

use std::array::from_fn;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Luck, MAX_PLAYERS, Playbook, Player, Result, Rng, State, Watch, memory,
};
use meeplekit_search::{Bot, BotSpec, Seat, ends_turn, play_game, policy_action};

use super::episode::{Course, Episode, Experience};
use super::luck::Teacher;
use super::parameters::{POLICY_GAMES, beam};
use super::targets::examples;
use crate::network::forecast::Contenders;
use crate::network::{Forecaster, Network};

/// One step in this many is random, so that the network also knows what bad moves lead to.
const EXPLORE: usize = 40;

/// How much of self-play is other than the network against itself in the game as it is given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mix {
    /// The share of seats that follow the playout policy for a whole game, which shows the network
    /// plans too long to find by luck.
    pub guided: f64,
    /// The share of games that are [`Playbook::varied`].
    pub varied: f64,
}

fn seats<'a, G: Playbook>(
    game: &G,
    knowledge: &'a Forecaster<G>,
    rng: &mut Rng,
) -> Vec<Seat<'a, G>> {
    let spec = BotSpec::Greedy {
        temperature: 0.0,
        width: Some(beam::<G>()),
    };
    let seat = |_| Seat {
        spec,
        knowledge,
        seed: rng.next_u64(),
    };
    (0..game.players()).map(seat).collect()
}

/// Plays the games with these numbers. Each depends on the network, the seed and its number alone.
pub fn self_play<G: Playbook>(
    usual: &G,
    network: &Arc<Network>,
    seed: u64,
    games: Range<u64>,
    Mix { guided, varied }: Mix,
    watch: Watch,
) -> Result<Experience> {
    let mut episodes = Vec::new();
    for number in games {
        let mut rng = Rng::stream(seed, number);
        let mut episode = Episode {
            seed: rng.next_u64(),
            is_varied: rng.unit() < varied,
            ..Episode::default()
        };
        let deal = Course::of(usual, &episode)?;
        let game = deal.game(usual);
        let teacher = Teacher {
            game,
            forecaster: &Forecaster::new(network.clone(), game)?,
            games: network.origin.games,
            watch,
        };
        let seats = seats(game, teacher.forecaster, &mut rng);
        let mut explorer = Explorer {
            teacher: &teacher,
            guided: from_fn(|_| rng.unit() < guided),
            rng: &mut rng,
            due: VecDeque::new(),
            played: 0,
            regrets: Vec::new(),
        };
        let mut coach = |state: &State<G>, bot: &mut Bot| explorer.step(state, bot);
        play_game(
            game,
            deal.state,
            &seats,
            Some(&mut coach),
            &mut episode.actions,
            watch,
        )?;
        let (regrets, course) = (explorer.regrets, Course::of(usual, &episode)?);
        episode.examples = examples(&teacher, &course, &regrets, &mut rng)?;
        memory::push(&mut episodes, episode)?;
    }
    Ok(Experience(episodes))
}

/// The mean lead of the network's moves over the playout policy in every other seat, and over the
/// house. The deals are always the same, so that two networks compare well.
pub fn trial<G: Playbook>(
    game: &G,
    network: &Arc<Network>,
    games: u64,
    watch: Watch,
) -> Result<f64> {
    let (forecaster, mut leads) = (Forecaster::new(network.clone(), game)?, 0.0);
    for number in 0..games {
        let (seat, mut rng) = ((number % game.players() as u64) as Player, Rng::new(number));
        let start = State::new(game, game.start(), Luck::seeded(rng.next_u64()));
        let seats = seats(game, &forecaster, &mut rng);
        let mut coach = |state: &State<G>, bot: &mut Bot| match state.mover(game)? == seat {
            true => bot.step(game, &forecaster, state, watch),
            false => policy_action(game, state, &mut rng),
        };
        let end = play_game(
            game,
            start,
            &seats,
            Some(&mut coach),
            &mut Vec::new(),
            watch,
        )?;
        leads += f64::from(end.standing.margin(seat));
    }
    Ok(leads / games as f64)
}

/// Plays the bots' turns, or now and then others, and notes what those cost.
struct Explorer<'a, G: Playbook> {
    teacher: &'a Teacher<'a, G>,
    /// The seats that follow the policy.
    guided: [bool; MAX_PLAYERS],
    rng: &'a mut Rng,
    /// The rest of the turn that it has chosen.
    due: VecDeque<Action>,
    played: usize,
    /// The number of each action that left the bot's turn, and the points that each contender lost.
    regrets: Vec<(usize, Contenders)>,
}

impl<G: Playbook> Explorer<'_, G> {
    fn step(&mut self, state: &State<G>, bot: &mut Bot) -> Result<Action> {
        if self.due.is_empty() {
            self.due = self.turn(&state.position, bot)?.into();
        }
        self.played += 1;
        Ok(self.due.pop_front().expect("a turn has an action"))
    }

    fn turn(&mut self, start: &G::Position, bot: &mut Bot) -> Result<Vec<Action>> {
        let (teacher, game) = (self.teacher, self.teacher.game);
        if teacher.games < POLICY_GAMES {
            return Ok(vec![match self.rng.below(EXPLORE) {
                0 => self.random_action(start),
                _ => policy_action(game, &State::explicit(*start), self.rng)?,
            }]);
        }
        let mut plan = |state: &State<G>| bot.turn(game, teacher.forecaster, state, teacher.watch);
        let best = finished(game, start, Vec::new(), &mut plan)?;
        let (step, played) = if self.guided[State::explicit(*start).mover(game)?] {
            let mut follow = |state: &State<G>| Ok(vec![policy_action(game, state, self.rng)?]);
            (0, finished(game, start, Vec::new(), &mut follow)?)
        } else if let Some(step) = (0..best.len()).find(|_| self.rng.below(EXPLORE) == 0) {
            let random = self.random_action(&game.after(start, &best[..step]));
            (
                step,
                finished(game, start, [&best[..step], &[random]].concat(), &mut plan)?,
            )
        } else {
            return Ok(best);
        };
        let [of_best, of_played] =
            [&best, &played].map(|turn| teacher.points(&game.after(start, turn)));
        (self.regrets).push((
            self.played + step,
            from_fn(|at| of_best[at] - of_played[at]),
        ));
        Ok(played)
    }

    fn random_action(&mut self, position: &G::Position) -> Action {
        let mut legal = ActionSet::new();
        self.teacher.game.legal_actions(position, &mut legal);
        legal.nth(Cpu::BASELINE, self.rng.below(legal.len()))
    }
}

/// `actions`, and as many `more` as it takes to end the turn at `start`.
fn finished<G: Playbook>(
    game: &G,
    start: &G::Position,
    mut actions: Vec<Action>,
    more: &mut dyn FnMut(&State<G>) -> Result<Vec<Action>>,
) -> Result<Vec<Action>> {
    let mut position = game.after(start, &actions);
    while !ends_turn(game, start, &position) {
        let run = more(&State::explicit(position))?;
        position = game.after(&position, &run);
        actions.extend(run);
    }
    Ok(actions)
}
