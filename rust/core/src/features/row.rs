//! One row of inputs, and how a game writes it.

use super::layout::Group;

/// The most slots in a row.
pub const SLOTS: usize = 320;
/// A row has whole runs of so many slots, for vector code.
const RUN: usize = 32;

/// Where a group with `N` numbers a case is written. [`inputs!`](crate::inputs) makes these.
#[derive(Clone, Copy)]
pub struct Slots<const N: usize> {
    place: usize,
    slot: usize,
    cases: usize,
    picks: usize,
}

/// The slots of the groups before `index`.
const fn first_slot(groups: &[Group], index: usize) -> usize {
    let (mut slot, mut at) = (0, 0);
    while at < index {
        slot += groups[at].slots();
        at += 1;
    }
    slot
}

impl<const N: usize> Slots<N> {
    /// Those of the group at `index`.
    pub const fn of(groups: &[Group], index: usize) -> Self {
        assert!(first_slot(groups, groups.len()) <= SLOTS);
        let (mut place, mut at) = (0, 0);
        while at < index {
            place += groups[at].places();
            at += 1;
        }
        Self {
            place,
            slot: first_slot(groups, index),
            cases: groups[index].cases(),
            picks: groups[index].picks,
        }
    }

    /// The slots for another of the cases that the group can have at once, counted from 0.
    #[inline(always)]
    pub fn pick(self, pick: usize) -> Self {
        debug_assert!(pick < self.picks);
        let slot = self.slot + pick.min(self.picks - 1) * N;
        Self { slot, ..self }
    }
}

/// A row of inputs, each of about -1 to 1. Slots with one place add up.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Row {
    values: [f32; SLOTS],
    places: [u16; SLOTS],
    len: usize,
    /// Set whenever it is written, for a reader that follows its changes to clear.
    pub is_new: bool,
}

impl Row {
    pub(super) fn new(groups: &[Group]) -> Self {
        let (mut places, mut slot, mut first) = ([0; SLOTS], 0, 0);
        for group in groups {
            for (place, kept) in (first..).zip(&mut places[slot..][..group.slots()]) {
                *kept = place as u16;
            }
            (slot, first) = (slot + group.slots(), first + group.places());
        }
        Self {
            values: [0.0; _],
            places,
            len: slot.next_multiple_of(RUN),
            is_new: false,
        }
    }

    /// The place and the value of each slot.
    #[inline]
    pub fn slots(&self) -> (&[u16], &[f32]) {
        (&self.places[..self.len], &self.values[..self.len])
    }

    /// Sets every input to 0.
    #[inline(always)]
    pub fn begin(&mut self) -> &mut Self {
        self.values[..self.len].fill(0.0);
        self.is_new = true;
        self
    }

    /// Writes the numbers of one case. The last case stands for all from there on.
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, group: Slots<N>, case: usize, values: [f32; N]) {
        let offset = case.min(group.cases - 1) * N;
        if group.picks == 0 {
            return self.values[group.slot + offset..][..N].copy_from_slice(&values);
        }
        self.values[group.slot..][..N].copy_from_slice(&values);
        for part in 0..N {
            self.places[group.slot + part] = (group.place + offset + part) as u16;
        }
    }

    /// Writes a group that has no cases.
    #[inline(always)]
    pub fn numbers<const N: usize>(&mut self, group: Slots<N>, values: [f32; N]) {
        self.put(group, 0, values);
    }

    /// Writes a 1 for this case.
    #[inline(always)]
    pub fn one_hot(&mut self, group: Slots<1>, case: usize) {
        self.put(group, case, [1.0]);
    }

    /// Adds to a case of a group in which all can be other than 0.
    #[inline(always)]
    pub fn add(&mut self, group: Slots<1>, case: usize, value: f32) {
        debug_assert!(group.picks == 0 && case < group.cases);
        self.values[group.slot + case.min(group.cases - 1)] += value;
    }

    /// Writes `value` for each case of such a group whose bit is set.
    #[inline(always)]
    pub fn set(&mut self, group: Slots<1>, bits: u32, value: f32) {
        debug_assert!(group.picks == 0);
        for case in 0..group.cases {
            self.values[group.slot + case] = if bits & 1 << case == 0 { 0.0 } else { value };
        }
    }
}
