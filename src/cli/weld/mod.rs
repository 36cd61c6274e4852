//! `still-life weld`

use super::Exit;
use crate::life::{Error, Result};

/// Not built yet
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub fn execute(self) -> Result<Exit> {
        Err(Error::invalid("this command is not built yet"))
    }
}
