//! What other draws would have brought, which takes most of the luck out of the targets.

use std::array::from_fn;

use meeplekit_core::{Action, Actor, Luck, Playbook, Result, Rng, State, Watch};
use meeplekit_search::{Judge, Knowledge, Wanted, best_turns_of_each};

use super::episode::Example;
use super::parameters::{CAREFUL_GAMES, COMPARED, beam, draws};
use crate::network::Forecaster;
use crate::network::forecast::{Contenders, Forecast};

/// The turns from which those that are compared are drawn.
const LISTED: usize = 8;

/// The network of one game of self-play.
pub(super) struct Teacher<'a, G: Playbook> {
    pub game: &'a G,
    pub forecaster: &'a Forecaster<G>,
    /// Those that it has learned from.
    pub games: u64,
    pub watch: Watch<'a>,
}

pub(super) fn add(sums: &mut Contenders, part: f32, more: Contenders) {
    *sums = from_fn(|at| sums[at] + part * more[at]);
}

impl<G: Playbook> Teacher<'_, G> {
    pub fn points(&self, position: &G::Position) -> Contenders {
        self.forecaster.forecast(self.game, position).points
    }

    /// The position after the draws that are due.
    fn drawn(&self, position: &G::Position, luck: u64) -> G::Position {
        State::new(self.game, *position, Luck::seeded(luck)).position
    }

    /// Up to `count` of the mover's best turns, as the bot's beam finds them.
    fn best_turns(&self, position: &G::Position, count: usize) -> Result<Vec<Vec<Action>>> {
        let judge = Judge::from(self.forecaster as &dyn Knowledge<G>);
        let wanted = Wanted {
            count,
            ..Wanted::quick(beam::<G>())
        };
        let states = [State::explicit(*position)];
        let list = best_turns_of_each(self.game, judge, &states, wanted, 1, self.watch)?.remove(0);
        let mut actions = list.actions.into_iter();
        let turn = |&(len, _): &(usize, f32)| actions.by_ref().take(len).collect();
        Ok(list.turns.iter().map(turn).collect())
    }

    /// [`Teacher::points`] if the mover plans well. Judged by what the policy makes of them, turns
    /// that call for care would seem worse than they are.
    fn points_at_best(&self, position: &G::Position) -> Result<Contenders> {
        let best = match self.games >= CAREFUL_GAMES {
            true => self.best_turns(position, 1)?.pop(),
            false => None,
        };
        Ok(self.points(&self.game.after(position, &best.unwrap_or_default())))
    }

    /// How much more other draws from `before` would have brought than those that led to `after`.
    pub fn control_variate(
        &self,
        before: &G::Position,
        after: &G::Position,
        rng: &mut Rng,
    ) -> Contenders {
        let (mut gain, part) = (Contenders::default(), 1.0 / draws::<G>() as f32);
        let actual = self.points(after);
        for _ in 1..draws::<G>() {
            let other = self.points(&self.drawn(before, rng.next_u64()));
            add(&mut gain, part, from_fn(|at| other[at] - actual[at]));
        }
        gain
    }

    /// The best turn from the position `at` and some close ones, each with what the same draws make
    /// of it. Good turns differ by far less than the noise in a game's targets.
    pub fn comparison(
        &self,
        at: usize,
        start: &G::Position,
        rng: &mut Rng,
    ) -> Result<Vec<Example>> {
        let (game, mut turns) = (self.game, self.best_turns(start, LISTED)?);
        let ends_at_draw =
            |turn: &Vec<Action>| game.actor(&game.after(start, turn)) == Actor::Chance;
        if turns.len() < 2 || !turns.iter().all(ends_at_draw) {
            return Ok(Vec::new());
        }
        let (luck, mut examples) = (rng.next_u64(), Vec::new());
        while examples.len() < COMPARED && !turns.is_empty() {
            let [a, b] = from_fn(|_| rng.below(turns.len()));
            let turn = turns.remove(if examples.is_empty() { 0 } else { a.min(b) });
            let (end, mut target) = (game.after(start, &turn), Forecast::default());
            for draw in 0..draws::<G>() as u64 {
                let points = self.points_at_best(&self.drawn(&end, Rng::output(luck, draw)))?;
                add(&mut target.points, 1.0 / draws::<G>() as f32, points);
            }
            let at = at as u16;
            examples.push(Example { at, turn, target });
        }
        Ok(examples)
    }
}
