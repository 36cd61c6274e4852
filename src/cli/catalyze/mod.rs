//! `still-life catalyze`

mod limits;
mod listing;
mod record;

use std::{
    io::{self, BufRead},
    path::{Path, PathBuf},
};

use self::{limits::LimitFlags, listing::Listing, record::SearchEnd};
use super::{Exit, flags, input, output::CatalogueFlags, report, wait::TimeoutFlag};
use crate::{
    format::{ReadOptions, open_named},
    job::{CatalystProblem, Catalyze, LoadedProblem, Shard},
    life::{Error, Margin, Rect, Result, Rulestring},
};

/// List every still life that can take a reaction and recover
#[derive(clap::Args)]
#[command(mut_arg("timeout", |flag| flag.help("Stop after this long, and keep all that was found [default: none]")))]
#[command(
    visible_alias = "catalyse",
    after_help = "In a History rule, state 1 is active, 2 is unknown, 3 is alive in the \
background, 4 and 5 are dead and alive in every generation, and 6 is unknown with at least one alive. The zone is the \
background's live cells and their neighbours.

Examples:
  still-life catalyze glider --contact 4 --active 4
  still-life catalyze r-pentomino --count 20 -o found.png
  still-life catalyze search.toml -o found.rle
  still-life catalyze herschel.rle --active 9 --shard 3/64 -o shard-3.json
  still-life catalyze --merge shard-*.json -o found.rle"
)]
pub(super) struct CatalyzeArgs {
    /// A pattern file, one of Barrister's TOML files, - for standard input, an apgcode, or a built-in example
    #[arg(required_unless_present = "merge")]
    pattern: Option<PathBuf>,

    /// The rule, such as HighLife, B36/S23 or B2-a/S12 [default: the file's, or Life]
    #[arg(short, long, value_name = "R")]
    rule: Option<Rulestring>,

    /// If the file has no unknown cells, all within this margin are: N, or LEFT,TOP,RIGHT,BOTTOM [default: 10]
    #[arg(long, value_name = "N")]
    margin: Option<Margin>,

    /// Only cells in this rectangle may be unknown. May be repeated
    #[arg(long, value_name = "X,Y,W,H", value_parser = flags::region, allow_hyphen_values = true)]
    region: Vec<Rect>,

    /// Do only part I, from 1, of N independent parts of similar size
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Join the JSON of all the shards of one search; - is standard input
    #[arg(long, value_name = "FILES", num_args = 1..,
        conflicts_with_all = ["pattern", "rule", "margin", "region", "shard", "timeout", "LimitFlags"])]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: CatalogueFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

impl CatalyzeArgs {
    pub fn execute(self) -> Result<Exit> {
        let mut listing = Listing::new(self.output.resolve()?);
        let Some(source) = &self.pattern else {
            let (catalysts, ending) = record::merge(&self.merge)?;
            return listing.finish(&catalysts, &catalysts, &ending);
        };
        let about_source = |error: Error| error.about(input::label(source));
        let LoadedProblem { problem, mut options, .. } = self.load(source).map_err(about_source)?;
        self.limits.apply(&mut options)?;
        options.shard = self.shard.unwrap_or_default();
        let job = Catalyze::new(&problem, &options).map_err(about_source)?;
        let list = self.timeout.wait_and("Searching", job, |job| listing.keep_up(job))?;
        let exit = listing.finish(&list.catalysts, &list.rest, &SearchEnd::of(&list, &options))?;
        if exit == Exit::No {
            report::note(limits::advice(&options, problem.unknown_cells()));
        }
        Ok(exit)
    }

    fn load(&self, source: &Path) -> Result<LoadedProblem> {
        let options = ReadOptions { rule: self.rule, ..ReadOptions::default() };
        let mut loaded = CatalystProblem::read(open(source)?, &options, self.margin)?;
        loaded.warnings.iter().for_each(|warning| report::warning(format_args!("{}: {warning}", input::label(source))));
        if !self.region.is_empty() {
            loaded.problem.confine(&self.region)?;
        }
        Ok(loaded)
    }
}

fn open(source: &Path) -> Result<Box<dyn BufRead>> {
    if source == "-" { Ok(Box::new(io::stdin().lock())) } else { open_named(source) }
}
