//! `still-life man`

use std::{fs, path::PathBuf};

use super::messages;
use crate::{
    life::{Error, Result},
    request::Exit,
};

/// Write the man pages: still-life.1, and one for each command
#[derive(clap::Args)]
pub(super) struct ManArgs {
    /// Where to put them, such as ~/.local/share/man/man1; it is made if need be
    folder: PathBuf,
}

impl ManArgs {
    pub fn execute(self, grammar: clap::Command) -> Result<Exit> {
        let folder = self.folder.display();
        fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(grammar, &self.folder))
            .map_err(|error| Error::from(error).about(format_args!("cannot write to {folder}")))?;
        messages::note(format_args!("The man pages are in {folder}."));
        Ok(Exit::Done)
    }
}
