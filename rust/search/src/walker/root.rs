//! What stays the same throughout a search: its judge and settings, and where it starts.

use meeplekit_batch::Policy;
use meeplekit_core::{ActionSet, Playbook, Player, Result, Rng, State};

use crate::evaluator::Judge;
use crate::settings::Settings;
use crate::tuning::Tuning;

/// What all walkers of one search share.
pub(crate) struct Search<'a, G> {
    pub game: &'a G,
    pub judge: Judge<'a, G>,
    pub settings: &'a Settings,
    pub tuning: Tuning,
    pub clear_lead: f32,
}

impl<'a, G: Playbook> Search<'a, G> {
    pub fn new(game: &'a G, judge: Judge<'a, G>, settings: &'a Settings) -> Self {
        let tuning = match (settings.policy, judge.evaluator) {
            (Policy::Heuristic, None) if settings.priors => judge.knowledge.tuning(),
            _ => Tuning::PLAYOUTS,
        };
        let mut tuning = settings.trial.over(tuning);
        if !settings.priors {
            tuning.prior_visits = 0.0;
        }
        Self {
            game,
            judge,
            settings,
            tuning,
            clear_lead: judge.knowledge.clear_lead(),
        }
    }
}

/// Where every simulation starts.
pub(crate) struct Root<G: Playbook> {
    pub player: Player,
    pub concealed: G::Position,
    /// One of the worlds that the searcher cannot tell apart.
    pub world: G::Position,
    pub key: u64,
    pub legal: ActionSet,
    /// The turn number at which a simulation stops and is judged.
    pub horizon: u32,
    /// Whether the searcher knows something that another player does not.
    pub(super) secret: bool,
}

impl<G: Playbook> Root<G> {
    pub fn new(search: &Search<G>, state: &State<G>, rng: &mut Rng) -> Result<Self> {
        let (game, player) = (search.game, state.mover(search.game)?);
        let (world, mut legal) = (state.resample(game, player, rng), ActionSet::new());
        game.legal_actions(&world.position, &mut legal);
        let horizon = match (
            search.settings.horizon,
            search.settings.policy,
            search.judge.evaluator,
        ) {
            (Some(turns), ..) => game.turn_number(&world.position).saturating_add(turns),
            (None, Policy::Heuristic, None) => {
                search.judge.knowledge.horizon(game, &world.position)
            }
            _ => u32::MAX,
        };
        let hidden_from = |seat| seat != player && world.concealed(game, seat) != world.position;
        Ok(Self {
            player,
            concealed: state.concealed(game, player),
            world: world.position,
            key: state.key(game, Some(player)),
            legal,
            horizon,
            secret: (0..game.players()).any(hidden_from),
        })
    }
}
