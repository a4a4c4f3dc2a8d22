//! Searches from many states at once, with trees that last from move to move.

use meeplekit_batch::parallel;
use meeplekit_core::{Action, Actor, MAX_PLAYERS, Playbook, Result, Rng, State, Watch, memory};

use super::function::Function;
use super::leaves::{LeafEvaluator, Search};
use super::nodes::Tree;
use super::playouts::Playouts;
use super::walker::Walker;
use crate::budget::{Budget, Limit, Meter};
use crate::evaluator::Judge;
use crate::parameters::Parameters;
use crate::result::RatedAction;
use crate::root::Root;
use crate::settings::Settings;

const WALKERS_PER_WATCH: usize = 16;

/// How a forest's roots are searched.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The budget of each root; the time is that of all together.
    pub budget: Budget,
    /// How many actions Gumbel's sequential halving starts with; `None` for PUCT.
    pub gumbel: Option<usize>,
    /// Whether a root with one legal action is searched too, for the sake of its values.
    pub searches_forced: bool,
    /// Whether the roots are copies of one state. They then share the simulations, and only the
    /// first need find an answer in time.
    pub is_one_root: bool,
}

impl Schedule {
    /// PUCT from each root that has a choice.
    pub fn puct(budget: Budget) -> Self {
        Self {
            budget,
            gumbel: None,
            searches_forced: false,
            is_one_root: false,
        }
    }
}

/// What a search found at one root.
#[derive(Debug)]
pub struct RootReport {
    /// The action to play.
    pub action: Action,
    /// The legal actions, ascending. Their visits include those kept from earlier searches, and one
    /// that had none has the value 0.
    pub actions: Vec<RatedAction>,
    /// The mean value of this search's simulations for each player, the mover first.
    pub values: [f32; MAX_PLAYERS],
    pub(super) simulations: u64,
    pub(super) decisions: u64,
}

/// A tree for each of some games. It finds what still applies by itself, so the games may move on
/// in any way between searches.
#[derive(Default)]
pub struct Forest {
    pub(super) trees: Vec<(Tree, Rng)>,
}

impl Forest {
    /// Empty trees that share `max_bytes`. Tree i depends on the seed, i, its root and what judges.
    pub fn new(len: usize, max_bytes: usize, seed: u64) -> Self {
        let tree = |index| (Tree::new(max_bytes / len), Rng::stream(seed, index as u64));
        Self {
            trees: (0..len).map(tree).collect(),
        }
    }

    /// Rearranges its trees for other games. Each takes the tree of an index or else an empty one,
    /// and a new source of luck.
    pub(crate) fn regroup(&mut self, games: Vec<(Option<usize>, Rng)>, max_bytes: usize) {
        let (mut old, len) = (std::mem::take(&mut self.trees), games.len());
        for (index, rng) in games {
            let mut tree = Tree::new(max_bytes / len);
            if let Some(index) = index {
                std::mem::swap(&mut tree, &mut old[index].0);
            }
            self.trees.push((tree, rng));
        }
    }

    /// Forgets the game of that tree.
    pub fn clear(&mut self, index: usize) {
        self.trees[index].0.clear();
    }

    /// The memory that the trees take.
    pub fn bytes(&self) -> usize {
        self.trees.iter().map(|(tree, _)| tree.bytes()).sum()
    }

    /// Searches each state in its tree, from what its mover knows. A state in which nobody is to
    /// move has no report.
    pub fn search<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        settings: &Settings,
        states: &[State<G>],
        schedule: Schedule,
        watch: Watch,
    ) -> Result<Vec<Option<RootReport>>> {
        let limit = Meter::start(schedule.budget).left(1.0);
        let parameters = Parameters::of(G::NAME, &settings.overrides);
        let search = Search {
            game,
            judge,
            settings,
            parameters,
            watch,
        };
        let mut roots = memory::reserved(states.len())?;
        for (state, (_, rng)) in states.iter().zip(&mut self.trees) {
            watch()?;
            let has_mover = matches!(game.actor(&state.position), Actor::Player(_));
            roots.push(has_mover.then(|| Root::new(game, state, rng)).transpose()?);
        }
        let is_searched = |root: &Root<G>| schedule.searches_forced || root.legal.len() > 1;
        let (simulations, len) = (schedule.budget.simulations, states.len() as u64);
        let mut walkers = memory::reserved(states.len())?;
        for (index, (root, (tree, rng))) in (0..).zip(roots.iter().zip(&mut self.trees)) {
            if let Some(root) = root.as_ref().filter(|root| is_searched(root)) {
                let share = match schedule.is_one_root {
                    true => (simulations + len - 1 - index) / len,
                    false => simulations,
                };
                // Or a new forest at each move would give every position the same noise.
                let rng = Rng::stream(rng.next_u64(), root.key);
                walkers.push(Walker::new(
                    &search,
                    root,
                    tree,
                    schedule.gumbel,
                    share,
                    rng,
                ));
            }
        }
        let group = walkers.len().div_ceil(settings.threads).max(1);
        let groups = walkers.chunks_mut(group).enumerate();
        parallel::for_each(groups, settings.threads, watch, |(index, walkers)| {
            match schedule.is_one_root && index > 0 && limit.is_late() {
                true => Ok(()),
                false => grow(&search, walkers, schedule.budget.until_decided, limit),
            }
        })?;

        let (mut walkers, mut reports) = (walkers.iter(), memory::reserved(states.len())?);
        reports.extend(roots.iter().map(|root| match root.as_ref()? {
            root if is_searched(root) => report(walkers.next()?, game.players()),
            root => Some(forced_report(root.legal.iter().next()?, simulations)),
        }));
        Ok(reports)
    }
}

/// Grows some trees, with the leaves of all in each batch. If that fails, the trees stay sound.
fn grow<G: Playbook>(
    search: &Search<G>,
    walkers: &mut [Walker<G>],
    until_decided: bool,
    limit: Limit,
) -> Result<()> {
    let mut evaluator: Box<dyn LeafEvaluator<G>> = match search.judge.evaluator {
        Some(function) => Box::new(Function::new(search.game, function)),
        None => Box::new(Playouts::new(search)),
    };
    let mut priors = Vec::new();
    loop {
        let is_late = limit.is_late();
        let is_done = |walker: &Walker<G>| {
            walker.simulations >= walker.share
                || walker.simulations > 0 && (is_late || until_decided && walker.is_decided())
        };
        if walkers.iter().all(is_done) {
            return Ok(());
        }
        evaluator.begin(walkers.len() * search.settings.leaves)?;
        let gather = |(index, walker): (usize, &mut Walker<G>)| {
            if index.is_multiple_of(WALKERS_PER_WATCH) {
                (search.watch)()?;
            }
            walker.gather(&mut *evaluator)
        };
        let busy = walkers.iter_mut().filter(|walker| !is_done(walker));
        let outcome = busy.enumerate().try_for_each(gather).and_then(|()| {
            evaluator.finish(&mut |answers| {
                let mut row = 0;
                for walker in walkers.iter_mut() {
                    walker.absorb(Some(answers), &mut row, &mut priors);
                }
            })
        });
        if outcome.is_err() {
            (walkers.iter_mut()).for_each(|walker| walker.absorb(None, &mut 0, &mut priors));
            return outcome;
        }
    }
}

/// The report of a walker that has run any simulation.
fn report<G: Playbook>(walker: &Walker<G>, players: usize) -> Option<RootReport> {
    if walker.simulations == 0 {
        return None;
    }
    let (rank, policy) = walker.verdict();
    let edges = walker.root.legal.iter().zip(walker.edges()).zip(policy);
    let actions: Vec<_> = edges
        .map(|((action, edge), policy)| RatedAction {
            action,
            visits: edge.visits,
            value: edge.mean(),
            policy: policy as f32,
        })
        .collect();
    let mut values = (walker.totals).map(|total| (total / walker.simulations as f64) as f32);
    values[..players].rotate_left(walker.root.player);
    Some(RootReport {
        action: actions[rank].action,
        actions,
        values,
        simulations: walker.simulations,
        decisions: walker.decisions,
    })
}

fn forced_report(action: Action, simulations: u64) -> RootReport {
    let only = RatedAction {
        action,
        visits: simulations as u32,
        value: 0.0,
        policy: 1.0,
    };
    RootReport {
        action,
        actions: vec![only],
        values: [0.0; MAX_PLAYERS],
        simulations,
        decisions: 0,
    }
}
