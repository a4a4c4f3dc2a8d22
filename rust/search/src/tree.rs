//! The memory of a search.
//!
//! A node is what the player to move knows, found by the key of their view. So orders of play
//! that meet share a node, draws need no nodes of their own, and nobody's choice can depend on a
//! card that they cannot see. A node's edges are its legal actions, ascending, side by side in
//! one arena.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

/// What is known of one action at one node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    /// The sum of its values for the player who takes it.
    pub total: f64,
    pub visits: u32,
    /// What was thought of it before any visit: a probability in PUCT, a value otherwise.
    pub prior: f32,
}

impl Edge {
    /// The mean value; 0 before any visit.
    #[inline(always)]
    pub fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    #[inline(always)]
    pub fn record(&mut self, value: f32) {
        self.total += f64::from(value);
        self.visits += 1;
    }
}

/// A node's visits, and what to add to its priors, which are relative values, to fit them best.
#[inline(always)]
pub(crate) fn visits_and_level(edges: &[Edge]) -> (f64, f64) {
    let (mut visits, mut surplus) = (0.0, 0.0);
    for edge in edges {
        visits += f64::from(edge.visits);
        surplus += edge.total - f64::from(edge.visits) * f64::from(edge.prior);
    }
    (visits, surplus / f64::max(visits, 1.0))
}

/// The rank of the first edge with the highest merit.
#[inline(always)]
pub(crate) fn best_by(edges: &[Edge], merit: impl Fn(&Edge) -> f64) -> usize {
    let (mut best, mut highest) = (0, f64::NEG_INFINITY);
    for (rank, edge) in edges.iter().enumerate() {
        let merit = merit(edge);
        if merit > highest {
            (best, highest) = (rank, merit);
        }
    }
    best
}

/// Keys of positions are mixed already.
#[derive(Default)]
pub(crate) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub(crate) type ByKey = BuildHasherDefault<KeyHasher>;

/// A slot of the table, with its control byte and its share of the empty slots.
const BYTES_PER_NODE: usize = 20;

pub(crate) struct Tree {
    nodes: HashMap<u64, Range<u32>, ByKey>,
    pub edges: Vec<Edge>,
    max_bytes: usize,
}

impl Tree {
    /// An empty tree that stops growing at `max_bytes`.
    pub fn new(max_bytes: usize) -> Self {
        Self {
            nodes: HashMap::default(),
            edges: Vec::new(),
            max_bytes,
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * BYTES_PER_NODE + self.edges.capacity() * size_of::<Edge>()
    }

    /// The edges of the node with that key. Asking for their number too makes a collision of keys
    /// harmless: an edge's rank is always that of a legal action.
    #[inline(always)]
    pub fn find(&self, key: u64, actions: usize) -> Option<Range<usize>> {
        let edges = self
            .nodes
            .get(&key)
            .filter(|edges| edges.len() == actions)?;
        Some(edges.start as usize..edges.end as usize)
    }

    /// Adds a node, unless the tree is full. The first always fits.
    pub fn add(&mut self, key: u64, actions: usize) -> Option<Range<usize>> {
        if !self.nodes.is_empty() && !self.make_room(actions) {
            return None;
        }
        let edges = self.edges.len()..self.edges.len() + actions;
        self.edges.resize(edges.end, Edge::default());
        self.nodes.insert(key, edges.start as u32..edges.end as u32);
        Some(edges)
    }

    /// Counts a visit to a position that has no node, and gives the count; 0 if the tree is full.
    pub fn knock(&mut self, key: u64) -> u32 {
        if !self.nodes.contains_key(&key) && !self.make_room(0) {
            return 0;
        }
        // Until it has edges, a node keeps the count as the bounds of an empty range.
        let node = self.nodes.entry(key).or_default();
        if node.start == node.end {
            *node = node.start + 1..node.end + 1;
        }
        node.start
    }

    fn make_room(&mut self, actions: usize) -> bool {
        if self.nodes.len() == self.nodes.capacity() {
            // The old table lives on while one of twice its size is filled.
            let growth = 2 * self.nodes.capacity() * BYTES_PER_NODE;
            if self.bytes() + growth > self.max_bytes || self.nodes.try_reserve(1).is_err() {
                return false;
            }
        }
        if self.edges.len() + actions <= self.edges.capacity() {
            return true;
        }
        let room = self.max_bytes.saturating_sub(self.bytes()) / size_of::<Edge>();
        let more = (self.edges.len() / 2 + actions).min(room);
        more >= actions && self.edges.try_reserve_exact(more).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use meeplekit_core::Rng;

    use super::*;

    #[test]
    fn a_tree_fills_most_of_its_cap_and_no_more() {
        for actions in [2, 9, 60] {
            let (mut tree, mut keys) = (Tree::new(1 << 20), Rng::new(0));
            while tree.add(keys.next_u64(), actions).is_some() {}
            assert!(
                (1 << 19..=1 << 20).contains(&tree.bytes()),
                "{}",
                tree.bytes()
            );
            assert_eq!(
                tree.find(Rng::output(0, 1), actions),
                Some(actions..2 * actions)
            );
            assert_eq!(tree.find(Rng::output(0, 1), actions + 1), None);
        }
    }
}
