//! `stabilize`

use serde::Deserialize;

use crate::{
    format::ReadOptions,
    job::{Film, Job, Method, Outcome, Stabilize, StabilizeOptions},
    life::{Margin, Result, Symmetry},
    request::{
        BoardOptions, BoardRoom, CommandShape, NearestAdvice, NoMore, PATTERN_HELP, Probability, Report, Request,
        SYMMETRY_HELP, SearchContext, Seed, Setup, Source, Task, Timeout, margin_help, with_default,
    },
};

const DEFAULT_MARGIN: u32 = 0;
const DOING: &str = "Stabilizing";
const EMPTY_WARNING: &str =
    "the drawing came back empty; give it room with --margin, or keep its cells with `complete`";

/// Toggle free cells until a pattern is still, staying close to it
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Examples:
  still-life stabilize drawing.rle --margin 3 -o still.rle
  still-life stabilize glider-gun --margin 4 --fix live
  still-life stabilize r-pentomino --margin 2 --method exact
  still-life soup --size 64 | still-life stabilize - --method classic --noise 0.4")]
pub struct StabilizeRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Source,

    /// How to search
    #[arg(long, value_enum, default_value_t)]
    pub method: MethodName,

    #[arg(long, value_name = "P", help = with_default(
        "From 0, always the best toggle, to 1, any toggle near a violation",
        format_args!("{:.3}", StabilizeOptions::default().noise),
    ))]
    pub noise: Option<Probability>,

    #[arg(long, value_name = "S", default_value_t, help = SYMMETRY_HELP)]
    pub symmetry: Symmetry,

    #[arg(long, value_name = "N", help = margin_help(DEFAULT_MARGIN))]
    pub margin: Option<Margin>,

    #[command(flatten)]
    #[serde(flatten)]
    pub board: BoardOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,

    /// For the page's selections, as in [`StabilizeOptions`].
    #[arg(skip)]
    #[serde(skip)]
    pub excuse_out_of_reach: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MethodName {
    /// A focused random walk in many tiles at once
    #[default]
    Fast,
    /// The algorithm of Paul Callahan's applet
    Classic,
    /// The fewest toggles, with a proof
    Exact,
}

impl Request for StabilizeRequest {
    fn shape() -> CommandShape {
        CommandShape { export: true, film: true, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.pattern)
    }

    fn reading(&self) -> ReadOptions {
        self.board.rule.reading()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let options = StabilizeOptions {
            method: match self.method {
                MethodName::Fast => Method::Fast,
                MethodName::Classic => Method::Classic,
                MethodName::Exact => Method::Exact,
            },
            noise: self.noise.map_or(StabilizeOptions::default().noise, |noise| noise.0),
            symmetry: self.symmetry,
            seed: self.seed.or_drawn(setup),
            excuse_out_of_reach: self.excuse_out_of_reach,
        };
        let room = BoardRoom { asked: self.margin, default: DEFAULT_MARGIN };
        let (board, description) = self.board.board(&self.pattern, room, setup, report, |_| Ok(()))?;
        let search = SearchContext::new(&board, options.seed, description);
        let advice = NearestAdvice::new(&board);
        let was_empty = board.population() == 0;
        let conclude = move |outcome: Outcome, report: &mut Report| {
            if !was_empty && outcome.board.as_ref().is_some_and(|board| board.population() == 0) {
                report.warnings.push(EMPTY_WARNING.into());
            }
            report.advice.extend(advice.about(&outcome));
            search.conclude(outcome, NoMore {}, report);
        };

        let is_exact = options.method == Method::Exact;
        let limit = if is_exact { self.timeout.optimising() } else { self.timeout.limit() };
        let job = Stabilize::new(board, &options)?;
        if let Some(frames) = setup.frames {
            return Ok(Task::of(DOING, Film::of_search(job, frames)?, limit).concluding(move |stopped, report| {
                let (outcome, film) = stopped.job.finish()?;
                report.film = Some(film);
                conclude(outcome, report);
                Ok(())
            }));
        }
        let task = Task::of(DOING, job, limit);
        if !is_exact {
            return Ok(task.concluding(move |stopped, report| stopped.job.finish().map(|end| conclude(end, report))));
        }
        let task = task.exporting("the least number of changes", |job, out| job.write_wcnf(out));
        Ok(task.resumable(move |stopped, report| stopped.job.exact_result().map(|end| conclude(end, report))))
    }
}
