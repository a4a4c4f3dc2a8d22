//! What the network's outputs mean: final points, and chances to win that follow from them.

use meeplekit_core::{MAX_PLAYERS, Playbook, Standing};
use meeplekit_search::Estimate;

use crate::layer::Row;
use crate::model::Outputs;

// A seat's outputs. The last three count by their mean over the seats.

/// The points that the seat has yet to gain, in clear leads.
const TO_COME: usize = 0;
/// The logarithm of what a clear lead adds to the log-odds of winning.
const SHARPNESS: usize = 1;
/// The points that the house has yet to gain, in clear leads.
const HOUSE_TO_COME: usize = 2;
/// What the house's log-odds gain beyond that, as its points spread differently from a player's.
const HOUSE_ODDS: usize = 3;

/// The part of the loss that an error common to all contenders has. It changes no choice.
const COMMON_ERROR: f32 = 0.3;
/// The weight of the chances' cross-entropy beside the points' squared error.
const CHANCE_ERROR: f32 = 0.02;

/// A number for each contender: the seats, and right after them the house, if there is one.
pub type Contenders = [f32; MAX_PLAYERS + 1];

/// The present scores, from which the network counts on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Base {
    pub players: usize,
    pub has_house: bool,
    pub clear_lead: f32,
    pub scores: Contenders,
    /// 1 for each contender whose score can still change, and 0 for the others.
    pub open: Contenders,
}

/// How a game is expected to end, or how it did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    pub points: Contenders,
    pub chances: Contenders,
}

impl Base {
    #[inline(always)]
    pub fn of<G: Playbook>(game: &G, position: &G::Position) -> Self {
        let standing = game.standing(position);
        let (players, mut scores, mut open) = (standing.players, [0.0; _], [1.0; _]);
        scores[..MAX_PLAYERS].copy_from_slice(&standing.points);
        scores[players] = standing.house.unwrap_or(0.0);
        for (seat, open) in open[..players].iter_mut().enumerate() {
            *open = f32::from(!game.has_finished(position, seat));
        }
        Self {
            players,
            has_house: standing.house.is_some(),
            clear_lead: G::CLEAR_LEAD,
            scores,
            open,
        }
    }

    #[inline]
    pub fn contenders(&self) -> usize {
        self.players + usize::from(self.has_house)
    }

    #[inline]
    fn mean(&self, outputs: &Outputs, output: usize) -> f32 {
        let seats = outputs[..self.players].iter();
        seats.map(|seat| seat.0[output]).sum::<f32>() / self.players as f32
    }

    #[inline]
    fn sharpness(&self, outputs: &Outputs) -> f32 {
        libm::expf(self.mean(outputs, SHARPNESS).clamp(-5.0, 5.0)) / self.clear_lead
    }

    /// The result of a game that ends with these scores. Tied leaders split the win.
    pub fn result(&self) -> Forecast {
        let all = &self.scores[..self.contenders()];
        let best = all.iter().copied().fold(f32::MIN, f32::max);
        let share = 1.0 / all.iter().filter(|&&score| score == best).count() as f32;
        Forecast {
            points: self.scores,
            chances: std::array::from_fn(|at| share * f32::from(all.get(at) == Some(&best))),
        }
    }

    #[inline]
    pub fn forecast(&self, outputs: &Outputs) -> Forecast {
        let mut points = self.scores;
        for seat in 0..self.players {
            points[seat] += self.clear_lead * self.open[seat] * outputs[seat].0[TO_COME];
        }
        if self.has_house {
            points[self.players] += self.clear_lead * self.mean(outputs, HOUSE_TO_COME);
        }
        self.forecast_of(points, outputs)
    }

    /// These final points, with the chances that they give where the network has those outputs.
    #[inline]
    pub fn forecast_of(&self, points: Contenders, outputs: &Outputs) -> Forecast {
        let mut chances = [0.0; _];
        if self.has_house {
            chances[self.players] = self.mean(outputs, HOUSE_ODDS);
        }
        let (sharpness, odds) = (self.sharpness(outputs), &mut chances[..self.contenders()]);
        for (odds, points) in odds.iter_mut().zip(points) {
            *odds += sharpness * points;
        }
        let best = odds.iter().copied().fold(f32::MIN, f32::max);
        for odds in odds.iter_mut() {
            *odds = libm::expf(*odds - best);
        }
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|odds| *odds /= total);
        Forecast { points, chances }
    }

    /// The gradient of the loss by each output, and the mean squared error of the leads, in points.
    /// The chances do not pull at the points, which have the less noisy targets.
    pub fn errors(&self, outputs: &Outputs, target: &Forecast) -> (Outputs, f32) {
        let (forecast, all) = (self.forecast(outputs), 0..self.contenders());
        let miss = |at: usize| forecast.points[at] - target.points[at];
        let common = all.clone().map(miss).sum::<f32>() / all.len() as f32;
        let of_points = |at| (miss(at) - (1.0 - COMMON_ERROR) * common) / self.clear_lead;
        let of_odds = |at: usize| CHANCE_ERROR * (forecast.chances[at] - target.chances[at]);
        let by_lead = |at| of_odds(at) * (forecast.points[at] - forecast.points[0]);
        let of_sharpness = self.sharpness(outputs) * all.clone().map(by_lead).sum::<f32>();

        let (mut errors, share) = ([Row::ZERO; _], 1.0 / self.players as f32);
        for (seat, Row(errors)) in errors[..self.players].iter_mut().enumerate() {
            errors[TO_COME] = self.open[seat] * of_points(seat);
            errors[SHARPNESS] = share * of_sharpness;
            if self.has_house {
                errors[HOUSE_TO_COME] = share * of_points(self.players);
                errors[HOUSE_ODDS] = share * of_odds(self.players);
            }
        }
        let squares = all
            .clone()
            .map(|at| (miss(at) - common) * (miss(at) - common));
        (errors, 2.0 * squares.sum::<f32>() / (all.len() - 1) as f32)
    }

    /// A forecast as the search takes it.
    #[inline]
    pub fn estimate(&self, forecast: &Forecast) -> Estimate {
        let by_seat = |all: &Contenders| {
            std::array::from_fn(|seat| if seat < self.players { all[seat] } else { 0.0 })
        };
        Estimate {
            standing: Standing {
                players: self.players,
                points: by_seat(&forecast.points),
                house: self.has_house.then_some(forecast.points[self.players]),
            },
            win_chances: by_seat(&forecast.chances),
        }
    }
}
