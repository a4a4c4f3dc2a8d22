//! The Five Tribes board and its sowing kernels, which need no game.

mod batch;
mod board;
mod columns;
mod counts;
mod moves;

use meeplekit_core::{Result, Watch, unwatched};
use meeplekit_games::five_tribes::board::{Colour, Count, MAX_SOWINGS};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

pub use self::board::PyBoard;
pub use self::moves::PySowing;
use crate::errors::OrRaise;
use crate::interrupt::interruptible;

/// The most rows or boards that are handled with the GIL held: a millisecond's work or so.
const QUICK_ITEMS: usize = 1 << 12;

/// Runs `work`, and releases the GIL unless it is `quick`: getting it back can take longer.
#[inline]
fn run<T: Send>(
    py: Python<'_>,
    quick: bool,
    work: impl FnOnce(Watch) -> Result<T> + Send,
) -> PyResult<T> {
    match quick {
        true => work(&unwatched).or_raise(),
        false => interruptible(py, work),
    }
}

/// A count as a Python int.
fn exact<'py>(py: Python<'py>, count: &Count) -> PyResult<Bound<'py, PyAny>> {
    if let Some(count) = count.to_u64() {
        return count.into_bound_py_any(py);
    }
    let bytes = PyBytes::new(py, &count.to_big().to_bytes_le());
    py.get_type::<PyInt>()
        .call_method1("from_bytes", (bytes, "little"))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add(
        "COLOURS",
        Colour::ALL.map(Colour::letter).iter().collect::<String>(),
    )?;
    module.add("MAX_SOWINGS", MAX_SOWINGS)?;
    module.add_class::<PyBoard>()?;
    module.add_class::<PySowing>()?;
    module.add_class::<moves::PySowings>()?;
    module.add_class::<moves::SowingChunks>()?;
    module.add_class::<columns::Afterstates>()?;
    module.add_class::<columns::Unpacked>()?;
    batch::register(module)
}
