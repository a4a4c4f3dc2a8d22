//! A search from one state: for its actions, for the turn to play, or for a list of the best turns.

use std::collections::HashSet;

use meeplekit_core::{Action, Error, Playbook, Result, Rng, State, Watch, invalid, stable_key};

use crate::budget::{Budget, Limit, Meter};
use crate::context::{Context, Method};
use crate::evaluator::Judge;
use crate::plan::Planner;
use crate::result::{Plan, RatedAction, RatedTurn, SearchResult, sample, softmax};
use crate::settings::Settings;
use crate::tree::{Forest, TreeTurns, search_tree};
use crate::turns::{Blocks, Choice, Quota, Wanted, ends_turn};

/// The first turn of a search is not always the best, so a few are compared even if one is wanted.
const FEWEST_COMPARED: usize = 4;
/// The most turns of one main choice that are listed while other ideas are left.
const VARIANTS: usize = 2;
/// So many first actions tell the main choices of every game apart.
const IDEA_DEPTH: usize = 2;

/// Searches for the player to move, from what they know alone.
pub fn search<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    settings: &Settings,
    state: &State<G>,
    budget: Budget,
    seed: u64,
    watch: Watch,
) -> Result<SearchResult> {
    let context = Context::new(game, judge, settings, state, Rng::stream(seed, 0), watch)?;
    if judge.evaluator.is_some() || settings.plays_out() {
        let mut forest = Forest::new(settings.threads, settings.max_bytes, seed);
        return search_tree(&context, &mut forest, budget);
    }
    let (mut meter, mut planner) = (Meter::start(budget), Planner::new(&context));
    planner.run(&mut meter, 1.0)?;
    let mut turns = planner.ranking(1)?;
    context.finish(&context.root.world, &mut turns[0].actions, &mut meter)?;
    let is_certain = turns[0].proven || planner.is_sure_win(&turns[0]);
    let (nodes, bytes) = planner.size();
    Ok(SearchResult {
        actions: by_first_action(&context, &turns, is_certain, meter.simulations()),
        proven: turns[0].proven,
        line: turns.swap_remove(0).actions,
        simulations: meter.simulations(),
        decisions: meter.spent,
        nodes,
        bytes,
    })
}

/// The ranked `turns`, told by the root's actions.
fn by_first_action<G: Playbook>(
    context: &Context<G>,
    turns: &[RatedTurn],
    is_certain: bool,
    simulations: u64,
) -> Vec<RatedAction> {
    let (root, best) = (&context.root, &turns[0]);
    let forecast = context.estimate(&context.after(&best.actions));
    let (level, all_work) = (
        best.value - context.value(&forecast),
        1 + turns.iter().map(|turn| turn.work).sum::<u64>(),
    );
    let rate = |action| {
        let own = || turns.iter().filter(|turn| turn.actions[0] == action);
        let unlisted = || level + context.value(&context.estimate(&context.after(&[action])));
        let value = own()
            .next()
            .map_or_else(|| unlisted().min(best.value), |turn| turn.value);
        // A simulation weighs some turn against the best one, so it counts half for each.
        let work: u64 = own().map(|turn| turn.work).sum();
        RatedAction {
            action,
            visits: (simulations * work / (2 * all_work)) as u32,
            value: value.clamp(0.0, 1.0).into(),
            policy: 0.0,
        }
    };
    let mut actions: Vec<_> = root.legal.iter().map(rate).collect();
    let point = forecast.value_of_a_point(root.player, G::CLEAR_LEAD);
    let temperature = f64::from(context.parameters.plan_temperature * point);
    // An action that only seems better, on fewer visits, stays just behind the chosen one.
    let logit = |rated: &RatedAction| match rated.action == best.actions[0] {
        true => 0.0,
        false if is_certain => f64::NEG_INFINITY,
        false => ((rated.value - f64::from(best.value)) / temperature).min(-0.1),
    };
    let policy = softmax(actions.iter().map(logit));
    let rest = simulations as u32 - actions.iter().map(|rated| rated.visits).sum::<u32>();
    for (rated, policy) in actions.iter_mut().zip(policy) {
        rated.policy = policy as f32;
        rated.visits += rest * u32::from(rated.action == best.actions[0]);
    }
    actions
}

/// The turn that the plan search plays. With a `temperature`, in points, it draws one of its ideas.
pub(crate) fn plan_turn<G: Playbook>(
    context: &Context<G>,
    budget: Budget,
    temperature: f64,
    rng: &mut Rng,
) -> Result<Plan> {
    let (mut meter, mut planner) = (Meter::start(budget), Planner::new(context));
    planner.run(&mut meter, 1.0)?;
    let mut turns = planner.ranking(if temperature > 0.0 { IDEA_DEPTH } else { 1 })?;
    let mut chosen = 0;
    if temperature > 0.0 {
        let (main, mut quota) = (
            Blocks::named(context.game, G::MAIN_CHOICE),
            Quota::new(Some(1)),
        );
        turns.retain(|turn| quota.admits(Choice::of(&turn.actions, &main)));
        let point = value_of_a_point(context, &turns);
        // The ranking also weighs how well a value is known, so none counts as above the first.
        let gap = |turn: &RatedTurn| f64::from(turn.value - turns[0].value).min(0.0);
        chosen = sample(
            turns.iter().map(|turn| gap(turn) / (point * temperature)),
            rng,
        );
    }
    let is_certain = turns[0].proven || planner.is_sure_win(&turns[0]);
    let forecast = context.estimate(&context.after(&turns[0].actions));
    let point = forecast.value_of_a_point(context.root.player, G::CLEAR_LEAD);
    let mut plan = Plan::among(turns, chosen, context.parameters.plan_temperature * point);
    if is_certain {
        plan.weighed.truncate(1);
    }
    context.finish(&context.root.world, &mut plan.turn, &mut meter)?;
    Ok(plan)
}

/// What a point is worth to the mover here: the slope of value on lead, over the best turns.
fn value_of_a_point<G: Playbook>(context: &Context<G>, turns: &[RatedTurn]) -> f64 {
    const FITTED: usize = 8;
    let forecast = |turn: &RatedTurn| context.estimate(&context.after(&turn.actions));
    let (player, best) = (context.root.player, forecast(&turns[0]));
    // Where they hardly differ, the usual worth of a point stands.
    let (mut products, mut squares) = (0.01 * best.value_of_a_point(player, G::CLEAR_LEAD), 0.01);
    for other in turns[1..].iter().take(FITTED).map(forecast) {
        let points = other.lead(player, G::CLEAR_LEAD) - best.lead(player, G::CLEAR_LEAD);
        products += (points * (context.value(&other) - context.value(&best))).abs();
        squares += points * points;
    }
    f64::from(products / squares)
}

/// Which turns an analysis lists.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// How many of the best.
    pub top: usize,
    /// These too, however they rank. One that stops short is finished.
    pub include: &'a [Vec<Action>],
    /// Half of it finds turns, and half compares them.
    pub budget: Budget,
    /// The source of all its luck.
    pub seed: u64,
}

/// Whole turns that end in different positions, the best first, from what the mover knows.
pub fn analyse<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    settings: &Settings,
    state: &State<G>,
    request: Request,
    watch: Watch,
) -> Result<Vec<RatedTurn>> {
    let context = Context::new(
        game,
        judge,
        settings,
        state,
        Rng::stream(request.seed, 0),
        watch,
    )?;
    for (index, turn) in request.include.iter().enumerate() {
        check_turn(game, &context.root.world, turn).map_err(|fault| match fault {
            Error::IllegalAction(_) => fault.at(format_args!("include[{index}]")),
            fault => invalid!("include[{index}] {fault}"),
        })?;
    }
    let mut meter = Meter::start(request.budget);
    let mut method: Box<dyn Method> = match judge.evaluator {
        Some(_) => Box::new(TreeTurns::new(&context)),
        None => Box::new(Planner::new(&context)),
    };
    method.run(&mut meter, 0.5)?;
    let mut list = Shortlist {
        context: &context,
        ends: HashSet::new(),
        turns: Vec::new(),
    };
    for turn in request.include {
        list.add(turn.clone(), &mut *method, &mut meter)?;
    }
    let included = list.turns.clone();
    list.fill(request.top.max(FEWEST_COMPARED), &mut *method, &mut meter)?;
    let mut listed = Vec::new();
    for (rank, mut turn) in method
        .compare(list.turns, &mut meter)?
        .into_iter()
        .enumerate()
    {
        if rank < request.top || included.contains(&turn.actions) {
            context.finish(&context.after(&turn.actions), &mut turn.reply, &mut meter)?;
            if judge.evaluator.is_none() {
                turn.value = turn.value.clamp(0.0, 1.0);
            }
            listed.push(turn);
        }
    }
    Ok(listed)
}

/// The whole turns that are to be compared.
struct Shortlist<'a, G: Playbook> {
    context: &'a Context<'a, G>,
    /// The keys of the positions that they end in.
    ends: HashSet<u64>,
    turns: Vec<Vec<Action>>,
}

impl<G: Playbook> Shortlist<'_, G> {
    fn add(
        &mut self,
        mut turn: Vec<Action>,
        method: &mut dyn Method,
        meter: &mut Meter,
    ) -> Result<()> {
        method.extend(&mut turn)?;
        (self.context).finish(&self.context.root.world, &mut turn, meter)?;
        if self.ends.insert(stable_key(&self.context.after(&turn))) {
            self.turns.push(turn);
        }
        Ok(())
    }

    /// Adds the best turns until it has weighed `count`, if so many exist. Near copies, which differ
    /// in a drop or a sale, give way to other ideas.
    fn fill(&mut self, count: usize, method: &mut dyn Method, meter: &mut Meter) -> Result<()> {
        let (context, enough) = (self.context, self.turns.len() + count);
        let (main, mut quota) = (
            Blocks::named(context.game, G::MAIN_CHOICE),
            Quota::new(Some(VARIANTS)),
        );
        let ranking = method.ranking(IDEA_DEPTH)?.into_iter();
        let (ideas, copies): (Vec<_>, Vec<_>) =
            ranking.partition(|turn| quota.admits(Choice::of(&turn.actions, &main)));
        for turn in ideas.into_iter().chain(copies) {
            if self.turns.len() < enough {
                self.add(turn.actions, method, meter)?;
            }
        }
        if self.turns.len() < count {
            let wanted = Wanted::for_play(count, Limit::NONE);
            let (turns, work) = context.best_turns(&context.root.world, wanted)?;
            meter.spent += work;
            for turn in turns {
                if self.turns.len() < enough {
                    self.add(turn.actions, method, meter)?;
                }
            }
        }
        Ok(())
    }
}

/// Refuses actions that are illegal, or that do not lie within the turn and before any draw.
fn check_turn<G: Playbook>(game: &G, start: &G::Position, actions: &[Action]) -> Result<()> {
    let mut state = State::explicit(*start);
    for &action in actions {
        if ends_turn(game, start, &state.position) {
            return Err(invalid!("goes on past a draw or the end of the turn"));
        }
        state.play(game, action.into())?;
    }
    Ok(())
}
