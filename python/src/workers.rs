//! Long work is done on other threads, while the caller waits without the GIL and listens for Ctrl-C.
//!
//! Each Python thread has pools of its own, so that two of them never queue for one worker. `rayon`'s global pool is
//! never used: a process that `multiprocessing` forks would inherit it without its threads, and wait for ever.

use std::{
    cell::RefCell,
    collections::HashMap,
    mem, process,
    rc::Rc,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Failure, Result, guarded};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);
/// That of the command's main thread.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// The process that started them, and the pools by their number of threads.
    static POOLS: RefCell<(u32, HashMap<usize, Rc<ThreadPool>>)> = RefCell::default();
}

fn pool(threads: usize) -> Result<Rc<ThreadPool>> {
    POOLS.with_borrow_mut(|(owner, pools)| {
        if mem::replace(owner, process::id()) != *owner {
            // Dropping them would signal to threads that only the parent has.
            mem::forget(mem::take(pools));
        }
        if let Some(pool) = pools.get(&threads) {
            return Ok(pool.clone());
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let pool = Rc::new(pool.map_err(|error| Failure::invalid(format!("cannot start threads: {error}")))?);
        pools.insert(threads, pool.clone());
        Ok(pool)
    })
}

/// Does `work` in a pool of so many threads, or of one for each core if that is 0. On Ctrl-C it is left to end there by itself.
pub fn delegate<T: Send + 'static>(
    py: Python,
    threads: usize,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, mut receiver) = mpsc::channel();
    pool(threads)?.spawn(move || drop(sender.send(guarded(work))));
    let answer = receive(py, &mut receiver).inspect_err(|_| {
        // The next call must not queue behind this one.
        POOLS.with_borrow_mut(|(_, pools)| pools.remove(&threads));
    });
    answer?.unwrap_or_else(|| Err(Failure::bug("a worker ended without an answer")))
}

/// For work that needs no pool. If it `is_quick`, it is done in place: waking a thread would take longer.
pub fn delegate_unless<T: Send + 'static>(
    py: Python,
    is_quick: bool,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    if is_quick { py.detach(|| guarded(work)) } else { delegate(py, 1, work) }
}

/// The next value, or `None` if no more can come. Fails if a signal's handler raises an exception.
pub fn receive<T: Send>(py: Python, receiver: &mut Receiver<T>) -> Result<Option<T>> {
    loop {
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(value) => return Ok(Some(value)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
        }
    }
}
