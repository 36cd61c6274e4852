//! `still-life ui`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
};

use super::{
    Exit,
    input::{self, RuleFlags},
    report,
};
use crate::{
    life::{Error, Result},
    server::{Server, USUAL_PORT},
    workbench,
};

/// Open the workbench: draw, stabilize and play in the browser
#[derive(clap::Args)]
#[command(mut_arg("rule", |flag| flag.requires("pattern")), mut_arg("wrap", |flag| flag.requires("pattern")))]
pub(super) struct UiArgs {
    /// A pattern to start with [default: the last board, or a clear one]
    pattern: Option<PathBuf>,

    /// The port on 127.0.0.1; 0 picks a free one [default: 8323, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    rule: RuleFlags,
}

impl UiArgs {
    pub fn execute(self) -> Result<Exit> {
        let server = Server::bind(self.port, self.pattern.as_deref().map(|source| self.read(source)).transpose()?)?;
        let url = server.url()?;
        writeln!(io::stdout(), "{url}")?;
        if self.port.is_none() && server.port()? != USUAL_PORT {
            report::note(format_args!("Port {USUAL_PORT} is in use. Boards that were autosaved there stay there."));
        }
        report::note("The workbench is running. Press Ctrl-C to end it.");
        if !self.no_open {
            // Some browsers do not return until they are closed.
            thread::spawn(move || {
                if let Err(error) = webbrowser::open(&url) {
                    report::warning(format_args!("cannot start a browser ({error}); open {url} in one"));
                }
            });
        }
        server.serve().map(|()| Exit::Done)
    }

    fn read(&self, source: &Path) -> Result<String> {
        workbench::board_text(&self.rule.pattern(source, None)?)
            .map_err(|error: Error| error.about(input::label(source)))
    }
}
