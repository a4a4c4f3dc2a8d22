//! A hand, whose order never changes.

use crate::pieces::cards::{Beans, Counts, Piles};
use crate::pieces::components::Bean;

/// How many decks can come before the one in play.
pub const EARLIER_DECKS: usize = 2;

/// A card in a hand, named by its copy rather than its place, so that the name means the same in
/// every resampled world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandCard {
    pub bean: Bean,
    /// How many of its bean lie in front of it.
    pub earlier: u8,
}

/// Any number of cards in order, and which deck each came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    /// Bit i of the three planes spells the bean at place i plus one, or 0 past the end. Cards
    /// can then leave from anywhere by a mask and a shift.
    planes: [u128; 3],
    /// The same cards, sorted.
    sorted: Piles,
    /// The first card again, as every step asks for it.
    front: Beans,
    len: u8,
    /// Where the cards from each earlier deck end. They lie in front, as draws go to the back.
    old_ends: [u8; EARLIER_DECKS],
}

impl Hand {
    #[inline]
    pub fn len(&self) -> u8 {
        self.len
    }

    #[inline]
    pub fn sorted(&self) -> &Piles {
        &self.sorted
    }

    /// The bean of the front card, if there is one.
    #[inline]
    pub fn front(&self) -> Beans {
        self.front
    }

    /// The bean at `place`, if the hand is that long.
    #[inline]
    pub fn at(&self, place: u8) -> Beans {
        let [low, middle, high] = self.planes.map(|plane| (plane >> place) as u8 & 1);
        Beans(1 << (low + 2 * middle + 4 * high) >> 1)
    }

    /// The binary digits, the units first, of each place's bean plus one; 0 past the end.
    #[inline]
    pub fn planes(&self) -> [u128; 3] {
        self.planes
    }

    /// The cards, from the front.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Bean> {
        (0..self.len).map(|place| self.at(place).first())
    }

    /// Puts a card at the back.
    #[inline]
    pub fn push(&mut self, bean: Bean) {
        let (code, back) = (bean as u8 + 1, 1 << self.len);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane |= back & u128::from(code >> bit & 1).wrapping_neg();
        }
        self.sorted.add(bean, 1);
        if self.len == 0 {
            self.front = Beans::of(bean);
        }
        self.len += 1;
    }

    /// Removes the front card, which is `bean`.
    #[inline]
    pub fn remove_front(&mut self, bean: Bean) {
        self.remove_behind(0, bean);
    }

    /// Removes a card that is here.
    #[inline]
    pub fn remove(&mut self, card: HandCard) {
        self.remove_behind(self.in_front_of(card), card.bean);
    }

    /// The place of a card that is here, from 0 at the front.
    pub fn place_of(&self, card: HandCard) -> u8 {
        self.in_front_of(card).count_ones() as u8
    }

    /// How many decks came before that of the card at `place`; `None` for the deck in play.
    pub fn earlier_deck(&self, place: u8) -> Option<u8> {
        let deck = self.old_ends.iter().position(|&end| place < end);
        deck.map(|deck| deck as u8)
    }

    /// A bit for each place in front of a card that is here.
    #[inline]
    fn in_front_of(&self, card: HandCard) -> u128 {
        let mut places = self.places(card.bean);
        for _ in 0..card.earlier {
            places &= places - 1;
        }
        !places & (places - 1)
    }

    /// A bit for each place that holds `bean`.
    #[inline]
    pub fn places(&self, bean: Bean) -> u128 {
        let unlike = |bit: usize| u128::from((bean as u8 + 1) >> bit & 1).wrapping_sub(1);
        (self.planes[0] ^ unlike(0)) & (self.planes[1] ^ unlike(1)) & (self.planes[2] ^ unlike(2))
    }

    /// Removes the card, a `bean`, right behind the places set in `front`.
    #[inline]
    fn remove_behind(&mut self, front: u128, bean: Bean) {
        for plane in &mut self.planes {
            *plane = *plane & front | *plane >> 1 & !front;
        }
        let place = front.count_ones() as u8;
        for end in &mut self.old_ends {
            *end -= u8::from(place < *end);
        }
        self.sorted.remove(bean);
        self.front = self.at(0);
        self.len -= 1;
    }

    /// Notes that the cards now held came from deck number `deck`, or from one before it.
    #[inline]
    pub fn close_deck(&mut self, deck: usize) {
        self.old_ends[deck..].fill(self.len);
    }

    /// How many cards came from earlier decks.
    #[inline]
    pub fn old_len(&self) -> u8 {
        self.old_ends[EARLIER_DECKS - 1]
    }

    /// The cards that came from any deck after the first, from the front, once that has run out.
    pub fn behind_first_deck(&self) -> impl Iterator<Item = Bean> {
        (self.old_ends[0]..self.len).map(|place| self.at(place).first())
    }

    /// The same hand, with the cards from the first deck in another order.
    pub fn with_first_deck(&self, cards: impl Iterator<Item = Bean>) -> Self {
        let mut hand = Self {
            old_ends: self.old_ends,
            ..Self::default()
        };
        cards
            .chain(self.behind_first_deck())
            .for_each(|bean| hand.push(bean));
        hand
    }

    /// The cards from place `start` up to `end`, counted without a loop over them.
    #[inline(always)]
    pub fn between(&self, start: u8, end: u8) -> Counts {
        let (span, mut counts) = ((1u128 << end) - (1 << start), Counts::default());
        if span == 0 {
            return counts;
        }
        for bean in Bean::ALL {
            counts[bean as usize] = ((self.places(bean) & span) as u64).count_ones() as u8;
        }
        for place in start.max(64)..end {
            counts[self.at(place).first() as usize] += 1;
        }
        counts
    }

    /// The cards that came from each earlier deck.
    #[inline]
    pub fn old_cards(&self) -> [Counts; EARLIER_DECKS] {
        let [first, second] = self.old_ends;
        [self.between(0, first), self.between(first, second)]
    }
}
