//! `still-life ui`

use std::{
    io::{self, Write},
    thread,
};

use super::messages;
use crate::{
    life::Result,
    request::{Exit, Report, RuleOptions, Setup, Source},
    server::{Server, USUAL_PORT},
    workbench,
};

/// Open the workbench: draw, stabilize and play in the browser
#[derive(clap::Args)]
#[command(mut_arg("rule", |flag| flag.requires("pattern")), mut_arg("wrap", |flag| flag.requires("pattern")))]
pub(super) struct UiArgs {
    /// A pattern to start with [default: the last board, or a clear one]
    pattern: Option<Source>,

    /// The port on 127.0.0.1; 0 picks a free one [default: 8323, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    rule: RuleOptions,
}

impl UiArgs {
    pub fn execute(self) -> Result<Exit> {
        let server = Server::bind(self.port, self.pattern.as_ref().map(|source| self.read(source)).transpose()?)?;
        let url = server.url()?;
        writeln!(io::stdout(), "{url}")?;
        if self.port.is_none() && server.port()? != USUAL_PORT {
            messages::note(format_args!("Port {USUAL_PORT} is in use. Boards that were autosaved there stay there."));
        }
        messages::note("The workbench is running. Press Ctrl-C to end it.");
        if !self.no_open {
            // Some browsers do not return until they are closed.
            thread::spawn(move || {
                if let Err(error) = webbrowser::open(&url) {
                    messages::warning(format_args!("cannot start a browser ({error}); open {url} in one"));
                }
            });
        }
        server.serve().map(|()| Exit::Done)
    }

    fn read(&self, source: &Source) -> Result<String> {
        let mut report = Report::default();
        let pattern = self.rule.pattern(source, None, &Setup::default(), &mut report);
        report.warnings.iter().for_each(messages::warning);
        pattern.and_then(|pattern| workbench::board_text(&pattern)).map_err(|error| source.blame(error))
    }
}
