//! A game in progress: a position, and the luck that settles its draws.

use crate::{
    Action, ActionSet, Actor, Draw, Error, Game, Luck, MAX_PLAYERS, Player, Result, Rng, invalid,
    stable_key,
};

/// A small `Copy` value with no history. Under seeded luck it never rests on a chance node.
#[derive(Debug)]
pub struct State<G: Game> {
    /// What is on the table and in the hands.
    pub position: G::Position,
    /// What settles the draws to come.
    pub luck: Luck,
}

impl<G: Game> Clone for State<G> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for State<G> {}

impl<G: Game> State<G> {
    /// The state at `position`, with any pending draws settled unless the luck is explicit.
    pub fn new(game: &G, position: G::Position, luck: Luck) -> Self {
        let mut state = Self { position, luck };
        game.settle(&mut state.position, &mut state.luck);
        state
    }

    /// The state at `position` whose caller settles every draw.
    #[inline]
    pub fn explicit(position: G::Position) -> Self {
        let luck = Luck::EXPLICIT;
        Self { position, luck }
    }

    /// Fills `legal` with the player's actions or the possible outcomes; none once over.
    #[inline]
    pub fn legal_actions(&self, game: &G, legal: &mut ActionSet) {
        match game.actor(&self.position) {
            Actor::Player(_) => game.legal_actions(&self.position, legal),
            Actor::Chance => list_outcomes(&game.draw(&self.position), legal),
            Actor::Terminal => legal.clear(),
        }
    }

    /// The id `action`, if it is among the state's `legal` actions; otherwise the reason.
    #[inline]
    pub fn check(&self, game: &G, legal: &ActionSet, action: i64) -> Result<Action> {
        match Action::try_from(action) {
            Ok(id) if legal.contains(id) => Ok(id),
            _ => Err(Error::IllegalAction(self.refusal(game, action))),
        }
    }

    /// Plays `action` if it is legal, and changes nothing if it is not.
    #[inline]
    pub fn play(&mut self, game: &G, action: i64) -> Result<()> {
        let mut legal = ActionSet::new();
        self.legal_actions(game, &mut legal);
        let action = self.check(game, &legal, action)?;
        self.play_unchecked(game, action);
        Ok(())
    }

    /// Plays a legal action or a possible outcome, and the seeded draws that follow.
    #[inline]
    pub fn play_unchecked(&mut self, game: &G, action: Action) {
        let Self { position, luck } = self;
        if game.actor(position) == Actor::Chance {
            game.apply_outcome(position, action);
            game.settle(position, luck);
        } else {
            game.play(position, luck, action);
        }
    }

    /// [`State::play_unchecked`], for a run of actions.
    pub fn play_run(&mut self, game: &G, actions: &[Action]) {
        for &action in actions {
            self.play_unchecked(game, action);
        }
    }

    /// As [`State::play_unchecked`], telling `drawn` the outcome of each seeded draw.
    pub fn play_reporting(&mut self, game: &G, action: Action, drawn: impl FnMut(Action)) {
        game.apply(&mut self.position, action);
        self.settle_draws(game, drawn);
    }

    /// Under seeded luck, settles each pending draw and tells `drawn` its outcome.
    pub fn settle_draws(&mut self, game: &G, mut drawn: impl FnMut(Action)) {
        while game.actor(&self.position) == Actor::Chance && !self.luck.explicit {
            let outcome = self.luck.settle(&game.draw(&self.position), G::OUTCOMES);
            game.apply_outcome(&mut self.position, outcome);
            drawn(outcome);
        }
    }

    /// Each seat's share of the win; 0 until the game is over.
    pub fn returns(&self, game: &G) -> [f64; MAX_PLAYERS] {
        match game.actor(&self.position) {
            Actor::Terminal => game.standing(&self.position).shares(),
            _ => [0.0; MAX_PLAYERS],
        }
    }

    /// The position with what `viewer` cannot know wiped.
    #[inline]
    pub fn concealed(&self, game: &G, viewer: Player) -> G::Position {
        let mut position = self.position;
        game.conceal(&mut position, viewer);
        position
    }

    /// A world that `viewer` cannot tell from this one, with fresh luck in the same chance mode.
    /// It is built from the concealed position, so it cannot depend on a secret.
    pub fn resample(&self, game: &G, viewer: Player, rng: &mut Rng) -> Self {
        let mut position = self.concealed(game, viewer);
        game.redeal(&mut position, viewer, rng);
        // Drawn in both modes, so that what `rng` gives next does not depend on the mode.
        let seed = rng.next_u64();
        let luck = match self.luck.explicit {
            true => Luck::EXPLICIT,
            false => Luck::seeded(seed),
        };
        Self { position, luck }
    }

    /// A key of the position, or of one player's view of it.
    pub fn key(&self, game: &G, viewer: Option<Player>) -> u64 {
        match viewer {
            None => stable_key(&self.position),
            Some(viewer) => stable_key(&(viewer as u8, self.concealed(game, viewer))),
        }
    }

    /// The player to move, or why nobody is.
    #[inline]
    pub fn mover(&self, game: &G) -> Result<Player> {
        match game.actor(&self.position) {
            Actor::Player(player) => Ok(player),
            Actor::Chance => Err(invalid!(
                "no player is to move: a draw must be settled first"
            )),
            Actor::Terminal => Err(invalid!("no player is to move: the game is over")),
        }
    }
}

fn list_outcomes(draw: &Draw, legal: &mut ActionSet) {
    legal.clear();
    legal.add(0, draw.outcomes().map(|(outcome, _)| 1 << outcome).sum());
}
