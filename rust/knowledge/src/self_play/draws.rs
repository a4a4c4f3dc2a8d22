//! What other draws would have brought, which takes most of the luck out of the targets.

use std::array::from_fn;

use meeplekit_core::{Actor, Playbook, Rng};

use super::targets::sample;
use super::{Episode, add, explicit, parameters};
use crate::experience::COMPARED;
use crate::forecast::{Contenders, Forecast};
use crate::network::at_rest;

/// The games after which a network's plans are enough better than the policy's to pay for their time.
const CAREFUL_GAMES: u64 = 4000;

/// The position after the draws that are due.
fn drawn<G: Playbook>(game: &G, position: &G::Position, rng: &mut Rng) -> G::Position {
    let mut state = explicit::<G>(*position);
    while game.actor(&state.position) == Actor::Chance {
        let outcome = game.draw(&state.position).pick(G::OUTCOMES, rng.next_u64());
        state.play_unchecked(game, outcome);
    }
    state.position
}

impl<G: Playbook> Episode<'_, G> {
    fn points(&mut self, position: &G::Position) -> Contenders {
        let rest = at_rest(self.game, position);
        let (_, forecast) = self.network.judge(self.game, &rest, &mut self.scratch);
        forecast.points
    }

    /// [`Episode::points`] if the mover plans well. Judged by what the policy makes of them, ends
    /// that call for care would seem worse than they are.
    fn points_at_best(&mut self, position: &G::Position) -> Contenders {
        match self.game.actor(position) {
            Actor::Player(mover) if self.network.origin.games >= CAREFUL_GAMES => {
                let points = self.best_plan(position, mover).points;
                self.known.clear();
                points
            }
            _ => self.points(position),
        }
    }

    /// How much more other draws from `before` would have brought than those that led to `after`.
    pub(super) fn control_variate(
        &mut self,
        before: &G::Position,
        after: &G::Position,
    ) -> Contenders {
        let mut control_variate = Contenders::default();
        if parameters::draws::<G>() == 1 || self.on_trial.is_some() {
            return control_variate;
        }
        let actual = self.points(after);
        for _ in 1..parameters::draws::<G>() {
            let other = drawn(self.game, before, &mut self.rng);
            let other = self.points(&other);
            add(&mut control_variate, from_fn(|at| other[at] - actual[at]));
        }
        control_variate.map(|sum| sum / parameters::draws::<G>() as f32)
    }

    /// Keeps the best end of the last decision and some close ones, each with what the same draws
    /// make of it. Good ends differ by far less than the noise in a game's targets.
    pub(super) fn compare_ends(&mut self) {
        let (game, mut ends) = (self.game, std::mem::take(&mut self.ends));
        let is_over = |(_, end): &(f32, G::Position)| game.actor(end) == Actor::Terminal;
        if ends.len() < 2 || ends.iter().any(is_over) {
            return;
        }
        self.known.clear();
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (luck, mut samples) = (self.rng.next_u64(), Vec::new());
        while samples.len() < COMPARED && !ends.is_empty() {
            let [a, b, c] = from_fn(|_| self.rng.below(ends.len()));
            let rank = if samples.is_empty() {
                0
            } else {
                a.min(b).min(c)
            };
            let ((_, end), mut target) = (ends.remove(rank), Forecast::default());
            for draw in 0..parameters::draws::<G>() as u64 {
                let points = self.points_at_best(&drawn(game, &end, &mut Rng::stream(luck, draw)));
                add(
                    &mut target.points,
                    points.map(|points| points / parameters::draws::<G>() as f32),
                );
            }
            samples.push(sample(game, &end, target));
        }
        let mut best = samples.remove(0);
        best.siblings = samples;
        self.comparisons.push(best);
    }
}
