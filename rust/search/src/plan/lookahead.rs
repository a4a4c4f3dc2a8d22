//! Looking ahead turn by turn, best first, for games in which draws are rare.
//!
//! Each visit follows the most promising line to its last step and judges every way to go on, so
//! replies are searched only as far as it takes to refute a turn. It works in one world; a draw is
//! sampled, and the n-th sample of every line meets the same luck.

use meeplekit_batch::parallel;
use meeplekit_core::{
    Action, ActionSet, Actor, Luck, Playbook, Player, Result, Rng, State, memory,
};

use super::node::{Branching, Constants, Node};
use crate::budget::{EVALUATIONS_PER_SIMULATION, Limit, Meter};
use crate::context::{Context, Method};
use crate::knowledge::Estimate;
use crate::result::{RatedTurn, descending};
use crate::turns::{Blocks, ends_turn};

/// Threads work in rounds, each of this part of the work so far: they then seldom wait for each
/// other, and still learn from most results.
const ROUND: u64 = 6;
const LEAST_ROUND: u64 = 256;
/// A round is cut into about so many jobs for each thread.
const JOBS_PER_THREAD: u64 = 4;
/// A node, with its share of what the allocator adds to each list.
const BYTES_PER_NODE: usize = size_of::<Node>() + 8;

/// So much work on a subtree.
struct Job<'n, P> {
    node: &'n mut Node,
    position: P,
    /// The seed of the draws from here on.
    luck: u64,
    work: u64,
}

/// A thread's buffers, and its count of judged positions.
struct Scratch<P> {
    positions: Vec<P>,
    estimates: Vec<Estimate>,
    work: u64,
}

pub(super) struct Lookahead<'a, G: Playbook> {
    context: &'a Context<'a, G>,
    constants: Constants,
    main: Blocks,
    tactical: Blocks,
    horizon: u32,
    /// The root's tree, or those of the turns that are being compared.
    trees: Vec<(Node, G::Position)>,
    nodes: usize,
    most_nodes: usize,
}

impl<'a, G: Playbook> Lookahead<'a, G> {
    pub fn new(context: &'a Context<'a, G>) -> Self {
        let Context {
            game,
            root,
            settings,
            ..
        } = context;
        let forecast = context.estimate(&root.world);
        Self {
            context,
            constants: Constants {
                parameters: context.parameters,
                exploration: settings.exploration as f32,
                clear_lead: G::CLEAR_LEAD,
            },
            main: Blocks::named(*game, G::MAIN_CHOICE),
            tactical: Blocks::named(*game, G::TACTICAL_DETAILS),
            horizon: root.horizon(settings.horizon).unwrap_or(u32::MAX),
            trees: vec![(
                Node::new(0, root.player, forecast, G::CLEAR_LEAD),
                root.world,
            )],
            nodes: 1,
            most_nodes: 1,
        }
    }

    /// Gives the open trees equal work, until that `share` of the budget is spent.
    fn grow(&mut self, meter: &mut Meter, share: f64) -> Result<()> {
        let Context {
            settings, watch, ..
        } = self.context;
        let (mut trees, capacity) = (
            std::mem::take(&mut self.trees),
            settings.max_bytes / BYTES_PER_NODE,
        );
        loop {
            let left = meter.left(share);
            let round = (meter.spent / ROUND).max(LEAST_ROUND).min(left.work);
            let round = round.min(capacity as u64 / 8);
            let open = trees.iter().filter(|(node, _)| !node.is_closed).count() as u64;
            let grain = match settings.threads as u64 {
                1 => u64::MAX,
                threads => (round / (JOBS_PER_THREAD * threads)).max(LEAST_ROUND / JOBS_PER_THREAD),
            };
            let mut jobs = Vec::new();
            for (node, position) in trees.iter_mut().filter(|(node, _)| !node.is_closed) {
                let (position, luck, work) = (*position, self.context.luck, round / open);
                self.split(
                    Job {
                        node,
                        position,
                        luck,
                        work,
                    },
                    grain,
                    &mut jobs,
                );
            }
            let work = |job: &mut Job<_>| self.work_on(job, left);
            parallel::for_each(jobs.iter_mut(), settings.threads, *watch, work)?;
            let work: u64 = jobs.iter().map(|job| job.work).sum();
            (trees.iter_mut()).for_each(|(node, _)| node.refresh(&self.constants));
            meter.spent += work;
            self.nodes += work as usize;
            self.most_nodes = self.most_nodes.max(self.nodes);
            if open == 0 || meter.left(share).is_reached(0) {
                self.trees = trees;
                return Ok(());
            }
            if self.nodes > capacity * 3 / 4 {
                self.nodes = prune(&mut trees, capacity / 2);
            }
        }
    }

    /// Shares a job out among the subtrees that its visits would go to, down to `grain`.
    fn split<'n>(
        &self,
        job: Job<'n, G::Position>,
        grain: u64,
        jobs: &mut Vec<Job<'n, G::Position>>,
    ) {
        if job.work <= grain || !job.node.is_expanded() {
            return jobs.push(job);
        }
        let Job {
            node,
            position,
            luck,
            work,
        } = job;
        let mut visits = vec![0; node.children.len()];
        for _ in 0..work / EVALUATIONS_PER_SIMULATION {
            let chosen = node.select(&self.constants, |index| visits[index]);
            visits[chosen] += 1;
        }
        node.is_stale = true;
        for (index, (node, visits)) in node.children.iter_mut().zip(visits).enumerate() {
            if visits > 0 {
                let (position, luck) = self.step(&position, luck, index, node.action);
                let work = u64::from(visits) * EVALUATIONS_PER_SIMULATION;
                self.split(
                    Job {
                        node,
                        position,
                        luck,
                        work,
                    },
                    grain,
                    jobs,
                );
            }
        }
    }

    /// Makes at least one visit, and sets the job's work to what it took.
    fn work_on(&self, job: &mut Job<G::Position>, limit: Limit) -> Result<()> {
        let mut scratch = Scratch {
            positions: Vec::new(),
            estimates: Vec::new(),
            work: 0,
        };
        loop {
            self.visit(job.node, &job.position, job.luck, &mut scratch)?;
            (self.context.watch)()?;
            if scratch.work >= job.work || job.node.is_closed || limit.is_late() {
                job.work = scratch.work;
                return Ok(());
            }
        }
    }

    /// The position of the child with that index and action, and the luck from there on.
    fn step(
        &self,
        position: &G::Position,
        luck: u64,
        index: usize,
        action: Action,
    ) -> (G::Position, u64) {
        let game = self.context.game;
        if game.actor(position) != Actor::Chance {
            return (game.child(position, action), luck);
        }
        let luck = Rng::output(luck, index as u64);
        (
            State::new(game, *position, Luck::seeded(luck)).position,
            luck,
        )
    }

    fn visit(
        &self,
        node: &mut Node,
        position: &G::Position,
        luck: u64,
        scratch: &mut Scratch<G::Position>,
    ) -> Result<()> {
        if node.is_expanded() {
            let index = node.select(&self.constants, |_| 0);
            let child = &mut node.children[index];
            let (position, luck) = self.step(position, luck, index, child.action);
            self.visit(child, &position, luck, scratch)?;
        } else {
            self.expand(node, position, luck, scratch)?;
        }
        node.back_up(&self.constants);
        Ok(())
    }

    /// Judges each child of a decision, or the samples of a draw that are due.
    fn expand(
        &self,
        node: &mut Node,
        position: &G::Position,
        luck: u64,
        scratch: &mut Scratch<G::Position>,
    ) -> Result<()> {
        let Context {
            game, judge, root, ..
        } = self.context;
        let (mut legal, known) = (ActionSet::new(), node.children.len());
        node.branching.is_at_rest = game.is_at_rest(position);
        let (chooser, children) = match game.actor(position) {
            Actor::Player(mover) => {
                game.legal_actions(position, &mut legal);
                self.describe_choice(node, mover, &legal);
                (mover, legal.len())
            }
            _ => (root.player, node.samples_due()),
        };
        let actions = || legal.iter().chain(std::iter::repeat(0));
        let child = |(index, action)| self.step(position, luck, index, action).0;
        scratch.positions.clear();
        scratch
            .positions
            .extend((known..children).zip(actions()).map(child));
        (judge.knowledge).estimate_many(*game, &scratch.positions, &mut scratch.estimates);
        scratch.work += scratch.positions.len() as u64;
        memory::reserve(&mut node.children, scratch.positions.len())?;
        let judged = scratch.positions.iter().zip(scratch.estimates.drain(..));
        for ((reached, forecast), action) in judged.zip(actions()) {
            let mut child = Node::new(action, chooser, forecast, G::CLEAR_LEAD);
            child.ends_turn = ends_turn(*game, position, reached);
            child.is_closed = self.is_last(reached);
            node.children.push(child);
        }
        Ok(())
    }

    fn describe_choice(&self, node: &mut Node, mover: Player, legal: &ActionSet) {
        let parameters = &self.constants.parameters;
        let has = |blocks: &Blocks| legal.iter().any(|action| blocks.contains(action));
        node.branching = Branching {
            is_choice: true,
            point: node.estimate.value_of_a_point(mover, G::CLEAR_LEAD),
            weight: if G::MAIN_CHOICE.is_empty() || has(&self.main) {
                1.0
            } else if has(&self.tactical) {
                parameters.lookahead_tactical
            } else {
                parameters.lookahead_detail
            },
            ..node.branching
        };
    }

    fn is_last(&self, position: &G::Position) -> bool {
        let game = self.context.game;
        game.actor(position) == Actor::Terminal || game.turn_number(position) >= self.horizon
    }

    /// Adds the best line of each child, or of each of their children, with its merit.
    fn list(
        &self,
        node: &Node,
        start: &[Action],
        depth: usize,
        level: Option<f32>,
        lines: &mut Vec<(f32, RatedTurn)>,
    ) {
        let choices = || node.choices(&self.constants);
        let best = choices().fold(f32::NEG_INFINITY, |best, (.., merit)| best.max(merit));
        for (child, outlook, merit) in choices() {
            // The best child of a step ranks as that step does.
            let merit = level.map_or(merit, |level| level + (merit - best));
            let mut actions = [start, &[child.action]].concat();
            if depth > 1 && !child.ends_turn && !child.children.is_empty() {
                self.list(child, &actions, depth - 1, Some(merit), lines);
                continue;
            }
            if !child.ends_turn {
                child.play_on(&mut actions, &self.constants);
            }
            let work = child.work.into();
            lines.push((
                merit,
                RatedTurn {
                    work,
                    ..RatedTurn::new(actions, outlook)
                },
            ));
        }
    }
}

/// Frees the least visited subtrees until no more than so many `nodes` are left, if it can, and
/// gives how many are.
fn prune<P>(trees: &mut [(Node, P)], nodes: usize) -> usize {
    let mut left = 0;
    for doublings in 1..u32::BITS {
        left = (trees.iter_mut())
            .map(|(node, _)| node.prune(1 << doublings))
            .sum();
        if left <= nodes {
            break;
        }
    }
    left
}

impl<G: Playbook> Method for Lookahead<'_, G> {
    fn run(&mut self, meter: &mut Meter, share: f64) -> Result<()> {
        self.grow(meter, share)
    }

    fn ranking(&mut self, depth: usize) -> Result<Vec<RatedTurn>> {
        let mut lines = Vec::new();
        self.list(&self.trees[0].0, &[], depth, None, &mut lines);
        lines.sort_by_cached_key(|&(merit, _)| descending(merit));
        Ok(lines.into_iter().map(|(_, turn)| turn).collect())
    }

    fn compare(&mut self, turns: Vec<Vec<Action>>, meter: &mut Meter) -> Result<Vec<RatedTurn>> {
        let (context, (mut root, _)) = (self.context, self.trees.remove(0));
        for actions in &turns {
            let end = context.after(actions);
            let mut node = root.take(actions).unwrap_or_else(|| {
                Node::new(
                    0,
                    context.root.player,
                    context.estimate(&end),
                    G::CLEAR_LEAD,
                )
            });
            node.is_closed |= self.is_last(&end);
            self.trees.push((node, end));
        }
        drop(root);
        self.nodes = self.trees.iter_mut().map(|(node, _)| node.prune(0)).sum();
        self.grow(meter, 1.0)?;
        let rate = |(actions, (node, _)): (Vec<Action>, &(Node, _))| {
            let value = context.value(&node.estimate);
            let mut turn = RatedTurn::forecast(actions, value, node.estimate, node.work.into());
            node.play_on(&mut turn.reply, &self.constants);
            turn
        };
        Ok(turns.into_iter().zip(&self.trees).map(rate).collect())
    }

    fn size(&self) -> (usize, usize) {
        (self.most_nodes, self.most_nodes * BYTES_PER_NODE)
    }
}
