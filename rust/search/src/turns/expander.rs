//! The steps of one turn, each position once.

use std::collections::HashSet;

use meeplekit_core::{Action, ActionSet, ByKey, Game, Result, memory, quick_key};

/// A position that an [`Expander`] has reached. They are numbered in order, from [`START`].
pub(super) type Step = u32;
pub(super) const START: Step = 0;

/// Whether the run of decisions that began at `start` is over at `position`.
pub fn ends_turn<G: Game>(game: &G, start: &G::Position, position: &G::Position) -> bool {
    game.actor(position) != game.actor(start)
        || game.turn_number(position) != game.turn_number(start)
}

/// A position that is reached for the first time.
pub(super) struct Child<P> {
    pub step: Step,
    pub action: Action,
    pub position: P,
    pub ends_turn: bool,
}

/// Finds the positions that a turn can reach, and remembers the way to each.
pub(super) struct Expander<'a, G: Game> {
    game: &'a G,
    start: &'a G::Position,
    seen: HashSet<u64, ByKey>,
    /// For each step, the one before it and the action between them.
    links: Vec<(Step, Action)>,
}

impl<'a, G: Game> Expander<'a, G> {
    pub fn new(game: &'a G, start: &'a G::Position) -> Self {
        let mut links = Vec::with_capacity(100);
        links.push((START, 0));
        Self {
            game,
            start,
            seen: HashSet::with_capacity_and_hasher(100, ByKey::default()),
            links,
        }
    }

    /// Gives `visit` each new child of `position`, which is that of the step `from`. The child of
    /// the action `last` comes last.
    pub fn expand(
        &mut self,
        from: Step,
        position: &G::Position,
        last: Option<Action>,
        mut visit: impl FnMut(Child<G::Position>) -> Result<()>,
    ) -> Result<()> {
        let mut legal = ActionSet::new();
        self.game.legal_actions(position, &mut legal);
        memory::reserve(&mut self.links, legal.len())?;
        memory::reserve_set(&mut self.seen, legal.len())?;
        let others = legal.iter().filter(|&action| Some(action) != last);
        for action in others.chain(last) {
            let position = self.game.child(position, action);
            if self.seen.insert(quick_key(&position)) {
                self.links.push((from, action));
                visit(Child {
                    step: self.links.len() as Step - 1,
                    action,
                    ends_turn: ends_turn(self.game, self.start, &position),
                    position,
                })?;
            }
        }
        Ok(())
    }

    /// The actions that lead to a step.
    pub fn actions(&self, last: Step) -> Result<Vec<Action>> {
        let link = |step: Step| (step != START).then(|| self.links[step as usize]);
        let backwards = std::iter::successors(link(last), |&(before, _)| link(before));
        let mut actions = memory::reserved(backwards.clone().count())?;
        actions.extend(backwards.map(|(_, action)| action));
        actions.reverse();
        Ok(actions)
    }
}
