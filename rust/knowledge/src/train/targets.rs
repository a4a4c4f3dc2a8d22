//! The TD(λ) targets that a game gives.

use meeplekit_core::{Actor, Playbook, Result, Rng};
use meeplekit_search::ends_turn;

use super::episode::{Course, Example};
use super::luck::{Teacher, add};
use super::parameters::{POLICY_GAMES, draws};
use crate::network::forecast::{Base, Contenders};

/// λ for the points, at first and in the long run: the better a network is, the more its own
/// forecast is worth.
const LAMBDA: [f32; 2] = [0.75, 0.55];
/// The games after which it is half way.
const LAMBDA_GAMES: f32 = 4000.0;
/// λ for the chances, which must be true and not only rank moves.
const CHANCES_LAMBDA: f32 = 0.95;
/// The most positions of one game that are learned from. More would repeat each other.
const SAMPLES_A_GAME: usize = 96;
/// Of the positions between two draws, which few callers ask about, one in this many may be.
const BETWEEN_DRAWS: usize = 32;

/// A position at rest that a game went through.
struct Moment {
    at: usize,
    /// Whether a draw or a change of turn led to it, which makes it a step of the TD(λ) return.
    is_td_step: bool,
    /// The points that random or guided moves and bad luck since the moment before cost each
    /// contender. They are added to the targets, which so describe the best play, with far less noise.
    corrections: Contenders,
}

/// What there is to learn from a game. `regrets` are by the number of the action.
pub(super) fn examples<G: Playbook>(
    teacher: &Teacher<G>,
    course: &Course<G>,
    regrets: &[(usize, Contenders)],
    rng: &mut Rng,
) -> Result<Vec<Example>> {
    let (game, positions) = (teacher.game, &course.positions);
    let mut examples = Vec::new();
    if draws::<G>() > 1 && teacher.games >= POLICY_GAMES {
        for (at, pair) in (1..).zip(positions.windows(2)) {
            if ends_turn(game, &pair[0], &pair[1])
                && matches!(game.actor(&pair[1]), Actor::Player(_))
            {
                examples.extend(teacher.comparison(at, &pair[1], rng)?);
            }
        }
    }
    let youth = LAMBDA_GAMES / (LAMBDA_GAMES + teacher.games as f32);
    let lambda = LAMBDA[1] + youth * (LAMBDA[0] - LAMBDA[1]);
    let moments = moments(teacher, course, regrets, rng);
    let end = Base::of(game, &course.state.position);
    let (mut target, mut wanted) = (end.result(), SAMPLES_A_GAME);
    for (left, moment) in moments.iter().enumerate().rev() {
        if left + 1 < moments.len() && rng.below(left + 1) < wanted {
            wanted -= 1;
            let (at, turn) = (moment.at as u16, Vec::new());
            examples.push(Example { at, turn, target });
        }
        if moment.is_td_step {
            let forecast = teacher.forecaster.forecast(game, &positions[moment.at]);
            for at in 0..end.contenders() {
                target.points[at] += (1.0 - lambda) * (forecast.points[at] - target.points[at]);
                target.chances[at] +=
                    (1.0 - CHANCES_LAMBDA) * (forecast.chances[at] - target.chances[at]);
            }
        }
        add(&mut target.points, 1.0, moment.corrections);
    }
    Ok(examples)
}

/// The last is the end of the game.
fn moments<G: Playbook>(
    teacher: &Teacher<G>,
    Course {
        positions, places, ..
    }: &Course<G>,
    regrets: &[(usize, Contenders)],
    rng: &mut Rng,
) -> Vec<Moment> {
    let game = teacher.game;
    let is_draw = |at: usize| game.actor(&positions[at]) == Actor::Chance;
    // By the place of the position that the move, or the first of the draws, led to.
    let mut costs = vec![Contenders::default(); positions.len()];
    for &(action, regret) in regrets {
        costs[places[action]] = regret;
    }
    let mut moments = Vec::new();
    let (mut is_td_step, mut corrections) = (false, Contenders::default());
    for at in 1..positions.len() {
        let (before, now, drew) = (&positions[at - 1], &positions[at], is_draw(at - 1));
        if draws::<G>() > 1 && drew && (at == 1 || !is_draw(at - 2)) {
            let settled = (at..).find(|&later| !is_draw(later)).expect("a game ends");
            costs[at] = teacher.control_variate(before, &positions[settled], rng);
        }
        add(&mut corrections, 1.0, costs[at]);
        is_td_step |= drew || game.turn_number(now) != game.turn_number(before);
        if game.is_at_rest(now) && (!(drew && is_draw(at)) || rng.below(BETWEEN_DRAWS) == 0) {
            moments.push(Moment {
                at,
                is_td_step: std::mem::take(&mut is_td_step),
                corrections: std::mem::take(&mut corrections),
            });
        }
    }
    moments
}
