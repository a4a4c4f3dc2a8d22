//! A state's best turns, and the policy's action.

use meeplekit_core::{Action, ActionSet, Rng};
use pyo3::prelude::*;

use crate::convert;
use crate::errors::OrRaise;
use crate::games::with_state;
use crate::network::knowledge;
use crate::state::PyState;

#[pymethods]
impl PyState {
    /// The action of the cheap policy that "heuristic" playouts follow, from the mover's view.
    #[pyo3(signature = (seed = 0))]
    fn heuristic_action(
        &self,
        #[pyo3(from_py_with = convert::seed)] seed: u64,
    ) -> PyResult<Action> {
        with_state!(&self.0, live => {
            let (game, mut rng, mut legal) = (live.game(), Rng::stream(seed, 0), ActionSet::new());
            let world = live.state.resample(game, live.state.mover(game).or_raise()?, &mut rng);
            live.list(&mut legal);
            Ok(match legal.iter().next() {
                Some(only) if legal.len() == 1 => only,
                _ => knowledge(&live.loaded, None)?.policy_action(game, &world.position, &legal, &mut rng),
            })
        })
    }
}
