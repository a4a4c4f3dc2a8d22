//! The rules by which a simulation chooses among a node's edges.

use meeplekit_core::Rng;

use crate::tree::{Edge, best_by, visits_and_level};
use crate::tuning::Tuning;

/// The concentration of the root's Dirichlet noise, shared out over its actions.
const NOISE_CONCENTRATION: f64 = 10.0;

/// The edge with the best upper bound, where priors are values relative to the best.
#[inline]
pub(crate) fn upper_bound(edges: &[Edge], exploration: f64, tuning: &Tuning) -> usize {
    let (visits, level) = visits_and_level(edges);
    // The bonus is polynomial in the visits, where UCT's is logarithmic, because values deep in a
    // tree drift. Square roots also round alike on every machine.
    let weight = exploration * visits.sqrt().sqrt();
    best_by(edges, |_, edge| {
        let prior = f64::from(edge.prior);
        let visits = f64::from(edge.visits) + tuning.prior_visits;
        let total = edge.total + tuning.prior_visits * (level + prior);
        (total + weight * visits.sqrt()) / visits + tuning.prior_bias * prior
    })
}

/// One of the edges that have had no visit, if there is any.
pub(crate) fn untried(edges: &[Edge], rng: &mut Rng) -> Option<usize> {
    let mut untried = (0..edges.len()).filter(|&rank| edges[rank].visits == 0);
    untried.nth(rng.below(untried.clone().count()))
}

/// The visits to a node, and their mean value if there are any.
#[inline]
pub(crate) fn node_mean(edges: &[Edge]) -> (f64, Option<f64>) {
    let add = |(visits, total), edge: &Edge| (visits + edge.visits, total + edge.total);
    let (visits, total) = edges.iter().fold((0, 0.0), add);
    (
        f64::from(visits),
        (visits > 0).then(|| total / f64::from(visits)),
    )
}

/// AlphaZero's rule, where priors are probabilities. An untried action is taken to be as good as
/// the node so far, which holds wherever the evaluator's scale has its zero.
#[inline]
pub(crate) fn puct(edges: &[Edge], c_puct: f64, prior: impl Fn(usize, &Edge) -> f32) -> usize {
    let (visits, mean) = node_mean(edges);
    let (weight, mean) = (c_puct * visits.max(1.0).sqrt(), mean.unwrap_or(0.0));
    best_by(edges, |rank, edge| {
        let bonus = weight * f64::from(prior(rank, edge));
        match edge.visits {
            0 => mean + bonus,
            visits => edge.mean() + bonus / f64::from(1 + visits),
        }
    })
}

/// `priors`, with that part of them replaced by Dirichlet noise.
pub(crate) fn noisy_priors(priors: &[f64], part: f64, rng: &mut Rng) -> Vec<f64> {
    if part == 0.0 {
        return priors.to_vec();
    }
    let shape = NOISE_CONCENTRATION / priors.len() as f64;
    let noise: Vec<_> = priors.iter().map(|_| gamma(shape, rng)).collect();
    let sum = noise.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let blend = |(prior, noise)| (1.0 - part) * prior + part * noise / sum;
    priors.iter().zip(noise).map(blend).collect()
}

/// A Gamma(shape, 1) variate (Marsaglia and Tsang, 2000), from our own generator and `libm` so
/// that a seed repeats on every platform.
fn gamma(shape: f64, rng: &mut Rng) -> f64 {
    if shape < 1.0 {
        return gamma(shape + 1.0, rng) * libm::pow(rng.unit(), 1.0 / shape);
    }
    let d = shape - 1.0 / 3.0;
    loop {
        let normal =
            (-2.0 * libm::log(rng.unit())).sqrt() * libm::cos(std::f64::consts::TAU * rng.unit());
        let root = 1.0 + normal / (9.0 * d).sqrt();
        let v = root * root * root;
        if v > 0.0 && libm::log(rng.unit()) < 0.5 * normal * normal + d * (1.0 - v + libm::log(v)) {
            return d * v;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gamma_has_its_shape_as_mean_and_variance() {
        for shape in [0.3, 1.0, 5.0] {
            let mut rng = Rng::new(1);
            let samples: Vec<_> = (0..100_000).map(|_| gamma(shape, &mut rng)).collect();
            let mean = samples.iter().sum::<f64>() / 1e5;
            let variance = samples.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / 1e5;
            assert!((mean / shape - 1.0).abs() < 0.02 && (variance / shape - 1.0).abs() < 0.05);
        }
    }
}
