//! What the tree asks of whatever gives it priors and values.

use meeplekit_core::{
    Action, ActionSet, Game, MAX_PLAYERS, Player, Result, Standing, State, Watch,
};

use crate::evaluator::Judge;
use crate::parameters::Parameters;
use crate::settings::Settings;

/// A value for each seat.
pub(super) type Values = [f32; MAX_PLAYERS];

/// What all trees of one search share.
pub(super) struct Search<'a, G> {
    pub game: &'a G,
    pub judge: Judge<'a, G>,
    pub settings: &'a Settings,
    pub parameters: Parameters,
    pub watch: Watch<'a>,
}

impl<G> Search<'_, G> {
    /// Whether knowledge gives both the priors and the values, with no playout.
    pub fn is_judged(&self) -> bool {
        self.judge.evaluator.is_none() && !self.settings.plays_out()
    }
}

/// What a leaf is to its tree.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Root,
    Node,
    /// It is to have no node, and so needs no priors.
    Horizon,
}

/// A decision that a simulation has reached.
pub(super) struct Leaf<'a, G: Game> {
    pub world: &'a State<G>,
    pub mover: Player,
    pub legal: &'a ActionSet,
    pub role: Role,
    /// The turn number at which its search stops.
    pub horizon: u32,
}

/// The priors and values of some leaves, a row each.
pub(super) trait Answers {
    fn values(&self, row: usize, mover: Player) -> Values;

    /// Fills `out` with a probability for each of the `legal` actions.
    fn priors(&self, row: usize, legal: &[Action], out: &mut Vec<f32>);
}

/// Evaluates the leaves of one thread, in batches.
pub(super) trait LeafEvaluator<G: Game> {
    /// What a finished game is worth.
    fn payoff(&self, end: &Standing) -> Values;

    /// Begins a batch of up to so many leaves.
    fn begin(&mut self, leaves: usize) -> Result<()>;

    /// Adds a leaf, and gives how many steps with a choice were played beyond it.
    fn push(&mut self, leaf: Leaf<G>) -> Result<u64>;

    /// Hands `read` the answers for the batch, unless it is empty.
    fn finish(&mut self, read: &mut dyn FnMut(&dyn Answers)) -> Result<()>;
}
