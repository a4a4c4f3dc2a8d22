//! The TD(λ) targets that a game gives.

use meeplekit_core::{Features, Playbook};

use super::{Episode, Moment, add};
use crate::experience::{Experience, Sample};
use crate::forecast::{Base, Forecast};
use crate::model::Sight;

/// How much of a target for the points comes from beyond the next turn or draw, at first and in
/// the long run: the better a network is, the more its own forecast is worth.
const LAMBDA: [f32; 2] = [0.75, 0.55];
/// The games after which it is half way.
const LAMBDA_GAMES: f32 = 4000.0;
/// The same for the chances, which must be true and not only rank moves.
const CHANCES_LAMBDA: f32 = 0.95;
/// The most samples from one game. More would repeat each other.
const SAMPLES_A_GAME: usize = 96;

/// A position at rest, with what it should be worth.
pub(super) fn sample<G: Playbook>(game: &G, position: &G::Position, target: Forecast) -> Sample {
    let mut features = Features::default();
    game.features(position, &mut features);
    Sample::new(
        &Sight::new(&features, game.players()),
        Base::of(game, position),
        target,
    )
}

impl<G: Playbook> Episode<'_, G> {
    /// Works the targets out from the end of a game backwards, and keeps some of its positions.
    pub(super) fn add_targets(&mut self, moments: &[Moment<G>], experience: &mut Experience) {
        let (game, players) = (self.game, self.game.players());
        let end = Base::of(game, &moments[moments.len() - 1].position);
        experience.games += 1;
        experience.points += end.scores[..players].iter().sum::<f32>() as i64;
        experience.samples.append(&mut self.comparisons);
        let youth = LAMBDA_GAMES / (LAMBDA_GAMES + self.network.origin.games as f32);
        let lambda = LAMBDA[1] + youth * (LAMBDA[0] - LAMBDA[1]);
        let (mut target, mut wanted) = (end.result(), SAMPLES_A_GAME);
        for (left, moment) in moments.iter().enumerate().rev() {
            let position = &moment.position;
            if left + 1 < moments.len() && self.rng.below(left + 1) < wanted {
                wanted -= 1;
                experience.samples.push(sample(game, position, target));
            }
            if moment.is_td_step {
                let (_, forecast) = self.network.judge(game, position, &mut self.scratch);
                for at in 0..end.contenders() {
                    target.points[at] += (1.0 - lambda) * (forecast.points[at] - target.points[at]);
                    target.chances[at] +=
                        (1.0 - CHANCES_LAMBDA) * (forecast.chances[at] - target.chances[at]);
                }
            }
            add(&mut target.points, moment.corrections);
        }
    }
}
