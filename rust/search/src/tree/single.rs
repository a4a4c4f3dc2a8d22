//! The tree from one state, with a tree for each thread, and what it says of whole turns.

use std::time::Instant;

use meeplekit_core::{Action, ActionSet, Actor, Playbook, Result, State};

use super::forest::{Forest, Schedule};
use super::nodes::Edge;
use super::puct::node_mean;
use crate::budget::{Budget, EVALUATIONS_PER_SIMULATION, Limit, Meter};
use crate::context::{Context, Method};
use crate::result::{RatedAction, RatedTurn, SearchResult, descending};
use crate::turns::{Wanted, ends_turn};

/// The most worlds that a turn is rated in.
const WORLDS: u64 = 8;
/// The turns that the beam adds to the tree's own, each with another main choice.
const IDEAS: usize = 12;

/// Searches the context's root in each tree of `forest`, and sums them.
pub(crate) fn search_tree<G: Playbook>(
    context: &Context<G>,
    forest: &mut Forest,
    budget: Budget,
) -> Result<SearchResult> {
    let Context {
        game,
        judge,
        settings,
        root,
        watch,
        ..
    } = context;
    let states = vec![State::explicit(root.world); forest.trees.len()];
    let schedule = Schedule {
        searches_forced: true,
        is_one_root: true,
        ..Schedule::puct(budget)
    };
    let reports = forest.search(*game, *judge, settings, &states, schedule, *watch)?;
    let reports = || reports.iter().flatten();
    let (actions, edges): (Vec<_>, Vec<_>) =
        summed_edges(*game, forest, &root.world).into_iter().unzip();
    let (visits, mean) = node_mean(&edges);
    let rate = |(action, edge): (Action, &Edge)| RatedAction {
        action,
        visits: edge.visits,
        value: mean.filter(|_| edge.visits == 0).unwrap_or(edge.mean()),
        policy: (f64::from(edge.visits) / visits) as f32,
    };
    Ok(SearchResult {
        actions: actions.into_iter().zip(&edges).map(rate).collect(),
        line: most_visited_line(*game, forest, root.world),
        proven: false,
        simulations: reports().map(|report| report.simulations).sum(),
        decisions: reports().map(|report| report.decisions).sum(),
        nodes: forest.trees.iter().map(|(tree, _)| tree.nodes()).sum(),
        bytes: forest.bytes(),
    })
}

/// The legal actions at `position`, each with its statistics summed over the trees.
fn summed_edges<G: Playbook>(
    game: &G,
    forest: &Forest,
    position: &G::Position,
) -> Vec<(Action, Edge)> {
    let Actor::Player(player) = game.actor(position) else {
        return Vec::new();
    };
    let mut legal = ActionSet::new();
    game.legal_actions(position, &mut legal);
    let key = State::explicit(*position).key(game, Some(player));
    let mut sums = Vec::from_iter(legal.iter().map(|action| (action, Edge::default())));
    for (tree, _) in &forest.trees {
        let edges = &tree.edges[tree.find(key, legal.len()).unwrap_or_default().edges()];
        for ((_, sum), edge) in sums.iter_mut().zip(edges) {
            sum.total += edge.total;
            sum.visits += edge.visits;
        }
    }
    sums
}

/// The most visited actions from `position`, until a draw or the edge of the trees.
fn most_visited_line<G: Playbook>(
    game: &G,
    forest: &Forest,
    mut position: G::Position,
) -> Vec<Action> {
    let mut line = Vec::new();
    loop {
        let edges = summed_edges(game, forest, &position);
        let known = edges
            .iter()
            .filter(|(_, edge)| edge.visits > 0 || edges.len() == 1);
        let Some(&(action, _)) = known.max_by(|a, b| a.1.by_visits(&b.1)) else {
            return line;
        };
        line.push(action);
        game.apply(&mut position, action);
    }
}

/// Finds and compares whole turns with a caller's function, which only the tree can use.
pub(crate) struct TreeTurns<'a, G: Playbook> {
    context: &'a Context<'a, G>,
    found: Option<SearchResult>,
}

impl<'a, G: Playbook> TreeTurns<'a, G> {
    pub fn new(context: &'a Context<'a, G>) -> Self {
        Self {
            context,
            found: None,
        }
    }
}

/// That part of what is `left`, for each of so many roots.
fn budget_for(left: Limit, roots: u64) -> Budget {
    Budget {
        time: left
            .deadline
            .map(|end| end.saturating_duration_since(Instant::now())),
        ..Budget::of((left.work / EVALUATIONS_PER_SIMULATION / roots).max(1))
    }
}

impl<G: Playbook> Method for TreeTurns<'_, G> {
    fn run(&mut self, meter: &mut Meter, share: f64) -> Result<()> {
        let Context { settings, luck, .. } = self.context;
        let mut forest = Forest::new(settings.threads, settings.max_bytes, *luck);
        let found = search_tree(self.context, &mut forest, budget_for(meter.left(share), 1))?;
        meter.spent += found.simulations * EVALUATIONS_PER_SIMULATION;
        self.found = Some(found);
        Ok(())
    }

    fn ranking(&mut self, _: usize) -> Result<Vec<RatedTurn>> {
        let Context { game, root, .. } = self.context;
        let mut line = self
            .found
            .as_ref()
            .map_or_else(Vec::new, |found| found.line.clone());
        let is_over =
            |&len: &usize| ends_turn(*game, &root.world, &self.context.after(&line[..len]));
        line.truncate((0..line.len()).find(is_over).unwrap_or(line.len()));
        let wanted = Wanted {
            variants: Some(1),
            ..Wanted::for_play(IDEAS, Limit::NONE)
        };
        let (ideas, _) = self.context.best_turns(&root.world, wanted)?;
        Ok([RatedTurn::new(line, 0.0)]
            .into_iter()
            .chain(ideas)
            .collect())
    }

    /// A turn is worth the mean value of a search from its end.
    fn compare(&mut self, turns: Vec<Vec<Action>>, meter: &mut Meter) -> Result<Vec<RatedTurn>> {
        let Context {
            game,
            judge,
            settings,
            root,
            luck,
            watch,
            ..
        } = self.context;
        let (left, count) = (meter.left(1.0), turns.len() as u64);
        let is_sure = |turn: &Vec<Action>| game.actor(&self.context.after(turn)) != Actor::Chance;
        let worlds = match game.is_open(&root.world) && turns.iter().all(is_sure) {
            true => 1,
            false => budget_for(left, count).simulations.min(WORLDS),
        };
        let mut ends = Vec::new();
        for (turn, world) in turns
            .iter()
            .flat_map(|turn| (0..worlds).map(move |world| (turn, world)))
        {
            let mut end = root.deal(*game, *luck, world);
            end.play_run(*game, turn);
            ends.push(end);
        }
        let schedule = Schedule {
            searches_forced: true,
            ..Schedule::puct(budget_for(left, count * worlds))
        };
        let mut forest = Forest::new(ends.len(), settings.max_bytes, *luck);
        let reports = forest.search(*game, *judge, settings, &ends, schedule, *watch)?;
        let mut rated: Vec<_> = turns
            .into_iter()
            .map(|turn| RatedTurn::new(turn, 0.0))
            .collect();
        for (index, (end, report)) in ends.iter().zip(reports).enumerate() {
            let (turn, players) = (&mut rated[index / worlds as usize], game.players());
            let value = match (game.actor(&end.position), &report, judge.evaluator) {
                (Actor::Player(mover), Some(report), _) => {
                    report.values[(root.player + players - mover) % players]
                }
                (.., Some(function)) => {
                    function.reward().paid(&game.standing(&end.position))[root.player]
                }
                _ => unreachable!("it is made only for a function"),
            };
            turn.value += value / worlds as f32;
            turn.work += report.map_or(0, |report| report.simulations) * EVALUATIONS_PER_SIMULATION;
        }
        rated.sort_by_cached_key(|turn| descending(turn.value));
        Ok(rated)
    }

    fn size(&self) -> (usize, usize) {
        (self.found.as_ref()).map_or((0, 0), |found| (found.nodes, found.bytes))
    }
}
