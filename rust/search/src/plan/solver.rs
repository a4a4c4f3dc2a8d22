//! Exact endings, by expectiminimax over what the mover knows, with a table of positions.
//!
//! Each player takes the greatest expected share of the win, and then the greatest expected lead.
//! The game's [`Endings`](meeplekit_core::Endings) say which actions are dominated and which
//! positions come to the same, so that few of a turn's endings are ever listed.

use std::collections::HashMap;

use meeplekit_core::{
    Action, ActionSet, Actor, ByKey, Error, MAX_PLAYERS, Playbook, Player, Result, Rng, Standing,
    State, memory,
};

use crate::budget::{Limit, Meter};
use crate::context::Context;
use crate::knowledge::{Estimate, value_of};
use crate::result::RatedTurn;
use crate::turns::ends_turn;

/// So many steps take about as long as judging one position.
const STEPS_PER_EVALUATION: u64 = 16;
const STEPS_PER_WATCH: u64 = 512;
/// The shares of the budget by which it gives up: on ending the game at once, on the draws of this
/// turn, and on later turns, which can seldom be solved.
const SHARES: [f64; 3] = [0.5, 0.75, 0.125];
/// The new positions that it may visit to read one line out of the table.
const STEPS_PER_LINE: u64 = 4096;
/// What listing a game's possible results is charged when there are too many.
const STEPS_TO_REFUSE: u64 = 20_000;
/// Expectations that are closer than this differ only by rounding.
const TOLERANCE: f64 = 1e-9;

/// Expectations by seat, with the house last among the points.
#[derive(Clone, Copy, Default)]
struct Outcome {
    shares: [f64; MAX_PLAYERS],
    leads: [f64; MAX_PLAYERS],
    points: [f64; MAX_PLAYERS + 1],
}

impl Outcome {
    fn of(end: &Standing) -> Self {
        let points = |seat| end.points.get(seat).copied().or(end.house).unwrap_or(0.0);
        Self {
            shares: end.shares(),
            leads: std::array::from_fn(|seat| end.margin(seat).into()),
            points: std::array::from_fn(|seat| points(seat).into()),
        }
    }

    fn add(&mut self, probability: f64, other: &Self) {
        let sums = (self.shares.iter_mut().chain(&mut self.leads)).chain(&mut self.points);
        let terms = other.shares.iter().chain(&other.leads).chain(&other.points);
        sums.zip(terms)
            .for_each(|(sum, term)| *sum += probability * term);
    }

    fn beats(&self, other: &Self, player: Player) -> bool {
        let gain = self.shares[player] - other.shares[player];
        gain > TOLERANCE
            || gain > -TOLERANCE && self.leads[player] > other.leads[player] + TOLERANCE
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The place of an outcome that can be reached from it.
    outcome: Option<u32>,
    /// Whether that is the outcome of best play.
    is_exact: bool,
}

/// How far the solver goes.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// Only to ends of the game within the root's turn and before any draw. Other lines are left
    /// out, so it finds the best such end even where it can prove nothing.
    AtOnce,
    /// Through draws, up to the turn with this number. It gives up at the first line that is longer.
    Until(u32),
}

pub(super) struct Solver<'a, G: Playbook> {
    context: &'a Context<'a, G>,
    table: HashMap<u64, Entry, ByKey>,
    outcomes: Vec<Outcome>,
    scope: Scope,
    steps: u64,
    /// In steps: for now, and once it has met a later turn.
    limits: [Limit; 2],
    is_spent: bool,
    is_solved: bool,
    best: Option<RatedTurn>,
    /// The positions that its proof kept, and their bytes.
    size: (usize, usize),
}

impl<'a, G: Playbook> Solver<'a, G> {
    pub fn new(context: &'a Context<'a, G>) -> Self {
        Self {
            context,
            table: HashMap::default(),
            outcomes: Vec::new(),
            scope: Scope::AtOnce,
            steps: 0,
            limits: [Limit::NONE; 2],
            is_spent: false,
            is_solved: false,
            best: None,
            size: (0, 0),
        }
    }

    /// Whether every turn's value is known.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// The best turn if it is solved, and otherwise the best that it found to end the game at once.
    pub fn best(&self) -> Option<&RatedTurn> {
        self.best.as_ref()
    }

    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    pub fn run(&mut self, meter: &mut Meter) -> Result<()> {
        let Context { root, settings, .. } = self.context;
        // One more turn for each eight times the budget.
        let turns = ((meter.size() as u64).ilog2() / 3).max(1);
        let turns = turns.min(settings.horizon.unwrap_or(u32::MAX));
        let scopes = [Scope::AtOnce, Scope::Until(root.turn + turns)];
        for (scope, share) in scopes.into_iter().zip(SHARES) {
            let limits = [share, meter.used() + SHARES[2]].map(|share| meter.left(share.min(0.9)));
            let before = self.steps;
            self.scope = scope;
            self.allow(limits);
            self.is_solved = self.solve(&root.world)?.is_exact;
            if self.is_solved || scope == Scope::AtOnce {
                let best = self.line(&[])?;
                self.is_solved &= best.is_some();
                self.best = best.or(self.best.take());
            }
            meter.spent += (self.steps - before) / STEPS_PER_EVALUATION;
            if self.is_solved {
                // A futile action that a caller asks about may lead to a draw.
                (self.scope, self.size) = (scopes[1], (self.table.len(), self.bytes()));
                return Ok(());
            }
        }
        // The search that follows has the memory.
        (self.table, self.outcomes) = (HashMap::default(), Vec::new());
        Ok(())
    }

    /// The best turn for each start of up to `depth` actions.
    pub fn lines(&mut self, depth: usize) -> Result<Vec<RatedTurn>> {
        let Context { game, root, .. } = self.context;
        let (mut starts, mut lines, mut legal) = (vec![Vec::new()], Vec::new(), ActionSet::new());
        let mut next = 0;
        while let Some(start) = starts.get(next).cloned() {
            let position = self.context.after(&start);
            if start.len() == depth || ends_turn(*game, &root.world, &position) {
                lines.extend(self.line(&start)?);
            } else {
                game.legal_actions(&position, &mut legal);
                starts.extend(legal.iter().map(|action| [&start[..], &[action]].concat()));
            }
            next += 1;
        }
        Ok(lines)
    }

    /// The turn at its exact value, if it ends the game.
    pub fn rate_ending(&mut self, turn: &RatedTurn) -> Result<Option<RatedTurn>> {
        let end = self.context.after(&turn.actions);
        if self.context.game.actor(&end) != Actor::Terminal {
            return Ok(None);
        }
        let work = turn.work;
        Ok((self.line(&turn.actions)?).map(|exact| RatedTurn { work, ..exact }))
    }

    /// The best turn that begins with these actions, with the reply to it.
    pub fn line(&mut self, start: &[Action]) -> Result<Option<RatedTurn>> {
        let Context { game, root, .. } = self.context;
        let limit = Limit {
            work: STEPS_PER_LINE / STEPS_PER_EVALUATION,
            deadline: None,
        };
        self.allow([limit; 2]);
        let (mut actions, mut reply) = (start.to_vec(), Vec::new());
        let Some(end) = self.play_on(&root.world, &mut actions)? else {
            return Ok(None);
        };
        let entry = self.solve(&end)?;
        let Some(outcome) = entry.outcome.filter(|_| entry.is_exact) else {
            return Ok(None);
        };
        if let Actor::Player(_) = game.actor(&end) {
            self.play_on(&end, &mut reply)?;
        }
        let outcome = self.outcomes[outcome as usize];
        let mut standing = game.standing(&end);
        standing.points = std::array::from_fn(|seat| outcome.points[seat] as f32);
        standing.house = (standing.house).map(|_| outcome.points[MAX_PLAYERS] as f32);
        let win_chances = outcome.shares.map(|share| share as f32);
        let estimate = Estimate {
            standing,
            win_chances,
        };
        // Beside forecasts, it must be valued as they are.
        let lead = match self.is_solved {
            true => outcome.leads[root.player] as f32,
            false => estimate.lead(root.player, G::CLEAR_LEAD),
        };
        let value = value_of(win_chances[root.player], lead, G::CLEAR_LEAD);
        Ok(Some(RatedTurn {
            is_exact: true,
            reply,
            ..RatedTurn::forecast(actions, value, estimate, 0)
        }))
    }

    /// Adds the best actions to those that begin the turn at `start`, and gives where they end.
    fn play_on(
        &mut self,
        start: &G::Position,
        actions: &mut Vec<Action>,
    ) -> Result<Option<G::Position>> {
        let game = self.context.game;
        let mut position = game.after(start, actions);
        while let Actor::Player(player) = game.actor(&position)
            && !ends_turn(game, start, &position)
        {
            let (_, Some(action)) = self.choose(&position, player)? else {
                return Ok(None);
            };
            actions.push(action);
            game.apply(&mut position, action);
        }
        Ok(Some(position))
    }

    /// Starts on new limits, which are given in judged positions.
    fn allow(&mut self, limits: [Limit; 2]) {
        self.is_spent = false;
        self.limits = limits.map(|limit| Limit {
            work: self.steps + limit.work * STEPS_PER_EVALUATION,
            ..limit
        });
    }

    fn bytes(&self) -> usize {
        let slot = (size_of::<(u64, Entry)>() + 1) * 8 / 7 + 1;
        self.table.capacity() * slot + self.outcomes.capacity() * size_of::<Outcome>()
    }

    fn solve(&mut self, position: &G::Position) -> Result<Entry> {
        let Context { game, root, .. } = self.context;
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_WATCH) {
            (self.context.watch)()?;
            self.is_spent |= self.limits[0].is_late();
        }
        let (actor, turn) = (game.actor(position), game.turn_number(position));
        let is_in_scope = match (actor, self.scope) {
            (Actor::Terminal, _) => true,
            (_, Scope::AtOnce) => {
                !ends_turn(*game, &root.world, position) && game.may_end_at_once(position)
            }
            (Actor::Chance, _) => true,
            // What a rival would do on a guess, or with a secret, is no fact.
            (Actor::Player(player), Scope::Until(end)) => {
                turn < end && (player == root.player || game.is_open(position))
            }
        };
        if !is_in_scope {
            return Ok(Entry::default());
        }
        let key = game.ending_key(position, self.scope == Scope::AtOnce);
        let known = self.table.get(&key).copied();
        if let Some(entry) = known.filter(|entry| entry.is_exact || self.scope == Scope::AtOnce) {
            return Ok(entry);
        }
        if turn > root.turn && matches!(actor, Actor::Player(_)) {
            self.limits[0] = self.limits[1];
        }
        // While a table grows, the old one lives on beside one of twice its size.
        let is_full = 3 * self.bytes() > self.context.settings.max_bytes && !self.is_solved;
        self.is_spent |= self.steps > self.limits[0].work || is_full;
        let entry = match actor {
            _ if self.is_spent => return Ok(Entry::default()),
            Actor::Terminal => self.score(position)?,
            Actor::Chance => self.expect(position)?,
            Actor::Player(player) => self.choose(position, player)?.0,
        };
        (self.table.try_reserve(1)).map_err(|_| Error::OutOfMemory(2 * self.bytes()))?;
        self.table.insert(key, entry);
        Ok(entry)
    }

    /// The entry of a decision, and the action that gives its outcome.
    fn choose(
        &mut self,
        position: &G::Position,
        player: Player,
    ) -> Result<(Entry, Option<Action>)> {
        let (game, mut legal) = (self.context.game, ActionSet::new());
        game.legal_actions(position, &mut legal);
        let (mut best, mut is_exact) = (None::<(u32, Action)>, true);
        let at_once = self.scope == Scope::AtOnce && game.may_end_at_once(position);
        for action in legal
            .iter()
            .filter(|&action| !game.is_futile(position, action, at_once))
        {
            let child = self.solve(&game.child(position, action))?;
            is_exact &= child.is_exact;
            if !is_exact && self.scope != Scope::AtOnce {
                return Ok((Entry::default(), None));
            }
            let outcome = |place: u32| &self.outcomes[place as usize];
            if let Some(place) = child.outcome
                && best.is_none_or(|(best, _)| outcome(place).beats(outcome(best), player))
            {
                best = Some((place, action));
            }
        }
        let (outcome, action) = best.unzip();
        Ok((Entry { outcome, is_exact }, action))
    }

    /// The entry of a draw, with the odds that it has for the root's mover.
    fn expect(&mut self, position: &G::Position) -> Result<Entry> {
        let (game, player) = (self.context.game, self.context.root.player);
        let state = State::explicit(*position);
        let draw = game.draw(&state.concealed(game, player));
        let (mut mean, mut world, mut rng) = (Outcome::default(), *position, Rng::new(0));
        for (outcome, count) in draw.outcomes() {
            // In this world a rival may hold every such card. Any other world will serve.
            while game
                .draw(&world)
                .outcomes()
                .all(|(kind, _)| kind != outcome)
            {
                world = state.resample(game, player, &mut rng).position;
            }
            let child = self.solve(&game.child(&world, outcome))?;
            let Some(place) = child.outcome.filter(|_| child.is_exact) else {
                return Ok(Entry::default());
            };
            let probability = f64::from(count) / draw.total() as f64;
            mean.add(probability, &self.outcomes[place as usize]);
        }
        self.exact(mean)
    }

    /// The entry of a finished game, over all that the root's mover cannot know.
    fn score(&mut self, end: &G::Position) -> Result<Entry> {
        let Context { game, root, .. } = self.context;
        if game.is_open(end) {
            return self.exact(Outcome::of(&game.standing(end)));
        }
        let Some(standings) = game.final_standings(end, root.player) else {
            self.steps += STEPS_TO_REFUSE;
            return Ok(Entry::default());
        };
        (self.context.watch)()?;
        self.is_spent |= self.limits[0].is_late();
        self.steps += standings.len() as u64;
        let mut mean = Outcome::default();
        for (standing, probability) in &standings {
            mean.add(*probability, &Outcome::of(standing));
        }
        self.exact(mean)
    }

    fn exact(&mut self, outcome: Outcome) -> Result<Entry> {
        memory::push(&mut self.outcomes, outcome)?;
        Ok(Entry {
            outcome: Some(self.outcomes.len() as u32 - 1),
            is_exact: true,
        })
    }
}
