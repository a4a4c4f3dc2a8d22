//! The best whole turns, by a beam search through the steps of one turn.
//!
//! Each step keeps its best few unfinished turns, most of them with different main choices. The
//! beam narrows as its work grows: the last details of a turn matter least, and the time stays
//! bounded on any position. If it ends with too few turns, the best of those that it dropped are
//! finished by the policy.

use std::collections::{BinaryHeap, HashMap, HashSet};
use std::ops::Range;

use meeplekit_batch::parallel;
use meeplekit_core::{
    Action, ActionSet, Actor, Error, Luck, MAX_PLAYERS, Playbook, Player, Result, Rng, Standing,
    State, Watch, memory, stable_key,
};

use crate::evaluator::{Evaluator, Judge, Leaves};
use crate::knowledge::Estimate;
use crate::tree::ByKey;
use crate::turns::ends_turn;

/// The narrowest and the widest beam that a count of turns calls for.
const WIDTHS: Range<usize> = 6..512;
/// The positions that the beam judges, for each of its places, by the time that it is half as wide.
const WORK_TO_HALVE: usize = 12;
/// The most positions that are visited to make up the count: for each turn that is wanted, enough
/// to sow the tallest pile, and in all, as many as fit in some hundreds of megabytes.
const TOP_UP_PER_TURN: usize = 2000;
const TOP_UP_WORK: Range<usize> = 20_000..10_000_000;
/// The most positions that go to the judge at once.
const BATCH: usize = 1024;

/// Which turns to list.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The most turns.
    pub count: usize,
    /// The most that share a main choice.
    pub variants: Option<usize>,
    /// How many unfinished turns go on from a step, at most; by default, as `count` calls for.
    pub width: Option<usize>,
    /// Whether turns rank by [`Estimate::lead`], rather than by the lead over the best rival alone.
    pub over_field: bool,
    /// Whether the width also limits the first actions, which otherwise all go on.
    pub hasty: bool,
}

impl Wanted {
    /// The widest beam that may be asked for.
    pub const MAX_WIDTH: usize = 2048;

    /// The best `count` turns.
    pub fn best(count: usize) -> Self {
        Self {
            count,
            variants: None,
            width: None,
            over_field: false,
            hasty: false,
        }
    }
}

/// A whole turn, or its part up to a draw.
#[derive(Debug)]
pub(crate) struct Turn {
    /// Its actions.
    pub actions: Vec<Action>,
    /// The mover's evaluated lead after them, and before any draw, over their best rival.
    pub value: f32,
}

/// The best turns from `root` that end in different positions, the best first; none if nobody is
/// to move. It reads hidden cards, so an honest player resamples first.
pub(crate) fn best_turns<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    root: &G::Position,
    wanted: Wanted,
    watch: Watch,
) -> Result<Vec<Turn>> {
    Ok(best_turns_and_work(game, judge, root, wanted, watch)?.0)
}

/// [`best_turns`], and how many positions were judged for them.
pub(crate) fn best_turns_and_work<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    root: &G::Position,
    wanted: Wanted,
    watch: Watch,
) -> Result<(Vec<Turn>, usize)> {
    let Actor::Player(mover) = game.actor(root) else {
        return Ok((Vec::new(), 0));
    };
    let mut beam = Beam {
        game,
        judge,
        root,
        mover,
        watch,
        wanted,
        main_actions: main_actions(game),
        seen: HashSet::with_capacity_and_hasher(512, ByKey::default()),
        steps: vec![Step::default()],
        ends: Vec::new(),
        dropped: Vec::new(),
        estimates: Vec::new(),
        work: 0,
    };
    beam.sweep()?;
    beam.top_up()?;
    let work = beam.work;
    Ok((beam.into_turns()?, work))
}

/// The ids of the blocks that make a turn's main choice.
fn main_actions<G: Playbook>(game: &G) -> Vec<Range<Action>> {
    let blocks = game.action_layout().into_iter();
    let main = blocks.filter(|(name, _)| G::MAIN_CHOICE.contains(name));
    main.map(|(_, ids)| ids).collect()
}

/// The actions that make the main choice of `turn` or, if it has none of them, its first.
pub fn main_choice<G: Playbook>(game: &G, turn: &[Action]) -> Vec<Action> {
    let main = main_actions(game);
    let is_main = |action: &Action| main.iter().any(|ids| ids.contains(action));
    match turn.iter().any(is_main) {
        true => turn.iter().copied().filter(is_main).collect(),
        false => turn.iter().copied().take(1).collect(),
    }
}

/// The actions and values of the best turns of each state, found on up to `threads` threads. Each
/// is searched in a world that follows from its mover's view alone.
pub fn best_turns_of_each<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    states: &[State<G>],
    wanted: Wanted,
    threads: usize,
    watch: Watch,
) -> Result<Vec<TurnList>> {
    let mut lists = memory::filled_watched(TurnList::default(), states.len(), watch)?;
    parallel::for_each(
        states.iter().zip(&mut lists),
        threads,
        watch,
        |(state, list)| {
            let Actor::Player(mover) = game.actor(&state.position) else {
                return Ok(());
            };
            let mut rng = Rng::new(state.key(game, Some(mover)));
            let world = state.resample(game, mover, &mut rng).position;
            let turns = best_turns(game, judge, &world, wanted, watch)?;
            list.actions = memory::reserved(turns.iter().map(|turn| turn.actions.len()).sum())?;
            list.turns = memory::reserved(turns.len())?;
            for turn in turns {
                list.actions.extend(&turn.actions);
                list.turns.push((turn.actions.len(), turn.value));
            }
            Ok(())
        },
    )?;
    Ok(lists)
}

/// Turns without their positions.
#[derive(Clone, Debug, Default)]
pub struct TurnList {
    /// The length and the value of each.
    pub turns: Vec<(usize, f32)>,
    /// Their actions, end to end.
    pub actions: Vec<Action>,
}

/// A position that was reached, as the action that led there. Step 0 is the root.
#[derive(Clone, Copy, Default)]
struct Step {
    before: u32,
    action: Action,
    /// Whether any action so far is part of the main choice.
    chosen: bool,
    /// A key of those actions or, while there is none, of the first action.
    choice: u64,
    /// The mover's lead; that of the step before until this one is judged.
    merit: f32,
}

/// Steps with their positions, which only those in hand have.
struct Level<G: Playbook> {
    steps: Vec<u32>,
    positions: Vec<G::Position>,
}

impl<G: Playbook> Level<G> {
    fn new() -> Self {
        Self {
            steps: Vec::new(),
            positions: Vec::new(),
        }
    }

    fn push(&mut self, step: u32, position: &G::Position) -> Result<()> {
        memory::push(&mut self.steps, step)?;
        memory::push(&mut self.positions, *position)
    }

    fn clear(&mut self) {
        self.steps.clear();
        self.positions.clear();
    }
}

/// Counts turns by main choice, up to a cap for each.
struct Quota {
    cap: usize,
    taken: HashMap<u64, usize, ByKey>,
}

impl Quota {
    fn new(cap: Option<usize>) -> Self {
        Self {
            cap: cap.unwrap_or(usize::MAX),
            taken: HashMap::default(),
        }
    }

    fn is_full(&self, choice: u64) -> bool {
        self.taken.get(&choice) == Some(&self.cap)
    }

    fn admits(&mut self, choice: u64) -> bool {
        if self.cap == usize::MAX {
            return true;
        }
        let taken = self.taken.entry(choice).or_default();
        let room = *taken < self.cap;
        *taken += usize::from(room);
        room
    }
}

struct Beam<'a, G: Playbook> {
    game: &'a G,
    judge: Judge<'a, G>,
    root: &'a G::Position,
    mover: Player,
    watch: Watch<'a>,
    wanted: Wanted,
    main_actions: Vec<Range<Action>>,
    seen: HashSet<u64, ByKey>,
    steps: Vec<Step>,
    /// The steps that end the turn, all judged.
    ends: Vec<u32>,
    /// The steps that the beam had no room for.
    dropped: Vec<u32>,
    estimates: Vec<Estimate>,
    /// How many positions have been judged.
    work: usize,
}

impl<G: Playbook> Beam<'_, G> {
    fn sweep(&mut self) -> Result<()> {
        let Wanted { count, width, .. } = self.wanted;
        let width = width.unwrap_or((count / 2).clamp(WIDTHS.start, WIDTHS.end));
        let (mut open, mut next, mut ends) = (Level::new(), Level::new(), Level::new());
        // A first action says little by itself, so all of them go on, given time.
        self.expand(0, self.root, None, &mut next, &mut ends)?;
        let first = if self.wanted.hasty { width } else { usize::MAX };
        self.prune(&mut next, first, &mut open)?;
        let mut opening_work = None;
        loop {
            self.record(&mut ends)?;
            if open.steps.is_empty() {
                return Ok(());
            }
            for (&step, position) in open.steps.iter().zip(&open.positions) {
                self.expand(step, position, None, &mut next, &mut ends)?;
            }
            // The first two steps cost what they cost, and are not held against the others.
            let work = opening_work.map_or(0, |opening| self.work - opening);
            let spent = work as f32 / (WORK_TO_HALVE * width) as f32;
            let narrowed = width as f32 / (1.0 + spent * spent);
            self.prune(&mut next, narrowed.ceil() as usize, &mut open)?;
            opening_work.get_or_insert(self.work);
        }
    }

    /// Adds each child that is new to `open` or to `ends`. Given random numbers for the policy, it
    /// adds the policy's child last.
    fn expand(
        &mut self,
        from: u32,
        position: &G::Position,
        rng: Option<&mut Rng>,
        open: &mut Level<G>,
        ends: &mut Level<G>,
    ) -> Result<()> {
        let (game, before, mut legal) = (self.game, self.steps[from as usize], ActionSet::new());
        game.legal_actions(position, &mut legal);
        memory::reserve(&mut self.steps, legal.len())?;
        memory::reserve_set(&mut self.seen, legal.len())?;
        let policy = |rng| (self.judge.knowledge).policy_action(game, position, &legal, rng);
        let last = rng.filter(|_| legal.len() > 1).map(policy);
        let others = legal.iter().filter(|&action| Some(action) != last);
        for action in others.chain(last) {
            let child = game.child(position, action);
            if !self.seen.insert(stable_key(&child)) {
                continue;
            }
            let main = self.main_actions.iter().any(|ids| ids.contains(&action));
            let choice = match (main, before.chosen) {
                (true, true) => Rng::output(before.choice, action.into()),
                (false, _) if from != 0 => before.choice,
                _ => Rng::output(0, action.into()),
            };
            match ends_turn(game, self.root, &child) {
                true => ends.push(self.steps.len() as u32, &child)?,
                false => open.push(self.steps.len() as u32, &child)?,
            }
            self.steps.push(Step {
                before: from,
                action,
                chosen: main || before.chosen,
                choice,
                merit: before.merit,
            });
        }
        Ok(())
    }

    /// Moves the best `width` of `level` to `kept`, and drops the rest.
    fn prune(&mut self, level: &mut Level<G>, width: usize, kept: &mut Level<G>) -> Result<()> {
        kept.clear();
        if level.steps.len() <= width {
            std::mem::swap(level, kept);
            return Ok(());
        }
        self.rate(level)?;
        let step = |index: usize| &self.steps[level.steps[index] as usize];
        let mut ranked: Vec<_> = (0..level.steps.len())
            .map(|index| (step(index).merit, index))
            .collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // A quarter of the places go by merit alone, and the others to different main choices.
        let (mut quota, mut others) = (Quota::new(self.wanted.variants.or(Some(1))), Vec::new());
        let reserved = width - width / 4;
        for (_, index) in ranked {
            match kept.steps.len() < reserved && quota.admits(step(index).choice) {
                true => kept.push(level.steps[index], &level.positions[index])?,
                false => others.push(index),
            }
        }
        for index in others {
            match kept.steps.len() < width {
                true => kept.push(level.steps[index], &level.positions[index])?,
                false => memory::push(&mut self.dropped, level.steps[index])?,
            }
        }
        level.clear();
        Ok(())
    }

    /// Finishes dropped turns, depth first from the best, until there are as many as were wanted.
    fn top_up(&mut self) -> Result<()> {
        let (mut quota, count) = (Quota::new(self.wanted.variants), self.wanted.count);
        let admitted = |quota: &mut Quota, steps: &[Step], ends: &[u32]| {
            let admits = |&&end: &&u32| quota.admits(steps[end as usize].choice);
            ends.iter().filter(admits).count()
        };
        let mut found = admitted(&mut quota, &self.steps, &self.ends);
        if found >= count {
            return Ok(());
        }
        let mut dropped = std::mem::take(&mut self.dropped);
        dropped.sort_by(|&a, &b| self.by_merit(a, b).reverse());
        // A child takes its parent's rank, and the newest of equals comes first.
        let mut waiting: BinaryHeap<_> = dropped.into_iter().enumerate().collect();
        let allowed = TOP_UP_PER_TURN.saturating_mul(count);
        let limit = self.steps.len() + allowed.clamp(TOP_UP_WORK.start, TOP_UP_WORK.end);
        let (mut open, mut ends, mut rng) = (Level::new(), Level::new(), Rng::new(0));
        while let Some((rank, step)) = waiting.pop() {
            if found >= count || self.steps.len() > limit {
                break;
            }
            if quota.is_full(self.steps[step as usize].choice) {
                continue;
            }
            (self.watch)()?;
            let position = self.game.after(self.root, &self.actions(step)?);
            let known = ends.steps.len();
            self.expand(step, &position, Some(&mut rng), &mut open, &mut ends)?;
            found += admitted(&mut quota, &self.steps, &ends.steps[known..]);
            (waiting.try_reserve(open.steps.len()))
                .map_err(|_| Error::OutOfMemory(2 * size_of_val(waiting.as_slice())))?;
            waiting.extend(open.steps.iter().map(|&child| (rank, child)));
            open.clear();
            if ends.steps.len() >= BATCH {
                self.record(&mut ends)?;
            }
        }
        self.record(&mut ends)
    }

    fn into_turns(mut self) -> Result<Vec<Turn>> {
        let (mut ends, mut quota) = (
            std::mem::take(&mut self.ends),
            Quota::new(self.wanted.variants),
        );
        ends.sort_unstable_by(|&a, &b| self.by_merit(a, b));
        ends.retain(|&end| quota.admits(self.steps[end as usize].choice));
        ends.truncate(self.wanted.count);
        let mut turns = memory::reserved(ends.len())?;
        for end in ends {
            turns.push(Turn {
                actions: self.actions(end)?,
                value: self.steps[end as usize].merit,
            });
        }
        Ok(turns)
    }

    /// The better step first, or else the earlier, and so the shorter.
    fn by_merit(&self, a: u32, b: u32) -> std::cmp::Ordering {
        let merit = |step: u32| self.steps[step as usize].merit;
        merit(b).total_cmp(&merit(a)).then(a.cmp(&b))
    }

    fn actions(&self, last: u32) -> Result<Vec<Action>> {
        let step = |index: u32| (index != 0).then(|| &self.steps[index as usize]);
        let backwards = std::iter::successors(step(last), |later| step(later.before));
        let mut actions = memory::reserved(backwards.clone().count())?;
        actions.extend(backwards.map(|step| step.action));
        actions.reverse();
        Ok(actions)
    }

    /// Judges finished turns, and takes them out of `ends`.
    fn record(&mut self, ends: &mut Level<G>) -> Result<()> {
        self.rate(ends)?;
        memory::reserve(&mut self.ends, ends.steps.len())?;
        self.ends.extend(&ends.steps);
        ends.clear();
        Ok(())
    }

    /// Sets the merit of each step.
    fn rate(&mut self, level: &Level<G>) -> Result<()> {
        self.work += level.steps.len();
        for (steps, positions) in level.steps.chunks(BATCH).zip(level.positions.chunks(BATCH)) {
            (self.watch)()?;
            let leads: Vec<_> = match self.judge.evaluator {
                Some(evaluator) => evaluated_leads(self.game, evaluator, positions, self.mover)?,
                None => {
                    (self.judge.knowledge).estimate_many(self.game, positions, &mut self.estimates);
                    let lead = |estimate: Estimate| match self.wanted.over_field {
                        true => estimate.lead(self.mover, self.judge.knowledge.clear_lead()),
                        false => estimate.standing.margin(self.mover),
                    };
                    self.estimates.drain(..).map(lead).collect()
                }
            };
            for (&step, lead) in steps.iter().zip(leads) {
                self.steps[step as usize].merit = lead;
            }
        }
        Ok(())
    }
}

/// The value of each position for `player`, less that for their best rival. An evaluator knows only
/// decisions, so pending draws are settled first, all by one luck that is not the game's.
fn evaluated_leads<G: Playbook>(
    game: &G,
    evaluator: &dyn Evaluator,
    positions: &[G::Position],
    player: Player,
) -> Result<Vec<f32>> {
    const LUCK: u64 = 0x6c75_636b_7920_6469;
    let players = game.players();
    let lead = |points: [f32; MAX_PLAYERS]| {
        let house = None;
        Standing {
            players,
            points,
            house,
        }
        .margin(player)
    };
    let mut leaves = Leaves::with_room::<G>(positions.len(), game.observation_len())?;
    let (mut leads, mut asked, mut legal) = (Vec::new(), Vec::new(), ActionSet::new());
    for position in positions {
        let position = State::new(game, *position, Luck::seeded(LUCK)).position;
        if let Actor::Player(mover) = game.actor(&position) {
            game.legal_actions(&position, &mut legal);
            leaves.push(game, &position, mover, &legal);
            asked.push((leads.len(), mover));
            leads.push(0.0);
        } else {
            leads.push(lead(evaluator.reward().paid(&game.standing(&position))));
        }
    }
    if leaves.len > 0 {
        evaluator.evaluate(leaves, &mut |answer| {
            answer.check(G::ACTIONS, players)?;
            for (row, &(index, mover)) in asked.iter().enumerate() {
                leads[index] = lead(answer.values(row, mover, players));
            }
            Ok(())
        })?;
    }
    Ok(leads)
}
