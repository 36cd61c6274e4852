//! `still-life run`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Number, json};

use super::{
    Exit,
    flags::Size,
    input::{PatternArg, RuleFlags},
    output::{self, FilmFlags, Output, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Run, RunOptions},
    life::{Error, Generations, Pattern, Result},
    simulate::{Engine, Vectors},
};

const MIN_MEMORY: f64 = (1 << 20) as f64;

/// Evolve a pattern
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life run replicator -g 36
  still-life run r-pentomino -g 1103 -o ash.rle
  still-life run glider -g 2^10 --size 100 --wrap
  still-life run replicator -g 2^60 -o far.mc")]
pub(super) struct RunArgs {
    #[command(flatten)]
    input: PatternArg,

    /// The number of further generations, such as 100 or 2^20
    #[arg(short, long, value_name = "N")]
    generations: Generations,

    /// With --wrap, centre the pattern on a torus of this size
    #[arg(long, value_name = "WxH", requires = "wrap")]
    size: Option<Size>,

    /// dense is for finite grids, tiles for chaos and hashlife for regular patterns; auto changes between them
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = engines())]
    engine: Engine,

    /// The most memory that the engine may take, such as 500M or 8G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,

    /// Use these vector instructions, such as avx2 or portable [default: the best that the machine has]
    #[arg(long, value_name = "SET", hide_short_help = true)]
    vectors: Option<Vectors>,

    #[command(flatten)]
    rule: RuleFlags,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    film: FilmFlags,
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::ALL.map(Engine::name)).try_map(|name| name.parse::<Engine>())
}

/// Bytes, or with K, M, G or T their multiples by powers of 1024, however the unit is spelled.
fn memory(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit.trim_end_matches(['I', 'B']));
    match number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32)) {
        Some(bytes) if bytes >= MIN_MEMORY => Ok(bytes as u64),
        _ => Err("expected a size of at least 1M, with its unit, such as 500M or 8G"),
    }
}

impl RunArgs {
    pub fn execute(self) -> Result<Exit> {
        let output = self.output.resolve()?;
        self.film.frames(&output)?;
        self.input.each(&self.rule, &output, |pattern| self.evolve(self.rule.wrapped(pattern, self.size)?, &output))
    }

    fn evolve(&self, pattern: Pattern, output: &Output) -> Result<Exit> {
        let wanted = pattern.generation() + self.generations.clone();
        let options = RunOptions {
            engine: self.engine,
            memory: self.memory.unwrap_or(RunOptions::default().memory),
            vectors: self.vectors.unwrap_or_default(),
        };
        let start = |generations| Run::new(pattern, generations, &options);
        let result = self.film.run(output, &self.timeout, &self.generations, start)?;
        let (reached, cells) = (result.generation(), report::count(result.population(), "cell"));
        let generation: Number = reached.to_string().parse().map_err(Error::internal)?;
        output.pattern(result, output::keys(json!({ "generation": generation })))?;
        if reached == wanted {
            output.report(format_args!("generation {reached}: {cells}"));
            Ok(Exit::Done)
        } else {
            output.report(format_args!("stopped at generation {reached} of {wanted}: {cells}"));
            Ok(Exit::Undecided)
        }
    }
}
