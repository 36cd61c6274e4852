//! `generate`

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{
    format::ReadOptions,
    job::{
        Densest, DensestOptions, Discover, DiscoverOptions, Discoveries, Discovery, Generate, GenerateOptions,
        GenerateStrict, Job, Outcome, Status,
    },
    life::{Board, Error, Result, Symmetry, deserialize_by_spelling},
    request::{
        BoardToFill, CommandShape, Description, NoMore, Probability, Product, Record, Report, Request, SYMMETRY_HELP,
        SearchContext, Seed, Setup, Source, Task, Timeout, counted,
    },
};

/// A density that is missed by more draws a warning.
const DENSITY_TOLERANCE: f64 = 0.02;
const DOING: &str = "Generating";

/// Make a new random still life
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life generate --size 64
  still-life generate --size 1024 --rule HighLife -o big.rle
  still-life generate --size 41 --symmetry D8 --density 0.3
  still-life generate --size 12 --density max
  still-life generate --size 10 --strict --count 1000")]
pub struct GenerateRequest {
    #[command(flatten)]
    #[serde(flatten)]
    pub board: BoardToFill,

    /// The share of live cells in the result, or max for the densest [default: what the rule settles to]
    #[arg(long, value_name = "P")]
    pub density: Option<Density>,

    /// Make one strict still life that fills the board, not a scatter of parts
    #[arg(long)]
    pub strict: bool,

    /// Make N that differ up to rotation and reflection, and write one apgcode a line
    #[arg(long, value_name = "N")]
    pub count: Option<u64>,

    #[arg(long, value_name = "S", default_value_t, help = SYMMETRY_HELP)]
    pub symmetry: Symmetry,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,
}

#[derive(Clone, Copy)]
pub enum Density {
    Share(f64),
    Max,
}

deserialize_by_spelling!(Density);

impl FromStr for Density {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(Probability(share)) => Ok(Self::Share(share)),
            Err(_) if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            Err(_) => Err("expected a number from 0 to 1, or max"),
        }
    }
}

#[derive(Serialize)]
struct DensestKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    upper_bound: Option<u64>,
}

#[derive(Serialize)]
struct DiscoveryKeys {
    seed: u64,
    status: Status,
    apgcode: String,
}

/// The last object of a list that falls short.
#[derive(Serialize)]
struct Shortfall {
    seed: u64,
    status: Status,
    count: u64,
    exhausted: bool,
}

impl Request for GenerateRequest {
    fn shape() -> CommandShape {
        CommandShape::PATTERN
    }

    fn subject(&mut self) -> Option<&mut Source> {
        self.board.pattern.as_mut()
    }

    fn reading(&self) -> ReadOptions {
        self.board.options.rule.reading()
    }

    fn product(&self) -> Product {
        if self.count.is_some() { Product::Lines { are_apgcodes: true } } else { Product::Pattern }
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let density = match self.density {
            Some(Density::Max) if self.strict || self.count.is_some() => {
                return Err(Error::invalid(
                    "--density max finds one still life of any kind: drop --strict and --count",
                ));
            }
            Some(Density::Share(share)) => Some(share),
            Some(Density::Max) | None => None,
        };
        let options = GenerateOptions { density, symmetry: self.symmetry, seed: self.seed.or_drawn(setup) };
        let board = self.board.board(setup, report)?;
        let search = SearchContext::new(&board, options.seed, Description::default());
        match (self.density, self.count) {
            (Some(Density::Max), _) => self.densest(board, search),
            (_, Some(count)) => self.many(board, count, options, search),
            _ if self.strict => Ok(self.one(GenerateStrict::new(board, &options)?, density, search)),
            _ => Ok(self.one(Generate::new(board, &options)?, density, search)),
        }
    }
}

impl GenerateRequest {
    fn one(
        &self,
        job: impl Job<Output = Outcome> + Send + 'static,
        density: Option<f64>,
        search: SearchContext,
    ) -> Task {
        Task::of(DOING, job, self.timeout.limit()).concluding(move |stopped, report| {
            let outcome = stopped.job.finish()?;
            if let Some((wanted, board)) = density.zip(outcome.board.as_ref()) {
                let reached = board.population() as f64 / board.rect().area() as f64;
                if (reached - wanted).abs() > DENSITY_TOLERANCE {
                    report
                        .warnings
                        .push(format!("the density is {reached:.3}, as near to {wanted} as the search came"));
                }
            }
            search.conclude(outcome, NoMore {}, report);
            Ok(())
        })
    }

    fn densest(&self, board: Board, search: SearchContext) -> Result<Task> {
        let job = Densest::new(board, &DensestOptions { symmetry: self.symmetry, seed: search.seed })?;
        Ok(Task::of("Packing", job, self.timeout.optimising()).concluding(move |stopped, report| {
            let upper_bound = stopped.job.upper_bound();
            search.conclude(stopped.job.finish()?, DensestKeys { upper_bound }, report);
            Ok(())
        }))
    }

    fn many(&self, board: Board, wanted: u64, generate: GenerateOptions, search: SearchContext) -> Result<Task> {
        if wanted == 0 {
            return Err(Error::invalid("the count must be at least 1"));
        }
        let SearchContext { rule, seed, .. } = search;
        let job = Discover::new(board, wanted, &DiscoverOptions { generate, strict: self.strict })?;
        let task = Task::of(DOING, job, self.timeout.limit()).streaming(move |job, report| {
            for Discovery { apgcode, board } in job.take_found() {
                report.print(apgcode.clone());
                let keys = DiscoveryKeys { seed, status: Status::Still, apgcode };
                report.results.push(Record::of(board.to_pattern(), keys));
            }
            Ok(())
        });
        Ok(task.concluding(move |stopped, report| {
            let ending = stopped.job.finish()?;
            let Discoveries { status, count, .. } = ending;
            let found = counted(count, "still life");
            report.exhaustive = ending.is_exhausted();
            report.is_satisfied = status == Status::Still;
            report.exit = status.into();
            if status != Status::Still {
                let keys = Shortfall { seed, status, count, exhausted: report.exhaustive };
                report.ending = Some(Record::in_rule(rule, None, keys));
            }
            report.summary.push(match status {
                Status::Still => format!("still: {found}, no two alike; seed {seed}"),
                _ if report.exhaustive => {
                    format!("exhausted: the board has run out of new ones; it has exactly {found}")
                }
                _ if ending.is_cut_short => format!("undecided: stopped after {found}; seed {seed}"),
                _ => format!("undecided: the search has run out of new ones after {found}, with no proof; seed {seed}"),
            });
            Ok(())
        }))
    }
}
