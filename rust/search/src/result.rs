//! What searches find.

use meeplekit_core::{Action, Rng};

use crate::knowledge::Estimate;

/// A turn up to its end or its first draw, as a beam or a search rates it. Inside a search it may
/// stop short, and then stands for the best way to go on.
#[derive(Clone, Debug, Default)]
pub struct RatedTurn {
    /// Its actions.
    pub actions: Vec<Action>,
    /// What it is worth to the mover. A beam gives their lead in points.
    pub value: f32,
    /// The positions that were judged for it.
    pub work: u64,
    /// How the game is expected to end after it, where that is known.
    pub estimate: Option<Estimate>,
    /// Whether the value and the estimate are exact.
    pub is_exact: bool,
    /// Whether it is known that no turn is better.
    pub proven: bool,
    /// The next turn, as far as the search expects it.
    pub reply: Vec<Action>,
}

impl RatedTurn {
    pub(crate) fn new(actions: Vec<Action>, value: f32) -> Self {
        Self {
            actions,
            value,
            ..Self::default()
        }
    }

    pub(crate) fn forecast(
        actions: Vec<Action>,
        value: f32,
        estimate: Estimate,
        work: u64,
    ) -> Self {
        Self {
            work,
            estimate: Some(estimate),
            ..Self::new(actions, value)
        }
    }

    /// The simulations that its value rests on.
    pub fn simulations(&self) -> u64 {
        (self.work / crate::budget::EVALUATIONS_PER_SIMULATION).max(1)
    }
}

/// The turn that a bot means to play, and those that it weighed.
#[derive(Default)]
pub(crate) struct Plan {
    pub turn: Vec<Action>,
    /// Each with the logarithm of its weight in the bot's policy.
    pub weighed: Vec<(Vec<Action>, f64)>,
}

impl Plan {
    /// The turn at `chosen` among `turns`, the first of which is the best. A turn is `e` times less
    /// likely in the policy if its value is lower by `temperature`.
    pub fn among(turns: Vec<RatedTurn>, chosen: usize, temperature: f32) -> Self {
        let (best, turn) = (turns[0].value, turns[chosen].actions.clone());
        // A ranking also weighs how well a value is known, so the others stay just behind its first.
        let weigh = |(rank, turn): (usize, RatedTurn)| {
            let most = if rank == 0 { 0.0 } else { -0.1 };
            (
                turn.actions,
                f64::from((turn.value - best) / temperature).min(most),
            )
        };
        let weighed = turns.into_iter().enumerate().map(weigh).collect();
        Self { turn, weighed }
    }

    /// The probability of each action after so many `steps` of the turn: by the best turn that it
    /// goes on with.
    pub fn policy(&self, steps: usize) -> Vec<(Action, f32)> {
        let mut logits: Vec<(Action, f64)> = Vec::new();
        for (turn, logit) in &self.weighed {
            let Some(&[action, ..]) = turn.strip_prefix(&self.turn[..steps]) else {
                continue;
            };
            match logits.iter_mut().find(|known| known.0 == action) {
                Some(known) => known.1 = known.1.max(*logit),
                None => logits.push((action, *logit)),
            }
        }
        if logits.is_empty() {
            logits.push((self.turn[steps], 0.0));
        }
        let weights = softmax(logits.iter().map(|&(_, logit)| logit));
        let with_weight = |((action, _), weight)| (action, weight as f32);
        logits.into_iter().zip(weights).map(with_weight).collect()
    }
}

/// What a search found of one action of its root.
#[derive(Clone, Copy, Debug)]
pub struct RatedAction {
    /// Its id.
    pub action: Action,
    /// Its share of the simulations.
    pub visits: u32,
    /// What it is worth to the mover.
    pub value: f64,
    /// Its part in the policy that the search found.
    pub policy: f32,
}

/// What a search from one state found.
#[derive(Debug)]
pub struct SearchResult {
    /// The legal actions, ascending.
    pub actions: Vec<RatedAction>,
    /// The action to play, and those that are expected to follow it before any draw.
    pub line: Vec<Action>,
    /// Whether it is known that no turn is better than the line's.
    pub proven: bool,
    /// The simulations that were run.
    pub simulations: u64,
    /// The positions that the plan search judged, or the tree's steps that had a choice.
    pub decisions: u64,
    /// The positions or turns that were kept.
    pub nodes: usize,
    /// The memory that they took.
    pub bytes: usize,
}

/// Probabilities in the ratios of `exp(logits)`.
pub(crate) fn softmax(logits: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut weights: Vec<_> = logits.collect();
    let greatest = weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    (weights.iter_mut()).for_each(|logit| *logit = libm::exp(*logit - greatest));
    let sum: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= sum);
    weights
}

/// An index that is drawn from the [`softmax`] of `logits`, by the Gumbel-max trick.
pub(crate) fn sample(logits: impl Iterator<Item = f64>, rng: &mut Rng) -> usize {
    best_index(logits.map(|logit| logit - libm::log(-libm::log(rng.unit()))))
}

/// A key by which `sort_by_cached_key` puts the greatest value first. All such sorts share their
/// code, where each closure of a `sort_by` would have kilobytes of its own, for each game.
#[inline]
pub(crate) fn descending(value: impl Into<f64>) -> u64 {
    let bits = value.into().to_bits();
    if bits >> 63 == 1 {
        bits
    } else {
        bits ^ (u64::MAX >> 1)
    }
}

/// The index of the first of the highest `merits`.
#[inline]
pub(crate) fn best_index(merits: impl Iterator<Item = f64>) -> usize {
    let (mut best, mut highest) = (0, f64::NEG_INFINITY);
    for (index, merit) in merits.enumerate() {
        if merit > highest {
            (best, highest) = (index, merit);
        }
    }
    best
}
