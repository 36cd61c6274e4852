//! `--each`: every pattern of an input, as it arrives.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use super::interrupt;
use crate::{
    format::{Loaded, ReadOptions},
    life::{Pattern, Result},
    request::{Setup, Source},
};

const READ_AHEAD: usize = 16;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// They are read on a thread of their own, so that a stream that stalls cannot keep a signal from ending them.
pub(super) struct Patterns(Receiver<Result<Loaded>>);

impl Patterns {
    pub fn of(source: &Source, options: ReadOptions, setup: &Setup) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let source = source.clone();
        let setup = setup.clone();
        // Sending fails once nobody wants more.
        thread::Builder::new().spawn(move || match setup.open(&source) {
            Ok(file) => Pattern::read_each(file, &options).all(|read| sender.send(read).is_ok()),
            Err(error) => sender.send(Err(error)).is_ok(),
        })?;
        Ok(Self(receiver))
    }
}

impl Iterator for Patterns {
    type Item = Result<Loaded>;

    fn next(&mut self) -> Option<Self::Item> {
        while !interrupt::has_come() {
            match self.0.recv_timeout(SIGNAL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}
