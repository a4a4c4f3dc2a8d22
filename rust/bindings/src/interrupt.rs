//! Long work: it runs without the GIL, and stops on Ctrl-C.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use meeplekit_core::{Error, Result, Watch};
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// Milliseconds between looks at Python's signals. Each look waits for the GIL.
const PERIOD: u64 = 40;

/// Runs `work` with the GIL released. Copy what it needs out of Python objects first.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Watch) -> Result<T> + Send,
) -> PyResult<T> {
    let (mut work, mut result) = (Some(work), None);
    watched(py, &mut |watch| {
        if let Some(work) = work.take() {
            result = Some(work(watch)?);
        }
        Ok(())
    })?;
    Ok(result.expect("the work ran, and did not fail"))
}

/// Not generic, so that it is compiled once.
fn watched(py: Python<'_>, work: &mut (dyn FnMut(Watch) -> Result<()> + Send)) -> PyResult<()> {
    let raised = OnceLock::new();
    let (caller, start, next_look) = (
        thread::current().id(),
        Instant::now(),
        AtomicU64::new(PERIOD),
    );
    let watch = || {
        let now = start.elapsed().as_millis() as u64;
        // Python delivers signals to the main thread alone, so workers only follow the caller.
        if now >= next_look.load(Ordering::Relaxed) && thread::current().id() == caller {
            next_look.store(now + PERIOD, Ordering::Relaxed);
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                let _ = raised.set(error);
            }
        }
        raised.get().map_or(Ok(()), |_| Err(Error::Interrupted))
    };
    let result = py.detach(|| work(&watch));
    raised.into_inner().map_or_else(|| result.or_raise(), Err)
}
