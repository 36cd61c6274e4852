//! The command line: one file for each command, over shared flags, input, output and waiting.

mod catalyze;
mod check;
mod complete;
mod completions;
mod convert;
mod count;
mod export;
mod flags;
mod generate;
mod input;
mod interrupt;
mod man;
mod mosaic;
mod output;
mod report;
mod run;
mod shrink;
mod soup;
mod stabilize;
mod ui;
mod wait;
mod weld;

use std::{env, ffi::OsString, io, num::NonZeroUsize, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    format::EXAMPLES,
    job::Status,
    life::{Error, ErrorKind, Result},
};

/// Make, mend and check still lifes in Conway's Life, HighLife and their relatives.
#[derive(Parser)]
#[command(name = "still-life", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = flags::threads)]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    Ui(ui::UiArgs),
    Generate(generate::GenerateArgs),
    Soup(soup::SoupArgs),
    Stabilize(stabilize::StabilizeArgs),
    Complete(complete::CompleteArgs),
    Shrink(shrink::ShrinkArgs),
    Weld(weld::WeldArgs),
    Catalyze(catalyze::CatalyzeArgs),
    Check(check::CheckArgs),
    Count(count::CountArgs),
    Mosaic(mosaic::MosaicArgs),
    Run(run::RunArgs),
    Convert(convert::ConvertArgs),
    Completions(completions::CompletionsArgs),
    Man(man::ManArgs),
}

/// How a command ended, as its exit code. Of several, the later in this list is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    /// Not still, or proven impossible.
    No = 1,
    BadInput = 2,
    /// Undecided or cut short.
    Undecided = 3,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Still | Status::Optimal | Status::Feasible => Self::Done,
            Status::Impossible => Self::No,
            Status::Undecided => Self::Undecided,
        }
    }
}

fn closing_help() -> String {
    let names: Vec<&str> = EXAMPLES.iter().map(|example| example.name).collect();
    format!(
        "Examples:
  still-life generate --size 64 -o new.rle
  still-life soup --size 256 | still-life stabilize - -o still.rle
  still-life check glider --hints
  still-life count --cells 8 --list | still-life check - --each
  still-life run replicator -g 36

A PATTERN is a file, - for standard input, an apgcode, or a built-in example: {}.

Exit codes: 0 done; 1 not still, or impossible; 2 bad input; 3 undecided or cut short.",
        names.join(", ")
    )
}

/// All the commands and flags, with their help.
fn grammar() -> clap::Command {
    Cli::command().after_help(closing_help())
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    main_with(env::args_os()).into()
}

/// As [`main`], for a process whose own arguments are others, such as Python's. The first is the command's name.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = grammar().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if !matches!(cli.command, Command::Ui(_)) {
        let wants_json =
            matches.subcommand().is_some_and(|(_, flags)| matches!(flags.try_get_one("json"), Ok(Some(true))));
        interrupt::catch(wants_json);
    }
    let exit = cli.execute().unwrap_or_else(|error| {
        // A reader that has had enough, such as `head`, is no failure.
        if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        report::error(&error);
        Exit::BadInput
    });
    exit as u8
}

impl Cli {
    fn execute(self) -> Result<Exit> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, NonZeroUsize::get));
        pool.use_current_thread()
            .build_global()
            .map_err(|error| Error::invalid(format!("cannot start threads: {error}")))?;
        match self.command {
            Command::Ui(args) => args.execute(),
            Command::Generate(args) => args.execute(),
            Command::Soup(args) => args.execute(),
            Command::Stabilize(args) => args.execute(),
            Command::Complete(args) => args.execute(),
            Command::Shrink(args) => args.execute(),
            Command::Weld(args) => args.execute(),
            Command::Catalyze(args) => args.execute(),
            Command::Check(args) => args.execute(),
            Command::Count(args) => args.execute(),
            Command::Mosaic(args) => args.execute(),
            Command::Run(args) => args.execute(),
            Command::Convert(args) => args.execute(),
            Command::Completions(args) => args.execute(),
            Command::Man(args) => args.execute(),
        }
    }
}
