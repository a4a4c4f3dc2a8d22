//! Counts runs of actions: a fingerprint of the rules that any optimisation must reproduce.

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{ActionSet, Game, Result, State, Watch};

const NODES_PER_WATCH: u64 = 1 << 14;

/// The number of runs of exactly `depth` actions. Seeded draws follow the seed; under explicit
/// chance each possible outcome is an action.
pub fn perft<G: Game>(game: &G, root: &State<G>, depth: usize, watch: Watch) -> Result<u64> {
    if depth == 0 {
        return Ok(1);
    }
    let cpu = Cpu::current();
    // On the heap, as a run can be a whole game long: a state, its actions, and how many are done.
    let mut path = vec![(*root, ActionSet::new(), 0)];
    root.legal_actions(game, &mut path[0].1);
    let (mut level, mut runs) = (0, 0);
    for node in 0u64.. {
        if node % NODES_PER_WATCH == 0 {
            watch()?;
        }
        if level + 1 == path.len() {
            path.push((*root, ActionSet::new(), 0));
        }
        let [(state, legal, done), child, ..] = &mut path[level..] else {
            unreachable!("the path was just extended");
        };
        if level + 1 == depth {
            // The last action of a run is counted without being played.
            runs += legal.len() as u64;
        } else if *done < legal.len() {
            (child.0, child.2) = (*state, 0);
            child.0.play_unchecked(game, legal.nth(cpu, *done));
            child.0.legal_actions(game, &mut child.1);
            *done += 1;
            level += 1;
            continue;
        }
        match level.checked_sub(1) {
            Some(parent) => level = parent,
            None => break,
        }
    }
    Ok(runs)
}
