//! Games of a bot against itself, with what it thought at each decision.

use meeplekit_batch::Work;
use meeplekit_core::{Action, ActionSet, Luck, Playbook, Result, Rng, Standing, State, memory};

use crate::bot::{Bot, BotSpec};
use crate::knowledge::Knowledge;
use crate::play::{Seat, play_game};

/// A step with two or more legal actions.
pub struct Decision<G: Playbook> {
    /// Where it was taken.
    pub state: State<G>,
    /// What was played.
    pub action: Action,
    /// The bot's [policy](Bot::policy).
    pub policy: Vec<(Action, f32)>,
}

/// A game's decisions, and how it ended.
pub type RecordedGame<G> = (Vec<Decision<G>>, Standing);

/// Plays a game for each of `seeds`, with the bot in every seat.
pub fn record_games<G: Playbook>(
    game: &G,
    (spec, knowledge): (BotSpec, &dyn Knowledge<G>),
    seeds: &[u64],
    work: Work,
) -> Result<Vec<RecordedGame<G>>> {
    let mut games = Vec::from_iter(seeds.iter().map(|&seed| (seed, None)));
    work.each_part(games.iter_mut(), |_, (seed, recorded)| {
        let seat = |seat| Seat {
            spec,
            knowledge,
            seed: Rng::output(!*seed, seat as u64),
        };
        let seats: Vec<_> = (0..game.players()).map(seat).collect();
        let (mut decisions, mut legal) = (Vec::new(), ActionSet::new());
        let mut coach = |&state: &State<G>, bot: &mut Bot| {
            let action = bot.step(game, knowledge, &state, work.watch)?;
            game.legal_actions(&state.position, &mut legal);
            if legal.len() > 1 {
                let policy = bot.policy(&legal);
                memory::push(
                    &mut decisions,
                    Decision {
                        state,
                        action,
                        policy,
                    },
                )?;
            }
            Ok(action)
        };
        let start = State::new(game, game.start(), Luck::seeded(*seed));
        let end = play_game(
            game,
            start,
            &seats,
            Some(&mut coach),
            &mut Vec::new(),
            work.watch,
        )?;
        *recorded = Some((decisions, end.standing));
        Ok(())
    })?;
    Ok(games.into_iter().filter_map(|(_, game)| game).collect())
}
