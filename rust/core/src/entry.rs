//! The line between a game's hot code and its callers.
//!
//! A game writes [`Steps`], which are inlined. [`entry_points!`](crate::entry_points) compiles them
//! in the game's own crate, once a CPU path, into [`EntryPoints`], which are plain calls. Generic
//! code can reach only those, so the games build side by side and no other crate compiles a rule.

use std::cell::RefCell;

use crate::{Action, ActionSet, Actor, Dice, Log, Luck, Rules, cpu};

/// How a position moves on.
///
/// The methods allocate nothing, and they and what they call on every step are
/// `#[inline(always)]`, so that they are compiled for each CPU path. They may assume a position that
/// this game made, and a legal action.
pub trait Steps: Rules {
    /// Adds the actions of the player to move to an empty set: at least one, none a dead end.
    fn offer(&self, position: &Self::Position, legal: &mut ActionSet);

    /// Plays a legal action, and every automatic step up to the next decision or draw. `log` is
    /// told all that happens, in order.
    fn act(&self, position: &mut Self::Position, action: Action, log: impl Log<Self::Effect>);

    /// Plays a possible outcome of the draw, and every automatic step after it.
    fn resolve(&self, position: &mut Self::Position, outcome: Action, log: impl Log<Self::Effect>);
}

/// A game's [`Steps`], compiled. Each call picks the CPU path.
pub trait EntryPoints: Rules {
    /// Replaces what `legal` holds by the actions of the player to move.
    fn legal_actions(&self, position: &Self::Position, legal: &mut ActionSet);

    /// Plays a player's legal action, and the draws that follow unless `luck` is explicit.
    fn play(&self, position: &mut Self::Position, luck: &mut Luck, action: Action);

    /// Plays a possible outcome of the draw.
    fn apply_outcome(&self, position: &mut Self::Position, outcome: Action);

    /// Settles each pending draw, unless `luck` is explicit.
    fn settle(&self, position: &mut Self::Position, luck: &mut Luck);

    /// Plays a legal action or a possible outcome, and tells `log` all that happens.
    fn apply_logged(
        &self,
        position: &mut Self::Position,
        action: Action,
        log: &RefCell<Vec<Self::Effect>>,
    );

    /// Plays uniformly at random to the end, and counts the steps that had a choice.
    fn random_playout(&self, position: &mut Self::Position, dice: Dice) -> u64;

    /// Plays a legal action or a possible outcome, and no draw after it.
    #[inline]
    fn apply(&self, position: &mut Self::Position, action: Action) {
        match self.actor(position) {
            Actor::Chance => self.apply_outcome(position, action),
            _ => self.play(position, &mut { Luck::EXPLICIT }, action),
        }
    }

    /// The position that [`EntryPoints::apply`] leaves.
    #[inline]
    fn child(&self, position: &Self::Position, action: Action) -> Self::Position {
        let mut child = *position;
        self.apply(&mut child, action);
        child
    }

    /// [`EntryPoints::child`], for a run of actions.
    fn after(&self, position: &Self::Position, actions: &[Action]) -> Self::Position {
        let mut end = *position;
        for &action in actions {
            self.apply(&mut end, action);
        }
        end
    }
}

/// Implements [`EntryPoints`] for a game that has [`Steps`].
#[macro_export]
macro_rules! entry_points {
    ($Game:ty) => {
        const _: () = {
            use $crate::{Action, ActionSet, Dice, EntryPoints, Luck, entry};

            impl EntryPoints for $Game {
                #[inline(never)]
                fn legal_actions(&self, position: &Self::Position, legal: &mut ActionSet) {
                    entry::legal_actions(self, position, legal);
                }

                #[inline(never)]
                fn play(&self, position: &mut Self::Position, luck: &mut Luck, action: Action) {
                    entry::play(self, position, luck, action);
                }

                #[inline(never)]
                fn apply_outcome(&self, position: &mut Self::Position, outcome: Action) {
                    entry::apply_outcome(self, position, outcome);
                }

                #[inline(never)]
                fn settle(&self, position: &mut Self::Position, luck: &mut Luck) {
                    entry::settle(self, position, luck);
                }

                #[inline(never)]
                fn apply_logged(
                    &self,
                    position: &mut Self::Position,
                    action: Action,
                    log: &::std::cell::RefCell<Vec<Self::Effect>>,
                ) {
                    entry::apply_logged(self, position, action, log);
                }

                #[inline(never)]
                fn random_playout(&self, position: &mut Self::Position, dice: Dice) -> u64 {
                    entry::random_playout(self, position, dice)
                }
            }
        };
    };
}

// The bodies of the entry points, which only that macro calls.

#[doc(hidden)]
#[inline(always)]
pub fn legal_actions<G: Steps>(game: &G, position: &G::Position, legal: &mut ActionSet) {
    cpu::dispatch_on(
        game,
        position,
        legal,
        #[inline(always)]
        move |_, game, position, legal| {
            legal.clear();
            game.offer(position, legal);
        },
    );
}

#[doc(hidden)]
#[inline(always)]
pub fn play<G: Steps + EntryPoints>(
    game: &G,
    position: &mut G::Position,
    luck: &mut Luck,
    action: Action,
) {
    cpu::dispatch_on(
        game,
        position,
        luck,
        #[inline(always)]
        move |_, game, position, luck| {
            game.act(position, action, ());
            if game.actor(position) == Actor::Chance && !luck.explicit {
                game.settle(position, luck);
            }
        },
    );
}

#[doc(hidden)]
#[inline(always)]
pub fn apply_outcome<G: Steps>(game: &G, position: &mut G::Position, outcome: Action) {
    game.resolve(position, outcome, ());
}

#[doc(hidden)]
#[inline(always)]
pub fn settle<G: Steps>(game: &G, position: &mut G::Position, luck: &mut Luck) {
    cpu::dispatch_on(
        game,
        position,
        luck,
        #[inline(always)]
        move |_, game, position, luck| {
            while game.actor(position) == Actor::Chance && !luck.explicit {
                let outcome = luck.settle(&game.draw(position), G::OUTCOMES);
                game.resolve(position, outcome, ());
            }
        },
    );
}

#[doc(hidden)]
#[inline(always)]
pub fn apply_logged<G: Steps>(
    game: &G,
    position: &mut G::Position,
    action: Action,
    log: &RefCell<Vec<G::Effect>>,
) {
    match game.actor(position) {
        Actor::Chance => game.resolve(position, action, log),
        _ => game.act(position, action, log),
    }
}

/// The one loop with the rules inlined into it: a step's actions then stay in registers.
#[doc(hidden)]
#[inline(always)]
pub fn random_playout<G: Steps>(game: &G, position: &mut G::Position, dice: Dice) -> u64 {
    cpu::dispatch_on(
        game,
        position,
        dice,
        #[inline(always)]
        move |cpu, game, position, dice| {
            let (mut draws, mut choices, mut decisions) = (dice.draws, dice.choices, 0);
            loop {
                match game.actor(position) {
                    Actor::Player(_) => {
                        let mut legal = ActionSet::new();
                        game.offer(position, &mut legal);
                        decisions += u64::from(legal.len() > 1);
                        game.act(position, legal.nth(cpu, choices.below(legal.len())), ());
                    }
                    Actor::Chance => {
                        let outcome = game.draw(position).pick(G::OUTCOMES, draws.next_u64());
                        game.resolve(position, outcome, ());
                    }
                    Actor::Terminal => return decisions,
                }
            }
        },
    )
}
