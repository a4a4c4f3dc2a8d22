//! The caller's own network, which judges positions in batches from their observations.

use meeplekit_batch::Reward;
use meeplekit_core::memory::reserved;
use meeplekit_core::{Action, ActionSet, Game, MAX_PLAYERS, Player, Result, cpu, invalid};

use crate::knowledge::Knowledge;

/// A function from observations and masks to priors and values.
pub trait Evaluator: Sync {
    /// Hands `read` the answer for `leaves`, which it may thus borrow from wherever it lies.
    fn evaluate(&self, leaves: Leaves, read: &mut dyn FnMut(Answer) -> Result<()>) -> Result<()>;

    /// What a finished game is worth, on the scale of the values.
    fn reward(&self) -> Reward;
}

/// What judges a search's positions.
pub struct Judge<'a, G> {
    /// It judges unless there is an evaluator.
    pub knowledge: &'a dyn Knowledge<G>,
    /// The caller's own network.
    pub evaluator: Option<&'a dyn Evaluator>,
}

impl<G> Clone for Judge<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Judge<'_, G> {}

impl<'a, G> From<&'a dyn Knowledge<G>> for Judge<'a, G> {
    fn from(knowledge: &'a dyn Knowledge<G>) -> Self {
        Self {
            knowledge,
            evaluator: None,
        }
    }
}

/// Positions that wait for the evaluator, a row each, as their player to move sees them.
pub struct Leaves {
    /// How many there are.
    pub len: usize,
    /// The length of an observation.
    pub width: usize,
    /// Their observations.
    pub observations: Vec<i16>,
    /// Their masks.
    pub masks: Vec<i8>,
}

impl Leaves {
    /// Room for `rows` leaves whose observations have that width.
    pub(crate) fn with_room<G: Game>(rows: usize, width: usize) -> Result<Self> {
        Ok(Self {
            len: 0,
            width,
            observations: reserved(rows.saturating_mul(width))?,
            masks: reserved(rows.saturating_mul(G::ACTIONS))?,
        })
    }

    pub(crate) fn push<G: Game>(
        &mut self,
        game: &G,
        position: &G::Position,
        mover: Player,
        legal: &ActionSet,
    ) {
        let observation = new_row(&mut self.observations, self.width);
        game.observe(position, mover, observation);
        let mask = new_row(&mut self.masks, G::ACTIONS);
        legal
            .iter()
            .for_each(|action| mask[usize::from(action)] = 1);
        self.len += 1;
    }
}

/// Adds a row just before it is written, so that it is zeroed in the cache.
fn new_row<T: Copy + Default>(rows: &mut Vec<T>, width: usize) -> &mut [T] {
    let start = rows.len();
    rows.resize(start + width, T::default());
    &mut rows[start..]
}

/// A row of weights over all ids for each leaf, at any positive scale.
#[derive(Clone, Copy)]
pub enum Priors<'a> {
    /// As networks give them.
    Single(&'a [f32]),
    /// These may be too small or too large for the above until they are scaled.
    Double(&'a [f64]),
}

/// What an evaluator says of some leaves.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// How promising each action is.
    pub priors: Priors<'a>,
    /// A row of values for each leaf, its mover's first.
    pub values: &'a [f32],
}

impl Answer<'_> {
    /// Refuses numbers that a search cannot use.
    pub(crate) fn check(&self, actions: usize, players: usize) -> Result<()> {
        let wanted = "finite and not negative";
        match self.priors {
            Priors::Single(priors) => check("priors", priors, actions, wanted, |prior| {
                (0.0..f32::INFINITY).contains(&prior)
            }),
            Priors::Double(priors) => check("priors", priors, actions, wanted, |prior| {
                (0.0..f64::INFINITY).contains(&prior)
            }),
        }?;
        check("values", self.values, players, "finite", f32::is_finite)
    }

    /// The values of that row by seat.
    pub(crate) fn values(&self, row: usize, mover: Player, players: usize) -> [f32; MAX_PLAYERS] {
        let mut by_seat = [0.0; MAX_PLAYERS];
        by_seat[..players].copy_from_slice(&self.values[row * players..][..players]);
        by_seat[..players].rotate_right(mover);
        by_seat
    }

    /// Fills `out` with the priors of the `legal` actions, from the row that starts at `start`,
    /// scaled to sum to 1; even if all are 0.
    pub(crate) fn priors(&self, start: usize, legal: &[Action], out: &mut Vec<f32>) {
        let cells = legal.iter().map(|&action| start + usize::from(action));
        out.clear();
        match self.priors {
            Priors::Single(priors) => out.extend(cells.map(|cell| priors[cell])),
            Priors::Double(priors) => {
                let greatest = cells.clone().map(|cell| priors[cell]).fold(0.0, f64::max);
                let unit = if greatest > 0.0 { greatest } else { 1.0 };
                out.extend(cells.map(|cell| (priors[cell] / unit) as f32));
            }
        }
        let sum: f64 = out.iter().copied().map(f64::from).sum();
        let (scale, even) = (1.0 / sum, 1.0 / out.len() as f64);
        for prior in out {
            *prior = if sum > 0.0 {
                f64::from(*prior) * scale
            } else {
                even
            } as f32;
        }
    }
}

fn check<T: Copy + std::fmt::Display>(
    name: &str,
    cells: &[T],
    width: usize,
    wanted: &str,
    sound: impl Fn(T) -> bool,
) -> Result<()> {
    // A count with no early exit is vector code.
    let count = |cells: &[T]| {
        cells
            .iter()
            .map(|&cell| u32::from(!sound(cell)))
            .sum::<u32>()
    };
    let all_sound = cpu::dispatch(
        #[inline(always)]
        |_| cells.chunks(1 << 16).all(|cells| count(cells) == 0),
    );
    if all_sound {
        return Ok(());
    }
    let at = (cells.iter().position(|&cell| !sound(cell))).expect("one is unsound");
    let (row, column, cell) = (at / width, at % width, cells[at]);
    Err(invalid!(
        "the evaluator's {name} must be {wanted}, but {name}[{row}, {column}] is {cell}"
    ))
}
