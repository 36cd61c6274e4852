//! Ctrl-C, and SIGTERM, which Slurm and `timeout` send. While it is deferred, as it is during a job, the command
//! winds up and writes the best that it has. At any other time, or a second time, it ends the process, which leaves
//! no half-written file, and under `--json` an object that says so.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process,
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::{Exit, output::Json, report};
use crate::job::Status;

/// A signal within this time of the first is the same one: `timeout` sends its own to the process and then to its
/// group. Input is awaited for as long.
const GRACE: Duration = Duration::from_millis(500);

struct Signals {
    first: Option<Instant>,
    deferrals: u32,
    is_awaiting_input: bool,
    draft: Option<PathBuf>,
    wants_json: bool,
    /// The keys of the object that is owed, until one is printed.
    owed: Option<Json>,
}

static SIGNALS: Mutex<Signals> = Mutex::new(Signals {
    first: None,
    deferrals: 0,
    is_awaiting_input: false,
    draft: None,
    wants_json: false,
    owed: None,
});

fn signals() -> MutexGuard<'static, Signals> {
    SIGNALS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn catch(wants_json: bool) {
    let mut signals = signals();
    (signals.wants_json, signals.owed) = (wants_json, wants_json.then(Json::new));
    // Without a handler a signal ends the process, which is no reason not to start.
    let _ = ctrlc::set_handler(respond);
    // `ctrlc` takes SIGTERM only together with SIGHUP, which would undo `nohup`.
    #[cfg(unix)]
    if let Ok(mut terminations) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        let _ = thread::Builder::new().spawn(move || terminations.forever().for_each(|_| respond()));
    }
}

fn respond() {
    let mut state = signals();
    match state.first {
        Some(first) if first.elapsed() < GRACE => return,
        None if state.deferrals > 0 => state.first = Some(Instant::now()),
        _ => quit(state),
    }
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(GRACE);
        let state = signals();
        if state.is_awaiting_input {
            quit(state);
        }
    });
}

/// The lock is held to the end, so that no further draft or object is begun.
fn quit(mut state: MutexGuard<Signals>) -> ! {
    let _ = state.draft.as_ref().map(fs::remove_file);
    print_ending(state.owed.take());
    process::exit(Exit::Undecided as i32)
}

fn print_ending(object: Option<Json>) {
    if let Some(mut object) = object {
        object.insert("status".into(), Status::Undecided.to_string().into());
        let _ = writeln!(io::stdout(), "{}", Value::from(object));
    }
    report::note("interrupted");
}

/// Ends a command that has stopped between two patterns.
pub(super) fn say_goodbye() -> Exit {
    let wants_json = signals().wants_json;
    print_ending(wants_json.then(Json::new));
    Exit::Undecided
}

/// While this lives, a signal only makes `has_come` true.
pub(super) struct Deferral(());

pub(super) fn defer() -> Deferral {
    signals().deferrals += 1;
    Deferral(())
}

impl Drop for Deferral {
    fn drop(&mut self) {
        signals().deferrals -= 1;
    }
}

pub(super) fn has_come() -> bool {
    signals().first.is_some()
}

/// A stream may stall, so a signal is not deferred for long while `read` waits for it.
pub(super) fn awaiting_input<T>(read: impl FnOnce() -> T) -> T {
    let mut state = signals();
    (state.is_awaiting_input, state.owed) = (true, state.wants_json.then(Json::new));
    drop(state);
    let value = read();
    signals().is_awaiting_input = false;
    value
}

/// Adds what has become known to the object that is owed.
pub(super) fn note_keys(keys: &Json) {
    signals().owed.iter_mut().for_each(|owed| owed.extend(keys.clone()));
}

/// Call this before printing. An object that has been begun is finished.
pub(super) fn defer_for_json() -> Option<Deferral> {
    let deferral = defer();
    let mut state = signals();
    state.owed = None;
    let wants_json = state.wants_json;
    drop(state);
    wants_json.then_some(deferral)
}

/// Makes a file that is removed if the process is ended. It may be gone by then, under its final name.
pub(super) fn make_draft(make: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<NamedTempFile> {
    let mut state = signals();
    make().inspect(|draft| state.draft = Some(draft.path().into()))
}
