//! Points at the end of the game.

use crate::kernels::shapes::MAX_SIZE;
use crate::pieces::fairground::Fairground;
use crate::pieces::tricks::Ability;

/// How many attractions of one size make a set.
pub(crate) const SET: u8 = 3;
/// The names of the categories, in the order of [`Scoring::by_category`].
pub(crate) const CATEGORIES: [&str; 6] = [
    "sets", "variety", "tickets", "barkers", "big_top", "mallets",
];

/// What each thing is worth.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scoring {
    /// For three ticketed attractions, by size.
    pub sets: [i32; MAX_SIZE],
    /// For each one after those, by size.
    pub further: [i32; MAX_SIZE],
    pub variety: i32,
    pub tickets: i32,
    pub tickets_needed: i32,
    pub barker: i32,
    pub big_top: i32,
    pub mallet: i32,
}

impl Scoring {
    /// A fairground's points in each of the [`CATEGORIES`].
    #[inline(always)]
    pub fn by_category(&self, ground: &Fairground) -> [i32; CATEGORIES.len()] {
        let (sets, variety) = match ground.can(Ability::ResizeAttraction) {
            true => self.with_best_resize(ground.ticketed),
            false => self.sets_and_variety(ground.ticketed),
        };
        let has_tickets = ground.tickets.count_ones() as i32 >= self.tickets_needed;
        let mallets = ground.sites.count_ones() + ground.empty_slots.count_ones();
        [
            sets,
            variety,
            self.tickets * i32::from(has_tickets),
            self.barker * ground.barkers.count_ones() as i32,
            self.big_top * i32::from(ground.big_top),
            self.mallet * mallets as i32,
        ]
    }

    /// The points for `count` ticketed attractions of the size at `index`.
    #[inline(always)]
    pub fn set(&self, index: usize, count: u8) -> i32 {
        let further = i32::from(count) - i32::from(SET);
        i32::from(further >= 0) * (self.sets[index] + further * self.further[index])
    }

    #[inline(always)]
    fn sets_and_variety(&self, ticketed: [u8; MAX_SIZE]) -> (i32, i32) {
        let sets = (0..MAX_SIZE)
            .map(|index| self.set(index, ticketed[index]))
            .sum();
        (sets, self.variety * i32::from(!ticketed.contains(&0)))
    }

    /// The best of counting one attraction, or none, as a size larger or smaller.
    fn with_best_resize(&self, ticketed: [u8; MAX_SIZE]) -> (i32, i32) {
        let changes = (1..MAX_SIZE).flat_map(|larger| [(larger - 1, larger), (larger, larger - 1)]);
        let resized = changes
            .filter(|&(from, _)| ticketed[from] > 0)
            .map(|(from, to)| {
                let mut counts = ticketed;
                counts[from] -= 1;
                counts[to] += 1;
                self.sets_and_variety(counts)
            });
        resized.fold(self.sets_and_variety(ticketed), |best, other| {
            std::cmp::max_by_key(best, other, |&(sets, variety)| (sets + variety, variety))
        })
    }
}
