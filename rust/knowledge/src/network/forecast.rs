//! What the network's outputs mean: final points, and chances to win that follow from them.

use std::array::from_fn;
use std::f32::consts::{LN_2, LOG2_E};

use meeplekit_core::{MAX_PLAYERS, Playbook, Standing};
use meeplekit_search::Estimate;

use super::model::Outputs;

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

/// How points become chances in one position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    contenders: u32,
    /// What a point adds to the log-odds of winning.
    sharpness: f32,
    /// What the last contender gains beyond that, if it is the house.
    house: f32,
}

impl Odds {
    /// These final points, with their chances.
    #[inline]
    pub fn forecast(&self, points: Contenders) -> Forecast {
        let mut chances = points.map(|points| self.sharpness * points);
        let (odds, nobody) = chances.split_at_mut(self.contenders as usize);
        nobody.fill(0.0);
        odds[odds.len() - 1] += self.house;
        let best = odds.iter().copied().fold(f32::MIN, f32::max);
        for odds in odds.iter_mut() {
            *odds = exp(*odds - best);
        }
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|odds| *odds /= total);
        Forecast { points, chances }
    }
}

/// `e` to the power of `x`, up to 88, within a few millionths. Unlike the libraries' it has no
/// branch, and it gives the same bits on every machine.
#[inline(always)]
fn exp(x: f32) -> f32 {
    /// Adding this leaves a whole number in a float's low bits.
    const NO_FRACTION: f32 = 12_582_912.0;
    let x = if x > -87.0 { x } else { -87.0 };
    let shifted = x * LOG2_E + NO_FRACTION;
    let r = x - (shifted - NO_FRACTION) * LN_2;
    let r2 = r * r;
    let series = (1.0 + r) + r2 * ((0.5 + r / 6.0) + r2 * ((1.0 / 24.0 + r / 120.0) + r2 / 720.0));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

impl Forecast {
    /// As the search takes it.
    #[inline]
    pub fn estimate<G: Playbook>(&self, game: &G) -> Estimate {
        let players = game.players();
        let by_seat =
            |all: &Contenders| from_fn(|seat| if seat < players { all[seat] } else { 0.0 });
        Estimate {
            standing: Standing {
                players,
                points: by_seat(&self.points),
                house: G::HOUSE.map(|_| self.points[players]),
            },
            win_chances: by_seat(&self.chances),
        }
    }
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
        seats.map(|seat| seat[output]).sum::<f32>() / self.players as f32
    }

    #[inline]
    pub fn odds(&self, outputs: &Outputs) -> Odds {
        Odds {
            contenders: self.contenders() as u32,
            sharpness: exp(self.mean(outputs, SHARPNESS).clamp(-5.0, 5.0)) / self.clear_lead,
            house: f32::from(self.has_house) * self.mean(outputs, HOUSE_ODDS),
        }
    }

    /// The result of a game that ends with these scores. Tied leaders split the win.
    pub fn result(&self) -> Forecast {
        let all = &self.scores[..self.contenders()];
        let best = all.iter().copied().fold(f32::MIN, f32::max);
        let share = 1.0 / all.iter().filter(|&&score| score == best).count() as f32;
        Forecast {
            points: self.scores,
            chances: from_fn(|at| share * f32::from(all.get(at) == Some(&best))),
        }
    }

    #[inline]
    pub fn points(&self, outputs: &Outputs) -> Contenders {
        let mut points = self.scores;
        for seat in 0..self.players {
            points[seat] += self.clear_lead * self.open[seat] * outputs[seat][TO_COME];
        }
        if self.has_house {
            points[self.players] += self.clear_lead * self.mean(outputs, HOUSE_TO_COME);
        }
        points
    }

    pub fn forecast(&self, outputs: &Outputs) -> Forecast {
        self.odds(outputs).forecast(self.points(outputs))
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
        let of_sharpness = self.odds(outputs).sharpness * all.clone().map(by_lead).sum::<f32>();

        let (mut errors, share) = (Outputs::default(), 1.0 / self.players as f32);
        for (seat, errors) in errors[..self.players].iter_mut().enumerate() {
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
}

#[test]
fn exp_is_close_to_the_librarys() {
    for x in (-860..50).map(|tenths| tenths as f32 / 10.0) {
        assert!((exp(x) / libm::expf(x) - 1.0).abs() < 5e-6, "{x}");
    }
    assert_eq!(exp(0.0), 1.0);
}
