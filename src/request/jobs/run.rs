//! `run`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Serialize};

use crate::{
    format::ReadOptions,
    job::{Film, Job, Run, RunOptions},
    life::{Error, Generations, Pattern, Result, deserialize_by_spelling},
    request::{
        CommandShape, Exit, Memory, PATTERN_HELP, Record, Report, Request, RuleOptions, Setup, Size, Source, Task,
        Timeout, counted, with_default,
    },
    simulate::{Engine, Vectors},
};

const DOING: &str = "Running";

/// Evolve a pattern
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life run replicator -g 36
  still-life run r-pentomino -g 1103 -o ash.rle
  still-life run glider -g 2^10 --size 100 --wrap
  still-life run replicator -g 2^60 -o far.mc")]
pub struct RunRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Source,

    /// The number of further generations, such as 100 or 2^20
    #[arg(short, long, value_name = "N")]
    pub generations: Generations,

    /// With --wrap, centre the pattern on a torus of this size
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,

    #[command(flatten)]
    #[serde(flatten)]
    pub engine: EngineOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,
}

#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
pub struct EngineOptions {
    /// dense is for finite grids, tiles for chaos and hashlife for regular patterns; auto changes between them
    #[arg(long, default_value_t, ignore_case = true, value_parser = engines())]
    pub engine: Engine,

    #[arg(long, value_name = "SIZE", help = with_default(
        "The most memory that the engine may take, such as 500M or 8G",
        format_args!("{}G", RunOptions::default().memory >> 30),
    ))]
    pub memory: Option<Memory>,

    /// Use these vector instructions, such as avx2 or portable [default: the best that the machine has]
    #[arg(long, value_name = "SET", hide_short_help = true)]
    pub vectors: Option<Vectors>,
}

deserialize_by_spelling!(Engine, Vectors);

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).try_map(|name| name.parse::<Engine>())
}

impl EngineOptions {
    /// As the library takes them.
    pub fn options(&self) -> RunOptions {
        RunOptions {
            engine: self.engine,
            memory: self.memory.map_or(RunOptions::default().memory, |memory| memory.0),
            vectors: self.vectors.unwrap_or_default(),
        }
    }
}

#[derive(Serialize)]
struct RunKeys {
    generation: Generations,
}

impl Request for RunRequest {
    fn shape() -> CommandShape {
        CommandShape { film: true, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.pattern)
    }

    fn reading(&self) -> ReadOptions {
        self.rule.reading()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        if self.size.is_some() && !self.rule.wrap {
            return Err(Error::invalid("--size is that of a torus; add --wrap"));
        }
        let pattern = self.rule.pattern(&self.pattern, self.size, setup, report)?;
        let wanted = pattern.generation() + self.generations.clone();
        let limit = self.timeout.limit();
        let Some(frames) = setup.frames else {
            let run = Run::new(pattern, self.generations.clone(), &self.engine.options())?;
            let task = Task::of(DOING, run, limit);
            return Ok(task.concluding(move |stopped, report| {
                report.warnings.extend(stopped.job.warning());
                stopped.job.finish().map(|end| conclude(end, &wanted, report))
            }));
        };
        let film = Film::of_run(Run::new(pattern, 0, &self.engine.options())?, self.generations.clone(), frames)?;
        Ok(Task::of(DOING, film, limit).concluding(move |stopped, report| {
            let (end, film) = stopped.job.finish()?;
            report.film = Some(film);
            conclude(end, &wanted, report);
            Ok(())
        }))
    }
}

fn conclude(end: Pattern, wanted: &Generations, report: &mut Report) {
    let generation = end.generation();
    let cells = counted(end.population(), "cell");
    if generation == *wanted {
        report.summary.push(format!("generation {generation}: {cells}"));
    } else {
        report.warnings.push(format!("stopped at generation {generation} of {wanted}: {cells}"));
        report.exit = Exit::Undecided;
    }
    report.results.push(Record::of(end, RunKeys { generation }));
}
