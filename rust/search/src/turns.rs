//! Whole turns: runs of one player's decisions, up to the end of the turn or its next draw.

use std::collections::HashSet;

use meeplekit_core::{
    Action, ActionSet, Actor, Luck, Playbook, Result, State, Watch, invalid, stable_key,
};

use crate::step;
use crate::tree::ByKey;

/// The most unfinished turns that the greedy player carries from one step to the next.
const GREEDY_WIDTH: usize = 5000;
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
        step::list_at(self.game, position, &mut legal);
        for action in legal.iter() {
            let child = step::child(self.game, position, action);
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

    fn actions(&self, mut found: Found) -> Vec<Action> {
        let mut actions = Vec::new();
        while let Some(index) = found {
            let (before, action) = self.links[index as usize];
            actions.push(action);
            found = before;
        }
        actions.reverse();
        actions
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
        explorer.expand(from, &position, |found, child, over| match over {
            true => ends.push(found),
            false => open.push((found, child)),
        })?;
        if ends.len() > limit {
            return Err(invalid!(
                "this turn can end in more than {limit} ways; raise `limit`, or play its first actions and ask again"
            ));
        }
    }
    let mut turns: Vec<_> = ends.into_iter().map(|end| explorer.actions(end)).collect();
    turns.sort();
    Ok(turns)
}

/// The turn after which the player to move is furthest ahead of their best rival, by
/// [`Playbook::evaluate`]. Where a step has over 5,000 positions, the best 5,000 go on.
pub fn greedy_turn<G: Playbook>(game: &G, root: &G::Position, watch: Watch) -> Result<Vec<Action>> {
    let player = State::<G> {
        position: *root,
        luck: Luck::EXPLICIT,
    }
    .mover(game)?;
    let margin = |position: &G::Position| step::evaluate(game, position).margin(player);
    let mut explorer = Explorer::new(game, root, watch);
    let (mut open, mut best) = (vec![(None, *root)], (f32::NEG_INFINITY, None));
    while !open.is_empty() {
        let mut next = Vec::new();
        for (from, position) in &open {
            explorer.expand(*from, position, |found, child, over| {
                match over.then(|| margin(&child)) {
                    Some(margin) if margin > best.0 => best = (margin, found),
                    Some(_) => {}
                    None => next.push((found, child)),
                }
            })?;
            if next.len() > 4 * GREEDY_WIDTH {
                keep_best(&mut next, |(_, position)| margin(position));
            }
        }
        keep_best(&mut next, |(_, position)| margin(position));
        open = next;
    }
    Ok(explorer.actions(best.1))
}

fn keep_best<T: Copy>(items: &mut Vec<T>, merit: impl Fn(&T) -> f32) {
    if items.len() > GREEDY_WIDTH {
        let mut ranked: Vec<_> = items.iter().map(merit).zip(0..).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        *items = ranked[..GREEDY_WIDTH]
            .iter()
            .map(|&(_, index): &(f32, usize)| items[index])
            .collect();
    }
}
