//! Sentences about what happened.

use std::fmt::Display;

use crate::Player;

/// Sentences under construction. Running clauses about one player make one sentence.
pub struct Story {
    names: Vec<String>,
    text: String,
    /// The subject of the unfinished sentence.
    subject: Option<Player>,
}

impl Story {
    /// An empty story. Seats that `names` does not reach go by their numbers.
    pub fn new(names: Vec<String>) -> Self {
        Self {
            names,
            text: String::new(),
            subject: None,
        }
    }

    /// What a player is called within a sentence.
    pub fn name(&self, player: Player) -> String {
        let name = self.names.get(player).cloned();
        name.unwrap_or_else(|| format!("player {player}"))
    }

    /// Adds what a player does, such as "bids 3 gold".
    pub fn does(&mut self, player: Player, clause: impl Display) {
        if self.subject == Some(player) {
            self.text.pop();
            self.text += &format!("; {clause}.");
        } else if let Some(name) = self.names.get(player) {
            self.add_sentence(format!("{name} {clause}"));
        } else {
            self.add_sentence(format!("Player {player} {clause}"));
        }
        self.subject = Some(player);
    }

    /// Adds a whole sentence, given without its capital and its full stop.
    pub fn tell(&mut self, sentence: impl Display) {
        let mut sentence = sentence.to_string();
        if let Some(first) = sentence.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.add_sentence(sentence);
        self.subject = None;
    }

    fn add_sentence(&mut self, sentence: String) {
        let space = if self.text.is_empty() { "" } else { " " };
        self.text += &format!("{space}{sentence}.");
    }

    /// Whether nothing has been told.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The sentences, on one line.
    pub fn finish(self) -> String {
        self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_join_until_the_subject_changes() {
        let mut story = Story::new(vec!["de Vries".to_owned()]);
        story.does(0, "bids");
        story.does(0, format_args!("robs {}", story.name(1)));
        story.does(1, "passes");
        story.tell("the game ends");
        story.does(1, "wins");
        assert_eq!(
            story.finish(),
            "de Vries bids; robs player 1. Player 1 passes. The game ends. Player 1 wins."
        );
    }
}
