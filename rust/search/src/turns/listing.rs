//! Every way to finish a turn.

use meeplekit_core::{Action, Actor, Game, Result, State, Watch, invalid, memory};

use super::expander::{Expander, START};

const EXPANSIONS_PER_WATCH: u64 = 64;

/// One run of actions for each position in which the turn can end or meet its next draw,
/// ascending; none once the game is over. More than `limit` are refused.
pub fn turns<G: Game>(
    game: &G,
    state: &State<G>,
    limit: usize,
    watch: Watch,
) -> Result<Vec<Vec<Action>>> {
    if game.actor(&state.position) == Actor::Terminal {
        return Ok(Vec::new());
    }
    state.mover(game)?;
    let mut expander = Expander::new(game, &state.position);
    // Depth first, so that whole turns come at once and the limit is met early.
    let (mut open, mut ends, mut expanded) = (vec![(START, state.position)], Vec::new(), 0u64);
    while let Some((from, position)) = open.pop() {
        expander.expand(from, &position, None, |child| match child.ends_turn {
            true => memory::push(&mut ends, child.step),
            false => memory::push(&mut open, (child.step, child.position)),
        })?;
        if ends.len() > limit {
            return Err(invalid!(
                "this turn can end in more than {limit} ways; `best_turns` lists the best of them on any position"
            ));
        }
        expanded += 1;
        if expanded.is_multiple_of(EXPANSIONS_PER_WATCH) {
            watch()?;
        }
    }
    let mut turns = memory::reserved(ends.len())?;
    for end in ends {
        turns.push(expander.actions(end)?);
    }
    turns.sort_unstable();
    Ok(turns)
}
