//! `convert`

use serde::Deserialize;

use crate::{
    format::ReadOptions,
    life::Result,
    request::{CommandShape, Fix, PATTERN_HELP, Record, Report, Request, RuleOptions, Setup, Source, Task},
};

/// Write a pattern in another format, or draw a picture of it
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Reads RLE, macrocell, plaintext, dblife, Life 1.05, Life 1.06 and apgcodes, gzipped or not.

Examples:
  still-life convert glider-gun -o gun.cells
  still-life convert xs7_178c -o eater.png --theme light
  still-life convert huge.rle -o huge.mc.gz
  still-life convert glider --format apgcode
  still-life convert codes.txt --each -o all.rle")]
pub struct ConvertRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Source,

    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleOptions,

    /// Which cells are fixed
    #[arg(long, value_name = "WHICH", value_enum, default_value_t)]
    pub fix: Fix,
}

impl Request for ConvertRequest {
    fn shape() -> CommandShape {
        CommandShape::PATTERN
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.pattern)
    }

    fn reading(&self) -> ReadOptions {
        self.rule.reading()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let mut pattern = self.rule.pattern(&self.pattern, None, setup, report)?;
        self.fix.mark(&mut pattern)?;
        report.results.push(Record::bare(pattern));
        Ok(Task::DONE)
    }
}
