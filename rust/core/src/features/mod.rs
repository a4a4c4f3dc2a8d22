//! A position as a network reads it: one row of inputs that is shared, and one for each seat.
//!
//! Most inputs are 0, so a row keeps only a fixed list of slots, each with a place and a value. A
//! slot has the same job in every position, so two positions compare slot by slot.

mod layout;
mod row;

pub use layout::{Axis, Group, Layout};
pub use row::{Row, SLOTS, Slots};

use crate::MAX_PLAYERS;

/// All that a network reads of a position.
#[derive(Clone)]
pub struct Features {
    /// The version that its reader learned from, in case a later one corrects an input.
    pub version: u32,
    /// What belongs to no player.
    pub shared: Row,
    /// What belongs to each, in one layout.
    pub seats: [Row; MAX_PLAYERS],
}

impl Features {
    /// Rows of zeros, for the newest version.
    pub fn new(layout: &Layout) -> Self {
        let own = Row::new(layout.own);
        Self {
            version: *layout.versions.end(),
            shared: Row::new(layout.shared),
            seats: std::array::from_fn(|_| own.clone()),
        }
    }
}

/// Declares the inputs of a row, in order: a module with their `GROUPS`, and [`Slots`] for each.
///
/// ```text
/// TIME: {left, root};                   two numbers
/// DJINN: [in DJINN_NAMES];              one for each name
/// CROP: 3 of [in BEAN_NAMES][1..=10];   70, of which at most 3 are not 0
/// RULES: {exact_steps} since 2;         added in version 2 of the features
/// ```
#[macro_export]
macro_rules! inputs {
    (mod $module:ident; $(
        $(#[$doc:meta])*
        $NAME:ident: $($picks:literal of)? $([$($axis:tt)+])* $({$($part:ident),+ $(,)?})?
            $(since $since:literal)?;
    )*) => {
        pub mod $module {
            use super::*;
            use $crate::features::{Group, Slots};

            pub const GROUPS: &[Group] = &[$(Group {
                name: stringify!($NAME),
                axes: &[$($crate::inputs!(@axis $($axis)+)),*],
                parts: &[$($(stringify!($part)),+)?],
                picks: 0 $(+ $picks)?,
                since: 0 $(+ $since)?,
            }),*];

            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Index { $($NAME),* }

            $(
                $(#[$doc])*
                pub const $NAME: Slots<{ GROUPS[Index::$NAME as usize].width() }> =
                    Slots::of(GROUPS, Index::$NAME as usize);
            )*
        }
    };
    (@axis in $names:expr) => { $crate::features::Axis::Named(&$names) };
    (@axis 1..=$last:expr) => { $crate::features::Axis::Counted { first: 1, len: $last } };
    (@axis $len:expr) => { $crate::features::Axis::Counted { first: 0, len: $len } };
}
