//! Ctrl-C; SIGTERM, which Slurm and `timeout` send; and SIGHUP, from a terminal that closes.
//!
//! While a signal is deferred, as it is during a job, the command winds up and writes the best that it has. At any
//! other time, or a second time, it ends the process, which leaves no half-written file, and under `--json` an object
//! that says so.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::messages;
use crate::{job::Status, request::Exit};

/// A signal within this time of the first is the same one: `timeout` sends its own to the process and then to its group.
const GRACE: Duration = Duration::from_millis(500);

struct Interrupts {
    first: Option<Instant>,
    deferrals: u32,
    draft: Option<PathBuf>,
    wants_json: bool,
    has_printed: bool,
}

static INTERRUPTS: Mutex<Interrupts> =
    Mutex::new(Interrupts { first: None, deferrals: 0, draft: None, wants_json: false, has_printed: false });

fn interrupts() -> MutexGuard<'static, Interrupts> {
    INTERRUPTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn catch(wants_json: bool) {
    interrupts().wants_json = wants_json;
    // Without a handler a signal ends the process, which is no reason not to start.
    let _ = ctrlc::set_handler(respond);
    #[cfg(unix)]
    let _ = unix::catch();
}

#[cfg(unix)]
mod unix {
    use std::{
        fs,
        io::{self, IsTerminal},
        thread,
    };

    use signal_hook::{
        consts::{SIGHUP, SIGTERM},
        iterator::Signals,
    };

    pub fn catch() -> io::Result<()> {
        let mut incoming = Signals::new([SIGTERM].into_iter().chain((!is_under_nohup()).then_some(SIGHUP)))?;
        let respond = move || {
            for signal in incoming.forever() {
                // The terminal and the shell each send a SIGHUP, so a second is nobody's wish to give up the results.
                if signal != SIGHUP || !super::has_come() {
                    super::respond();
                }
            }
        };
        thread::Builder::new().spawn(respond).map(drop)
    }

    /// Only Linux tells safe code which signals are ignored. Everywhere, `nohup` takes the terminal away.
    fn is_under_nohup() -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.map_or_else(|| !io::stderr().is_terminal(), |ignored| ignored >> (SIGHUP - 1) & 1 == 1)
    }
}

fn respond() {
    let mut state = interrupts();
    match state.first {
        Some(first) if first.elapsed() < GRACE => {}
        None if state.deferrals > 0 => state.first = Some(Instant::now()),
        // The lock is held to the end, so that no further draft or object is begun.
        _ => {
            let _ = state.draft.as_ref().map(fs::remove_file);
            print_ending(state.wants_json && !state.has_printed);
            process::exit(Exit::Undecided as i32)
        }
    }
}

fn print_ending(is_object_owed: bool) {
    #[derive(Serialize)]
    struct Interrupted {
        status: Status,
    }

    if is_object_owed {
        let _ = serde_json::to_writer(io::stdout(), &Interrupted { status: Status::Undecided });
        let _ = writeln!(io::stdout());
    }
    messages::note("interrupted");
}

/// Ends a command that has stopped between two patterns.
pub(super) fn say_goodbye() -> Exit {
    let wants_json = interrupts().wants_json;
    print_ending(wants_json);
    Exit::Undecided
}

/// While this lives, a signal only makes `has_come` true.
pub(super) struct Deferral(());

pub(super) fn defer() -> Deferral {
    interrupts().deferrals += 1;
    Deferral(())
}

impl Drop for Deferral {
    fn drop(&mut self) {
        interrupts().deferrals -= 1;
    }
}

pub(super) fn has_come() -> bool {
    interrupts().first.is_some()
}

/// Call this before printing. An object that has been begun is finished.
pub(super) fn defer_for_json() -> Option<Deferral> {
    let deferral = defer();
    let mut state = interrupts();
    state.has_printed = true;
    let wants_json = state.wants_json;
    drop(state);
    wants_json.then_some(deferral)
}

/// Makes a file that is removed if the process is ended. It may be gone by then, under its final name.
pub(super) fn make_draft(make: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<NamedTempFile> {
    let mut state = interrupts();
    make().inspect(|draft| state.draft = Some(draft.path().into()))
}
