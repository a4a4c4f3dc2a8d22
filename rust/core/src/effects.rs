//! What an action does, and what each player sees of it.

use std::cell::RefCell;

use crate::{Action, ActionSet, Actor, Game, Player, Result, State};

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
