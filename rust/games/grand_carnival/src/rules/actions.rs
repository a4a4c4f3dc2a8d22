//! The action ids and their texts. Each constant is the first id of a block, or an id of its own.

use std::ops::Range;

use meeplekit_core::Action;

use crate::kernels::cells::cell_name;
use crate::kernels::shapes::{ORIENTATIONS, Orientation, SHAPES, Shape};
use crate::pieces::foundations::{SLOTS, Slot, TILES, Tile};
use crate::pieces::numbers::NUMBERS;
use crate::pieces::spots::Spot;

pub const NUMBER: Action = 0;
pub const PASS: Action = NUMBER + NUMBERS as Action;
pub const TAKE: Action = PASS + 1;
pub const BUILD: Action = TAKE + NUMBERS as Action;
pub const MOVE: Action = BUILD + SHAPES as Action;
pub const MOVE_FROM_ENTRANCE: Action = MOVE + 64;
pub const ROTATE: Action = MOVE_FROM_ENTRANCE + 2;
pub const LAY: Action = ROTATE + TILES as Action;
pub const REFRESH: Action = LAY + SLOTS as Action;
pub const KEEP: Action = REFRESH + 1;
pub const ORIENT: Action = KEEP + 1;
pub const PLACE: Action = ORIENT + ORIENTATIONS as Action;
pub const TO: Action = PLACE + 64;
pub const TO_BIG_TOP: Action = TO + 64;
pub const BARKER: Action = TO_BIG_TOP + 1;
pub const NO_BARKER: Action = BARKER + 64;
/// The number of ids.
pub const ACTIONS: Action = NO_BARKER + 1;

/// The named blocks of ids.
pub const LAYOUT: [(&str, Range<Action>); 12] = [
    ("number", NUMBER..PASS),
    ("pass", PASS..TAKE),
    ("take", TAKE..BUILD),
    ("build", BUILD..MOVE),
    ("move", MOVE..ROTATE),
    ("rotate", ROTATE..LAY),
    ("lay", LAY..REFRESH),
    ("refresh", REFRESH..ORIENT),
    ("orient", ORIENT..PLACE),
    ("place", PLACE..TO),
    ("to", TO..BARKER),
    ("barker", BARKER..ACTIONS),
];

/// The place that an id of the `to` block names.
#[inline(always)]
pub fn end_of(action: Action) -> Spot {
    if action == TO_BIG_TOP {
        Spot::BIG_TOP
    } else {
        Spot((action - TO) as u8)
    }
}

/// The id that ends a move on a cell or in the big top.
pub fn ending_at(end: Spot) -> Action {
    if end == Spot::BIG_TOP {
        TO_BIG_TOP
    } else {
        TO + Action::from(end.0)
    }
}

/// The text of an id under [`ACTIONS`].
pub fn text(action: Action) -> String {
    let past = |first: Action| (action - first) as u8;
    match action {
        NUMBER..PASS => format!("number {}", past(NUMBER) + 1),
        PASS => "pass".to_owned(),
        TAKE..BUILD => format!("take {}", past(TAKE) + 1),
        BUILD..MOVE => format!("build {}", Shape(past(BUILD)).name()),
        MOVE..ROTATE => format!("move {}", Spot(past(MOVE)).name()),
        ROTATE..LAY => format!("rotate {}", Tile(past(ROTATE)).name()),
        LAY..REFRESH => format!("lay {}", Slot(past(LAY)).name()),
        REFRESH => "refresh".to_owned(),
        KEEP => "keep".to_owned(),
        ORIENT..PLACE => format!("orient {}", Orientation(past(ORIENT)).drawing()),
        PLACE..TO => format!("place {}", cell_name(past(PLACE).into())),
        TO..BARKER => format!("to {}", end_of(action).name()),
        BARKER..NO_BARKER => format!("barker {}", cell_name(past(BARKER).into())),
        NO_BARKER.. => "no barker".to_owned(),
    }
}
