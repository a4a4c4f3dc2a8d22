//! Draws in words, and moves as onlookers see them.

use meeplekit_core::{Player, in_words};

use crate::pieces::components::{CARD_NAMES, TILE_NAMES, TRIBE_NAMES};
use crate::pieces::djinns::DJINN_NAMES;
use crate::pieces::position::Source;
use crate::rules::actions::Move;
use crate::{FiveTribes, Position};

impl Position {
    /// The text of an outcome of this chance node.
    pub(crate) fn outcome_text(&self, game: &FiveTribes, kind: usize) -> Option<String> {
        let names: &[&str] = match self.drawing? {
            Source::Tiles => &TILE_NAMES,
            Source::Bag => &TRIBE_NAMES,
            Source::Cards => &CARD_NAMES,
            Source::Djinns => &DJINN_NAMES,
            Source::Markers => &["marker 0", "marker 1", "marker 2", "marker 3"][..game.players],
        };
        Some(format!("draw {}", names.get(kind)?.to_lowercase()))
    }

    /// Whether this chance node draws something that `viewer` does not see.
    pub(crate) fn draws_unseen_by(&self, viewer: Player) -> bool {
        let from_a_pile = matches!(self.drawing, Some(Source::Cards | Source::Djinns));
        from_a_pile && self.power.is_some() && viewer != self.player()
    }

    /// A legal move as `viewer` sees it: keeping a djinn shows them the hidden ones that go.
    pub(crate) fn move_seen_by(&self, action: Move, viewer: Player) -> String {
        match action {
            Move::Keep(kept) if viewer != self.player() => {
                let shown = self.hidden_offer().without(kept);
                let names = in_words(shown.iter().map(|djinn| djinn.name().to_lowercase()));
                match shown.is_empty() {
                    true => action.to_string(),
                    false => format!("{action} discarding {names}"),
                }
            }
            _ => action.to_string(),
        }
    }
}
