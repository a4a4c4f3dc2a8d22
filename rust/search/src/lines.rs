//! Reads the best lines of play out of a search's trees.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use meeplekit_core::{Action, ActionSet, Actor, Playbook, Result, State, Watch, stable_key};

use crate::beam::{self, Wanted};
use crate::evaluator::Judge;
use crate::tree::{ByKey, Edge, Tree};
use crate::turns::ends_turn;

/// A whole turn, or its part up to a draw, as a search rates it.
#[derive(Debug)]
pub struct RatedTurn {
    /// Its actions.
    pub actions: Vec<Action>,
    /// The mean value of its least visited step.
    pub value: f64,
    /// The visits of that step.
    pub visits: u32,
}

/// The legal actions at `position`, each with its statistics summed over the trees.
pub(crate) fn merged_edges<G: Playbook>(
    game: &G,
    trees: &[Tree],
    position: &G::Position,
) -> Vec<(Action, Edge)> {
    let Actor::Player(player) = game.actor(position) else {
        return Vec::new();
    };
    let mut legal = ActionSet::new();
    game.legal_actions(position, &mut legal);
    let key = State::explicit(*position).key(game, Some(player));
    let mut merged: Vec<_> = legal
        .iter()
        .map(|action| (action, Edge::default()))
        .collect();
    for tree in trees {
        let edges = &tree.edges[tree.find(key, legal.len()).unwrap_or_default().edges()];
        for ((_, sum), edge) in merged.iter_mut().zip(edges) {
            sum.total += edge.total;
            sum.visits += edge.visits;
            sum.prior = edge.prior;
        }
    }
    merged
}

/// Those of [`merged_edges`] that a line can follow: the visited ones, or the only one.
fn known_edges<G: Playbook>(
    game: &G,
    trees: &[Tree],
    position: &G::Position,
) -> Vec<(Action, Edge)> {
    let mut edges = merged_edges(game, trees, position);
    if edges.len() > 1 {
        edges.retain(|(_, edge)| edge.visits > 0);
    }
    edges
}

/// The most visited actions from `position`, until a draw or the edge of the trees.
pub(crate) fn best_line<G: Playbook>(
    game: &G,
    trees: &[Tree],
    mut position: G::Position,
) -> Vec<Action> {
    let mut line = Vec::new();
    loop {
        let known = known_edges(game, trees, &position).into_iter();
        let Some((action, _)) = known.max_by(|a, b| a.1.by_visits(&b.1)) else {
            return line;
        };
        line.push(action);
        position = game.child(&position, action);
    }
}

/// Up to `count` turns from `root` that end in different positions, the most visited first.
pub(crate) fn best_turns<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    trees: &[Tree],
    root: G::Position,
    count: usize,
    watch: Watch,
) -> Result<Vec<RatedTurn>> {
    if !matches!(game.actor(&root), Actor::Player(_)) {
        return Ok(Vec::new());
    }
    let start = RatedTurn {
        actions: Vec::new(),
        value: 0.0,
        visits: u32::MAX,
    };
    // No step has more visits than the one before it, so the heap gives whole turns in order.
    let mut runs = vec![Some((start, root))];
    let mut heap = BinaryHeap::from([(u32::MAX, Reverse(0))]);
    let (mut seen, mut turns) = (HashSet::<u64, ByKey>::default(), Vec::new());
    while let Some((_, Reverse(index))) = heap.pop().filter(|_| turns.len() < count) {
        watch()?;
        let (run, position) = runs[index].take().expect("each run is queued once");
        if !seen.insert(stable_key(&position)) {
            continue;
        }
        if ends_turn(game, &root, &position) {
            turns.push(run);
            continue;
        }
        let mut push = |more: &[Action], edge: Edge| {
            let (value, visits) = match edge.visits {
                visits if (1..=run.visits).contains(&visits) => (edge.mean(), visits),
                _ => (run.value, run.visits),
            };
            let end = game.after(&position, more);
            heap.push((visits, Reverse(runs.len())));
            runs.push(Some((
                RatedTurn {
                    actions: [&run.actions, more].concat(),
                    value,
                    visits,
                },
                end,
            )));
        };
        let known = known_edges(game, trees, &position);
        known
            .iter()
            .for_each(|&(action, edge)| push(&[action], edge));
        if known.is_empty() {
            let rest = beam::best_turns(game, judge, &position, Wanted::best(1), watch)?;
            push(&rest[0].actions, Edge::default());
        }
    }
    Ok(turns)
}
