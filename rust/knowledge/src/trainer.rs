//! Learning from self-play: minibatches from a replay buffer of the latest games.

use std::collections::VecDeque;

use meeplekit_core::{Error, Playbook, Result, Rng, Watch};

use crate::adam::Adam;
use crate::experience::{COMPARED, Experience, Sample};
use crate::forecast::{Contenders, Forecast};
use crate::model::{Activations, Model, Shape};
use crate::{Network, Origin};

/// The samples of one step.
const MINIBATCH: usize = 256;
/// How often a sample is learned from, on average.
const REUSE: usize = 3;
/// The weight of an error in a comparison, whose targets have less noise than others.
const COMPARISON_WEIGHT: f32 = 2.0;
/// The most samples in the buffer: 150 to 250 MB with two players.
const BUFFER: usize = 100_000;
/// The first learning rate from nothing, and on from a trained network.
const RATES: [f32; 2] = [1.2e-3, 4e-4];
/// The part of it that is left at the end.
const LAST_RATE: f32 = 0.03;
/// The steps between updates of the mean weights, and the most steps that the mean spans.
const AVERAGE_EVERY: u64 = 8;
const AVERAGE_OVER: u64 = 1000;

/// A network in training.
pub struct Trainer {
    /// The running mean of the latest weights, which plays better than any of them.
    network: Network,
    latest: Model,
    adam: Adam,
    first_rate: f32,
    buffer: VecDeque<Sample>,
    /// All the samples that it was given.
    seen: usize,
    rng: Rng,
}

/// What some games showed, before they were learned from.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    /// The players' mean final score.
    pub score: f64,
    /// How far a predicted lead was from its target, in points: the root of the mean square.
    pub error: f64,
}

impl Trainer {
    /// Starts from nothing, or from a network. The result names `command` as what made it.
    pub fn new<G: Playbook>(
        game: &G,
        start: Option<&Network>,
        seed: u64,
        command: &str,
    ) -> Result<Self> {
        start.map_or(Ok(()), |start| start.check(game))?;
        // No game of self-play has this number.
        let mut rng = Rng::stream(seed, u64::MAX);
        let model = match start {
            Some(start) => start.model.clone(),
            None => Model::random(Shape::of(game), &mut rng),
        };
        let earlier = start.map(|start| start.origin.command.as_str());
        let origin = Origin {
            game: G::NAME.to_owned(),
            features: G::FEATURES_VERSION,
            players: game.players(),
            command: Vec::from_iter(earlier.into_iter().chain([command])).join("\n"),
            seed,
            games: start.map_or(0, |start| start.origin.games),
        };
        Ok(Self {
            adam: Adam::new(&model),
            latest: model.clone(),
            network: Network { origin, model },
            first_rate: RATES[usize::from(start.is_some())],
            buffer: VecDeque::new(),
            seen: 0,
            rng,
        })
    }

    /// The network so far.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Learns from new games of its network. The rate falls as `progress` goes from 0 to 1.
    pub fn learn(&mut self, games: Vec<Experience>, progress: f32, watch: Watch) -> Result<Lesson> {
        let (mut played, mut points, mut fresh) = (0, 0, 0);
        for experience in games {
            (played, points) = (played + experience.games, points + experience.points);
            fresh += experience.samples.len();
            let samples = self.buffer.len() + experience.samples.len();
            (self.buffer.try_reserve(experience.samples.len()))
                .map_err(|_| Error::OutOfMemory(samples * size_of::<Sample>()))?;
            self.buffer.extend(experience.samples);
        }
        // Early targets are soon out of date, so the buffer grows with the training.
        self.seen += fresh;
        let kept = (self.seen / 8).min(BUFFER).max(fresh);
        self.buffer.drain(..self.buffer.len().saturating_sub(kept));
        let origin = &mut self.network.origin;
        origin.games = origin.games.saturating_add(played);
        let lesson = Lesson {
            score: points as f64 / (played * origin.players as u64) as f64,
            error: self.error_on_latest(fresh.min(MINIBATCH * 2)),
        };
        let rate = self.first_rate * (1.0 - (1.0 - LAST_RATE) * progress.clamp(0.0, 1.0));
        for _ in 0..(fresh * REUSE).div_ceil(MINIBATCH) {
            watch()?;
            self.step(rate);
        }
        Ok(lesson)
    }

    fn error_on_latest(&self, most: usize) -> f64 {
        let (mut pass, mut squares, mut samples) = (Activations::ZERO, 0.0, 0.0);
        let latest = self.buffer.iter().rev().take(most);
        for sample in latest.filter(|sample| sample.siblings.is_empty()) {
            self.network
                .model
                .forward(&sample.sight(), [true; _], &mut pass);
            squares += f64::from(sample.base.errors(&pass.outputs, &sample.target).1);
            samples += 1.0;
        }
        (squares / samples).sqrt()
    }

    fn step(&mut self, rate: f32) {
        let mut passes = [Activations::ZERO; COMPARED];
        for _ in 0..MINIBATCH {
            let sample = &self.buffer[self.rng.below(self.buffer.len())];
            let all = || std::iter::once(sample).chain(&sample.siblings);
            for (sample, pass) in all().zip(&mut passes) {
                self.latest.forward(&sample.sight(), [true; _], pass);
            }
            let mut targets = [sample.target; COMPARED];
            if !sample.siblings.is_empty() {
                aim_at_differences(all(), &passes, &mut targets);
            }
            for ((sample, pass), target) in all().zip(&passes).zip(&targets) {
                let (errors, _) = sample.base.errors(&pass.outputs, target);
                self.latest
                    .backward(&sample.sight(), pass, &errors, &mut self.adam.gradient);
            }
        }
        self.adam.step(&mut self.latest, MINIBATCH, rate);
        if self.adam.steps.is_multiple_of(AVERAGE_EVERY) {
            let span = (self.adam.steps / 30).clamp(AVERAGE_EVERY, AVERAGE_OVER);
            let weight = AVERAGE_EVERY as f32 / span as f32;
            for (means, latest) in self.network.model.rows_mut().zip(self.latest.rows_mut()) {
                for (mean, latest) in means.iter_mut().zip(latest) {
                    *mean += weight * (*latest - *mean);
                }
            }
        }
    }
}

/// Sets targets for the samples of a comparison that leave their chances and their mean points as
/// the network has them.
fn aim_at_differences<'a>(
    samples: impl Iterator<Item = &'a Sample> + Clone,
    passes: &[Activations],
    targets: &mut [Forecast],
) {
    let (mut shift, count) = (Contenders::default(), samples.clone().count() as f32);
    for ((sample, pass), target) in samples.clone().zip(passes).zip(&mut *targets) {
        *target = sample.base.forecast(&pass.outputs);
        for (at, shift) in shift.iter_mut().enumerate() {
            *shift += (target.points[at] - sample.target.points[at]) / count;
        }
    }
    for (sample, target) in samples.zip(targets) {
        for (at, points) in target.points.iter_mut().enumerate() {
            *points += COMPARISON_WEIGHT * (sample.target.points[at] + shift[at] - *points);
        }
    }
}
