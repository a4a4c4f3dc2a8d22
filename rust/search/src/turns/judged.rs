//! The beam, as a network or a caller's function judges for it.

use meeplekit_batch::parallel;
use meeplekit_core::{
    Action, ActionSet, Actor, Luck, MAX_PLAYERS, Playbook, Player, Result, Rng, Standing, State,
    Watch, memory,
};

use super::beam::{Beam, Wanted};
use crate::evaluator::{Evaluator, Judge, Leaves};
use crate::knowledge::Estimate;

impl<'a, G: Playbook> Beam<'a, G> {
    pub(crate) fn judged_by(
        game: &'a G,
        judge: Judge<G>,
        start: &'a G::Position,
        wanted: Wanted,
        watch: Watch<'a>,
    ) -> Result<Self> {
        let (mover, mut estimates) = (State::explicit(*start).mover(game)?, Vec::new());
        let lead = |estimate: Estimate| match wanted.over_field {
            true => estimate.lead(mover, G::CLEAR_LEAD),
            false => estimate.standing.margin(mover),
        };
        let mut leads = |positions: &[G::Position], leads: &mut Vec<f32>| {
            if let Some(evaluator) = judge.evaluator {
                return evaluated_leads(game, evaluator, positions, mover, leads);
            }
            judge
                .knowledge
                .estimate_many(game, positions, &mut estimates);
            leads.extend(estimates.drain(..).map(lead));
            Ok(())
        };
        Self::run(game, &mut leads, start, wanted, watch)
    }
}

/// Turns without their positions, packed for long lists.
#[derive(Clone, Debug, Default)]
pub struct TurnList {
    /// The length and the value of each.
    pub turns: Vec<(usize, f32)>,
    /// Their actions, end to end.
    pub actions: Vec<Action>,
}

/// The actions and values of the best turns of each state, found on up to `threads` threads. Each
/// is searched in a world that follows from its mover's view alone.
pub fn best_turns_of_each<G: Playbook>(
    game: &G,
    judge: Judge<G>,
    states: &[State<G>],
    wanted: Wanted,
    threads: usize,
    watch: Watch,
) -> Result<Vec<TurnList>> {
    let mut lists = memory::filled_watched(TurnList::default(), states.len(), watch)?;
    let jobs = states.iter().zip(&mut lists);
    parallel::for_each(jobs, threads, watch, |(state, list)| {
        let Actor::Player(mover) = game.actor(&state.position) else {
            return Ok(());
        };
        let mut rng = Rng::new(state.key(game, Some(mover)));
        let world = state.resample(game, mover, &mut rng).position;
        let turns = Beam::judged_by(game, judge, &world, wanted, watch)?.turns()?;
        list.actions = memory::reserved(turns.iter().map(|turn| turn.actions.len()).sum())?;
        list.turns = memory::reserved(turns.len())?;
        for turn in turns {
            list.actions.extend(&turn.actions);
            list.turns.push((turn.actions.len(), turn.value));
        }
        Ok(())
    })?;
    Ok(lists)
}

/// Appends the value of each position for `player`, less that for their best rival. An evaluator
/// knows only decisions, so pending draws are settled first, all by one luck that is not the game's.
fn evaluated_leads<G: Playbook>(
    game: &G,
    evaluator: &dyn Evaluator,
    positions: &[G::Position],
    player: Player,
    leads: &mut Vec<f32>,
) -> Result<()> {
    const LUCK: u64 = 0x6c75_636b_7920_6469;
    let players = game.players();
    let lead = |points: [f32; MAX_PLAYERS]| {
        let house = None;
        let standing = Standing {
            players,
            points,
            house,
        };
        standing.margin(player)
    };
    let mut leaves = Leaves::with_room::<G>(positions.len(), game.observation_len())?;
    let (mut asked, mut legal) = (Vec::new(), ActionSet::new());
    for position in positions {
        let position = State::new(game, *position, Luck::seeded(LUCK)).position;
        if let Actor::Player(mover) = game.actor(&position) {
            game.legal_actions(&position, &mut legal);
            leaves.push(game, &position, mover, &legal);
            asked.push((leads.len(), mover));
            leads.push(0.0);
        } else {
            leads.push(lead(evaluator.reward().paid(&game.standing(&position))));
        }
    }
    if leaves.len == 0 {
        return Ok(());
    }
    evaluator.evaluate(leaves, &mut |answer| {
        answer.check(G::ACTIONS, players)?;
        for (row, &(index, mover)) in asked.iter().enumerate() {
            leads[index] = lead(answer.values(row, mover, players));
        }
        Ok(())
    })
}
