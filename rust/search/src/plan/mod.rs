//! The plan search: the best whole turn, by whatever judges positions in points.
//!
//! An ending is solved, if the budget allows. Otherwise it looks ahead turn by turn where draws are
//! rare, and races the best turns on common luck where most turns have one.

mod bandit;
mod lookahead;
mod node;
mod race;
mod solver;

use meeplekit_core::{Action, Playbook, Result};

use self::lookahead::Lookahead;
use self::race::Race;
use self::solver::Solver;
use crate::budget::Meter;
use crate::context::{Context, Method};
use crate::result::{RatedTurn, descending};

pub(crate) struct Planner<'a, G: Playbook> {
    context: &'a Context<'a, G>,
    solver: Solver<'a, G>,
    /// What searches, unless the solver has settled the choice.
    search: Option<Box<dyn Method + 'a>>,
}

impl<'a, G: Playbook> Planner<'a, G> {
    pub fn new(context: &'a Context<'a, G>) -> Self {
        Self {
            context,
            solver: Solver::new(context),
            search: None,
        }
    }

    /// Whether a turn wins whatever follows. No forecast outranks that, however large its lead.
    pub fn is_sure_win(&self, turn: &RatedTurn) -> bool {
        turn.is_exact && self.win_chance(turn) >= 1.0
    }

    fn win_chance(&self, turn: &RatedTurn) -> f32 {
        let player = self.context.root.player;
        turn.estimate.map_or(0.0, |it| it.win_chances[player])
    }

    /// Puts the best first, and marks those that are proven.
    fn sort(&self, turns: &mut [RatedTurn]) {
        let is_solved = self.solver.is_solved();
        let rank = |turn: &RatedTurn| match is_solved && turn.is_exact || self.is_sure_win(turn) {
            true => (self.win_chance(turn), turn.value),
            false => (-1.0, turn.value),
        };
        turns.sort_by_cached_key(|turn| descending(rank(turn).1));
        turns.sort_by_cached_key(|turn| descending(rank(turn).0));
        if let Some(best) = self.solver.best().filter(|_| is_solved) {
            for turn in turns {
                turn.proven = rank(turn) == rank(best);
            }
        }
    }
}

impl<G: Playbook> Method for Planner<'_, G> {
    fn run(&mut self, meter: &mut Meter, share: f64) -> Result<()> {
        self.solver.run(meter)?;
        let has_won = self
            .solver
            .best()
            .is_some_and(|turn| self.is_sure_win(turn));
        if self.solver.is_solved() || has_won && meter.budget.until_decided {
            return Ok(());
        }
        let search = self
            .search
            .insert(match self.context.parameters.plan_races < 0.5 {
                true => Box::new(Lookahead::new(self.context)),
                false => Box::new(Race::new(self.context, meter)?),
            });
        let used = meter.used();
        search.run(meter, used + (1.0 - used) * share)
    }

    fn ranking(&mut self, depth: usize) -> Result<Vec<RatedTurn>> {
        let mut exact = Vec::from_iter(self.solver.best().cloned());
        let mut ranking = Vec::new();
        match &mut self.search {
            None if self.solver.is_solved() => exact.extend(self.solver.lines(depth)?),
            None => {}
            Some(search) => {
                for turn in search.ranking(depth)? {
                    match self.solver.rate_ending(&turn)? {
                        Some(ending) => exact.push(ending),
                        None => ranking.push(turn),
                    }
                }
            }
        }
        // The search's own order stands, as it also weighs how well each value is known.
        self.sort(&mut exact);
        let mut place = 0;
        for turn in exact {
            if !self.is_sure_win(&turn) {
                let better = ranking[place..].iter();
                place += better.take_while(|other| other.value > turn.value).count();
            }
            ranking.insert(place, turn);
            place += 1;
        }
        Ok(ranking)
    }

    fn extend(&mut self, actions: &mut Vec<Action>) -> Result<()> {
        if self.solver.is_solved()
            && let Some(turn) = self.solver.line(actions)?
        {
            *actions = turn.actions;
        }
        Ok(())
    }

    fn compare(&mut self, turns: Vec<Vec<Action>>, meter: &mut Meter) -> Result<Vec<RatedTurn>> {
        let context = self.context;
        let forecast = |actions: Vec<Action>| {
            let estimate = context.estimate(&context.after(&actions));
            RatedTurn::forecast(actions, context.value(&estimate), estimate, 0)
        };
        let mut turns = match &mut self.search {
            Some(search) => search.compare(turns, meter)?,
            None => turns.into_iter().map(forecast).collect(),
        };
        for turn in &mut turns {
            let exact = match self.solver.is_solved() {
                true => self.solver.line(&turn.actions)?,
                false => self.solver.rate_ending(turn)?,
            };
            if let Some(exact) = exact {
                let work = meter.spent;
                *turn = RatedTurn { work, ..exact };
            }
        }
        self.sort(&mut turns);
        Ok(turns)
    }

    fn size(&self) -> (usize, usize) {
        let (nodes, bytes) = self.search.as_ref().map_or((0, 0), |search| search.size());
        let (positions, table) = self.solver.size();
        (nodes + positions, bytes + table)
    }
}
