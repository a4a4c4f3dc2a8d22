//! A search from one state: information-set Monte Carlo tree search, or the planner.

use meeplekit_core::{
    Action, Error, MAX_PLAYERS, Playbook, Player, Result, Rng, State, Watch, invalid,
};

use crate::evaluator::Judge;
use crate::growth::grow;
use crate::lines::{self, RatedTurn};
use crate::planner::{Planner, Race};
use crate::selection::node_mean;
use crate::settings::{Budget, Settings};
use crate::tree::{Edge, Tree, visits_and_level};
use crate::turns::ends_turn;
use crate::walker::{Opening, Root, Search, Walker};

/// What a search found.
#[derive(Debug)]
pub struct Findings {
    /// The most visited action.
    pub action: Action,
    /// The legal actions, ascending.
    pub actions: Vec<Action>,
    /// The visits of each.
    pub visits: Vec<u32>,
    /// The mean value of each for the searcher; an estimate if it had no visit.
    pub values: Vec<f64>,
    /// The most visited run of actions, up to the first draw.
    pub line: Vec<Action>,
    /// The simulations that this search ran.
    pub simulations: u64,
    /// Their steps with two or more legal actions, in the tree and beyond it; or the positions
    /// that the planner judged.
    pub decisions: u64,
    /// The nodes in the trees, or the plans in the race.
    pub nodes: usize,
    /// The memory that the trees take.
    pub bytes: usize,
}

/// What the simulations that began with one given turn came to.
#[derive(Debug)]
pub struct Rating {
    /// Their mean value for the searcher.
    pub value: f64,
    /// How many there were.
    pub visits: u32,
    /// Each seat's mean chance to win and final points, which an evaluator does not tell.
    pub outlook: Option<[[f64; MAX_PLAYERS]; 2]>,
    /// The next mover's most visited turn; none after a draw or at the end.
    pub reply: Vec<Action>,
}

/// A search that keeps its trees from one decision to the next within a turn.
pub struct Searcher {
    settings: Settings,
    trees: Vec<Tree>,
    rng: Rng,
    /// Whose turn, and which, the trees are about.
    turn: Option<(Player, u32)>,
    /// The race of the last search and its simulations, if it was the planner's.
    race: Option<(Race, u64)>,
}

impl Searcher {
    /// A searcher with empty trees.
    pub fn new(settings: Settings, seed: u64) -> Self {
        Self {
            settings,
            trees: empty_trees(&settings),
            rng: Rng::stream(seed, 0),
            turn: None,
            race: None,
        }
    }

    /// Whether the last search chose a whole turn, up to its first draw, and not only an action.
    pub(crate) fn has_planned(&self) -> bool {
        self.race.is_some()
    }

    /// The planner, if the knowledge calls for it.
    fn planner<'a, G: Playbook>(
        rng: &mut Rng,
        search: &'a Search<G>,
        root: &'a Root<G>,
        watch: Watch<'a>,
    ) -> Option<Planner<'a, G>> {
        Some(Planner {
            planning: search.tuning.planning?,
            luck: rng.next_u64(),
            search,
            root,
            watch,
        })
    }

    /// Searches for the player to move, from what they know alone.
    pub fn search<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        state: &State<G>,
        budget: Budget,
        watch: Watch,
    ) -> Result<Findings> {
        let search = Search::new(game, judge, &self.settings);
        let root = Root::new(&search, state, &mut self.rng)?;
        self.race = None;
        if let Some(planner) = Self::planner(&mut self.rng, &search, &root, watch) {
            let (findings, race) = planner.search(budget)?;
            self.race = Some((race, findings.simulations));
            return Ok(findings);
        }
        // The horizon moves with the turn, and values to different horizons do not compare.
        let turn = Some((root.player, game.turn_number(&root.world)));
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.trees.iter_mut().for_each(Tree::clear);
        }
        let (trees, seed) = (&mut self.trees, self.rng.next_u64());
        let mut walkers = walkers(
            &search,
            &root,
            trees,
            Opening::Usual,
            (budget.simulations, 1),
            seed,
        );
        grow(&search, &mut walkers, true, budget, watch)?;
        let simulations = walkers.iter().map(|walker| walker.simulations).sum();
        let decisions = walkers.iter().map(|walker| walker.decisions).sum();

        let (actions, edges): (Vec<_>, Vec<_>) =
            lines::merged_edges(game, &self.trees, &root.world)
                .into_iter()
                .unzip();
        let ((_, level), (_, mean)) = (visits_and_level(&edges), node_mean(&edges));
        let value = |edge: &Edge| match (edge.visits, judge.evaluator) {
            (0, None) => (level + f64::from(edge.prior)).clamp(0.0, 1.0),
            (0, Some(_)) => mean.unwrap_or(0.0),
            _ => edge.mean(),
        };
        let line = lines::best_line(game, &self.trees, root.world);
        Ok(Findings {
            action: line[0],
            actions,
            visits: edges.iter().map(|edge| edge.visits).collect(),
            values: edges.iter().map(value).collect(),
            line,
            simulations,
            decisions,
            nodes: self.trees.iter().map(Tree::nodes).sum(),
            bytes: self.trees.iter().map(Tree::bytes).sum(),
        })
    }

    /// Up to `count` of the most visited whole turns of the search just made from `state`.
    pub fn best_turns<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        state: &State<G>,
        count: usize,
        watch: Watch,
    ) -> Result<Vec<RatedTurn>> {
        if let Some((race, simulations)) = &self.race {
            return Ok(race.ranking(*simulations).take(count).collect());
        }
        let world = state.resample(game, state.mover(game)?, &mut self.rng);
        lines::best_turns(game, judge, &self.trees, world.position, count, watch)
    }

    /// Rates given turns by one yardstick: each gets an equal share of the budget, at least one
    /// simulation, and the same worlds. It uses trees of its own, which favour none of them.
    pub fn rate<G: Playbook>(
        &mut self,
        game: &G,
        judge: Judge<G>,
        state: &State<G>,
        turns: &[Vec<Action>],
        budget: Budget,
        watch: Watch,
    ) -> Result<Vec<Rating>> {
        let search = Search::new(game, judge, &self.settings);
        let root = Root::new(&search, state, &mut self.rng)?;
        let end = |(index, turn): (usize, &Vec<Action>)| {
            checked_end(game, &root.world, turn).map_err(|fault| match fault {
                Error::IllegalAction(_) => fault.at(format_args!("turns[{index}]")),
                fault => invalid!("turns[{index}] {fault}"),
            })
        };
        let ends = turns
            .iter()
            .enumerate()
            .map(end)
            .collect::<Result<Vec<_>>>()?;
        if turns.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(planner) = Self::planner(&mut self.rng, &search, &root, watch) {
            return planner.rate(turns, budget);
        }
        let (mut trees, count) = (empty_trees(&self.settings), turns.len() as u64);
        let rounds = ((budget.simulations / count).max(1), count);
        let mut walkers = walkers(
            &search,
            &root,
            &mut trees,
            Opening::Turns(turns),
            rounds,
            self.rng.next_u64(),
        );
        let budget = Budget {
            until_decided: false,
            ..budget
        };
        grow(&search, &mut walkers, true, budget, watch)?;

        let rating = |index: usize| {
            let visits = walkers
                .iter()
                .map(|walker| walker.edges()[index].visits)
                .sum();
            let mean = |sum: &dyn Fn(&Walker<G>) -> f64| {
                walkers.iter().map(sum).sum::<f64>() / f64::from(visits)
            };
            let chances = std::array::from_fn(|seat| {
                mean(&|walker| walker.outlooks[index].win_chances[seat])
            });
            let points =
                std::array::from_fn(|seat| mean(&|walker| walker.outlooks[index].points[seat]));
            Rating {
                value: mean(&|walker| walker.edges()[index].total),
                visits,
                outlook: judge.evaluator.is_none().then_some([chances, points]),
                reply: Vec::new(),
            }
        };
        let mut ratings: Vec<_> = (0..turns.len()).map(rating).collect();
        for (rating, end) in ratings.iter_mut().zip(ends) {
            let reply = lines::best_turns(game, judge, &trees, end, 1, watch)?.pop();
            rating.reply = reply.map_or_else(Vec::new, |reply| reply.actions);
        }
        Ok(ratings)
    }
}

fn empty_trees(settings: &Settings) -> Vec<Tree> {
    let tree = |_| Tree::new(settings.max_bytes / settings.threads);
    (0..settings.threads).map(tree).collect()
}

/// A walker for each tree. They share out so many rounds of so many simulations.
fn walkers<'a, G: Playbook>(
    search: &'a Search<G>,
    root: &'a Root<G>,
    trees: &'a mut [Tree],
    opening: Opening<'a>,
    (rounds, size): (u64, u64),
    seed: u64,
) -> Vec<Walker<'a, G>> {
    let threads = trees.len() as u64;
    let walker = |(tree, index)| {
        let share = (rounds + threads - 1 - index) / threads * size;
        Walker::new(search, root, tree, opening, share, Rng::stream(seed, index))
    };
    trees.iter_mut().zip(0..threads).map(walker).collect()
}

/// The position after `actions`, which must be legal and lie within the turn, before any draw.
fn checked_end<G: Playbook>(
    game: &G,
    root: &G::Position,
    actions: &[Action],
) -> Result<G::Position> {
    if actions.is_empty() {
        return Err(invalid!("is empty"));
    }
    let mut state = State::explicit(*root);
    for &action in actions {
        if ends_turn(game, root, &state.position) {
            return Err(invalid!("goes on past the end of the turn or a draw"));
        }
        state.play(game, action.into())?;
    }
    Ok(state.position)
}
