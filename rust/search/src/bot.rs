//! The built-in bots. Each plays from what its mover knows, and takes all luck from its seed.

use std::collections::HashMap;

use meeplekit_batch::in_row;
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, ByKey, Playbook, Player, Result, Rng, State, Watch, invalid,
};

use crate::analyse::plan_turn;
use crate::budget::{Budget, Limit};
use crate::context::Context;
use crate::evaluator::Judge;
use crate::knowledge::Knowledge;
use crate::parameters::Parameters;
use crate::result::{Plan, RatedAction, sample};
use crate::settings::Settings;
use crate::tree::{Forest, Schedule, search_tree};
use crate::turns::{Beam, Wanted};

/// How many different ideas `greedy` draws from when it has a temperature.
const IDEAS: usize = 16;

/// How a bot plays. A temperature of 0 takes the best.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for each bot")]
pub enum BotSpec {
    /// Any legal action.
    Random,
    /// The best whole turn, which it plans once and follows while the game does.
    Greedy {
        /// The points by which one turn is `e` times as likely as another.
        temperature: f64,
        /// That of a quick beam, in place of the usual one.
        width: Option<usize>,
    },
    /// By search, keeping its plan or its tree through a turn.
    Mcts {
        /// How it searches.
        settings: Settings,
        /// For each search.
        budget: Budget,
        /// As for `Greedy`. The tree knows no points, and draws by its visits to the power of the
        /// inverse.
        temperature: f64,
    },
}

/// A player of any game.
pub struct Bot {
    spec: BotSpec,
    seed: u64,
    /// How many random numbers it has taken.
    draws: u64,
    plan: Plan,
    /// The key of its view before each action of the plan, and the place of the one last played.
    views: Vec<u64>,
    place: usize,
    forest: Forest,
    /// The turn that the forest of [`Bot::step`] is about.
    turn: Option<u32>,
    /// The trees of [`Bot::step_many`], by the key of the view that each expects next.
    expected: HashMap<u64, usize, ByKey>,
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
            plan: Plan::default(),
            views: Vec::new(),
            place: 0,
            forest: Forest::default(),
            turn: None,
            expected: HashMap::default(),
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
    #[inline]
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
        if let Some(place) = self.planned(game, state, player, &legal) {
            self.place = place;
        } else if legal.len() == 1 || matches!(self.spec, BotSpec::Random) {
            return Ok(self.random_action(&legal, Cpu::current()));
        } else {
            self.plan = self.think(game, knowledge, state, watch)?;
            self.adopt(game, state, player);
        }
        Ok(self.plan.turn[self.place])
    }

    /// The action that [`Bot::step`] would play on meeting this state, and those that would follow it.
    pub fn turn<G: Playbook>(
        &mut self,
        game: &G,
        knowledge: &dyn Knowledge<G>,
        state: &State<G>,
        watch: Watch,
    ) -> Result<Vec<Action>> {
        Ok(self.think(game, knowledge, state, watch)?.turn)
    }

    /// What it thought of the `legal` actions at its last step, which had a choice: the probability
    /// of each that it weighed, as a training target.
    pub fn policy(&self, legal: &ActionSet) -> Vec<(Action, f32)> {
        match self.spec {
            BotSpec::Random => legal
                .iter()
                .map(|it| (it, 1.0 / legal.len() as f32))
                .collect(),
            _ => self.plan.policy(self.place),
        }
    }

    fn think<G: Playbook>(
        &mut self,
        game: &G,
        knowledge: &dyn Knowledge<G>,
        state: &State<G>,
        watch: Watch,
    ) -> Result<Plan> {
        let mut rng = self.next_rng();
        let plan = match self.spec {
            BotSpec::Random => return Err(invalid!("the bot 'random' plans nothing")),
            BotSpec::Greedy { temperature, width } => greedy_turn(
                game,
                knowledge.into(),
                state,
                (temperature, width),
                rng,
                watch,
            )?,
            BotSpec::Mcts {
                settings,
                budget,
                temperature,
            } => {
                let luck = Rng::new(rng.next_u64());
                let context = Context::new(game, knowledge.into(), &settings, state, luck, watch)?;
                match settings.plays_out() {
                    true => self.step_by_tree(&context, budget, temperature, rng)?,
                    false => plan_turn(&context, budget, temperature, &mut rng)?,
                }
            }
        };
        // Knowledge that has failed says so through the watch, and its plan must not be kept.
        watch()?;
        Ok(plan)
    }

    fn step_by_tree<G: Playbook>(
        &mut self,
        context: &Context<G>,
        budget: Budget,
        temperature: f64,
        mut rng: Rng,
    ) -> Result<Plan> {
        // The horizon moves with the turn, and values to different horizons do not compare.
        if self.turn.replace(context.root.turn) != Some(context.root.turn) {
            let Settings {
                threads, max_bytes, ..
            } = *context.settings;
            self.forest = Forest::new(threads, max_bytes, rng.next_u64());
            self.expected.clear();
        }
        let found = search_tree(context, &mut self.forest, budget)?;
        let visited = found.actions.iter().filter(|rated| rated.policy > 0.0);
        let weigh = |rated: &RatedAction| (vec![rated.action], libm::log(rated.policy.into()));
        Ok(Plan {
            turn: vec![by_visits(
                found.line[0],
                &found.actions,
                temperature,
                &mut rng,
            )],
            weighed: visited.map(weigh).collect(),
        })
    }

    /// Means to play its plan from here, as long as the game follows it.
    fn adopt<G: Playbook>(&mut self, game: &G, state: &State<G>, player: Player) {
        let mut state = State::explicit(state.position);
        let view = |&action: &Action| {
            let key = state.key(game, Some(player));
            state.play_unchecked(game, action);
            key
        };
        (self.views, self.place) = (self.plan.turn.iter().map(view).collect(), 0);
    }

    /// The place in its plan of what it meant to play here.
    fn planned<G: Playbook>(
        &self,
        game: &G,
        state: &State<G>,
        player: Player,
        legal: &ActionSet,
    ) -> Option<usize> {
        if self.views.is_empty() {
            return None;
        }
        let key = state.key(game, Some(player));
        let fits = |(&view, &action)| view == key && legal.contains(action);
        self.views.iter().zip(&self.plan.turn).position(fits)
    }

    /// An action in each of many games, whose searches share each call of an evaluator. A game's
    /// luck comes from the seed and its mover's view, so its company makes no difference. It is
    /// for the bots that judge positions.
    pub fn step_many<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        states: &[State<G>],
        watch: Watch,
    ) -> Result<Vec<Action>> {
        let view = |(index, state): (usize, &State<G>)| match state.mover(game) {
            Ok(mover) => Ok(state.key(game, Some(mover))),
            Err(fault) if states.len() == 1 => Err(fault),
            Err(fault) => Err(in_row(index, fault)),
        };
        let views = states
            .iter()
            .enumerate()
            .map(view)
            .collect::<Result<Vec<_>>>()?;
        let seed = self.seed;
        let luck = |view| Rng::stream(seed, view);
        let (settings, budget, temperature) = match self.spec {
            BotSpec::Mcts {
                settings,
                budget,
                temperature,
            } => (settings, budget, temperature),
            BotSpec::Greedy { temperature, width } => {
                let act = |(state, view)| {
                    let manner = (temperature, width);
                    Ok(greedy_turn(game, judge, state, manner, luck(view), watch)?.turn[0])
                };
                return states.iter().zip(views).map(act).collect();
            }
            BotSpec::Random => return Err(invalid!("the bot 'random' takes no evaluator")),
        };
        let games = views
            .iter()
            .map(|view| (self.expected.remove(view), luck(*view)))
            .collect();
        self.forest.regroup(games, settings.max_bytes);
        self.expected.clear();
        self.turn = None;
        let reports = (self.forest).search(
            game,
            judge,
            &settings,
            states,
            Schedule::puct(budget),
            watch,
        )?;
        let mut actions = Vec::new();
        for (index, (state, report)) in states.iter().zip(reports.into_iter().flatten()).enumerate()
        {
            let action = by_visits(
                report.action,
                &report.actions,
                temperature,
                &mut luck(!views[index]),
            );
            let next = State::explicit(game.child(&state.position, action));
            if next.mover(game) == state.mover(game) {
                self.expected
                    .insert(next.key(game, next.mover(game).ok()), index);
            }
            actions.push(action);
        }
        Ok(actions)
    }
}

/// The `best` action or, with a temperature, one that is drawn as AlphaZero draws it.
fn by_visits(best: Action, actions: &[RatedAction], temperature: f64, rng: &mut Rng) -> Action {
    if temperature == 0.0 {
        return best;
    }
    let logit = |rated: &RatedAction| libm::log(rated.visits.into()) / temperature;
    actions[sample(actions.iter().map(logit), rng)].action
}

/// The best turn in a world that the mover cannot tell from `state`.
fn greedy_turn<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    state: &State<G>,
    (temperature, width): (f64, Option<usize>),
    mut rng: Rng,
    watch: Watch,
) -> Result<Plan> {
    let world = state.resample(game, state.mover(game)?, &mut rng).position;
    let mut wanted = width.map_or(Wanted::for_play(1, Limit::NONE), Wanted::quick);
    if temperature > 0.0 {
        (wanted.count, wanted.variants) = (IDEAS, Some(1));
    }
    let turns = Beam::judged_by(game, judge, &world, wanted, watch)?.turns()?;
    let logits = turns
        .iter()
        .map(|turn| f64::from(turn.value - turns[0].value) / temperature);
    let chosen = if temperature > 0.0 {
        sample(logits, &mut rng)
    } else {
        0
    };
    let parameters = Parameters::of(G::NAME, &[None; _]);
    Ok(Plan::among(turns, chosen, parameters.plan_temperature))
}
