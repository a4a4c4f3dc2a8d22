//! The knowledge that an argument stands for.

use std::sync::Arc;

use meeplekit_search::{Heuristics, Knowledge};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::games::Registered;
use crate::live::Loaded;

/// The knowledge of `network`, checked against the game; without one, the game's default.
pub fn knowledge<G: Registered>(
    _game: &Loaded<G>,
    network: Option<&Bound<'_, PyAny>>,
) -> PyResult<Arc<dyn Knowledge<G>>> {
    match network.filter(|network| !network.is_none()) {
        None => Ok(Arc::new(Heuristics)),
        Some(other) => Err(PyTypeError::new_err(format!(
            "expected a Network, not {}",
            other.get_type().name()?
        ))),
    }
}
