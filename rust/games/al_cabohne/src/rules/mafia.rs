//! The bosses: what they take, and when they sell.

use crate::Position;
use crate::pieces::cards::{Beans, Counts, Piles};
use crate::pieces::components::{Bean, Boss, KINDS};

/// The limit of a bean that no boss grows.
const NO_LIMIT: u8 = u8::MAX;

/// The bosses' fields and their common account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mafia {
    /// No two bosses grow one bean, so their fields are kept by bean.
    crops: Piles,
    /// The cards of each bean at which its grower sells.
    limits: Counts,
    /// What each boss grows: one bean or none.
    grown: [Beans; 3],
    /// A bit for each boss in the game who grows nothing.
    empty: u8,
    pub coins: u8,
}

impl Mafia {
    /// That many empty bosses.
    pub fn new(bosses: usize) -> Self {
        Self {
            crops: Piles::default(),
            limits: [NO_LIMIT; KINDS],
            grown: [Beans::NONE; 3],
            empty: (1 << bosses) - 1,
            coins: 0,
        }
    }

    #[inline(always)]
    pub fn crops(&self) -> &Piles {
        &self.crops
    }

    /// The beans that some boss grows.
    #[inline(always)]
    pub fn beans(&self) -> Beans {
        self.crops.beans()
    }

    /// The bean that `boss` grows, if any.
    #[inline(always)]
    pub fn grown_by(&self, boss: Boss) -> Beans {
        self.grown[boss as usize]
    }

    /// The cards of `bean` that its grower lacks for a sale.
    #[inline(always)]
    pub fn lacks(&self, bean: Bean) -> u8 {
        self.limits[bean as usize] - self.crops.count(bean)
    }

    #[inline(always)]
    pub fn has_empty_boss(&self) -> bool {
        self.empty != 0
    }

    #[inline(always)]
    pub fn is_empty(&self, boss: Boss) -> bool {
        self.empty >> boss as u8 & 1 == 1
    }

    /// The empty boss who is served first, when there is one.
    #[inline(always)]
    pub fn first_empty(&self) -> Boss {
        match self.empty.trailing_zeros() {
            0 => Boss::Al,
            1 => Boss::Don,
            _ => Boss::Joe,
        }
    }

    /// The beans that `boss` could be given: his own or, if he is empty, those that none grows.
    #[inline(always)]
    pub fn accepted_by(&self, boss: Boss) -> Beans {
        self.grown_by(boss) | (!self.beans()).when(self.is_empty(boss))
    }

    /// Makes an empty boss the grower of a new bean. He must be fed next.
    #[inline(always)]
    fn start_crop(&mut self, boss: Boss, bean: Bean) {
        self.limits[bean as usize] = boss.sells_at(bean);
        self.grown[boss as usize] = Beans::of(bean);
        self.empty ^= 1 << boss as u8;
    }

    /// Clears the field of the boss who grows `bean`, and gives its size.
    #[inline(always)]
    fn end_crop(&mut self, bean: Bean) -> u8 {
        self.limits[bean as usize] = NO_LIMIT;
        for (boss, grown) in self.grown.iter_mut().enumerate() {
            let sold = *grown == Beans::of(bean);
            *grown = grown.when(!sold);
            self.empty |= u8::from(sold) << boss;
        }
        self.crops.take(bean)
    }
}

impl Position {
    /// Adds some cards, or none, to the field of the boss who grows `bean`. He sells the moment
    /// that it is worth his price.
    #[inline(always)]
    pub(crate) fn feed(&mut self, bean: Bean, cards: u8) {
        self.mafia.crops.add(bean, cards);
        if self.mafia.crops.count(bean) >= self.mafia.limits[bean as usize] {
            let crop = self.mafia.end_crop(bean);
            self.mafia.coins += self.sell(bean, crop);
        }
    }

    /// Gives cards to the boss who grows `bean` or, if none does, to the empty `boss`.
    #[inline(always)]
    pub(crate) fn give(&mut self, boss: Boss, bean: Bean, cards: u8) {
        if !self.mafia.beans().has(bean) {
            self.mafia.start_crop(boss, bean);
        }
        self.feed(bean, cards);
    }

    /// The active player's beans on which tribute is due.
    #[inline(always)]
    pub(crate) fn tribute_due(&self) -> Beans {
        self.farm().fields.beans() & self.mafia.beans()
    }

    /// Each boss in turn takes a card from the active player's field of his bean.
    #[inline(always)]
    pub(crate) fn pay_tribute(&mut self) {
        let due = self.tribute_due();
        // A byte a boss, so that the loop runs once for each that is paid.
        let [al, don, joe] = self.mafia.grown.map(|grown| (grown & due).0);
        let mut queue = u32::from_le_bytes([al, don, joe, 0]);
        while queue != 0 {
            let bean = Bean::at(queue.trailing_zeros() as usize % 8);
            self.farm_mut().fields.remove(bean);
            self.feed(bean, 1);
            queue &= queue - 1;
        }
    }
}
