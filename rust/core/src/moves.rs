//! Declaring a game's actions.

/// An array made at compile time, from each index: `listed!(30, |index| Tile::new(index))`.
#[macro_export]
macro_rules! listed {
    ($len:expr, |$index:ident| $item:expr) => {
        const {
            let mut $index: usize = 0;
            let mut items = [$item; $len];
            while $index < items.len() {
                items[$index] = $item;
                $index += 1;
            }
            items
        }
    };
}

/// Declares each block of a game's actions once: its ids, its typed move and its text.
///
/// A block has an id for each combination of its operands' values, the first operand varying
/// slowest. The blocks follow one another, grouped under the names that users see. This defines a
/// constant for each block's first id, `ACTIONS`, `LAYOUT`, and `Move` with its `Display`.
///
/// ```
/// meeplekit_core::actions! {
///     "take" {
///         TAKE = Take(heap: char = ['a', 'b'], count: u8 = [1, 2, 3]) => ("take {count} of {heap}");
///         TAKE_ALL = TakeAll => ("take all");
///     }
///     "pass" {
///         PASS = Pass => ("pass");
///     }
/// }
///
/// assert_eq!((TAKE, TAKE_ALL, PASS, ACTIONS), (0, 6, 7, 8));
/// assert_eq!(LAYOUT, [("take", 0..7), ("pass", 7..8)]);
/// assert_eq!(Move::of(4), Move::Take('b', 2));
/// assert_eq!(Move::of(4).to_string(), "take 2 of b");
/// assert!((0..8).all(|id| Move::of(id).id() == id));
/// ```
#[macro_export]
macro_rules! actions {
    ($($group:literal {$(
        $(#[$doc:meta])*
        $FIRST:ident = $Block:ident $(($($operand:ident: $Type:ty = $values:expr),+ $(,)?))?
            => ($($text:tt)+);
    )+})+) => {
        /// What an id means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(align(4))] // so that one load decodes it
        pub enum Move {
            $($($(#[$doc])* $Block $(($($Type),+))?,)+)+
        }

        $($(
            #[doc = concat!("The first id of [`Move::", stringify!($Block), "`].")]
            #[allow(dead_code)]
            pub const $FIRST: $crate::Action = Block::$Block.ids().start;
        )+)+

        /// The number of ids.
        pub const ACTIONS: usize = 0 $($(+ Block::$Block.len())+)+;

        /// The named groups of blocks.
        pub const LAYOUT: [(&str, std::ops::Range<$crate::Action>); [$($group),+].len()] = [$({
            let blocks = [$(Block::$Block),+];
            ($group, blocks[0].ids().start..blocks[blocks.len() - 1].ids().end)
        }),+];

        #[derive(Clone, Copy)]
        enum Block {
            $($($Block,)+)+
        }

        impl Block {
            const ALL: &[Self] = &[$($(Self::$Block,)+)+];

            const fn len(self) -> usize {
                match self {
                    $($(Self::$Block => 1 $($(* $values.len())+)?,)+)+
                }
            }

            const fn ids(self) -> std::ops::Range<$crate::Action> {
                let (mut first, mut earlier) = (0, 0);
                while earlier < self as usize {
                    first += Self::ALL[earlier].len();
                    earlier += 1;
                }
                first as $crate::Action..(first + self.len()) as $crate::Action
            }

            const fn decode(id: usize) -> Move {
                let (mut block, mut offset) = (0, id);
                while offset >= Self::ALL[block].len() {
                    offset -= Self::ALL[block].len();
                    block += 1;
                }
                let mut stride = Self::ALL[block].len();
                match Self::ALL[block] {
                    $($(Self::$Block => Move::$Block $(($({
                        stride /= $values.len();
                        $values[offset / stride % $values.len()]
                    }),+))?,)+)+
                }
            }
        }

        impl Move {
            /// The meaning of an id under [`ACTIONS`].
            #[inline]
            pub fn of(action: $crate::Action) -> Self {
                static MOVES: [Move; ACTIONS] = $crate::listed!(ACTIONS, |id| Block::decode(id));
                MOVES[usize::from(action)]
            }

            /// The id of a move whose operands are among the declared values. It searches for
            /// them, so hot paths count on from a block's first id instead.
            #[allow(dead_code)]
            pub fn id(self) -> $crate::Action {
                let first = match self {
                    $($(Self::$Block { .. } => $FIRST,)+)+
                };
                (first..ACTIONS as $crate::Action)
                    .find(|&id| Self::of(id) == self)
                    .expect("every declared move has an id")
            }
        }

        impl std::fmt::Display for Move {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match *self {
                    $($(Self::$Block $(($($operand),+))? => write!(f, $($text)+),)+)+
                }
            }
        }
    };
}
