//! Learning from self-play: minibatches from a replay buffer of the latest games.

use std::array::from_fn;

use meeplekit_core::{Playbook, Result, Rng, Watch, invalid};

use super::adam::Adam;
use super::episode::Experience;
use super::parameters::COMPARED;
use super::replay::{Buffer, Sample};
use crate::network::forecast::{Contenders, Forecast};
use crate::network::model::{Model, Pass};
use crate::network::{Columns, Network, Origin, Sizes};

// These were set by hand.

/// The samples of one step.
const MINIBATCH: usize = 256;
/// How often a sample is learned from, on average.
const REUSE: usize = 3;
/// The weight of an error in a comparison, whose targets have less noise than others.
const COMPARISON_WEIGHT: f32 = 2.0;
/// The most samples in the buffer: 150 to 250 MB with two players.
const BUFFER: usize = 100_000;
/// The highest learning rate from nothing, and on from a trained network.
const RATES: [f32; 2] = [1.2e-3, 4e-4];
/// The steps over which the rate rises to that. A trained network ended on a low rate, and a high
/// one would shake its weights by more than a short run can teach it.
const WARM_UPS: [f32; 2] = [200.0, 4000.0];
/// The part of the rate that is left at the end.
const LAST_RATE: f32 = 0.03;
/// The steps between updates of the mean weights, and the most steps that the mean spans.
const AVERAGE_EVERY: u64 = 8;
const AVERAGE_OVER: u64 = 1000;
/// The games after which a network counts as trained.
const TRAINED_GAMES: u64 = 2000;

/// A network in training.
pub struct Trainer {
    pub(super) origin: Origin,
    pub(super) columns: Columns,
    /// The running mean of the latest weights, which plays better than any of them.
    pub(super) mean: Model,
    pub(super) latest: Model,
    pub(super) adam: Adam,
    pub(super) buffer: Buffer,
    pub(super) run: Run,
}

/// How far a run has come.
#[derive(Default)]
pub(super) struct Run {
    /// Whether it went on from a trained network.
    pub goes_on: bool,
    /// The games and the samples that it was given.
    pub games: u64,
    pub samples: usize,
    /// The steps that the latest games are still owed, and their learning rate.
    pub steps_due: usize,
    pub rate: f32,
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
    /// Starts from nothing, or from a network for any number of players, whose layers may grow to
    /// `sizes`. The result names `command` as what made it.
    pub fn new<G: Playbook>(
        game: &G,
        start: Option<&Network>,
        sizes: Option<Sizes>,
        seed: u64,
        command: &str,
    ) -> Result<Self> {
        start.map_or(Ok(()), Network::check_name::<G>)?;
        let sizes = sizes
            .or(start.map(Network::sizes))
            .unwrap_or(Sizes::USUAL)
            .checked()?;
        // No game of self-play has this number.
        let (columns, mut rng) = (Columns::new(G::INPUTS), Rng::stream(seed, u64::MAX));
        let model = match start.map(|start| (&start.model, start.sizes())) {
            None => Model::random(columns.count(), sizes, &mut rng),
            Some((_, Sizes(first, second))) if first > sizes.0 || second > sizes.1 => {
                return Err(invalid!(
                    "layers can only grow, and the start has {first} and {second}"
                ));
            }
            Some((model, _)) => model.widened(sizes, &mut rng),
        };
        let earlier = start.map(|start| start.origin.command.as_str());
        let origin = Origin {
            game: G::NAME.to_owned(),
            players: game.players(),
            command: Vec::from_iter(earlier.into_iter().chain([command])).join("\n"),
            seed,
            games: start.map_or(0, |start| start.origin.games),
        };
        // A network from another trainer counts no games.
        let goes_on = start.is_some() && !(1..TRAINED_GAMES).contains(&origin.games);
        Ok(Self {
            origin,
            columns,
            adam: Adam::new(&model),
            latest: model.clone(),
            mean: model,
            buffer: Buffer::default(),
            run: Run {
                goes_on,
                ..Run::default()
            },
        })
    }

    /// The network so far.
    pub fn network(&self) -> Network {
        let (layout, origin) = (self.columns.layout, self.origin.clone());
        Network::new(origin, self.mean.clone(), layout, *layout.versions.end())
    }

    /// The games of this run.
    pub fn games(&self) -> u64 {
        self.run.games
    }

    /// Takes new games of its network, for [`Trainer::learn`]. The rate falls as `progress` goes
    /// from 0 to 1.
    pub fn add<G: Playbook>(
        &mut self,
        game: &G,
        games: Vec<Experience>,
        progress: f32,
    ) -> Result<Lesson> {
        let (known, mut played, mut scores) = (self.buffer.samples.len(), 0, 0.0);
        for episode in games.into_iter().flat_map(|games| games.0) {
            scores += self.buffer.push(game, &self.columns, episode)?;
            played += 1;
        }
        let (fresh, run) = (self.buffer.samples.len() - known, &mut self.run);
        self.origin.games = self.origin.games.saturating_add(played);
        (run.games, run.samples) = (run.games + played, run.samples + fresh);
        run.steps_due += (fresh * REUSE).div_ceil(MINIBATCH);
        let left = 1.0 - (1.0 - LAST_RATE) * progress.clamp(0.0, 1.0);
        run.rate = RATES[usize::from(run.goes_on)] * left;
        // A new network's targets are soon out of date, so its buffer grows with the training.
        let kept = if run.goes_on {
            BUFFER
        } else {
            (run.samples / 8).min(BUFFER)
        };
        self.buffer.keep(kept.max(fresh));
        Ok(Lesson {
            score: scores / played as f64,
            error: self.error_on_latest(fresh.min(MINIBATCH * 2)),
        })
    }

    /// Takes the steps that are due. If `watch` stops it, the next call takes the rest.
    pub fn learn(&mut self, watch: Watch) -> Result<()> {
        let mut passes = from_fn(|_| Pass::new(&self.latest));
        while self.run.steps_due > 0 {
            watch()?;
            self.step(&mut passes);
            self.run.steps_due -= 1;
        }
        Ok(())
    }

    fn error_on_latest(&self, most: usize) -> f64 {
        let (mut pass, mut squares, mut count) = (Pass::new(&self.mean), 0.0, 0.0);
        for samples in self.buffer.samples.iter().rev().take(most) {
            if let [sample] = &samples[..] {
                self.mean.forward(&sample.inputs, &mut pass);
                squares += f64::from(sample.base.errors(&pass.outputs, &sample.target).1);
                count += 1.0;
            }
        }
        (squares / count).sqrt()
    }

    fn step(&mut self, passes: &mut [Pass; COMPARED]) {
        let mut rng = Rng::stream(!self.origin.seed, self.adam.steps);
        for _ in 0..MINIBATCH {
            let samples = &self.buffer.samples[rng.below(self.buffer.samples.len())];
            for (sample, pass) in samples.iter().zip(&mut *passes) {
                self.latest.forward(&sample.inputs, pass);
            }
            let targets = match &samples[..] {
                [sample] => [sample.target; _],
                _ => aims_at_differences(samples, passes),
            };
            for ((sample, pass), target) in samples.iter().zip(&mut *passes).zip(&targets) {
                let (errors, _) = sample.base.errors(&pass.outputs, target);
                (self.latest).backward(&sample.inputs, pass, &errors, &mut self.adam.gradient);
            }
        }
        let warmth = (self.adam.steps + 1) as f32 / WARM_UPS[usize::from(self.run.goes_on)];
        let rate = self.run.rate * warmth.min(1.0);
        self.adam.step(&mut self.latest, MINIBATCH, rate);
        if self.adam.steps.is_multiple_of(AVERAGE_EVERY) {
            self.average();
        }
    }

    fn average(&mut self) {
        let span = (self.adam.steps / 30).clamp(AVERAGE_EVERY, AVERAGE_OVER);
        let weight = AVERAGE_EVERY as f32 / span as f32;
        for (means, latest) in self
            .mean
            .layers_mut()
            .into_iter()
            .zip(self.latest.layers_mut())
        {
            for (means, latest) in means.numbers_mut().zip(latest.numbers_mut()) {
                for (mean, latest) in means.iter_mut().zip(latest) {
                    *mean += weight * (*latest - *mean);
                }
            }
        }
    }
}

/// Targets for the samples of a comparison that leave their chances and their mean points as the
/// network has them.
fn aims_at_differences(samples: &[Sample], passes: &[Pass]) -> [Forecast; COMPARED] {
    let (mut targets, mut shift) = ([Forecast::default(); _], Contenders::default());
    for ((sample, pass), target) in samples.iter().zip(passes).zip(&mut targets) {
        *target = sample.base.forecast(&pass.outputs);
        for (at, shift) in shift.iter_mut().enumerate() {
            *shift += (target.points[at] - sample.target.points[at]) / samples.len() as f32;
        }
    }
    for (sample, target) in samples.iter().zip(&mut targets) {
        for (at, points) in target.points.iter_mut().enumerate() {
            *points += COMPARISON_WEIGHT * (sample.target.points[at] + shift[at] - *points);
        }
    }
    targets
}
