//! A caller's function, as what evaluates the tree's leaves.

use meeplekit_core::{Action, Game, Player, Result, Standing};

use super::leaves::{Answers, Leaf, LeafEvaluator, Values};
use crate::evaluator::{Answer, Evaluator, Leaves};

pub(super) struct Function<'a, G> {
    game: &'a G,
    evaluator: &'a dyn Evaluator,
    /// The length of an observation, which is slow to ask for.
    width: usize,
    leaves: Option<Leaves>,
}

impl<'a, G: Game> Function<'a, G> {
    pub fn new(game: &'a G, evaluator: &'a dyn Evaluator) -> Self {
        Self {
            game,
            evaluator,
            width: game.observation_len(),
            leaves: None,
        }
    }
}

impl<G: Game> LeafEvaluator<G> for Function<'_, G> {
    fn payoff(&self, end: &Standing) -> Values {
        self.evaluator.reward().paid(end)
    }

    fn begin(&mut self, leaves: usize) -> Result<()> {
        self.leaves = Some(Leaves::with_room::<G>(leaves, self.width)?);
        Ok(())
    }

    fn push(&mut self, leaf: Leaf<G>) -> Result<u64> {
        let leaves = self.leaves.as_mut().expect("a batch was begun");
        leaves.push(self.game, &leaf.world.position, leaf.mover, leaf.legal);
        Ok(0)
    }

    fn finish(&mut self, read: &mut dyn FnMut(&dyn Answers)) -> Result<()> {
        let Some(leaves) = self.leaves.take().filter(|leaves| leaves.len > 0) else {
            return Ok(());
        };
        let (actions, players) = (G::ACTIONS, self.game.players());
        self.evaluator.evaluate(leaves, &mut |answer| {
            answer.check(actions, players)?;
            read(&Rows {
                answer,
                actions,
                players,
            });
            Ok(())
        })
    }
}

/// An answer, with the lengths of its rows.
struct Rows<'a> {
    answer: Answer<'a>,
    actions: usize,
    players: usize,
}

impl Answers for Rows<'_> {
    fn values(&self, row: usize, mover: Player) -> Values {
        self.answer.values(row, mover, self.players)
    }

    fn priors(&self, row: usize, legal: &[Action], out: &mut Vec<f32>) {
        self.answer.priors(row * self.actions, legal, out);
    }
}
