//! What an action does, and what each player sees of it.

use std::cell::RefCell;

use crate::{Action, ActionSet, Actor, Error, Game, Player, Result, State, Story};

impl<G: Game> State<G> {
    /// As [`State::play`], giving all that happened, the seeded draws included, as `viewer` saw it.
    pub fn play_logged(
        &mut self,
        game: &G,
        action: i64,
        viewer: Option<Player>,
    ) -> Result<Vec<G::Effect>> {
        let (mut next, log) = (Some(self.checked(game, action)?), RefCell::new(Vec::new()));
        while let Some(action) = next {
            game.apply_logged(&mut self.position, action, &log);
            let is_due = game.actor(&self.position) == Actor::Chance && !self.luck.explicit;
            next = is_due.then(|| self.luck.settle(&game.draw(&self.position), G::OUTCOMES));
        }
        let seen = |effect| viewer.map_or(effect, |viewer| game.conceal_effect(effect, viewer));
        Ok(log.into_inner().into_iter().map(seen).collect())
    }

    /// What [`State::play_logged`] would give. Nothing is played.
    pub fn effects(&self, game: &G, action: i64, viewer: Option<Player>) -> Result<Vec<G::Effect>> {
        { *self }.play_logged(game, action, viewer)
    }

    /// A run of actions in sentences, as `viewer` would see it. Nothing is played. An error
    /// comes with the place in the run of the action that is refused.
    pub fn describe(
        mut self,
        game: &G,
        actions: &mut dyn Iterator<Item = i64>,
        viewer: Option<Player>,
        mut story: Story,
    ) -> std::result::Result<String, (usize, Error)> {
        let (mut effects, mut choices) = (Vec::new(), Vec::new());
        for (place, action) in actions.enumerate() {
            let before = self;
            let played = self.play_logged(game, action, viewer);
            effects.extend(played.map_err(|cause| (place, cause))?);
            if let Actor::Player(mover) = game.actor(&before.position) {
                choices.push((before.position, mover, action as Action));
            }
        }
        game.narrate(&effects, &mut story);
        // A step such as "start gifts" moves nothing, and is told only where it is all that happens.
        if story.is_empty() {
            for (position, mover, action) in choices {
                let text = game.public_text(&position, action, viewer.unwrap_or(mover));
                story.does(mover, format_args!("chooses to {text}"));
            }
        }
        Ok(story.finish())
    }

    /// A legal action or a possible outcome as `viewer` sees it; for `None`, its plain text.
    pub fn public_text(&self, game: &G, action: i64, viewer: Option<Player>) -> Result<String> {
        let action = self.checked(game, action)?;
        Ok(match viewer {
            Some(viewer) => game.public_text(&self.position, action, viewer),
            None => game.plain_text(&self.position, action),
        })
    }

    #[inline(never)]
    fn checked(&self, game: &G, action: i64) -> Result<Action> {
        let mut legal = ActionSet::new();
        self.legal_actions(game, &mut legal);
        self.check(game, &legal, action)
    }
}
