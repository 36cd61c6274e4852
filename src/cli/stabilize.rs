//! `still-life stabilize`

use super::{
    Exit,
    complete::NearestAdvice,
    export::ExportFlag,
    flags::{self, SeedFlag},
    input::{self, BoardFlags, Input, PatternArg},
    output::{self, FilmFlags, OutputFlags},
    report,
    wait::TimeoutFlag,
};
use crate::{
    job::{Method, Stabilize, StabilizeOptions},
    life::{Error, Margin, Result, Symmetry},
};

/// Toggle free cells until a pattern is still, staying close to it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  still-life stabilize drawing.rle --margin 3 -o still.rle
  still-life stabilize glider-gun --margin 4 --fix live
  still-life stabilize r-pentomino --margin 2 --method exact
  still-life soup --size 64 | still-life stabilize - --method classic --noise 0.4")]
pub(super) struct StabilizeArgs {
    #[command(flatten)]
    input: PatternArg,

    /// How to search
    #[arg(long, default_value = "fast")]
    method: MethodName,

    /// From 0, always the best toggle, to 1, any toggle near a violation
    #[arg(long, value_name = "P", default_value = "1/3", value_parser = flags::probability)]
    noise: f64,

    #[arg(long, value_name = "S", default_value = "C1", help = flags::SYMMETRY_HELP)]
    symmetry: Symmetry,

    /// Cells to add around the board: one number, or left,top,right,bottom [default: 0]
    #[arg(long, value_name = "N")]
    margin: Option<Margin>,

    #[command(flatten)]
    export: ExportFlag,

    #[command(flatten)]
    board: BoardFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    timeout: TimeoutFlag,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    film: FilmFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// A focused random walk in many tiles at once
    Fast,
    /// The algorithm of Paul Callahan's applet
    Classic,
    /// The fewest toggles, with a proof
    Exact,
}

impl StabilizeArgs {
    pub fn execute(self) -> Result<Exit> {
        let (output, seed) = (self.output.resolve()?, self.seed.resolve()?);
        let method = match self.method {
            MethodName::Fast => Method::Fast,
            MethodName::Classic => Method::Classic,
            MethodName::Exact => Method::Exact,
        };
        if self.export.is_given() && method != Method::Exact {
            return Err(Error::invalid("--export writes the problem of the fewest changes; add --method exact"));
        }
        let (noise, symmetry, optimising) = (self.noise, self.symmetry, self.timeout.optimising());
        let options = StabilizeOptions { method, noise, symmetry, seed, ..StabilizeOptions::default() };
        let timeout = if method == Method::Exact { &optimising } else { &self.timeout };
        self.input.each(&self.board.rule, &output, |pattern| {
            let Input { board, name, comments } = self.board.prepare(pattern, self.margin, 0)?;
            let (keys, advice) = (output::search_keys(&board, seed), NearestAdvice::new(&board));
            let was_empty = board.population() == 0;
            let job = Stabilize::new(board, &options)?;
            if let Some(exported) = self.export.write("the least number of changes", |out| job.write_wcnf(out)) {
                return exported;
            }
            let outcome = self.film.stabilize(&output, timeout, job)?;
            if !was_empty && outcome.board.as_ref().is_some_and(|board| board.population() == 0) {
                report::warning(
                    "the drawing came back empty; give it room with --margin, or keep its cells with `still-life complete`",
                );
            }
            let advice = advice.about(&outcome);
            let exit = output.outcome(outcome, keys, input::described(name, comments))?;
            advice.into_iter().for_each(|advice| output.report(advice));
            Ok(exit)
        })
    }
}
