//! What a record asks of a state: its luck, and whether the house has won.

use meeplekit_core::prelude::*;
use meeplekit_core::{Actor, Field, MAX_PILES, saved};
use pyo3::prelude::*;

use crate::classes::{PyState, with_state};
use crate::convert::{self, to_value};
use crate::errors::OrRaise;
use crate::game::state_at;

#[pymethods]
impl PyState {
    /// Whether the game is over and the house (`Game.house`) wins it, alone or in a tie.
    fn house_wins(&self) -> bool {
        with_state!(&self.0, live => {
            let (game, position) = (live.game(), live.position());
            let standing = game.standing(position);
            game.actor(position) == Actor::Terminal && standing.house == Some(standing.best())
        })
    }

    /// The seed and the draws made from each pile; None under explicit chance.
    fn _luck(&self) -> Option<(u64, [u16; MAX_PILES])> {
        let luck = with_state!(&self.0, live => live.state.luck);
        (!luck.explicit).then_some((luck.seed, luck.draws))
    }

    /// A seeded copy whose `_luck` is this.
    fn _with_luck<'py>(
        slf: &Bound<'py, Self>,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
        draws: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, Self>> {
        let draws = to_value("draws", draws)?;
        let luck = saved::resumed_luck(seed, &Field::new("draws", &draws)).or_raise()?;
        with_state!(&slf.try_borrow()?.0, live => {
            state_at(slf.py(), &live.loaded, *live.position(), luck)
        })
    }
}
