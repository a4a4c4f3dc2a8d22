//! Runs jobs on short-lived threads. There is no pool, because a pool hangs in a forked child.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use meeplekit_core::{Result, Watch};

/// How often the calling thread, the only one that sees Ctrl-C, looks for it while it waits.
const WAIT: Duration = Duration::from_millis(10);

/// Many more threads than cores would starve the caller's, and with it Ctrl-C and the clock.
static MOST_THREADS: LazyLock<usize> =
    LazyLock::new(|| 2 * thread::available_parallelism().map_or(usize::MAX / 2, usize::from));

/// Does `work` on every job, on up to `threads` threads, the caller's among them.
pub fn for_each<J>(
    jobs: impl ExactSizeIterator<Item = J> + Send,
    threads: usize,
    watch: Watch,
    work: impl Fn(J) -> Result<()> + Sync,
) -> Result<()> {
    let threads = threads.min(jobs.len());
    let jobs = Mutex::new(jobs);
    // Behind a pointer, the caller's code is optimised once, and not again in each wrapper.
    let work: &(dyn Fn(J) -> Result<()> + Sync) = &work;
    let drain = || loop {
        let next = jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let Some(job) = next else { return Ok(()) };
        watch()?;
        work(job)?;
    };
    on_threads(threads, watch, &drain)
}

/// Not generic, as the code that starts threads is large and has many callers.
fn on_threads(threads: usize, watch: Watch, drain: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
    if threads <= 1 {
        return drain();
    }
    let helpers = threads.min(*MOST_THREADS) - 1;
    thread::scope(|scope| {
        let (report, reports) = mpsc::channel();
        for _ in 0..helpers {
            let report = report.clone();
            // If the system has no thread to give, the others take its jobs.
            let _ = thread::Builder::new().spawn_scoped(scope, move || report.send(drain()));
        }
        drop(report);
        let mut outcome = drain();
        loop {
            outcome = match reports.recv_timeout(WAIT) {
                Ok(reported) => outcome.and(reported),
                Err(RecvTimeoutError::Timeout) => outcome.and(watch()),
                Err(RecvTimeoutError::Disconnected) => return outcome,
            };
        }
    })
}
