//! Actions as text, and refusals in words.

use crate::field::letters;
use crate::{Action, ActionSet, Actor, Game, Result, State, invalid, quoted, suggestion};

/// What is left of an action's text when its spelling is set aside, as for any name: "Trick
/// Diagonal Tickets" and "trick diagonal_tickets" are one. Numbers stay apart and keep their sign,
/// so that neither "lift 1 4" nor "bid -3" is taken for another action.
pub fn spelling<G: Game>(game: &G, text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (words, number) = rest.split_at(start);
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        kept.extend(letters(words));
        kept += if words.ends_with(" -") { "(-" } else { "(" };
        kept += &number[..digits];
        rest = &number[digits..];
    }
    kept.extend(letters(rest));
    game.respelt(kept)
}

impl<G: Game> State<G> {
    /// The text of an action, legal or not; at a chance node, of an outcome.
    pub fn action_text(&self, game: &G, action: i64) -> Result<String> {
        let text = Action::try_from(action)
            .ok()
            .and_then(|id| self.text_of(game, id));
        text.ok_or_else(|| invalid!("{}", self.no_such_id(game, action)))
    }

    /// The id with that text, legal or not. Its [`spelling`] does not matter.
    pub fn parse_action(&self, game: &G, text: &str) -> Result<Action> {
        let wanted = text
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        let named = |id| Some((id, self.text_of(game, id)?));
        let mut legal = ActionSet::new();
        self.legal_actions(game, &mut legal);
        // The legal ids come first: they are few, and win ties as suggestions.
        let known = || {
            legal
                .iter()
                .chain(0..G::ACTIONS as Action)
                .filter_map(named)
        };
        let spelt_alike = || {
            let wanted = spelling(game, &wanted);
            known().find(|(_, text)| spelling(game, text) == wanted)
        };
        match (known().find(|(_, text)| *text == wanted)).or_else(spelt_alike) {
            Some((id, _)) => Ok(id),
            None => {
                let hint = suggestion(&game.respelt(wanted), known().map(|(_, text)| text));
                Err(invalid!("{}: no such action; {hint}", quoted(text.trim())))
            }
        }
    }

    #[cold]
    pub(crate) fn refusal(&self, game: &G, action: i64) -> String {
        match (game.actor(&self.position), self.action_text(game, action)) {
            (Actor::Terminal, _) => "the game is over".to_owned(),
            (_, Err(_)) => self.no_such_id(game, action),
            (Actor::Chance, Ok(text)) => format!("{text} cannot happen: the pile holds none"),
            (Actor::Player(_), Ok(_)) => game.refusal(&self.position, action as Action),
        }
    }

    fn text_of(&self, game: &G, id: Action) -> Option<String> {
        match game.actor(&self.position) {
            Actor::Chance if usize::from(id) >= G::OUTCOMES => None,
            Actor::Chance => game.outcome_text(&self.position, id),
            _ => (usize::from(id) < G::ACTIONS).then(|| game.action_text(id)),
        }
    }

    fn no_such_id(&self, game: &G, action: i64) -> String {
        // Callers clamp integers that do not fit.
        let action = match action {
            i64::MIN | i64::MAX => "a number that large".to_owned(),
            _ => action.to_string(),
        };
        match game.actor(&self.position) {
            Actor::Chance => format!("{action} is not an outcome of this draw"),
            _ => format!(
                "{action} is not an action: ids run from 0 to {}",
                G::ACTIONS - 1
            ),
        }
    }
}
