//! `--export`, which writes an exact problem for another solver.

use std::{io::Write, path::PathBuf};

use super::{Exit, output, report};
use crate::{
    format::Format,
    life::{Error, Result},
};

#[derive(clap::Args)]
pub(super) struct ExportFlag {
    /// Write the problem as WCNF, for any MaxSAT solver, in place of solving it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "output", "json", "format"])]
    export: Option<PathBuf>,
}

impl ExportFlag {
    pub fn is_given(&self) -> bool {
        self.export.is_some()
    }

    /// Writes the file, if the flag is given. `optimum` says what the file's optimum is.
    pub fn write(&self, optimum: &str, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Option<Result<Exit>> {
        let path = self.export.as_deref()?;
        if path.extension().is_some() && Format::for_path(path).is_ok() {
            let cause = format!("{} is named as a pattern file, which --export would overwrite", path.display());
            return Some(Err(Error::invalid(cause).advising("name it .wcnf")));
        }
        let written = if path == "-" { output::to_stdout(write) } else { output::to_file(path, write) };
        Some(written.map(|()| {
            report::note(format_args!("exported as WCNF; its optimum is {optimum}"));
            Exit::Done
        }))
    }
}
