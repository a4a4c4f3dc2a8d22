//! What self-play hands to the trainer: positions as features, each with what it should be worth.

use meeplekit_core::{Error, Input, MAX_PLAYERS, Result, invalid, memory};

use crate::forecast::{Base, Forecast};
use crate::model::Sight;

/// The most ends of one decision that are compared.
pub(crate) const COMPARED: usize = 3;

/// Generous bounds on what one game gives and takes.
const GAME_SAMPLES: usize = 512;
const GAME_BYTES: usize = 8 << 20;

/// One position to learn from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    /// The shared inputs, and then each seat's.
    inputs: Box<[Input]>,
    /// Where the shared inputs end, and each seat's.
    ends: [u16; MAX_PLAYERS + 1],
    pub base: Base,
    pub target: Forecast,
    /// Other ends of the same decision. If there are any, only the differences between their
    /// points and this one's are to be learned.
    pub siblings: Vec<Sample>,
}

impl Sample {
    pub fn new(sight: &Sight, base: Base, target: Forecast) -> Self {
        let [a, b, c, d] = sight.seats;
        let (rows, mut end) = ([sight.shared, a, b, c, d], 0);
        Self {
            inputs: rows.concat().into(),
            ends: rows.map(|row| {
                end += row.len() as u16;
                end
            }),
            base,
            target,
            siblings: Vec::new(),
        }
    }

    pub fn sight(&self) -> Sight<'_> {
        let ends = self.ends.map(usize::from);
        Sight {
            players: self.base.players,
            shared: &self.inputs[..ends[0]],
            seats: std::array::from_fn(|seat| &self.inputs[ends[seat]..ends[seat + 1]]),
        }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let (base, target) = (&self.base, &self.target);
        bytes.extend([
            base.players as u8,
            base.has_house.into(),
            self.siblings.len() as u8,
        ]);
        bytes.extend(base.clear_lead.to_le_bytes());
        let numbers = [base.scores, base.open, target.points, target.chances];
        bytes.extend(
            numbers
                .as_flattened()
                .iter()
                .flat_map(|number| number.to_le_bytes()),
        );
        bytes.extend(self.ends.iter().flat_map(|end| end.to_le_bytes()));
        for input in &self.inputs {
            bytes.extend((input.place as u16).to_le_bytes());
            bytes.extend(input.value.to_le_bytes());
        }
        self.siblings
            .iter()
            .for_each(|sibling| sibling.write(bytes));
    }
}

/// Some games of self-play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Experience {
    pub(crate) samples: Vec<Sample>,
    pub(crate) games: u64,
    /// The sum of all players' final scores.
    pub(crate) points: i64,
}

impl Experience {
    /// Makes room for one more game: for playing it, and for its samples.
    pub(crate) fn reserve_game(&mut self) -> Result<()> {
        memory::reserve(&mut self.samples, GAME_SAMPLES)?;
        memory::ensure_room(GAME_BYTES)
    }
}

// Between processes of one version, so the bytes have no version of their own.
impl Experience {
    /// The bytes in which a worker sends it.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = [self.games.to_le_bytes(), self.points.to_le_bytes()].concat();
        for samples in self.samples.chunks(GAME_SAMPLES) {
            memory::reserve(&mut bytes, GAME_BYTES)?;
            samples.iter().for_each(|sample| sample.write(&mut bytes));
        }
        Ok(bytes)
    }

    /// Reads what [`Experience::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader(bytes);
        let mut experience = Self {
            games: u64::from_le_bytes(reader.take()?),
            points: i64::from_le_bytes(reader.take()?),
            samples: Vec::new(),
        };
        while !reader.0.is_empty() {
            if experience.samples.len().is_multiple_of(GAME_SAMPLES) {
                experience.reserve_game()?;
            }
            experience.samples.push(reader.sample(COMPARED - 1)?);
        }
        Ok(experience)
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(*first)
    }

    fn numbers<const N: usize>(&mut self) -> Result<[f32; N]> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = f32::from_le_bytes(self.take()?);
        }
        Ok(numbers)
    }

    fn sample(&mut self, most_siblings: usize) -> Result<Sample> {
        let [players, has_house, siblings] = self.take()?;
        let base = Base {
            players: players.into(),
            has_house: has_house != 0,
            clear_lead: f32::from_le_bytes(self.take()?),
            scores: self.numbers()?,
            open: self.numbers()?,
        };
        let (points, chances, mut ends) = (self.numbers()?, self.numbers()?, [0; _]);
        for end in &mut ends {
            *end = u16::from_le_bytes(self.take()?);
        }
        if !ends.is_sorted()
            || usize::from(siblings) > most_siblings
            || !(1..=MAX_PLAYERS).contains(&base.players)
        {
            return Err(damaged());
        }
        let input = |_| {
            let place = u16::from_le_bytes(self.take()?).into();
            let value = f32::from_le_bytes(self.take()?);
            Ok(Input { place, value })
        };
        Ok(Sample {
            inputs: (0..ends[MAX_PLAYERS]).map(input).collect::<Result<_>>()?,
            ends,
            base,
            target: Forecast { points, chances },
            siblings: (0..siblings)
                .map(|_| self.sample(0))
                .collect::<Result<_>>()?,
        })
    }
}

fn damaged() -> Error {
    invalid!("a worker's games arrived damaged")
}
