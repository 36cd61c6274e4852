//! `still-life convert`

use super::{
    Exit,
    input::{FixChoice, PatternArg, RuleFlags},
    output::{Json, OutputFlags},
};
use crate::life::Result;

/// Write a pattern in another format, or draw a picture of it
#[derive(clap::Args)]
#[command(after_help = "Reads RLE, macrocell, plaintext, dblife, Life 1.05, Life 1.06 and apgcodes, gzipped or not.

Examples:
  still-life convert glider-gun -o gun.cells
  still-life convert xs7_178c -o eater.png --theme light
  still-life convert huge.rle -o huge.mc.gz
  still-life convert glider --format apgcode
  still-life convert codes.txt --each -o all.rle")]
pub(super) struct ConvertArgs {
    #[command(flatten)]
    input: PatternArg,

    #[command(flatten)]
    rule: RuleFlags,

    /// Which cells are fixed
    #[arg(long, value_name = "WHICH", default_value = "marked")]
    fix: FixChoice,

    #[command(flatten)]
    output: OutputFlags,
}

impl ConvertArgs {
    pub fn execute(self) -> Result<Exit> {
        let output = self.output.resolve()?;
        self.input.each(&self.rule, &output, |pattern| {
            let mut pattern = self.rule.wrapped(pattern, None)?;
            self.fix.mark(&mut pattern)?;
            output.pattern(pattern, Json::new()).map(|()| Exit::Done)
        })
    }
}
