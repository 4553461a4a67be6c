//! Long calls: their limits, and how they leave Python free to run and to interrupt them.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{panic, process, thread};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use quadrille_board::{Budget, Cancel};
use quadrille_frontend::{parse_size, time_limit};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::invalid;

/// How long Ctrl-C may go unnoticed.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The limits that a caller has named.
#[pyclass(frozen, module = "quadrille._native")]
#[derive(Debug)]
pub struct Limits {
    named: quadrille_frontend::Limits,
    nodes: Option<u64>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(
        seconds: Option<f64>,
        memory: Option<&str>,
        nodes: Option<u64>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        let time = (seconds.map(time_limit).transpose())
            .map_err(|advice| invalid(format_args!("time_limit: {advice}")))?;
        let memory = (memory.map(parse_size).transpose())
            .map_err(|advice| invalid(format_args!("memory_limit: {advice}")))?;
        let named = quadrille_frontend::Limits {
            time,
            memory,
            threads,
        };
        Ok(Self { named, nodes })
    }
}

impl Limits {
    pub fn threads(&self) -> usize {
        self.named.threads()
    }

    /// The budget of each puzzle when `jobs` of them run at once.
    pub fn budget(&self, jobs: usize, default_time: Option<Duration>) -> Budget {
        let budget = self.named.budget(jobs, default_time);
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }
}

/// Does `work` within `budget` and without the GIL, and cancels it if a signal handler raises.
///
/// Python runs its handlers only on the main thread, and only when asked. So the work goes to another
/// thread, while this one asks.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    budget: Budget,
    work: impl FnOnce(&Budget) -> T + Send,
) -> PyResult<T> {
    let cancel = Cancel::new();
    let budget = budget.with_cancel(cancel.clone());
    py.detach(|| {
        thread::scope(|scope| {
            // The channel closes when the work ends, even by a panic.
            let (working, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let _working = working;
                work(&budget)
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // A daemon thread may still be here while the interpreter shuts down.
                #[expect(
                    clippy::redundant_closure_for_method_calls,
                    reason = "it needs any lifetime"
                )]
                let signals = Python::try_attach(|py| py.check_signals());
                signals.transpose().inspect_err(|_| cancel.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|it| panic::resume_unwind(it)))
        })
    })
}

/// A pool of so many `threads`.
pub fn pool(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| PyOSError::new_err(error.to_string()))
}

/// A pool with a thread for each core, for work that would otherwise start rayon's global one.
///
/// The child of a fork inherits a pool without its threads, and would wait on it for ever. So each
/// process makes its own. Holding the GIL keeps a fork from finding the lock taken.
pub fn shared_pool(_: Python<'_>) -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut latest = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = latest.as_ref().filter(|(owner, _)| *owner == process::id()) {
        return Ok(Arc::clone(pool));
    }
    let fresh = Arc::new(pool(Budget::new().threads())?);
    // Dropping the parent's pool would touch locks that its threads may have held.
    std::mem::forget(latest.replace((process::id(), Arc::clone(&fresh))));
    Ok(fresh)
}
