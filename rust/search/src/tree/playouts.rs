//! Playouts and knowledge, as what evaluates the tree's leaves. By default a playout has no steps,
//! and a leaf is worth what its best child is.

use meeplekit_batch::{Policy, TurnNoise};
use meeplekit_core::cpu::Cpu;
use meeplekit_core::{
    Action, ActionSet, Actor, Dice, Playbook, Player, Result, Rng, Standing, State, memory,
};

use super::leaves::{Answers, Leaf, LeafEvaluator, Role, Search, Values};
use crate::budget::Limit;
use crate::knowledge::Estimate;
use crate::result::{best_index, softmax};
use crate::turns::{Beam, Wanted};

/// The deals of the secrets that a root's priors are the mean of.
const ROOT_DEALS: u8 = 6;

/// The answers so far.
#[derive(Default)]
struct Rows {
    /// The values of each leaf, and where its priors begin if they are not even.
    leaves: Vec<(Values, Option<usize>)>,
    priors: Vec<f32>,
}

impl Answers for Rows {
    fn values(&self, row: usize, _: Player) -> Values {
        self.leaves[row].0
    }

    fn priors(&self, row: usize, legal: &[Action], out: &mut Vec<f32>) {
        out.clear();
        match self.leaves[row].1 {
            Some(start) => out.extend(&self.priors[start..][..legal.len()]),
            None => out.resize(legal.len(), 1.0 / legal.len() as f32),
        }
    }
}

pub(super) struct Playouts<'a, G: Playbook> {
    search: &'a Search<'a, G>,
    rows: Rows,
    children: Vec<G::Position>,
    estimates: Vec<Estimate>,
}

impl<'a, G: Playbook> Playouts<'a, G> {
    pub fn new(search: &'a Search<'a, G>) -> Self {
        Self {
            search,
            rows: Rows::default(),
            children: Vec::new(),
            estimates: Vec::new(),
        }
    }

    fn values(&self, estimate: &Estimate) -> Values {
        std::array::from_fn(|seat| match seat < self.search.game.players() {
            true => estimate.value(seat, G::CLEAR_LEAD),
            false => 0.0,
        })
    }

    /// The mover's lead after each action at `position`, and the estimate of the best child.
    fn leads(&mut self, position: &G::Position, leaf: &Leaf<G>) -> (Vec<f64>, Estimate) {
        let Search { game, judge, .. } = self.search;
        self.children.clear();
        (self.children).extend(leaf.legal.iter().map(|action| game.child(position, action)));
        self.estimates.clear();
        (judge.knowledge).estimate_many(*game, &self.children, &mut self.estimates);
        let lead = |estimate: &Estimate| f64::from(estimate.lead(leaf.mover, G::CLEAR_LEAD));
        let leads: Vec<_> = self.estimates.iter().map(lead).collect();
        let best = self.estimates[best_index(leads.iter().copied())];
        (leads, best)
    }

    /// The lead of the best whole turn after each action, over some deals of the secrets. A root
    /// thus starts from all that `greedy` knows.
    fn leads_of_turns(&mut self, leaf: &Leaf<G>) -> Result<Vec<f64>> {
        let Search {
            game, judge, watch, ..
        } = self.search;
        let deals = if game.is_open(&leaf.world.position) {
            1
        } else {
            ROOT_DEALS
        };
        let (mut means, mut rng) = (vec![0.0; leaf.legal.len()], Rng::new(leaf.world.luck.seed));
        for _ in 0..deals {
            let world = leaf.world.resample(*game, leaf.mover, &mut rng).position;
            let wanted = Wanted::for_play(1, Limit::NONE);
            let beam = Beam::judged_by(*game, *judge, &world, wanted, *watch)?;
            let leads = self
                .leads(&world, leaf)
                .0
                .into_iter()
                .zip(leaf.legal.iter());
            for (mean, (lead, action)) in means.iter_mut().zip(leads) {
                *mean += lead.max(beam.best_after(action).into()) / f64::from(deals);
            }
        }
        Ok(means)
    }

    /// Appends the leaf's priors, and gives the estimate of its best child.
    fn add_priors(&mut self, leaf: &Leaf<G>) -> Result<Estimate> {
        let (mut leads, best) = self.leads(&leaf.world.position, leaf);
        let mut temperature = self.search.parameters.plan_temperature;
        if leaf.role == Role::Root && self.search.is_judged() {
            leads = self.leads_of_turns(leaf)?;
            temperature = self.search.parameters.tree_temperature;
        }
        let priors = softmax(leads.iter().map(|lead| lead / f64::from(temperature)));
        memory::reserve(&mut self.rows.priors, priors.len())?;
        (self.rows.priors).extend(priors.into_iter().map(|prior| prior as f32));
        Ok(best)
    }

    /// Plays up to the turn `horizon`, and counts the steps that had a choice. Each pile's draws and
    /// each turn's choices follow from the world's luck, however it has been played so far.
    fn play_out(&self, world: &mut State<G>, horizon: u32) -> u64 {
        let (game, policy) = (self.search.game, self.search.settings.policy);
        let seed = Rng::output(world.luck.seed, 1);
        if (policy, horizon) == (Policy::Random, u32::MAX) {
            return game.random_playout(&mut world.position, Dice::new(seed, 0));
        }
        let (mut noise, mut choices) = (TurnNoise::default(), Rng::new(seed));
        let (cpu, mut legal, mut decisions) = (Cpu::current(), ActionSet::new(), 0);
        while let Actor::Player(_) = game.actor(&world.position)
            && let turn = game.turn_number(&world.position)
            && turn < horizon
        {
            game.legal_actions(&world.position, &mut legal);
            decisions += u64::from(legal.len() > 1);
            let action = match policy {
                Policy::Heuristic if legal.len() > 1 => {
                    game.heuristic_action(&world.position, &legal, &mut noise.next(seed, turn))
                }
                _ => legal.nth(cpu, choices.below(legal.len())),
            };
            world.play_unchecked(game, action);
        }
        decisions
    }
}

impl<G: Playbook> LeafEvaluator<G> for Playouts<'_, G> {
    fn payoff(&self, end: &Standing) -> Values {
        self.values(&Estimate::exact(*end))
    }

    fn begin(&mut self, leaves: usize) -> Result<()> {
        self.rows.leaves.clear();
        self.rows.priors.clear();
        memory::reserve(&mut self.rows.leaves, leaves)
    }

    fn push(&mut self, leaf: Leaf<G>) -> Result<u64> {
        let Search {
            game,
            judge,
            settings,
            ..
        } = self.search;
        let has_priors = settings.priors && leaf.role != Role::Horizon;
        let start = has_priors.then_some(self.rows.priors.len());
        let best_child = has_priors.then(|| self.add_priors(&leaf)).transpose()?;
        let (mut end, mut decisions) = (*leaf.world, 0);
        if settings.plays_out() {
            decisions = self.play_out(&mut end, leaf.horizon);
        }
        let estimate = match best_child.filter(|_| !settings.plays_out()) {
            Some(estimate) => estimate,
            None if game.actor(&end.position) == Actor::Terminal => {
                Estimate::exact(game.standing(&end.position))
            }
            None => judge.knowledge.estimate(*game, &end.position),
        };
        self.rows.leaves.push((self.values(&estimate), start));
        Ok(decisions)
    }

    fn finish(&mut self, read: &mut dyn FnMut(&dyn Answers)) -> Result<()> {
        // Knowledge that has failed says so through the watch, and its answers must not be kept.
        if !self.rows.leaves.is_empty() {
            (self.search.watch)()?;
            read(&self.rows);
        }
        Ok(())
    }
}
