//! Running a request: once, or for each of many patterns.

use std::{io, path::Path};

use super::{
    destination::Destination,
    each::Patterns,
    file::{to_file, to_stdout},
    flags::CommandFlags,
    interrupt, messages,
    replacing::{Completeness, Inputs},
    wait::wait,
};
use crate::{
    format::Format,
    life::{Error, ErrorKind, Result},
    request::{Exit, Request, Running, Setup, Source},
};

pub(super) fn execute(request: &mut dyn Request, flags: &CommandFlags) -> Result<Exit> {
    let subjects = Vec::from_iter(request.subject().cloned().into_iter().chain(flags.more.iter().cloned()));
    let inputs = Inputs::new(&subjects, request);
    let mut setup = Setup { drawn_seed: draw_seed()?, is_each: flags.each, ..Setup::default() };
    if let Some(path) = &flags.export {
        return export(Running::start(request, &setup)?, path, &inputs);
    }
    let has_many = subjects.len() > 1 || flags.each && !subjects.is_empty();
    let destination = Destination::new(flags, request.product(), has_many, inputs)?;
    setup.frames = destination.frames()?;
    setup.replaced = destination.replaced();
    let mut runs = Runs { request, setup, destination, worst: Exit::Done, is_each_answered: true };
    if !has_many {
        runs.worst = runs.run(None)?;
        let _deferral = interrupt::defer();
        return runs.close();
    }
    let _deferral = interrupt::defer();
    for subject in subjects.iter().take_while(|_| !interrupt::has_come()) {
        if flags.each { runs.run_each(subject) } else { runs.attempt(subject.clone(), None) }?;
    }
    if interrupt::has_come() {
        runs.worst = interrupt::say_goodbye();
    }
    runs.close()
}

fn draw_seed() -> Result<u64> {
    getrandom::u64().map(|bits| bits >> 11).map_err(|error| Error::invalid(format!("cannot draw a seed: {error}")))
}

/// The runs of one request, whose results all go to one place.
struct Runs<'a> {
    request: &'a mut dyn Request,
    setup: Setup,
    destination: Destination,
    worst: Exit,
    /// Whether every pattern so far has given something to write.
    is_each_answered: bool,
}

impl Runs<'_> {
    /// `line` is where the pattern starts, if it is one of many in its file.
    fn run(&mut self, line: Option<u64>) -> Result<Exit> {
        let mut running = Running::start(self.request, &self.setup)?;
        // A file that the first run has seen to be replaceable is not read again for each further one.
        self.setup.replaced = None;
        self.destination.begin(&mut running.report, line)?;
        wait(&mut running, |report| self.destination.keep_up(report))?;
        let exit = running.report.exit;
        self.is_each_answered &= self.destination.end(running.report)?;
        Ok(exit)
    }

    fn run_each(&mut self, source: &Source) -> Result<()> {
        let mut patterns = Patterns::of(source, self.request.reading(), &self.setup)?.peekable();
        if patterns.peek().is_none() && !interrupt::has_come() {
            messages::warning(format_args!("{}: the list is empty", source.label().unwrap_or_default()));
        }
        for read in patterns {
            match read {
                Ok(loaded) => {
                    let line = loaded.line;
                    self.attempt(source.entry(loaded), Some(line))?;
                }
                Err(error) => self.pass_over(&source.blame(error)),
            }
        }
        Ok(())
    }

    /// One bad pattern does not keep the others from their turn. A failure to write does.
    fn attempt(&mut self, subject: Source, line: Option<u64>) -> Result<()> {
        *self.request.subject().expect("it had one before") = subject;
        match self.run(line) {
            Ok(exit) => self.worst = self.worst.max(exit),
            Err(error) if line.is_some() && matches!(error.kind(), ErrorKind::Io(_)) => return Err(error),
            Err(error) => self.pass_over(&error),
        }
        Ok(())
    }

    fn pass_over(&mut self, error: &Error) {
        messages::error(error);
        self.worst = self.worst.max(Exit::Refused);
        self.is_each_answered = false;
    }

    fn close(self) -> Result<Exit> {
        self.destination.close(match self.worst {
            Exit::Undecided => Completeness::CutShort,
            _ if self.is_each_answered => Completeness::Whole,
            _ => Completeness::Gaps,
        })?;
        Ok(self.worst)
    }
}

fn export(mut running: Running, path: &Path, inputs: &Inputs) -> Result<Exit> {
    if inputs.include(path) || path.extension().is_some() && Format::for_path(path).is_ok() {
        let cause = format!("{} is named as a pattern file, which --export would overwrite", path.display());
        return Err(Error::invalid(cause).advising("name it .wcnf"));
    }
    super::wait::prepare(&mut running)?;
    running.report.warnings.iter().for_each(messages::warning);
    if running.is_preparing() {
        messages::note("undecided: stopped before there was a problem to export");
        return Ok(Exit::Undecided);
    }
    let write = |out: &mut dyn io::Write| running.export(out);
    let optimum = if path == "-" { to_stdout(write) } else { to_file(path, write) }?;
    messages::note(format_args!("exported as WCNF; its optimum is {optimum}"));
    Ok(Exit::Done)
}
