//! `--each`: doing a command's work for every pattern of its input, and not just for the first.

use std::path::{Path, PathBuf};

use super::{RuleFlags, label, open};
use crate::{
    cli::{Exit, flags, interrupt, output::Output, report},
    format::{Loaded, ONLY_THE_FIRST},
    life::{Error, ErrorKind, Pattern, Result},
};

/// The PATTERN of a command that takes one, with `--each`.
#[derive(clap::Args)]
pub(in crate::cli) struct PatternArg {
    #[arg(help = flags::PATTERN_HELP)]
    pub pattern: PathBuf,

    #[command(flatten)]
    pub each: EachFlag,
}

impl PatternArg {
    /// Calls `work` with the pattern, or under `--each` with every one. It writes its results to `output`.
    pub fn each(&self, rule: &RuleFlags, output: &Output, work: impl FnMut(Pattern) -> Result<Exit>) -> Result<Exit> {
        self.each.write(&self.pattern, rule, output, work)
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct EachFlag {
    /// Work on every pattern in the input: a list of apgcodes, RLEs one after another, or the lines of --json
    #[arg(long = "each", id = "each")]
    pub is_given: bool,
}

impl EachFlag {
    pub fn write(
        &self,
        source: &Path,
        rule: &RuleFlags,
        output: &Output,
        mut work: impl FnMut(Pattern) -> Result<Exit>,
    ) -> Result<Exit> {
        let mut visit = || {
            self.visit(source, rule, |pattern, line| {
                output.note_line(line);
                work(pattern)
            })
        };
        if self.is_given { output.gather(visit) } else { visit() }
    }

    /// Calls `work` with the first pattern or, under `--each`, with every one and its line. An error is labelled with
    /// the input's name. Under `--each` it is reported here and the rest go on, unless it is one of writing.
    pub fn visit(
        &self,
        source: &Path,
        rule: &RuleFlags,
        mut work: impl FnMut(Pattern, Option<u64>) -> Result<Exit>,
    ) -> Result<Exit> {
        let (label, options) = (label(source), rule.options());
        let file = open(source).map_err(|error| error.about(&label))?;
        // The outer error is one of writing.
        let mut attempt = |read: Result<Loaded>| -> Result<Result<Exit>> {
            let Loaded { pattern, warnings, line, .. } = match read {
                Ok(loaded) => loaded,
                Err(error) => return Ok(Err(error.about(&label))),
            };
            let line = self.is_given.then_some(line);
            for warning in warnings {
                let place = line.filter(|_| !warning.starts_with("line ")).map(|line| format!("line {line}: "));
                let advice = if warning.ends_with(ONLY_THE_FIRST) && !self.is_given { ", without --each" } else { "" };
                report::warning(format_args!("{label}: {}{warning}{advice}", place.unwrap_or_default()));
            }
            match work(pattern, line) {
                Err(error) if matches!(error.kind(), ErrorKind::Io(_)) => Err(error),
                done => Ok(done.map_err(|error| line.into_iter().fold(error, Error::on_line).about(&label))),
            }
        };
        if !self.is_given {
            return attempt(interrupt::awaiting_input(|| Pattern::read(file, &options)))?;
        }
        let (mut patterns, mut worst) = (interrupt::awaiting_input(|| Pattern::read_each(file, &options)), Exit::Done);
        while !interrupt::has_come() {
            let Some(read) = interrupt::awaiting_input(|| patterns.next()) else { break };
            worst = worst.max(attempt(read)?.unwrap_or_else(|error| {
                report::error(&error);
                Exit::BadInput
            }));
        }
        Ok(if interrupt::has_come() { interrupt::say_goodbye() } else { worst })
    }
}
