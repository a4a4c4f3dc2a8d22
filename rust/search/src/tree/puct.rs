//! PUCT, the rule by which a simulation chooses among a node's edges, and its noise at the root.

use meeplekit_core::Rng;

use super::nodes::Edge;
use crate::result::best_index;

/// The concentration of the root's Dirichlet noise, shared out over its actions.
const NOISE_CONCENTRATION: f64 = 10.0;

/// The visits to a node, and their mean value if there are any.
#[inline]
pub(super) fn node_mean(edges: &[Edge]) -> (f64, Option<f64>) {
    let add = |(visits, total), edge: &Edge| (visits + edge.visits, total + edge.total);
    let (visits, total) = edges.iter().fold((0, 0.0), add);
    (
        f64::from(visits),
        (visits > 0).then(|| total / f64::from(visits)),
    )
}

/// AlphaZero's rule. An untried action is taken to be as good as
/// the node so far, which holds wherever the evaluator's scale has its zero.
#[inline]
pub(super) fn puct(edges: &[Edge], c_puct: f64, prior: impl Fn(usize, &Edge) -> f32) -> usize {
    let (visits, mean) = node_mean(edges);
    let (weight, mean) = (c_puct * visits.max(1.0).sqrt(), mean.unwrap_or(0.0));
    best_index(edges.iter().enumerate().map(|(rank, edge)| {
        let bonus = weight * f64::from(prior(rank, edge));
        match edge.visits {
            0 => mean + bonus,
            visits => edge.mean() + bonus / f64::from(1 + visits),
        }
    }))
}

/// `priors`, with that part of them replaced by Dirichlet noise.
pub(super) fn noisy_priors(priors: &[f64], part: f64, rng: &mut Rng) -> Vec<f64> {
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
