//! The built-in bots. Each plays from what its mover knows, and takes all luck from its seed.

use std::collections::HashMap;

use meeplekit_core::cpu::Cpu;
use meeplekit_core::{Action, ActionSet, Playbook, Player, Result, Rng, State, Watch};

use crate::beam::{Wanted, best_turns};
use crate::evaluator::Judge;
use crate::forest::{Forest, Plan};
use crate::knowledge::Knowledge;
use crate::mcts::Searcher;
use crate::settings::{Budget, Settings};
use crate::tree::{ByKey, Tree};

/// How a bot plays.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for each bot")]
pub enum BotSpec {
    /// Any legal action.
    Random,
    /// The best whole turn, which it plans once and follows while the game does.
    Greedy,
    /// By search, keeping its tree or its plan through a turn.
    Mcts {
        /// How it searches.
        settings: Settings,
        /// For each decision.
        budget: Budget,
    },
}

/// A player of any game.
pub struct Bot {
    spec: BotSpec,
    seed: u64,
    /// How many random numbers it has taken.
    draws: u64,
    /// The actions that it means to play, each with the key of the view before it.
    plan: Vec<(u64, Action)>,
    /// The search of that turn.
    searcher: Option<(u32, Searcher)>,
    /// The trees of [`Bot::step_many`], by the key of the view that each expects next.
    trees: HashMap<u64, Tree, ByKey>,
}

impl Bot {
    /// A bot that has played nothing.
    pub fn new(spec: BotSpec, seed: u64) -> Self {
        Self::resumed(spec, (seed, 0))
    }

    /// A bot that goes on from another's [`Bot::luck`], without its plans and trees.
    pub fn resumed(spec: BotSpec, (seed, draws): (u64, u64)) -> Self {
        Self {
            spec,
            seed,
            draws,
            plan: Vec::new(),
            searcher: None,
            trees: HashMap::default(),
        }
    }

    /// How it plays.
    pub fn spec(&self) -> BotSpec {
        self.spec
    }

    /// Its seed, and how far it has used it.
    pub fn luck(&self) -> (u64, u64) {
        (self.seed, self.draws)
    }

    fn next_rng(&mut self) -> Rng {
        self.draws = self.draws.wrapping_add(1);
        Rng::new(Rng::output(self.seed, self.draws))
    }

    /// What [`Bot::step`] plays for [`BotSpec::Random`], for a hot loop that has listed the actions.
    #[inline(always)]
    pub fn random_action(&mut self, legal: &ActionSet, cpu: Cpu) -> Action {
        let random = Rng::new(Rng::output(self.seed, self.draws)).below(legal.len());
        self.draws = self.draws.wrapping_add(u64::from(legal.len() > 1));
        legal.nth(cpu, random)
    }

    /// The action for the player to move.
    pub fn step<G: Playbook>(
        &mut self,
        game: &G,
        knowledge: &dyn Knowledge<G>,
        state: &State<G>,
        watch: Watch,
    ) -> Result<Action> {
        let (player, mut legal) = (state.mover(game)?, ActionSet::new());
        game.legal_actions(&state.position, &mut legal);
        if let Some(action) = self.planned(game, state, player, &legal) {
            return Ok(action);
        }
        match self.spec {
            _ if legal.len() == 1 => Ok(legal.nth(Cpu::current(), 0)),
            BotSpec::Random => Ok(self.random_action(&legal, Cpu::current())),
            BotSpec::Greedy => {
                let mut rng = self.next_rng();
                let turn = best_turn(game, knowledge.into(), state, player, &mut rng, watch)?;
                self.adopt(game, state, player, &turn);
                Ok(turn[0])
            }
            BotSpec::Mcts { settings, budget } => {
                let turn = game.turn_number(&state.position);
                let mut searcher = match self.searcher.take() {
                    Some((its_turn, searcher)) if its_turn == turn => searcher,
                    _ => Searcher::new(settings, self.next_rng().next_u64()),
                };
                let found = searcher.search(game, knowledge.into(), state, budget, watch);
                let has_planned = searcher.has_planned();
                self.searcher = Some((turn, searcher));
                let found = found?;
                if has_planned {
                    self.adopt(game, state, player, &found.line);
                }
                Ok(found.action)
            }
        }
    }

    /// Means to play these actions, as long as the game follows them.
    fn adopt<G: Playbook>(&mut self, game: &G, state: &State<G>, player: Player, turn: &[Action]) {
        let mut state = State::explicit(state.position);
        let keyed = |&action: &Action| {
            let key = state.key(game, Some(player));
            state.play_unchecked(game, action);
            (key, action)
        };
        self.plan = turn.iter().map(keyed).collect();
    }

    /// What it meant to play here.
    fn planned<G: Playbook>(
        &self,
        game: &G,
        state: &State<G>,
        player: Player,
        legal: &ActionSet,
    ) -> Option<Action> {
        if self.plan.is_empty() {
            return None;
        }
        let key = state.key(game, Some(player));
        let fits = |&&(view, action): &&(u64, Action)| view == key && legal.contains(action);
        self.plan.iter().find(fits).map(|&(_, action)| action)
    }

    /// An action in each of many games, whose searches share each call of an evaluator. A game's
    /// luck comes from the seed and its mover's view, so its company makes no difference. It is
    /// for the bots that judge positions: a random one would play as the greedy one does.
    pub fn step_many<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        states: &[State<G>],
        watch: Watch,
    ) -> Result<Vec<Action>> {
        let mover = |(index, state): (usize, &State<G>)| {
            state.mover(game).map_err(|fault| match states.len() {
                1 => fault,
                _ => fault.at(format_args!("states[{index}]")),
            })
        };
        let movers = states
            .iter()
            .enumerate()
            .map(mover)
            .collect::<Result<Vec<_>>>()?;
        let view = |(state, &mover): (&State<G>, _)| state.key(game, Some(mover));
        let views = states.iter().zip(&movers).map(view);
        let BotSpec::Mcts { settings, budget } = self.spec else {
            let act = |((state, &mover), view)| {
                let mut rng = Rng::stream(self.seed, view);
                Ok(best_turn(game, judge, state, mover, &mut rng, watch)?[0])
            };
            return states.iter().zip(&movers).zip(views).map(act).collect();
        };
        let empty = || Tree::new(settings.max_bytes / states.len());
        let tree = |view| {
            (
                self.trees.remove(&view).unwrap_or_else(empty),
                Rng::stream(self.seed, view),
            )
        };
        let mut forest = Forest {
            trees: views.map(tree).collect(),
        };
        self.trees.clear();
        let plan = Plan {
            budget,
            gumbel: None,
            search_forced: false,
        };
        let reports = forest.search(game, judge, &settings, states, plan, watch)?;
        let actions: Vec<_> = reports
            .into_iter()
            .flatten()
            .map(|report| report.action)
            .collect();
        for (index, (tree, _)) in forest.trees.into_iter().enumerate() {
            let next = State::explicit(game.child(&states[index].position, actions[index]));
            if next.mover(game).is_ok_and(|mover| mover == movers[index]) {
                self.trees.insert(next.key(game, Some(movers[index])), tree);
            }
        }
        Ok(actions)
    }
}

/// The actions of the best turn in a world that `player` cannot tell from `state`.
fn best_turn<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    state: &State<G>,
    player: Player,
    rng: &mut Rng,
    watch: Watch,
) -> Result<Vec<Action>> {
    let world = state.resample(game, player, rng);
    let wanted = Wanted {
        over_field: true,
        ..Wanted::best(1)
    };
    let mut turns = best_turns(game, judge, &world.position, wanted, watch)?;
    Ok(turns.swap_remove(0).actions)
}
