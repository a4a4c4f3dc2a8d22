//! A whole run as a safetensors file: the weights, the optimiser's moments and the buffer's games.

use meeplekit_core::{Playbook, Result, invalid};

use super::adam::Adam;
use super::episode::{self, Experience};
use super::replay::Buffer;
use super::trainer::{Run, Trainer};
use crate::network::file::{Format, Reader, Writer};

const CHECKPOINT: Format = Format {
    name: "checkpoint",
    version: 1,
};
/// The prefixes of the models beside the network itself.
const MODELS: [&str; 3] = ["latest.", "first_moment.", "second_moment."];

impl Trainer {
    /// All that [`Trainer::resume`] needs to go on to the same bits, and a `note` of the caller's.
    pub fn checkpoint(&self, note: &str) -> Result<Vec<u8>> {
        let (mut file, run) = (Writer::new(&CHECKPOINT, &self.network()), &self.run);
        let [first, second] = &self.adam.moments;
        for (prefix, model) in MODELS.iter().zip([&self.latest, first, second]) {
            file.model(prefix, model);
        }
        let episodes = self.buffer.episodes.iter().map(|(episode, _)| episode);
        file.bytes("buffer", episode::to_bytes(episodes)?);
        file.note("note", &note);
        file.note("steps", &self.adam.steps);
        file.note("goes_on", &u8::from(run.goes_on));
        file.note("run_games", &run.games);
        file.note("run_samples", &run.samples);
        file.note("steps_due", &run.steps_due);
        file.note("rate_bits", &run.rate.to_bits());
        Ok(file.finish())
    }

    /// The caller's note in a checkpoint.
    pub fn note_in(checkpoint: &[u8]) -> Result<String> {
        Ok(Reader::new(&CHECKPOINT, checkpoint)?
            .text("note")?
            .to_owned())
    }

    /// The trainer that wrote a checkpoint, for the game that it was training on.
    pub fn resume<G: Playbook>(game: &G, checkpoint: &[u8]) -> Result<Self> {
        let file = Reader::new(&CHECKPOINT, checkpoint)?;
        let network = file.network(G::INPUTS)?;
        network.check(game)?;
        let [latest, first, second] = MODELS.map(|prefix| file.model(prefix, G::INPUTS));
        let (latest, first, mut second) = (latest?, first?, second?);
        let mut buffer = Buffer::default();
        for episode in Experience::from_bytes(file.tensor("buffer")?.data())?.0 {
            buffer.push(game, &network.columns, episode)?;
        }
        let run = Run {
            goes_on: file.number::<u8>("goes_on")? != 0,
            games: file.number::<u32>("run_games")?.into(),
            samples: file.number::<u64>("run_samples")?.min(1 << 60) as usize,
            steps_due: file.number::<u32>("steps_due")? as usize,
            rate: f32::from_bits(file.number("rate_bits")?),
        };
        let mut squares = second
            .layers_mut()
            .into_iter()
            .flat_map(|layer| layer.numbers_mut().flatten());
        let is_sound = squares.all(|square| *square >= 0.0);
        drop(squares);
        if !is_sound
            || [&latest, &first, &second].map(|model| model.sizes()) != [network.sizes(); 3]
            || buffer.samples.is_empty() && run.steps_due > 0
            || !(0.0..1.0).contains(&run.rate)
        {
            return Err(invalid!(
                "the checkpoint is damaged: its parts do not fit together"
            ));
        }
        let adam = Adam {
            steps: file.number::<u64>("steps")?.min(1 << 60),
            moments: [first, second],
            ..Adam::new(&latest)
        };
        Ok(Self {
            origin: network.origin,
            columns: network.columns,
            mean: network.model,
            latest,
            adam,
            buffer,
            run,
        })
    }
}
