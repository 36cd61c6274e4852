//! `still-life shrink`

use std::path::PathBuf;

use super::{
    Exit,
    flags::{self, SeedFlag},
    input::{self, BoardFlags, Input},
    output::{self, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Shrink, ShrinkOptions},
    life::{Error, Generations, Margin, Pattern, Result},
};

/// Find the smallest stator that keeps an oscillator or a reaction working
#[derive(clap::Args)]
#[command(after_help = "Every cell that changes keeps its history. The other free cells are chosen afresh.

Examples:
  still-life shrink oscillator.rle -o smaller.rle
  still-life shrink eater-and-glider.rle --generations 30 --margin 4")]
pub(super) struct Args {
    #[arg(help = flags::PATTERN_HELP)]
    pattern: PathBuf,

    /// Keep a reaction of this length, which need not be periodic [default: the oscillator's period]
    #[arg(short, long, value_name = "N")]
    generations: Option<Generations>,

    /// Cells to add around the board: one number, or left,top,right,bottom [default: 2]
    #[arg(long, value_name = "N")]
    margin: Option<Margin>,

    #[command(flatten)]
    board: BoardFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,
}

impl Args {
    pub fn execute(self) -> Result<Exit> {
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        let Input { board, name, comments } = self.board.board(&self.pattern, self.margin, 2)?;
        let (mut keys, before) = (output::search_keys(&board, seed), board.population());
        let about_input = |error: Error| error.about(input::label(&self.pattern));
        let generations = self.generations.map(|length| length.to_u64().unwrap_or(u64::MAX));
        let job = Shrink::new(board, &ShrinkOptions { generations, seed }).map_err(about_input)?;
        let mut period = None;
        let note_period = |job: &mut Shrink| {
            period = job.period();
            Ok(())
        };
        let outcome = self.timeout.optimising().wait_and("Shrinking", job, note_period).map_err(about_input)?;
        keys.extend(period.map(|period| ("period".into(), period.into())));
        if let Some(board) = &outcome.board {
            let kind = period.map_or("reaction".into(), |period| format!("period {period}"));
            match before - board.population() {
                0 => report::note(format_args!("{kind}: no cell saved")),
                saved => report::note(format_args!("{kind}: {} saved, of {before}", report::count(saved, "cell"))),
            }
        }
        if period == Some(1) {
            report::warning("this is a still life, so only its fixed cells and what they need are kept");
        }
        output.outcome(outcome, keys, |board| Pattern { name, comments, ..board.to_pattern() })
    }
}
