//! What the parts of one search from one state share.

use meeplekit_core::{Action, Actor, Playbook, Result, Rng, State, Watch};

use crate::budget::{Limit, Meter};
use crate::evaluator::Judge;
use crate::knowledge::Estimate;
use crate::parameters::Parameters;
use crate::result::RatedTurn;
use crate::root::Root;
use crate::settings::Settings;
use crate::turns::{Beam, Wanted, ends_turn};

/// The most positions that are judged to finish a turn which a search left half made.
const FINISHING_WORK: u64 = 512;

pub(crate) struct Context<'a, G: Playbook> {
    pub game: &'a G,
    pub judge: Judge<'a, G>,
    pub settings: &'a Settings,
    pub parameters: Parameters,
    pub root: Root<G>,
    /// The seed of the worlds.
    pub luck: u64,
    pub watch: Watch<'a>,
}

/// A way to find good turns from the root, and to compare given ones.
pub(crate) trait Method {
    /// Searches until that `share` of the budget is spent.
    fn run(&mut self, meter: &mut Meter, share: f64) -> Result<()>;

    /// The best turn that it knows for each start of up to `depth` actions, the best first. They may
    /// stop short.
    fn ranking(&mut self, depth: usize) -> Result<Vec<RatedTurn>>;

    /// Goes on with the start of a turn, if it knows the best way.
    fn extend(&mut self, _actions: &mut Vec<Action>) -> Result<()> {
        Ok(())
    }

    /// Rates whole turns, with equal shares of the rest of the budget and on common luck.
    /// A method that stands alone gives the best first.
    fn compare(&mut self, turns: Vec<Vec<Action>>, meter: &mut Meter) -> Result<Vec<RatedTurn>>;

    /// The most positions or turns that it has kept, and their bytes.
    fn size(&self) -> (usize, usize);
}

impl<'a, G: Playbook> Context<'a, G> {
    pub fn new(
        game: &'a G,
        judge: Judge<'a, G>,
        settings: &'a Settings,
        state: &State<G>,
        mut rng: Rng,
        watch: Watch<'a>,
    ) -> Result<Self> {
        Ok(Self {
            game,
            judge,
            settings,
            parameters: Parameters::of(G::NAME, &settings.overrides),
            root: Root::new(game, state, &mut rng)?,
            luck: rng.next_u64(),
            watch,
        })
    }

    pub fn estimate(&self, position: &G::Position) -> Estimate {
        self.judge.knowledge.estimate(self.game, position)
    }

    /// What an estimate is worth to the root's mover.
    pub fn value(&self, estimate: &Estimate) -> f32 {
        estimate.value(self.root.player, G::CLEAR_LEAD)
    }

    /// The position after `actions` in the root's own world.
    pub fn after(&self, actions: &[Action]) -> G::Position {
        self.game.after(&self.root.world, actions)
    }

    /// The beam's best turns from `position`, and its work.
    pub fn best_turns(
        &self,
        position: &G::Position,
        wanted: Wanted,
    ) -> Result<(Vec<RatedTurn>, u64)> {
        let beam = Beam::judged_by(self.game, self.judge, position, wanted, self.watch)?;
        Ok((beam.turns()?, beam.work()))
    }

    /// Plays `actions` on to the end of the turn that they begin at `start`, if anybody moves there.
    pub fn finish(
        &self,
        start: &G::Position,
        actions: &mut Vec<Action>,
        meter: &mut Meter,
    ) -> Result<()> {
        let reached = self.game.after(start, actions);
        if matches!(self.game.actor(start), Actor::Player(_))
            && !ends_turn(self.game, start, &reached)
        {
            let limit = Limit {
                work: FINISHING_WORK,
                ..meter.left(1.0)
            };
            let (turns, work) = self.best_turns(&reached, Wanted::for_play(1, limit))?;
            actions.extend(&turns[0].actions);
            meter.spent += work;
        }
        Ok(())
    }
}
