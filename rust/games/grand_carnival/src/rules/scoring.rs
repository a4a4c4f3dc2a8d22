//! Points at the end of the game.

use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::fairground::Fairground;
use crate::pieces::tricks::Ability;
use crate::pieces::values::Scoring;

/// How many attractions of one size make a set.
pub(crate) const SET: u8 = 3;
/// The names of the categories, in the order of [`Scoring::by_category`].
pub(crate) const CATEGORIES: [&str; 6] = [
    "sets", "variety", "tickets", "barkers", "big_top", "mallets",
];

/// All that a score depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    /// How many attractions of each size have a ticket.
    pub ticketed: [u8; MAX_SIZE],
    pub tickets: u8,
    pub barkers: u8,
    pub big_top: u8,
    /// One for each bare construction site, and one for each empty slot.
    pub mallets: u8,
    pub may_resize: bool,
}

impl Tally {
    #[inline]
    fn of(ground: &Fairground) -> Self {
        Self {
            ticketed: ground.ticketed,
            tickets: ground.tickets.len(),
            barkers: ground.barkers.len(),
            big_top: ground.big_top,
            mallets: ground.sites.len() + ground.empty_slots.count_ones() as u8,
            may_resize: ground.can(Ability::ResizeAttraction),
        }
    }
}

impl Scoring {
    /// A fairground's points in each of the [`CATEGORIES`].
    #[inline(always)]
    pub fn by_category(&self, ground: &Fairground) -> [i32; CATEGORIES.len()] {
        self.points(Tally::of(ground))
    }

    /// The points for `tally` in each of the [`CATEGORIES`].
    #[inline(always)]
    pub fn points(&self, tally: Tally) -> [i32; CATEGORIES.len()] {
        let (sets, variety) = match tally.may_resize {
            true => self.with_best_resize(tally.ticketed),
            false => self.sets_and_variety(tally.ticketed),
        };
        let has_tickets = i32::from(tally.tickets) >= self.tickets_needed;
        [
            sets,
            variety,
            self.tickets * i32::from(has_tickets),
            self.barker * i32::from(tally.barkers),
            self.big_top * i32::from(tally.big_top),
            self.mallet * i32::from(tally.mallets),
        ]
    }

    /// The points for `count` ticketed attractions of the size at `index`.
    #[inline]
    pub fn set(&self, index: usize, count: u8) -> i32 {
        let further = i32::from(count) - i32::from(SET);
        i32::from(further >= 0) * (self.sets[index] + further * self.further[index])
    }

    #[inline]
    fn sets_and_variety(&self, ticketed: [u8; MAX_SIZE]) -> (i32, i32) {
        let sets = (0..MAX_SIZE)
            .map(|index| self.set(index, ticketed[index]))
            .sum();
        (sets, self.variety * i32::from(!ticketed.contains(&0)))
    }

    /// The best of counting one attraction, or none, as a size larger or smaller.
    fn with_best_resize(&self, ticketed: [u8; MAX_SIZE]) -> (i32, i32) {
        let mut best @ (sets, _) = self.sets_and_variety(ticketed);
        let change =
            |index: usize, count: u8| self.set(index, count) - self.set(index, ticketed[index]);
        let lacking = ticketed.iter().filter(|&&count| count == 0).count();
        for (from, to) in RESIZES.into_iter().filter(|&(from, _)| ticketed[from] > 0) {
            let sets = sets + change(from, ticketed[from] - 1) + change(to, ticketed[to] + 1);
            let has_all = ticketed[from] > 1 && lacking == usize::from(ticketed[to] == 0);
            let other = (sets, self.variety * i32::from(has_all));
            best = std::cmp::max_by_key(best, other, |&(sets, variety)| (sets + variety, variety));
        }
        best
    }
}

/// The index of a size, and of one that an attraction of it may count as.
const RESIZES: [(usize, usize); 2 * (MAX_SIZE - 1)] = [
    (0, 1),
    (1, 0),
    (1, 2),
    (2, 1),
    (2, 3),
    (3, 2),
    (3, 4),
    (4, 3),
];

/// The counts by size, for each way to count one attraction as a size larger or smaller.
pub(crate) fn resized(ticketed: [u8; MAX_SIZE]) -> impl Iterator<Item = [u8; MAX_SIZE]> {
    RESIZES
        .into_iter()
        .filter(move |&(from, _)| ticketed[from] > 0)
        .map(move |(from, to)| {
            let mut counts = ticketed;
            counts[from] -= 1;
            counts[to] += 1;
            counts
        })
}
