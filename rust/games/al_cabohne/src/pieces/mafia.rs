//! The bosses' fields and their common account.

use meeplekit_core::bits::ones;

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

    #[inline]
    pub fn crops(&self) -> &Piles {
        &self.crops
    }

    /// The beans that some boss grows.
    #[inline]
    pub fn beans(&self) -> Beans {
        self.crops.beans()
    }

    /// The bean that `boss` grows, if any.
    #[inline]
    pub fn grown_by(&self, boss: Boss) -> Beans {
        self.grown[boss as usize]
    }

    /// The cards of `bean` that its grower lacks for a sale.
    #[inline]
    pub fn lacks(&self, bean: Bean) -> u8 {
        self.limits[bean as usize] - self.crops.count(bean)
    }

    #[inline]
    pub fn has_empty_boss(&self) -> bool {
        self.empty != 0
    }

    #[inline]
    pub fn is_empty(&self, boss: Boss) -> bool {
        self.empty >> boss as u8 & 1 == 1
    }

    /// The empty boss who is served first, when there is one.
    #[inline]
    pub fn first_empty(&self) -> Boss {
        match self.empty.trailing_zeros() {
            0 => Boss::Al,
            1 => Boss::Don,
            _ => Boss::Joe,
        }
    }

    /// The beans that `boss` could be given: his own or, if he is empty, those that none grows.
    #[inline]
    pub fn accepted_by(&self, boss: Boss) -> Beans {
        self.grown_by(boss) | (!self.beans()).when(self.is_empty(boss))
    }

    /// Gives cards to the boss who grows `bean` or, if none does, to the empty `boss`.
    #[inline]
    pub fn receive(&mut self, boss: Boss, bean: Bean, cards: u8) {
        if !self.beans().has(bean) {
            self.limits[bean as usize] = boss.sells_at(bean);
            self.grown[boss as usize] = Beans::of(bean);
            self.empty ^= 1 << boss as u8;
        }
        self.crops.add(bean, cards);
    }

    /// Adds some cards, or none, to the field of the boss who grows `bean`.
    #[inline]
    pub fn grow(&mut self, bean: Bean, cards: u8) {
        self.crops.top_up(bean, cards);
    }

    /// Whether a boss has a field of `bean` that is worth his price.
    #[inline]
    pub fn is_ripe(&self, bean: Bean) -> bool {
        self.crops.count(bean) >= self.limits[bean as usize]
    }

    /// Those of `beans` that a boss grows, in the order in which their bosses are served.
    #[inline]
    pub fn in_order(&self, beans: Beans) -> impl Iterator<Item = Bean> + use<> {
        // A byte a boss, so that a loop runs once for each that is served.
        let [al, don, joe] = self.grown.map(|grown| (grown & beans).0);
        ones(u32::from_le_bytes([al, don, joe, 0])).map(|bit| Bean::at(bit % 8))
    }

    /// The boss who grows `bean`, if any.
    pub fn grower(&self, bean: Bean) -> Option<Boss> {
        let grows = |&boss: &Boss| self.grown_by(boss).has(bean);
        Boss::ALL.into_iter().find(grows)
    }

    /// The boss who grows `bean`, or else the first empty one.
    #[inline]
    pub fn taker(&self, bean: Bean) -> Boss {
        self.grower(bean).unwrap_or(self.first_empty())
    }

    /// Clears the field of the boss who grows `bean`, and gives its size.
    #[inline(always)]
    pub fn end_crop(&mut self, bean: Bean) -> u8 {
        self.limits[bean as usize] = NO_LIMIT;
        for (boss, grown) in self.grown.iter_mut().enumerate() {
            let sold = *grown == Beans::of(bean);
            *grown = grown.when(!sold);
            self.empty |= u8::from(sold) << boss;
        }
        self.crops.take(bean)
    }
}
