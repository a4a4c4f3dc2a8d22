//! Whole turns: runs of one player's decisions, up to the end of the turn or its next draw.

use std::collections::HashSet;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, MAX_ACTIONS, Playbook, Result, Rng, State, Watch, invalid, memory,
    stable_key,
};

use crate::knowledge::Knowledge;
use crate::tree::ByKey;

const STEPS_PER_WATCH: usize = 256;

/// Whether the run of decisions that began at `root` is over at `position`.
pub(crate) fn ends_turn<G: Playbook>(game: &G, root: &G::Position, position: &G::Position) -> bool {
    game.actor(position) != game.actor(root) || game.turn_number(position) != game.turn_number(root)
}

/// Finds the positions that a turn can reach, each once, and remembers the way to each.
struct Explorer<'a, G: Playbook> {
    game: &'a G,
    root: &'a G::Position,
    watch: Watch<'a>,
    seen: HashSet<u64, ByKey>,
    /// For each position found, the one before it and the action between them.
    links: Vec<(Found, Action)>,
}

/// A position that an [`Explorer`] found; `None` is its root.
type Found = Option<u32>;

impl<'a, G: Playbook> Explorer<'a, G> {
    fn new(game: &'a G, root: &'a G::Position, watch: Watch<'a>) -> Self {
        Self {
            game,
            root,
            watch,
            seen: HashSet::default(),
            links: Vec::new(),
        }
    }

    /// Gives `visit` each child that is new, and whether it ends the turn.
    fn expand(
        &mut self,
        from: Found,
        position: &G::Position,
        mut visit: impl FnMut(Found, G::Position, bool),
    ) -> Result<()> {
        let mut legal = ActionSet::new();
        self.game.legal_actions(position, &mut legal);
        memory::reserve(&mut self.links, legal.len())?;
        memory::reserve_set(&mut self.seen, legal.len())?;
        for action in legal.iter() {
            let child = self.game.child(position, action);
            if self.seen.insert(stable_key(&child)) {
                visit(
                    Some(self.links.len() as u32),
                    child,
                    ends_turn(self.game, self.root, &child),
                );
                self.links.push((from, action));
                if self.links.len().is_multiple_of(STEPS_PER_WATCH) {
                    (self.watch)()?;
                }
            }
        }
        Ok(())
    }

    fn actions(&self, mut found: Found) -> Result<Vec<Action>> {
        let mut actions = Vec::new();
        while let Some(index) = found {
            let (before, action) = self.links[index as usize];
            memory::push(&mut actions, action)?;
            found = before;
        }
        actions.reverse();
        Ok(actions)
    }
}

/// One run of actions for each position in which the turn can end or meet its next draw,
/// ascending; none once the game is over. More than `limit` are refused.
pub fn turns<G: Playbook>(
    game: &G,
    state: &State<G>,
    limit: usize,
    watch: Watch,
) -> Result<Vec<Vec<Action>>> {
    if game.actor(&state.position) == Actor::Terminal {
        return Ok(Vec::new());
    }
    state.mover(game)?;
    let mut explorer = Explorer::new(game, &state.position, watch);
    // Depth first, so that whole turns come at once and the limit is met early.
    let (mut open, mut ends) = (vec![(None, state.position)], Vec::new());
    while let Some((from, position)) = open.pop() {
        memory::reserve(&mut open, MAX_ACTIONS)?;
        memory::reserve(&mut ends, MAX_ACTIONS)?;
        explorer.expand(from, &position, |found, child, over| match over {
            true => ends.push(found),
            false => open.push((found, child)),
        })?;
        if ends.len() > limit {
            return Err(invalid!(
                "this turn can end in more than {limit} ways; `best_turns` lists the best of them on any position"
            ));
        }
    }
    let mut turns = memory::reserved(ends.len())?;
    for end in ends {
        turns.push(explorer.actions(end)?);
    }
    turns.sort_unstable();
    Ok(turns)
}

/// The policy's action for the player to move, from what they know.
pub fn policy_action<G: Playbook>(
    game: &G,
    knowledge: &dyn Knowledge<G>,
    state: &State<G>,
    rng: &mut Rng,
) -> Result<Action> {
    let (mover, mut legal) = (state.mover(game)?, ActionSet::new());
    game.legal_actions(&state.position, &mut legal);
    if legal.len() == 1 {
        return Ok(legal.nth(Cpu::current(), 0));
    }
    let world = state.resample(game, mover, rng).position;
    Ok(knowledge.policy_action(game, &world, &legal, rng))
}

/// Lets the policy play the rest of the turn: through seeded draws, and up to an explicit one.
pub fn finish_turn<G: Playbook>(
    game: &G,
    knowledge: &dyn Knowledge<G>,
    state: &mut State<G>,
    rng: &mut Rng,
) {
    let root = state.position;
    while !ends_turn(game, &root, &state.position)
        && let Ok(action) = policy_action(game, knowledge, state, rng)
    {
        state.play_unchecked(game, action);
    }
}
