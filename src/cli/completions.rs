//! `still-life completions`

use clap_complete::Shell;

use super::file::to_stdout;
use crate::{life::Result, request::Exit};

/// Print the script with which a shell completes commands and flags
#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
}

impl CompletionsArgs {
    pub fn execute(self, mut grammar: clap::Command) -> Result<Exit> {
        // The generator panics on a failed write, so it gets one that cannot fail.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut grammar, "still-life", &mut script);
        // For bash, clap_complete 4.6 spells a name with a hyphen in two ways, and then completes no command's flags.
        let script = String::from_utf8_lossy(&script).replace("still__subcmd__life", "still__life");
        to_stdout(|out| Ok(out.write_all(script.as_bytes())?)).map(|()| Exit::Done)
    }
}
