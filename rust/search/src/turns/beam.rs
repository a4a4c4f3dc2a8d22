//! The best whole turns, by a beam search through the steps of one turn.
//!
//! Each step keeps its best few unfinished turns, most of them with different main choices. The
//! beam narrows as its work grows: the last details of a turn matter least, and the time stays
//! bounded on any position. If it ends with too few turns, the best of those that it dropped are
//! finished by the policy.

use std::collections::BinaryHeap;
use std::ops::Range;

use meeplekit_core::{Action, Error, Playbook, Result, Rng, State, Watch, memory};

use super::choice::{Blocks, Choice, Quota};
use super::expander::{Expander, START, Step};
use super::policy::policy_action;
use crate::budget::Limit;
use crate::result::RatedTurn;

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
    /// Whether turns rank by the lead over the field, rather than over the best rival alone.
    pub over_field: bool,
    /// Whether the width also limits the first actions, which otherwise all go on.
    pub prunes_first: bool,
    /// Past this, it settles for one turn, which the policy finishes.
    pub limit: Limit,
}

impl Wanted {
    /// The widest beam that may be asked for.
    pub const MAX_WIDTH: usize = 2048;

    /// The best `count` turns, as the bots rank them.
    pub(crate) fn for_play(count: usize, limit: Limit) -> Self {
        Self {
            count,
            variants: None,
            width: None,
            over_field: true,
            prunes_first: false,
            limit,
        }
    }

    /// The best turn that a beam of that width finds at the least cost.
    pub fn quick(width: usize) -> Self {
        Self {
            width: Some(width),
            prunes_first: true,
            ..Self::for_play(1, Limit::NONE)
        }
    }
}

/// Appends the mover's lead in each of some positions.
type Leads<'a, P> = &'a mut dyn FnMut(&[P], &mut Vec<f32>) -> Result<()>;

/// What the beam knows of a step.
#[derive(Clone, Copy)]
struct Mark {
    first: Action,
    choice: Choice,
    /// The mover's lead; that of the step before until this one is judged.
    merit: f32,
}

/// The better step first, or else the earlier, and so the shorter. It is not generic, so that all
/// games share the sort's code.
#[inline(never)]
fn sort_by_merit(steps: &mut [Step], marks: &[Mark]) {
    let merit = |step: Step| marks[step as usize].merit;
    steps.sort_unstable_by(|&a, &b| merit(b).total_cmp(&merit(a)).then(a.cmp(&b)));
}

/// Steps with their positions, which only those in hand have.
struct Level<P> {
    steps: Vec<Step>,
    positions: Vec<P>,
}

impl<P: Copy> Level<P> {
    fn new() -> Self {
        Self {
            steps: Vec::with_capacity(16),
            positions: Vec::with_capacity(16),
        }
    }

    fn push(&mut self, step: Step, position: &P) -> Result<()> {
        memory::push(&mut self.steps, step)?;
        memory::push(&mut self.positions, *position)
    }

    fn clear(&mut self) {
        self.steps.clear();
        self.positions.clear();
    }
}

/// A beam search of one turn. It reads hidden cards, so an honest player resamples first.
pub(crate) struct Beam<'a, G: Playbook> {
    game: &'a G,
    start: &'a G::Position,
    watch: Watch<'a>,
    wanted: Wanted,
    main: Blocks,
    expander: Expander<'a, G>,
    /// By step.
    marks: Vec<Mark>,
    /// The steps that end the turn, all judged.
    ends: Vec<Step>,
    /// The steps that the beam had no room for.
    dropped: Vec<Step>,
    /// How many positions have been judged.
    work: u64,
}

impl<'a, G: Playbook> Beam<'a, G> {
    /// Searches the turn of the player to move at `start`.
    pub(super) fn run(
        game: &'a G,
        leads: Leads<G::Position>,
        start: &'a G::Position,
        wanted: Wanted,
        watch: Watch<'a>,
    ) -> Result<Self> {
        let unjudged = Mark {
            first: 0,
            choice: Choice::default(),
            merit: f32::NEG_INFINITY,
        };
        let mut beam = Self {
            game,
            start,
            watch,
            wanted,
            main: Blocks::named(game, G::MAIN_CHOICE),
            expander: Expander::new(game, start),
            // Room for a short turn, as growing would take a twentieth of its time.
            marks: Vec::with_capacity(40),
            ends: Vec::with_capacity(40),
            dropped: Vec::with_capacity(40),
            work: 0,
        };
        beam.marks.push(unjudged);
        beam.sweep(leads)?;
        beam.top_up(leads)?;
        sort_by_merit(&mut beam.ends, &beam.marks);
        Ok(beam)
    }

    /// The best turns, which end in different positions, the best first. There is at least one.
    pub fn turns(&self) -> Result<Vec<RatedTurn>> {
        let mut quota = Quota::new(self.wanted.variants);
        let admitted = (self.ends.iter()).filter(|&&end| quota.admits(self.mark(end).choice));
        let mut turns = memory::reserved(self.ends.len().min(self.wanted.count))?;
        for &end in admitted.take(self.wanted.count) {
            let actions = self.expander.actions(end)?;
            turns.push(RatedTurn::new(actions, self.mark(end).merit));
        }
        Ok(turns)
    }

    /// How many positions it judged.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The best lead that it saw after that first action; minus infinity if it judged none.
    pub(crate) fn best_after(&self, first: Action) -> f32 {
        let marks = self.marks.iter().filter(|mark| mark.first == first);
        marks.fold(f32::NEG_INFINITY, |best, mark| best.max(mark.merit))
    }

    fn mark(&self, step: Step) -> &Mark {
        &self.marks[step as usize]
    }

    fn sweep(&mut self, leads: Leads<G::Position>) -> Result<()> {
        let Wanted { count, width, .. } = self.wanted;
        let width = width.unwrap_or((count / 2).clamp(WIDTHS.start, WIDTHS.end));
        let (mut open, mut next, mut ends) = (Level::new(), Level::new(), Level::new());
        // A first action says little by itself, so all of them go on, given time.
        self.expand(START, self.start, None, &mut next, &mut ends)?;
        let first = if self.wanted.prunes_first {
            width
        } else {
            usize::MAX
        };
        self.prune(leads, &mut next, first, &mut open)?;
        let mut opening_work = None;
        loop {
            self.record(leads, &mut ends)?;
            if open.steps.is_empty() {
                return Ok(());
            }
            if self.wanted.limit.is_reached(self.work) {
                // Asked for one more turn than there are, the top-up finishes the best step.
                self.rate(leads, &open)?;
                self.dropped.extend(open.steps);
                (self.wanted.count, self.wanted.variants) = (self.ends.len() + 1, None);
                return Ok(());
            }
            for (&step, position) in open.steps.iter().zip(&open.positions) {
                self.expand(step, position, None, &mut next, &mut ends)?;
            }
            // The first two steps cost what they cost, and are not held against the others.
            let work = opening_work.map_or(0, |opening| self.work - opening);
            let spent = work as f32 / (WORK_TO_HALVE * width) as f32;
            let narrowed = width as f32 / (1.0 + spent * spent);
            self.prune(leads, &mut next, narrowed.ceil() as usize, &mut open)?;
            opening_work.get_or_insert(self.work);
        }
    }

    /// Adds each child that is new to `open` or to `ends`, that of the action `last` last.
    fn expand(
        &mut self,
        from: Step,
        position: &G::Position,
        last: Option<Action>,
        open: &mut Level<G::Position>,
        ends: &mut Level<G::Position>,
    ) -> Result<()> {
        let before = *self.mark(from);
        self.expander.expand(from, position, last, |child| {
            let mark = Mark {
                first: if from == START {
                    child.action
                } else {
                    before.first
                },
                choice: before.choice.then(child.action, &self.main),
                merit: before.merit,
            };
            memory::push(&mut self.marks, mark)?;
            match child.ends_turn {
                true => ends.push(child.step, &child.position),
                false => open.push(child.step, &child.position),
            }
        })
    }

    /// Moves the best `width` of `level` to `kept`, and drops the rest.
    fn prune(
        &mut self,
        leads: Leads<G::Position>,
        level: &mut Level<G::Position>,
        width: usize,
        kept: &mut Level<G::Position>,
    ) -> Result<()> {
        kept.clear();
        if level.steps.len() <= width {
            std::mem::swap(level, kept);
            return Ok(());
        }
        self.rate(leads, level)?;
        let mark = |index: usize| &self.marks[level.steps[index] as usize];
        // A level's steps are in the order of their numbers.
        let mut ranked = level.steps.clone();
        sort_by_merit(&mut ranked, &self.marks);
        let ranked = ranked
            .iter()
            .map(|step| level.steps.partition_point(|other| other < step));
        // A quarter of the places go by merit alone, and the others to different main choices.
        let (mut quota, mut others) = (Quota::new(self.wanted.variants.or(Some(1))), Vec::new());
        let reserved = width - width / 4;
        for index in ranked {
            match kept.steps.len() < reserved && quota.admits(mark(index).choice) {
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
    fn top_up(&mut self, leads: Leads<G::Position>) -> Result<()> {
        let (mut quota, count) = (Quota::new(self.wanted.variants), self.wanted.count);
        let admitted = |quota: &mut Quota, marks: &[Mark], ends: &[Step]| {
            let admits = |&&end: &&Step| quota.admits(marks[end as usize].choice);
            ends.iter().filter(admits).count()
        };
        let mut found = admitted(&mut quota, &self.marks, &self.ends);
        if found >= count {
            return Ok(());
        }
        let mut dropped = std::mem::take(&mut self.dropped);
        sort_by_merit(&mut dropped, &self.marks);
        dropped.reverse();
        // A child takes its parent's rank, and the newest of equals comes first.
        let mut waiting: BinaryHeap<_> = dropped.into_iter().enumerate().collect();
        let allowed = TOP_UP_PER_TURN.saturating_mul(count);
        let limit = self.marks.len() + allowed.clamp(TOP_UP_WORK.start, TOP_UP_WORK.end);
        let (mut open, mut ends, mut rng) = (Level::new(), Level::new(), Rng::new(0));
        while let Some((rank, step)) = waiting.pop() {
            if found >= count || found > 0 && self.marks.len() > limit {
                break;
            }
            if quota.is_full(self.mark(step).choice) {
                continue;
            }
            (self.watch)()?;
            let position = self.game.after(self.start, &self.expander.actions(step)?);
            let policy = policy_action(self.game, &State::explicit(position), &mut rng)?;
            let known = ends.steps.len();
            self.expand(step, &position, Some(policy), &mut open, &mut ends)?;
            found += admitted(&mut quota, &self.marks, &ends.steps[known..]);
            (waiting.try_reserve(open.steps.len()))
                .map_err(|_| Error::OutOfMemory(2 * size_of_val(waiting.as_slice())))?;
            waiting.extend(open.steps.iter().map(|&child| (rank, child)));
            open.clear();
            if ends.steps.len() >= BATCH {
                self.record(leads, &mut ends)?;
            }
        }
        self.record(leads, &mut ends)
    }

    /// Judges finished turns, and takes them out of `ends`.
    fn record(&mut self, leads: Leads<G::Position>, ends: &mut Level<G::Position>) -> Result<()> {
        self.rate(leads, ends)?;
        memory::reserve(&mut self.ends, ends.steps.len())?;
        self.ends.extend(&ends.steps);
        ends.clear();
        Ok(())
    }

    /// Sets the merit of each step.
    fn rate(&mut self, leads: Leads<G::Position>, level: &Level<G::Position>) -> Result<()> {
        self.work += level.steps.len() as u64;
        for (steps, positions) in level.steps.chunks(BATCH).zip(level.positions.chunks(BATCH)) {
            (self.watch)()?;
            let mut merits = Vec::with_capacity(steps.len());
            leads(positions, &mut merits)?;
            for (&step, merit) in steps.iter().zip(merits) {
                self.marks[step as usize].merit = merit;
            }
        }
        Ok(())
    }
}
