//! Root selection by sequential halving with Gumbel noise, and its improved policy (Danihelka,
//! Guez, Schrittwieser and Silver, "Policy improvement by planning with Gumbel", 2022).

use meeplekit_core::Rng;

use super::nodes::Edge;
use crate::result::{best_index, softmax};

/// The paper's `c_visit` and `c_scale`, for values that are scaled to run from 0 to 1.
const VISIT_OFFSET: f64 = 50.0;
const VALUE_SCALE: f64 = 0.1;
/// What the whole span of the values adds to a logit, in a short search.
pub(super) const LOGITS_PER_SPAN: f64 = VISIT_OFFSET * VALUE_SCALE;

/// One action of the root.
struct Arm {
    probability: f64,
    logit: f64,
    noise: f64,
    /// Its visits from earlier searches, which inform its value but are outside the schedule.
    kept: u32,
}

/// One simulation's place in the schedule.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// How often this search has visited its action before.
    pub round: u32,
    place: usize,
    /// If it is the first after a halving, which needs all earlier results: how many were running.
    pub halves: Option<usize>,
}

/// The sharing of one search's simulations among the actions of its root.
pub(super) struct Halving {
    arms: Vec<Arm>,
    /// What was thought of the root before any visit.
    value: f64,
    /// The ranks of the considered actions, those that are still in the running first.
    running: Vec<usize>,
    simulations: u64,
    /// The gap in value that is scaled to 1; by default, that between the best and the worst.
    span: Option<f64>,
}

impl Halving {
    /// For a root with those edges and the prior of each without and with the root's noise.
    /// The noise steers which actions are tried and played, and stays out of the improved policy.
    pub fn new(
        edges: &[Edge],
        probabilities: impl Iterator<Item = (f64, f64)>,
        (value, span): (f32, Option<f64>),
        considered: usize,
        simulations: u64,
        rng: &mut Rng,
    ) -> Self {
        let arm = |(edge, priors): (&Edge, (f64, f64))| {
            let [probability, noisy] =
                <[f64; 2]>::from(priors).map(|prior| prior.max(f32::MIN_POSITIVE.into()));
            Arm {
                probability,
                logit: libm::log(probability),
                noise: libm::log(noisy / probability) - libm::log(-libm::log(rng.unit())),
                kept: edge.visits,
            }
        };
        let arms: Vec<_> = edges.iter().zip(probabilities).map(arm).collect();
        let mut running: Vec<_> = (0..arms.len()).collect();
        sort_best_first(&mut running, &|rank| arms[rank].noise + arms[rank].logit);
        running.truncate(considered);
        Self {
            arms,
            value: value.into(),
            running,
            simulations,
            span,
        }
    }

    /// Where simulation `index` comes in the search.
    #[inline]
    pub fn slot(&self, mut index: u64) -> Slot {
        let (mut arms, mut before, mut round) = (self.running.len() as u64, 0, 0);
        let phases = u64::from(arms.next_power_of_two().ilog2()).max(1);
        loop {
            let rounds = (self.simulations / (phases * arms)).max(1);
            if arms <= 2 || index < rounds * arms {
                return Slot {
                    round: (round + index / arms) as u32,
                    place: (index % arms) as usize,
                    halves: (index == 0 && before > 0).then_some(before as usize),
                };
            }
            (index, round) = (index - rounds * arms, round + rounds);
            (arms, before) = ((arms / 2).max(2), arms);
        }
    }

    /// The rank of the action that has that slot.
    #[inline]
    pub fn choose(&mut self, edges: &[Edge], slot: Slot) -> usize {
        if let Some(before) = slot.halves {
            let (advantage, arms) = (self.advantages(edges), &self.arms);
            let score = |rank: usize| arms[rank].noise + arms[rank].logit + advantage(&edges[rank]);
            sort_best_first(&mut self.running[..before], &score);
        }
        self.running[slot.place]
    }

    /// The action to play: the best of those that this search visited most.
    pub fn winner(&self, edges: &[Edge]) -> usize {
        let visits = |rank: usize| edges[rank].visits - self.arms[rank].kept;
        let (most, advantage) = ((0..edges.len()).map(visits).max(), self.advantages(edges));
        best_index(
            (0..edges.len()).map(|rank| match Some(visits(rank)) == most {
                true => self.arms[rank].noise + self.arms[rank].logit + advantage(&edges[rank]),
                false => f64::NEG_INFINITY,
            }),
        )
    }

    /// The priors as the search improves them: the target for a network's policy.
    pub fn policy(&self, edges: &[Edge]) -> Vec<f64> {
        let advantage = self.advantages(edges);
        let logits = edges.iter().zip(&self.arms);
        softmax(logits.map(|(edge, arm)| arm.logit + advantage(edge)))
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
        let span = self.span.unwrap_or(high - low).max(1e-8);
        let scale = (VISIT_OFFSET + f64::from(most)) * VALUE_SCALE / span;
        move |edge| scale * (if edge.visits == 0 { mixed } else { edge.mean() } - low)
    }
}

fn sort_best_first(ranks: &mut [usize], score: &dyn Fn(usize) -> f64) {
    ranks.sort_unstable_by(|&a, &b| score(b).total_cmp(&score(a)).then(a.cmp(&b)));
}
