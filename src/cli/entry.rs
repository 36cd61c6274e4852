//! From the process's arguments to its exit code.

use std::{env, ffi::OsString, io, num::NonZeroUsize, process::ExitCode};

use clap::{ArgMatches, FromArgMatches};

use super::{
    completions::CompletionsArgs,
    flags::CommandFlags,
    grammar::{GlobalFlags, grammar},
    interrupt, job,
    man::ManArgs,
    messages,
    ui::UiArgs,
};
use crate::{
    life::{Error, ErrorKind, Result},
    request::{Exit, JobKind},
};

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    main_with(env::args_os()).into()
}

/// As [`main`], for a process whose own arguments are others, such as Python's. The first is the command's name.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let exit = execute(&grammar().get_matches_from(arguments)).unwrap_or_else(|error| {
        // A reader that has had enough, such as `head`, is no failure.
        if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        messages::error(&error);
        Exit::Refused
    });
    exit as u8
}

fn parsed<T>(flags: Result<T, clap::Error>) -> T {
    flags.unwrap_or_else(|error| error.exit())
}

fn execute(matches: &ArgMatches) -> Result<Exit> {
    let threads = parsed(GlobalFlags::from_arg_matches(matches)).threads.map_or(0, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
    pool.build_global().map_err(|error| Error::invalid(format!("cannot start threads: {error}")))?;
    match matches.subcommand().expect("the grammar requires one") {
        ("ui", flags) => parsed(UiArgs::from_arg_matches(flags)).execute(),
        ("completions", flags) => parsed(CompletionsArgs::from_arg_matches(flags)).execute(grammar()),
        ("man", flags) => parsed(ManArgs::from_arg_matches(flags)).execute(grammar()),
        (name, flags) => {
            let kind = JobKind::named(name)?;
            let own = parsed(CommandFlags::read(flags, (kind.shape)()));
            interrupt::catch(own.output.json);
            job::execute(&mut *parsed((kind.from_flags)(flags)), &own)
        }
    }
}
