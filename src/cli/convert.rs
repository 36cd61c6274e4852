//! `still-life convert`

use std::path::PathBuf;

use super::{
    Exit, flags,
    input::{FixChoice, RuleFlags},
    output::{Json, OutputFlags},
};
use crate::life::Result;

/// Write a pattern in another format, or draw a picture of it
#[derive(clap::Args)]
#[command(after_help = "Reads RLE, macrocell, plaintext, Life 1.05, Life 1.06 and apgcodes, gzipped or not.

Examples:
  still-life convert glider-gun -o gun.cells
  still-life convert xs7_178c -o eater.png --theme light
  still-life convert huge.rle -o huge.mc.gz
  still-life convert glider --format apgcode")]
pub(super) struct Args {
    #[arg(help = flags::PATTERN_HELP)]
    pattern: PathBuf,

    #[command(flatten)]
    rule: RuleFlags,

    /// Which cells are fixed
    #[arg(long, value_name = "WHICH", default_value = "marked")]
    fix: FixChoice,

    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<Exit> {
        let (output, mut pattern) = (self.output.resolve()?, self.rule.pattern(&self.pattern, None)?);
        self.fix.mark(&mut pattern)?;
        output.pattern(pattern, Json::new())?;
        Ok(Exit::Done)
    }
}
