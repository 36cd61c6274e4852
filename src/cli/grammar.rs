//! All the commands and flags, with their help. Those of the jobs come from their requests.

use std::num::NonZeroUsize;

use clap::{Args, Command};

use super::{completions::CompletionsArgs, flags::CommandFlags, man::ManArgs, ui::UiArgs};
use crate::{format::EXAMPLES, request::JOBS, signal::Signal};

const MAX_THREADS: usize = 1024;

#[derive(Args)]
pub(super) struct GlobalFlags {
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    pub threads: Option<NonZeroUsize>,
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse::<NonZeroUsize>().ok().filter(|count| count.get() <= MAX_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

pub(super) fn grammar() -> Command {
    let jobs = JOBS.iter().map(|job| CommandFlags::add_to((job.add_flags)(Command::new(job.name)), (job.shape)()));
    GlobalFlags::augment_args(Command::new("still-life"))
        .about("Make, mend and check still lifes in Conway's Life, HighLife and their relatives")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(UiArgs::augment_args(Command::new("ui")))
        .subcommands(jobs)
        .subcommand(CompletionsArgs::augment_args(Command::new("completions")))
        .subcommand(ManArgs::augment_args(Command::new("man")))
        .after_help(closing_help())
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

A PATTERN is a file, - for standard input, an apgcode, any name that `check` gives, such as loaf or \
\"eater 1\", a signal ({}), or a built-in example: {}.

Exit codes: 0 done; 1 not still, or impossible; 2 bad input; 3 undecided or cut short.",
        Vec::from_iter(Signal::names()).join(", "),
        names.join(", ")
    )
}
