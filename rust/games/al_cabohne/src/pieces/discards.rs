//! The discard pile, and the deck that it makes when it is turned over.

use crate::pieces::cards::{Beans, Deck};
use crate::pieces::components::{Bean, KINDS};

/// A power of two that holds a run for every card.
const MOST_RUNS: usize = 128;
/// Where a turned deck ends. The byte there says where it starts, or is 0 if none was turned.
const TURNED: usize = MOST_RUNS - 1;

/// The discard pile, as runs of one bean, since harvests discard several cards at once.
///
/// No card is both here and in the deck, so the order of a turned deck fits in the far end of the
/// same array, and games that shuffle pay nothing for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Discards {
    /// Eight times the cards of a run, plus its bean; zeros above the top one. Neighbours differ
    /// in their bean. The first is a floor of a bean that does not exist.
    runs: [u8; MOST_RUNS],
    top: u8,
}

impl Discards {
    pub const EMPTY: Self = {
        let mut runs = [0; MOST_RUNS];
        runs[0] = KINDS as u8;
        Self { runs, top: 0 }
    };

    #[inline]
    fn top_run(&self) -> u8 {
        self.runs[usize::from(self.top) % MOST_RUNS]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.top == 0
    }

    /// The bean on top, if there is one.
    #[inline]
    pub fn top(&self) -> Beans {
        Beans(1 << (self.top_run() % 8)) & Beans::ALL
    }

    /// How many cards on top are of one bean.
    #[inline]
    pub fn top_cards(&self) -> u8 {
        self.top_run() / 8
    }

    /// Discards one card or more.
    #[inline]
    pub fn push(&mut self, bean: Bean, cards: u8) {
        debug_assert!(cards > 0);
        self.top += u8::from(self.top_run() % 8 != bean as u8);
        let run = &mut self.runs[usize::from(self.top) % MOST_RUNS];
        *run = (*run + 8 * cards) | bean as u8;
    }

    /// Removes `top_cards()` cards or fewer.
    #[inline]
    pub fn pop(&mut self, cards: u8) {
        let run = &mut self.runs[usize::from(self.top) % MOST_RUNS];
        let left = *run - 8 * cards;
        *run = if left < 8 { 0 } else { left };
        self.top -= u8::from(left < 8);
    }

    /// Each run of like cards, from the bottom up.
    #[inline]
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (Bean, u8)> {
        let runs = self.runs[1..=usize::from(self.top)].iter();
        runs.map(|run| (Bean::at(usize::from(run % 8)), run / 8))
    }

    /// The cards, from the bottom up.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Bean> {
        self.runs()
            .flat_map(|(bean, cards)| std::iter::repeat_n(bean, cards.into()))
    }

    /// The deck that these cards make.
    #[inline]
    pub fn shuffled(&self) -> Deck {
        let mut deck = Deck::default();
        self.runs().for_each(|(bean, cards)| deck.add(bean, cards));
        deck
    }

    /// Turns the pile over as it lies, so that its bottom card is the next drawn. The cards of any
    /// deck turned before must all be gone.
    pub fn turn_over(&mut self) {
        let pile = std::mem::replace(self, Self::EMPTY);
        let len = usize::from(pile.top);
        self.runs[TURNED - len..TURNED].copy_from_slice(&pile.runs[1..=len]);
        self.runs[TURNED] = (TURNED - len) as u8;
    }

    /// Whether the deck in play was made by [`Discards::turn_over`].
    #[inline]
    pub fn was_turned(&self) -> bool {
        self.runs[TURNED] != 0
    }

    /// Each run of like cards in a turned deck, the next first.
    #[inline(always)]
    pub fn turned_runs(&self) -> impl Iterator<Item = (Bean, u8)> {
        let first = if self.was_turned() {
            self.runs[TURNED].into()
        } else {
            TURNED
        };
        let runs = self.runs[first..TURNED].iter();
        runs.map(|run| (Bean::at(usize::from(run % 8)), run / 8))
    }

    /// The cards of a turned deck, the next first.
    pub fn turned(&self) -> impl Iterator<Item = Bean> {
        self.turned_runs()
            .flat_map(|(bean, cards)| std::iter::repeat_n(bean, cards.into()))
    }

    /// The next card of a turned deck that has one.
    #[inline]
    pub fn next_turned(&self) -> Bean {
        Bean::at(usize::from(
            self.runs[usize::from(self.runs[TURNED]) % MOST_RUNS] % 8,
        ))
    }

    /// Removes that card.
    #[inline]
    pub fn take_turned(&mut self) {
        let run = &mut self.runs[usize::from(self.runs[TURNED]) % MOST_RUNS];
        let left = *run - 8;
        *run = if left < 8 { 0 } else { left };
        self.runs[TURNED] += u8::from(left < 8);
    }
}
