//! `still-life generate`

use std::num::NonZeroU64;

use super::{
    Exit,
    flags::{self, SeedFlag},
    input::BoardToFill,
    output::{self, Output, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Densest, DensestOptions, Discover, DiscoverOptions, Generate, GenerateOptions, GenerateStrict, Status},
    life::{Board, Error, Result, Symmetry},
};

/// A density that is missed by more draws a warning.
const DENSITY_TOLERANCE: f64 = 0.02;

/// Make a new random still life
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life generate --size 64
  still-life generate --size 1024 --rule HighLife -o big.rle
  still-life generate --size 41 --symmetry D8 --density 0.3
  still-life generate --size 12 --density max
  still-life generate --size 10 --strict --count 1000")]
pub(super) struct GenerateArgs {
    #[command(flatten)]
    board: BoardToFill,

    /// The share of live cells in the result, or max for the densest [default: what the rule settles to]
    #[arg(long, value_name = "P", value_parser = density)]
    density: Option<Density>,

    /// Make one strict still life that fills the board, not a scatter of parts
    #[arg(long)]
    strict: bool,

    /// Make N that differ up to rotation and reflection, and write one apgcode a line
    #[arg(long, value_name = "N", conflicts_with = "each")]
    count: Option<NonZeroU64>,

    #[arg(long, value_name = "S", default_value = "C1", help = flags::SYMMETRY_HELP)]
    symmetry: Symmetry,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Clone, Copy)]
enum Density {
    Share(f64),
    Max,
}

fn density(text: &str) -> Result<Density, &'static str> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Density::Max);
    }
    flags::probability(text).map(Density::Share).map_err(|_| "expected a number from 0 to 1, or max")
}

impl GenerateArgs {
    pub fn execute(self) -> Result<Exit> {
        let (symmetry, seed) = (self.symmetry, self.seed.resolve()?);
        let density = match self.density {
            Some(Density::Max) if self.strict || self.count.is_some() => {
                return Err(Error::invalid(
                    "--density max finds one still life of any kind: drop --strict and --count",
                ));
            }
            Some(Density::Share(share)) => Some(share),
            Some(Density::Max) | None => None,
        };
        let options = GenerateOptions { density, symmetry, seed };
        if let Some(count) = self.count {
            return self.many(count.get(), options);
        }
        let output = self.output.resolve()?;
        self.board.each(&output, |board| self.one(board, &options, &output))
    }

    fn one(&self, board: Board, options: &GenerateOptions, output: &Output) -> Result<Exit> {
        let GenerateOptions { density, symmetry, seed } = *options;
        let mut keys = output::search_keys(&board, seed);
        let outcome = if let Some(Density::Max) = self.density {
            let job = Densest::new(board, &DensestOptions { symmetry, seed })?;
            self.timeout.optimising().wait_and("Packing", job, |job| {
                keys.extend(job.upper_bound().map(|bound| ("upper_bound".into(), bound.into())));
                Ok(())
            })
        } else if self.strict {
            self.timeout.wait("Generating", GenerateStrict::new(board, options)?)
        } else {
            self.timeout.wait("Generating", Generate::new(board, options)?)
        };
        let outcome = outcome?;
        if let Some((wanted, board)) = density.zip(outcome.board.as_ref()) {
            let reached = board.population() as f64 / board.rect().area() as f64;
            if (reached - wanted).abs() > DENSITY_TOLERANCE {
                report::warning(format_args!("the density is {reached:.3}, as near to {wanted} as the search came"));
            }
        }
        output.outcome(outcome, keys, |board| board.to_pattern())
    }

    fn many(&self, wanted: u64, generate: GenerateOptions) -> Result<Exit> {
        let (mut list, board, seed) = (self.output.resolve_list()?, self.board.resolve()?, generate.seed);
        let mut keys = output::search_keys(&board, seed);
        keys.insert("status".into(), Status::Still.to_string().into());
        let job = Discover::new(board, wanted, &DiscoverOptions { generate, strict: self.strict })?;
        let ending = self.timeout.stream("Generating", job, |found| list.add(&found, &keys))?;
        list.finish(&ending, keys)?;
        let found = report::count(ending.count, "still life");
        report::note(match ending.status {
            Status::Still => format!("still: {found}, no two alike; seed {seed}"),
            _ if ending.is_exhausted() => {
                format!("exhausted: the board has run out of new ones; it has exactly {found}")
            }
            _ if ending.is_cut_short => format!("undecided: stopped after {found}; seed {seed}"),
            _ => format!("undecided: the search has run out of new ones after {found}, with no proof; seed {seed}"),
        });
        Ok(ending.status.into())
    }
}
