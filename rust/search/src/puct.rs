//! PUCT from many roots at once, with the leaves valued in batches by the caller's evaluator.

use std::ops::Range;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    ActionSet, Actor, Game, Luck, MAX_PLAYERS, Player, Result, Rng, State, Watch, invalid,
};

use crate::step;
use crate::tree::{Edge, Tree, best_by};
use crate::vector::Reward;

/// The concentration of the root's Dirichlet noise, shared out over its actions.
const NOISE_CONCENTRATION: f64 = 10.0;

/// How to search.
#[derive(Clone, Copy, Debug)]
pub struct PuctSettings {
    /// The simulations from each root.
    pub simulations: u64,
    /// The weight of the priors against the values.
    pub c_puct: f64,
    /// The part of a root's priors that noise replaces.
    pub root_noise: f64,
    /// What a finished game is worth.
    pub reward: Reward,
    /// The memory of all trees together.
    pub max_bytes: usize,
}

/// Positions that wait for the evaluator, a row each, as their player to move sees them.
pub struct Leaves {
    /// How many there are.
    pub len: usize,
    /// Their observations.
    pub observations: Vec<i16>,
    /// Their masks.
    pub masks: Vec<i8>,
}

/// A leaf that the evaluator has yet to value.
struct Pending {
    root: usize,
    key: u64,
    player: Player,
    legal: ActionSet,
}

/// One root and its tree.
struct Root<G: Game> {
    concealed: G::Position,
    player: Player,
    tree: Tree,
    rng: Rng,
    /// The root's own edges, once it has been evaluated.
    edges: Option<Range<usize>>,
    legal: ActionSet,
    path: Vec<(usize, Player)>,
    simulations: u64,
    /// The sum of the simulations' values, by seat.
    totals: [f64; MAX_PLAYERS],
}

/// Searches in progress. Call [`ManySearch::gather`] and [`ManySearch::absorb`] in turn until no
/// leaf is left.
pub struct ManySearch<'a, G: Game> {
    game: &'a G,
    observation_len: usize,
    roots: Vec<Root<G>>,
    pending: Vec<Pending>,
    settings: PuctSettings,
}

impl<'a, G: Game> ManySearch<'a, G> {
    /// Prepares a search from what the player to move knows in each state. Root i depends on the
    /// seed, i and the evaluator alone.
    pub fn new(
        game: &'a G,
        states: &[State<G>],
        settings: PuctSettings,
        seed: u64,
    ) -> Result<Self> {
        let root = |(index, state): (usize, &State<G>)| {
            let player = state
                .mover(game)
                .map_err(|fault| invalid!("states[{index}]: {fault}"))?;
            let mut legal = ActionSet::new();
            step::list(game, state, &mut legal);
            Ok(Root {
                concealed: state.concealed(game, player),
                player,
                tree: Tree::new(settings.max_bytes / states.len()),
                rng: Rng::stream(seed, index as u64),
                edges: None,
                legal,
                path: Vec::new(),
                simulations: 0,
                totals: [0.0; MAX_PLAYERS],
            })
        };
        let roots = states.iter().enumerate().map(root).collect::<Result<_>>()?;
        let observation_len = game.observation_len();
        Ok(Self {
            game,
            observation_len,
            roots,
            pending: Vec::new(),
            settings,
        })
    }

    /// Walks each unfinished tree down to a leaf that needs the evaluator.
    pub fn gather(&mut self, watch: Watch) -> Result<Leaves> {
        let (game, width) = (self.game, self.observation_len);
        let mut leaves = Leaves {
            len: 0,
            observations: Vec::with_capacity(self.roots.len() * width),
            masks: Vec::with_capacity(self.roots.len() * G::ACTIONS),
        };
        let mut legal = ActionSet::new();
        for (index, root) in self.roots.iter_mut().enumerate() {
            while root.simulations < self.settings.simulations {
                watch()?;
                let (leaf, key) = root.descend(game, self.settings.c_puct, &mut legal);
                let Actor::Player(player) = game.actor(&leaf) else {
                    root.back_up(self.settings.reward.paid(&game.standing(&leaf)));
                    continue;
                };
                let observation = new_row(&mut leaves.observations, width);
                let mask = new_row(&mut leaves.masks, G::ACTIONS);
                step::encode(game, &leaf, player, &legal, observation, mask);
                self.pending.push(Pending {
                    root: index,
                    key,
                    player,
                    legal: legal.clone(),
                });
                leaves.len += 1;
                break;
            }
        }
        Ok(leaves)
    }

    /// Takes the evaluator's answer: a row of priors over all ids, and a row of values with the
    /// mover's first, for each leaf.
    pub fn absorb(&mut self, priors: &[f32], values: &[f32]) -> Result<()> {
        let players = self.game.players();
        check(
            "priors",
            priors,
            G::ACTIONS,
            "finite and not negative",
            |prior| (0.0..f32::INFINITY).contains(&prior),
        )?;
        check("values", values, players, "finite", f32::is_finite)?;
        let rows = priors.chunks(G::ACTIONS).zip(values.chunks(players));
        let mut weights = Vec::new();
        for (leaf, (priors, values)) in self.pending.drain(..).zip(rows) {
            let root = &mut self.roots[leaf.root];
            let added = root.tree.add(leaf.key, leaf.legal.len());
            let edges = &mut root.tree.edges[added.clone().unwrap_or_default()];
            weights.clear();
            weights.extend(
                leaf.legal
                    .iter()
                    .map(|id| f64::from(priors[usize::from(id)])),
            );
            blend_priors(edges, &weights, 1.0);
            if root.edges.is_none() {
                let shape = NOISE_CONCENTRATION / edges.len() as f64;
                let noise: Vec<_> = edges.iter().map(|_| gamma(shape, &mut root.rng)).collect();
                blend_priors(edges, &noise, self.settings.root_noise);
                root.edges = added;
            } else {
                root.back_up(std::array::from_fn(|seat| {
                    values[(seat + players - leaf.player) % players]
                }));
            }
        }
        Ok(())
    }

    /// For each root: a row of visits over all ids, a row of their mean values for the mover, and
    /// a row of the root's mean values with the mover's first.
    pub fn results(&self) -> (Vec<i32>, Vec<f32>, Vec<f32>) {
        let (players, cells) = (self.game.players(), self.roots.len() * G::ACTIONS);
        let (mut visits, mut action_values, mut values) =
            (vec![0; cells], vec![0.0; cells], Vec::new());
        for (index, root) in self.roots.iter().enumerate() {
            let edges = &root.tree.edges[root.edges.clone().unwrap_or_default()];
            for (action, edge) in root.legal.iter().zip(edges) {
                let cell = index * G::ACTIONS + usize::from(action);
                (visits[cell], action_values[cell]) = (edge.visits as i32, edge.mean() as f32);
            }
            let total = |offset| root.totals[(root.player + offset) % players];
            values.extend(
                (0..players).map(|offset| (total(offset) / root.simulations as f64) as f32),
            );
        }
        (visits, action_values, values)
    }
}

impl<G: Game> Root<G> {
    /// Walks down in a fresh world to its end or to a new node. It gives the position there and the
    /// new node's key, and leaves that node's actions in `legal`.
    fn descend(&mut self, game: &G, c_puct: f64, legal: &mut ActionSet) -> (G::Position, u64) {
        let mut world = State {
            position: self.concealed,
            luck: Luck::seeded(self.rng.next_u64()),
        };
        game.redeal(&mut world.position, self.player, &mut self.rng);
        while let Actor::Player(player) = game.actor(&world.position) {
            step::list_at(game, &world.position, legal);
            let mut rank = 0;
            if legal.len() > 1 || self.path.is_empty() {
                let edges = match &self.edges {
                    Some(own) if self.path.is_empty() => own.clone(),
                    _ => {
                        let key = world.key(game, Some(player));
                        match self.tree.find(key, legal.len()) {
                            Some(edges) => edges,
                            None => return (world.position, key),
                        }
                    }
                };
                rank = choose(&self.tree.edges[edges.clone()], c_puct);
                self.path.push((edges.start + rank, player));
            }
            step::play(game, &mut world, legal.nth(Cpu::current(), rank));
        }
        (world.position, 0)
    }

    fn back_up(&mut self, values: [f32; MAX_PLAYERS]) {
        for (edge, player) in self.path.drain(..) {
            self.tree.edges[edge].record(values[player]);
        }
        self.totals = std::array::from_fn(|seat| self.totals[seat] + f64::from(values[seat]));
        self.simulations += 1;
    }
}

/// Adds a row just before it is written, so that it is zeroed in the cache.
fn new_row<T: Copy + Default>(rows: &mut Vec<T>, width: usize) -> &mut [T] {
    let start = rows.len();
    rows.resize(start + width, T::default());
    &mut rows[start..]
}

/// AlphaZero's rule. An untried action is taken to be as good as the node so far, which holds
/// wherever the evaluator's scale has its zero.
fn choose(edges: &[Edge], c_puct: f64) -> usize {
    let visits = f64::from(edges.iter().map(|edge| edge.visits).sum::<u32>().max(1));
    let usual = edges.iter().map(|edge| edge.total).sum::<f64>() / visits;
    let weight = c_puct * visits.sqrt();
    best_by(edges, |edge| {
        let value = if edge.visits == 0 { usual } else { edge.mean() };
        value + weight * f64::from(edge.prior) / f64::from(1 + edge.visits)
    })
}

/// Moves the priors `part` of the way to `weights`, scaled to sum to 1, or even if all are 0.
fn blend_priors(edges: &mut [Edge], weights: &[f64], part: f64) {
    let sum: f64 = weights.iter().sum();
    for (edge, weight) in edges.iter_mut().zip(weights) {
        let share = if sum > 0.0 {
            weight / sum
        } else {
            1.0 / weights.len() as f64
        };
        edge.prior = ((1.0 - part) * f64::from(edge.prior) + part * share) as f32;
    }
}

fn check(
    name: &str,
    cells: &[f32],
    width: usize,
    wanted: &str,
    sound: impl Fn(f32) -> bool,
) -> Result<()> {
    // Without an early exit the first pass is vector code.
    if cells.iter().fold(true, |all, &cell| all & sound(cell)) {
        return Ok(());
    }
    let at = cells
        .iter()
        .position(|&cell| !sound(cell))
        .expect("one is unsound");
    let (row, column, cell) = (at / width, at % width, cells[at]);
    Err(invalid!(
        "the evaluator's {name} must be {wanted}, but {name}[{row}, {column}] is {cell}"
    ))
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
