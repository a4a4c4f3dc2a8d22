//! The memory of a tree search.
//!
//! A node is what the player to move knows, found by the key of their view. So orders of play
//! that meet share a node, draws need no nodes of their own, and nobody's choice can depend on a
//! card that they cannot see. A node's edges are its legal actions, ascending, side by side in
//! one arena.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::Range;

use meeplekit_core::{ByKey, Player};

/// What is known of one action at one node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    /// The sum of its values for the player who takes it.
    pub total: f64,
    pub visits: u32,
    /// Its prior probability.
    pub prior: f32,
}

impl Edge {
    /// The mean value; 0 before any visit.
    #[inline]
    pub fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    /// Orders edges by their visits, and then by their values.
    pub fn by_visits(&self, other: &Self) -> Ordering {
        (self.visits.cmp(&other.visits)).then(self.total.total_cmp(&other.total))
    }
}

/// A decision in the tree.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    first: u32,
    actions: u16,
    turn: u32,
    /// What it was thought to be worth to its player before any visit.
    pub value: f32,
}

impl Node {
    /// Where its edges lie in the arena.
    #[inline]
    pub fn edges(self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.actions)
    }
}

/// A slot of the table, with its control byte and its share of the empty slots.
const BYTES_PER_NODE: usize = (size_of::<(u64, Node)>() + 1) * 8 / 7 + 1;

pub(super) struct Tree {
    nodes: HashMap<u64, Node, ByKey>,
    pub edges: Vec<Edge>,
    max_bytes: usize,
    /// The turn number of the last root.
    turn: u32,
    /// The player whose secrets the statistics rest on, if any.
    owner: Option<Player>,
}

impl Tree {
    /// An empty tree that stops growing at `max_bytes`.
    pub fn new(max_bytes: usize) -> Self {
        Self {
            nodes: HashMap::default(),
            edges: Vec::new(),
            max_bytes,
            turn: 0,
            owner: None,
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
    }

    /// Readies the tree for a search by `player` in that turn. It frees the turns that are past, and
    /// forgets everything that was learnt from another player's secrets.
    pub fn move_root(&mut self, player: Player, turn: u32, has_secret: bool) {
        if turn < self.turn || self.owner.is_some_and(|other| other != player) {
            self.clear();
            self.owner = None;
        } else if turn > self.turn {
            self.free_turns_before(turn);
        }
        self.turn = turn;
        if has_secret {
            self.owner = Some(player);
        }
    }

    fn free_turns_before(&mut self, turn: u32) {
        let mut kept: Vec<_> = self
            .nodes
            .drain()
            .filter(|(_, node)| node.turn >= turn)
            .collect();
        kept.sort_unstable_by_key(|(_, node)| node.first);
        let mut used = 0;
        for (key, node) in kept {
            self.edges.copy_within(node.edges(), used as usize);
            self.nodes.insert(
                key,
                Node {
                    first: used,
                    ..node
                },
            );
            used += u32::from(node.actions);
        }
        self.edges.truncate(used as usize);
    }

    /// Spares a short search the cost of growing the tree step by step to hold so many more nodes.
    pub fn expect(&mut self, nodes: usize) {
        const EDGES_PER_NODE: usize = 10;
        const MOST_NODES: usize = 256;
        let nodes = nodes.min(MOST_NODES) + 1;
        // A table takes up to twice what it is asked for.
        let bytes = nodes * (2 * BYTES_PER_NODE + EDGES_PER_NODE * size_of::<Edge>());
        if self.bytes() == 0 && bytes <= self.max_bytes && self.nodes.try_reserve(nodes).is_ok() {
            let _ = self.edges.try_reserve_exact(nodes * EDGES_PER_NODE);
        }
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * BYTES_PER_NODE + self.edges.capacity() * size_of::<Edge>()
    }

    /// The node with that key. Asking for its number of edges too makes a collision of keys
    /// harmless: an edge's rank is always that of a legal action.
    #[inline]
    pub fn find(&self, key: u64, actions: usize) -> Option<Node> {
        let node = self.nodes.get(&key).copied();
        node.filter(|node| usize::from(node.actions) == actions)
    }

    /// Adds a node of that turn, unless the tree is full. The first always fits.
    pub fn add(&mut self, key: u64, actions: usize, turn: u32) -> Option<Node> {
        if !self.nodes.is_empty() && !self.make_room(actions) {
            return None;
        }
        let node = Node {
            first: self.edges.len() as u32,
            actions: actions as u16,
            turn,
            ..Node::default()
        };
        self.edges.resize(node.edges().end, Edge::default());
        self.nodes.insert(key, node);
        Some(node)
    }

    /// Finds or adds a node. A tree that earlier searches have filled is cleared for it.
    pub fn root(&mut self, key: u64, actions: usize, turn: u32) -> Node {
        let node = self
            .find(key, actions)
            .or_else(|| self.add(key, actions, turn));
        node.unwrap_or_else(|| {
            self.clear();
            self.root(key, actions, turn)
        })
    }

    /// Sets the value of the node with that key, and gives the node.
    pub fn set_value(&mut self, key: u64, value: f32) -> Node {
        let node = self.nodes.get_mut(&key).expect("it is in the tree");
        node.value = value;
        *node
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
            while tree.add(keys.next_u64(), actions, 0).is_some() {}
            assert!(
                (1 << 19..=1 << 20).contains(&tree.bytes()),
                "{}",
                tree.bytes()
            );
            assert_eq!(
                tree.find(Rng::output(0, 1), actions).map(Node::edges),
                Some(actions..2 * actions)
            );
            assert!(tree.find(Rng::output(0, 1), actions + 1).is_none());
        }
    }

    #[test]
    fn a_new_root_keeps_the_turns_to_come_but_no_rivals_secret() {
        let mut tree = Tree::new(1 << 20);
        for (key, turn) in [(10, 1), (11, 2), (12, 1), (13, 3)] {
            let node = tree.add(key, 2, turn).unwrap();
            tree.edges[node.edges()][1].visits = key as u32;
        }
        tree.move_root(0, 2, true);
        let visits = |key| {
            tree.find(key, 2)
                .map(|node| tree.edges[node.edges()][1].visits)
        };
        assert_eq!(
            [10, 11, 12, 13].map(visits),
            [None, Some(11), None, Some(13)]
        );
        assert_eq!(tree.edges.len(), 4);
        tree.move_root(1, 3, false);
        assert_eq!(tree.nodes(), 0);
    }
}
