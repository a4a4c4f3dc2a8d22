//! The replay buffer: the latest games, with their examples as the network reads them.

use std::collections::VecDeque;

use meeplekit_core::features::Features;
use meeplekit_core::{Error, Playbook, Result};

use super::episode::{Course, Episode};
use super::parameters::COMPARED;
use crate::network::forecast::{Base, Forecast};
use crate::network::{Columns, Inputs};

/// One position to learn from.
pub(super) struct Sample {
    pub inputs: Inputs,
    pub base: Base,
    pub target: Forecast,
}

#[derive(Default)]
pub(super) struct Buffer {
    /// Each with the number of its entries among the samples.
    pub episodes: VecDeque<(Episode, usize)>,
    /// One position each, or several to compare.
    pub samples: VecDeque<Vec<Sample>>,
}

impl Buffer {
    /// Adds a game, and gives the mean of its players' final scores.
    pub fn push<G: Playbook>(
        &mut self,
        usual: &G,
        columns: &Columns,
        episode: Episode,
    ) -> Result<f64> {
        let course = Course::of(usual, &episode)?;
        let (game, players) = (course.game(usual), usual.players());
        let (mut features, mut entries) = (Features::new(G::INPUTS), Vec::new());
        for examples in (episode.examples)
            .chunk_by(|a, b| a.at == b.at && !b.turn.is_empty() && !a.turn.is_empty())
        {
            let mut samples = Vec::with_capacity(examples.len());
            for example in examples.iter().take(COMPARED) {
                let position = course.position(usual, example)?;
                game.features(&position, None, &mut features);
                samples.push(Sample {
                    inputs: Inputs::new(&features, columns, players),
                    base: Base::of(game, &position),
                    target: example.target,
                });
            }
            entries.push(samples);
        }
        (self.samples.try_reserve(entries.len()))
            .map_err(|_| Error::OutOfMemory(2 * self.samples.len() * size_of::<Vec<Sample>>()))?;
        self.episodes.push_back((episode, entries.len()));
        self.samples.extend(entries);
        let scores = game.scores(&course.state.position);
        Ok(f64::from(scores.iter().sum::<i32>()) / players as f64)
    }

    /// Forgets the oldest games, as long as so many samples are left.
    pub fn keep(&mut self, samples: usize) {
        while let Some(&(_, own)) = self.episodes.front()
            && self.samples.len() - own >= samples
        {
            self.episodes.pop_front();
            self.samples.drain(..own);
        }
    }
}
