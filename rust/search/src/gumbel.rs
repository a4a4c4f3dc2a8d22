//! Root selection by sequential halving with Gumbel noise, and its improved policy (Danihelka,
//! Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel", 2022).

use meeplekit_core::Rng;

use crate::tree::{Edge, best_by};

/// The paper's `c_visit` and `c_scale`, for values that are scaled to run from 0 to 1.
const VISIT_OFFSET: f64 = 50.0;
const VALUE_SCALE: f64 = 0.1;

/// One action of the root.
struct Arm {
    probability: f64,
    logit: f64,
    noise: f64,
    /// Its visits from earlier searches, which inform its value but are outside the schedule.
    kept: u32,
}

/// The sharing of one search's simulations among the actions of its root.
pub(crate) struct Halving {
    arms: Vec<Arm>,
    /// What was thought of the root before any visit.
    value: f64,
    considered: u64,
    simulations: u64,
}

impl Halving {
    /// For a root with those edges and their prior `probabilities`.
    pub fn new(
        edges: &[Edge],
        probabilities: impl Iterator<Item = f64>,
        value: f32,
        considered: usize,
        simulations: u64,
        rng: &mut Rng,
    ) -> Self {
        let arm = |(edge, probability): (&Edge, f64)| {
            let probability = probability.max(f32::MIN_POSITIVE.into());
            Arm {
                probability,
                logit: libm::log(probability),
                noise: -libm::log(-libm::log(rng.unit())),
                kept: edge.visits,
            }
        };
        Self {
            arms: edges.iter().zip(probabilities).map(arm).collect(),
            value: value.into(),
            considered: considered.min(edges.len()) as u64,
            simulations,
        }
    }

    /// How many visits the action of simulation `index` has had before it, and whether that
    /// simulation is the first after a halving, and so needs the results of all earlier ones.
    pub fn schedule(&self, mut index: u64) -> (u32, bool) {
        let (mut arms, mut visits) = (self.considered, 0);
        let phases = u64::from(arms.next_power_of_two().ilog2()).max(1);
        loop {
            let rounds = (self.simulations / (phases * arms)).max(1);
            if arms <= 2 || index < rounds * arms {
                return ((visits + index / arms) as u32, index == 0 && visits > 0);
            }
            (index, visits) = (index - rounds * arms, visits + rounds);
            arms = (arms / 2).max(2);
        }
    }

    /// The best action among those that this search has visited so often.
    pub fn best_with(&self, edges: &[Edge], visits: u32) -> usize {
        let advantage = self.advantages(edges);
        best_by(edges, |rank, edge| {
            let arm = &self.arms[rank];
            match edge.visits - arm.kept == visits {
                true => arm.noise + arm.logit + advantage(edge),
                false => f64::NEG_INFINITY,
            }
        })
    }

    /// The action to play.
    pub fn winner(&self, edges: &[Edge]) -> usize {
        let visits = edges
            .iter()
            .zip(&self.arms)
            .map(|(edge, arm)| edge.visits - arm.kept);
        self.best_with(edges, visits.max().unwrap_or(0))
    }

    /// The priors as the search improves them: the target for a network's policy.
    pub fn policy(&self, edges: &[Edge]) -> Vec<f64> {
        let advantage = self.advantages(edges);
        let logits = edges.iter().zip(&self.arms);
        softmax(
            logits
                .map(|(edge, arm)| arm.logit + advantage(edge))
                .collect(),
        )
    }

    /// What an edge's value adds to its logit. One with no visit has a mix of the root's own value
    /// and those of the visited edges.
    fn advantages(&self, edges: &[Edge]) -> impl Fn(&Edge) -> f64 + use<> {
        let (mut visits, mut most, mut mass, mut expected) = (0.0, 0, 0.0, 0.0);
        let (mut low, mut high, mut unvisited) = (f64::INFINITY, f64::NEG_INFINITY, false);
        for (edge, arm) in edges.iter().zip(&self.arms) {
            if edge.visits == 0 {
                unvisited = true;
                continue;
            }
            let mean = edge.mean();
            (visits, most) = (visits + f64::from(edge.visits), edge.visits.max(most));
            (mass, expected) = (mass + arm.probability, expected + arm.probability * mean);
            (low, high) = (low.min(mean), high.max(mean));
        }
        let mixed =
            (self.value + visits * expected / f64::max(mass, f64::MIN_POSITIVE)) / (1.0 + visits);
        if unvisited {
            (low, high) = (low.min(mixed), high.max(mixed));
        }
        let scale = (VISIT_OFFSET + f64::from(most)) * VALUE_SCALE / (high - low).max(1e-8);
        move |edge| scale * (if edge.visits == 0 { mixed } else { edge.mean() } - low)
    }
}

/// Probabilities in the ratios of `exp(logits)`.
pub(crate) fn softmax(mut logits: Vec<f64>) -> Vec<f64> {
    let greatest = logits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    logits
        .iter_mut()
        .for_each(|logit| *logit = libm::exp(*logit - greatest));
    let sum: f64 = logits.iter().sum();
    logits.iter_mut().for_each(|weight| *weight /= sum);
    logits
}
