//! The lookahead's tree: its backups, and its choice of where to look next.
//!
//! A player is expected to take their best step, so values are backed up as in max^n, and not as
//! means. A step that has had no visit is worth its forecast, corrected by how wrong the forecasts
//! of its siblings proved: most of that error is common to them.

use meeplekit_core::{Action, Player};

use crate::knowledge::Estimate;
use crate::parameters::Parameters;
use crate::result::best_index;

/// The draws that are sampled at first where no forecast covers them all.
const FIRST_SAMPLES: f32 = 8.0;

/// What happens at a node that has been expanded.
#[derive(Clone, Copy, Default)]
pub(super) struct Branching {
    /// Whether a player chooses among the children. If not, they are samples of a draw.
    pub is_choice: bool,
    /// Whether the forecast is the knowledge's own, and not that of where the policy leads.
    pub is_at_rest: bool,
    /// What one point is worth to the mover.
    pub point: f32,
    /// How much the choice matters: 1 for a main choice, and less for a detail.
    pub weight: f32,
}

/// What all nodes of a search share.
pub(super) struct Constants {
    pub parameters: Parameters,
    pub exploration: f32,
    pub clear_lead: f32,
}

pub(super) struct Node {
    /// The action that leads here.
    pub action: Action,
    /// Who takes it.
    chooser: u8,
    pub ends_turn: bool,
    /// Whether there is nothing more to learn below it.
    pub is_closed: bool,
    /// Whether threads have been at work below it since its last backup.
    pub is_stale: bool,
    pub branching: Branching,
    pub children: Vec<Node>,
    forecast: Estimate,
    pub estimate: Estimate,
    /// What those two are worth to the chooser.
    forecast_value: f32,
    value: f32,
    /// The nodes that are expanded, and the positions that were judged, from here on.
    visits: u32,
    pub work: u32,
}

impl Node {
    pub fn new(action: Action, chooser: Player, forecast: Estimate, clear_lead: f32) -> Self {
        let value = forecast.value(chooser, clear_lead);
        Self {
            action,
            chooser: chooser as u8,
            ends_turn: false,
            is_closed: false,
            is_stale: false,
            branching: Branching::default(),
            children: Vec::new(),
            forecast,
            estimate: forecast,
            forecast_value: value,
            value,
            visits: 0,
            work: 0,
        }
    }

    /// How many children a draw should have by now.
    pub fn samples_due(&self) -> usize {
        let first = if self.branching.is_at_rest {
            1.0
        } else {
            FIRST_SAMPLES
        };
        (first * fourth_root(self.visits.max(1)).floor()) as usize
    }

    /// Whether the next visit goes on to a child.
    pub fn is_expanded(&self) -> bool {
        match self.branching.is_choice {
            true => !self.children.is_empty(),
            false => self.children.len() >= self.samples_due(),
        }
    }

    fn visited(&self) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(|child| child.visits > 0)
    }

    /// The weight that each visited child's error has in the correction of the others.
    fn error_weight(&self, constants: &Constants) -> f32 {
        let shrinkage = constants.parameters.lookahead_shrinkage * self.branching.weight;
        1.0 / (self.visited().count() as f32 + shrinkage).max(1.0)
    }

    /// What each child is thought to be worth to the mover.
    fn outlooks(&self, constants: &Constants) -> impl Iterator<Item = (&Node, f32)> {
        let errors = self
            .visited()
            .map(|child| child.value - child.forecast_value);
        let correction = errors.sum::<f32>() * self.error_weight(constants);
        self.children
            .iter()
            .map(move |child| match child.is_known() {
                true => (child, child.value),
                false => (child, child.value + correction),
            })
    }

    fn is_known(&self) -> bool {
        self.visits > 0 || self.is_closed
    }

    /// The child to visit, if each had so many `more` visits. The bonus grows without bound, so no
    /// line is shut out for good.
    pub fn select(&self, constants: &Constants, more: impl Fn(usize) -> u32) -> usize {
        let Branching {
            is_choice,
            point,
            weight,
            ..
        } = self.branching;
        let points = constants.exploration * constants.parameters.lookahead_bonus * weight;
        let bonus = points * point * fourth_root(self.visits);
        let merit = |(index, (child, outlook)): (usize, (&Node, f32))| {
            let visits = (1 + child.visits + more(index)) as f32;
            f64::from(match is_choice {
                _ if child.is_closed => f32::NEG_INFINITY,
                true => outlook + bonus / visits.sqrt(),
                false => -visits,
            })
        };
        best_index(self.outlooks(constants).enumerate().map(merit))
    }

    /// Works out its estimate from its children's.
    pub fn back_up(&mut self, constants: &Constants) {
        (self.visits, self.work) = (1, self.children.len() as u32);
        (self.is_closed, self.is_stale) = (true, false);
        for child in &self.children {
            self.visits += child.visits;
            self.work += child.work;
            self.is_closed &= child.is_closed;
        }
        self.estimate = match self.branching.is_choice {
            true => self.after_best_choice(constants),
            false => self.over_draws(constants),
        };
        self.value = (self.estimate).value(self.chooser.into(), constants.clear_lead);
    }

    /// `estimate`, moved by that `part` of the correction that the visited children give.
    fn corrected(&self, mut estimate: Estimate, part: f32, constants: &Constants) -> Estimate {
        let weight = part * self.error_weight(constants);
        (self.visited()).for_each(|child| estimate.shift(weight, &child.forecast, &child.estimate));
        estimate.normalise();
        estimate
    }

    fn after_best_choice(&self, constants: &Constants) -> Estimate {
        let outlooks = self.outlooks(constants).map(|(_, outlook)| outlook.into());
        let best = &self.children[best_index(outlooks)];
        let found = match best.is_known() {
            true => best.estimate,
            false => self.corrected(best.estimate, 1.0, constants),
        };
        if !self.branching.is_at_rest || self.is_closed {
            return found;
        }
        // As in TD(λ), a blend errs less than the best of many noisy forecasts.
        let doubt = (1.0 - constants.parameters.lookahead_lambda) / fourth_root(self.visits);
        found.towards(&self.forecast, doubt)
    }

    fn over_draws(&self, constants: &Constants) -> Estimate {
        // A forecast at rest covers every outcome, so the samples' own serve as control variates.
        if self.branching.is_at_rest {
            let part = constants.parameters.lookahead_draw_weight;
            return self.corrected(self.forecast, part, constants);
        }
        let mean = Estimate::mean(self.children.iter().map(|child| child.forecast));
        self.corrected(mean, 1.0, constants)
    }

    /// Backs up the nodes below which threads have been at work.
    pub fn refresh(&mut self, constants: &Constants) {
        if self.is_stale {
            (self.children.iter_mut()).for_each(|child| child.refresh(constants));
            self.back_up(constants);
        }
    }

    /// Each child with its outlook, and with that less what is held against it for its few visits.
    pub fn choices(&self, constants: &Constants) -> impl Iterator<Item = (&Node, f32, f32)> {
        let caution = constants.parameters.lookahead_caution * self.branching.point;
        self.outlooks(constants).map(move |(child, outlook)| {
            let doubt = f32::from(!child.is_closed) / (1.0 + child.visits as f32).sqrt();
            (child, outlook, outlook - caution * doubt)
        })
    }

    /// Appends the actions that its mover would choose, to the end of the turn or of the tree.
    pub fn play_on(&self, actions: &mut Vec<Action>, constants: &Constants) {
        if self.branching.is_choice && !self.children.is_empty() {
            let merits = self.choices(constants).map(|(.., merit)| merit.into());
            let best = &self.children[best_index(merits)];
            actions.push(best.action);
            if !best.ends_turn {
                best.play_on(actions, constants);
            }
        }
    }

    /// Cuts off the node that these actions lead to.
    pub fn take(&mut self, actions: &[Action]) -> Option<Node> {
        let (&first, rest) = actions.split_first()?;
        let place = (self.children.iter()).position(|child| child.action == first)?;
        match rest {
            [] => Some(self.children.swap_remove(place)),
            _ => self.children[place].take(rest),
        }
    }

    /// Frees what lies below the descendants that have fewer `visits`, which keep their estimates.
    /// Gives how many nodes are left below this one.
    pub fn prune(&mut self, visits: u32) -> usize {
        let below = |child: &mut Node| {
            if child.visits < visits {
                child.children = Vec::new();
            }
            1 + child.prune(visits)
        };
        self.children.iter_mut().map(below).sum()
    }
}

/// Square roots round alike on every machine, where logarithms do not.
fn fourth_root(count: u32) -> f32 {
    (count as f32).sqrt().sqrt()
}
