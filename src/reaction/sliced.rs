//! Long work of many steps, written straight through as an `async` block and done a slice at a time.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    task::{Context, Poll, Waker},
};

/// The work that is left of the current slice.
#[derive(Clone)]
pub(crate) struct Meter(Arc<AtomicU64>);

impl Meter {
    /// Counts work that has been done, and pauses if the slice is used up.
    pub async fn spend(&self, work: u64) {
        self.0.store(self.0.load(Relaxed).saturating_sub(work), Relaxed);
        poll_fn(|_| if self.0.load(Relaxed) == 0 { Poll::Pending } else { Poll::Ready(()) }).await;
    }
}

pub(crate) struct Sliced<T> {
    meter: Meter,
    /// The lock is never contended. It lets a job that holds this be shared between threads.
    work: Mutex<Pin<Box<dyn Future<Output = T> + Send>>>,
}

impl<T> Sliced<T> {
    pub fn new<F: Future<Output = T> + Send + 'static>(work: impl FnOnce(Meter) -> F) -> Self {
        let meter = Meter(Arc::default());
        Self { work: Mutex::new(Box::pin(work(meter.clone()))), meter }
    }

    /// Returns the result once there is one, and must not be called after that.
    pub fn advance(&mut self, work: u64) -> Option<T> {
        self.meter.0.store(work, Relaxed);
        let future = self.work.get_mut().unwrap_or_else(PoisonError::into_inner);
        match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    pub fn run(mut self) -> T {
        loop {
            if let Some(result) = self.advance(u64::MAX) {
                return result;
            }
        }
    }
}
