//! Short ordered lists in one word: the row of cards, and the markers on a track.

macro_rules! line {
    ($(#[$doc:meta])* $name:ident($word:ty)) => {
        $(#[$doc])*
        ///
        /// Each item is stored plus one in four bits, the front lowest, so the length is implied.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name($word);

        impl $name {
            /// A word that tells this list from any other.
            #[inline]
            pub fn bits(self) -> $word {
                self.0
            }

            /// How many items there are.
            #[inline]
            pub fn len(self) -> usize {
                (<$word>::BITS - self.0.leading_zeros()).div_ceil(4) as usize
            }

            /// Whether there is none.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// The item at `index`, which must be under the length.
            #[inline]
            pub fn get(self, index: usize) -> usize {
                (self.0 >> (4 * index) & 0xf) as usize - 1
            }

            /// The bit of the item at `index`; none past the end.
            #[inline]
            pub fn one_hot(self, index: usize) -> u64 {
                1 << (self.0 >> (4 * index) & 0xf) >> 1
            }

            /// Puts `item` at `index`, ahead of the one there.
            #[inline]
            pub fn insert(&mut self, index: usize, item: usize) {
                let behind = self.0 & <$word>::MAX << (4 * index);
                self.0 = (self.0 ^ behind) | (item as $word + 1) << (4 * index) | behind << 4;
            }

            /// Puts `item` at the back.
            #[inline]
            pub fn push(&mut self, item: usize) {
                self.insert(self.len(), item);
            }

            /// Takes out the item at `index`; those behind it close up.
            #[inline]
            pub fn remove(&mut self, index: usize) -> usize {
                let (item, behind) = (self.get(index), <$word>::MAX << (4 * index));
                self.0 = self.0 & !behind | self.0 >> 4 & behind;
                item
            }

            /// The items, front first.
            #[inline]
            pub fn iter(self) -> impl Iterator<Item = usize> {
                (0..self.len()).map(move |index| self.get(index))
            }
        }

        impl FromIterator<usize> for $name {
            fn from_iter<I: IntoIterator<Item = usize>>(items: I) -> Self {
                let mut line = Self::default();
                items.into_iter().for_each(|item| line.push(item));
                line
            }
        }
    };
}

line! {
    /// The face-up resource cards.
    Row(u64)
}

line! {
    /// The players of up to four markers.
    Track(u16)
}

impl Track {
    /// How many of the markers are this player's.
    #[inline]
    pub fn count(self, player: usize) -> usize {
        let differs = self.0 ^ (0x1111 * (player as u16 + 1));
        (!(differs | differs >> 1 | differs >> 2) & 0x1111).count_ones() as usize
    }
}
