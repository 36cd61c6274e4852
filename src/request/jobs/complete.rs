//! `complete`

use serde::{Deserialize, Serialize};

use crate::{
    format::ReadOptions,
    job::{Complete, CompleteOptions},
    life::{Layer, Margin, Pattern, Point, Result, Symmetry},
    request::{
        BoardOptions, BoardRoom, CommandShape, NearestAdvice, PATTERN_HELP, Report, Request, SYMMETRY_HELP,
        SearchContext, Seed, Setup, Source, Task, Timeout, counted, listed, margin_help,
    },
};

const DEFAULT_MARGIN: u32 = 6;
const REACTION_WARNING: &str = "this file has active cells (state 1) beside unknown ones (state 2), and `complete` \
    holds them still; `catalyze` finds the backgrounds that take their reaction, and `shrink` makes a finished one smaller";

/// Add as few cells as possible to make a pattern still, or prove that none will do
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(after_help = "Every live cell is kept, and so is every fixed dead one (state 4, D, in LifeHistory).

Examples:
  still-life complete hook.rle -o eater.rle
  still-life complete blinker --symmetry C2
  still-life complete initials.rle --nearest
  still-life complete heart --export heart.wcnf")]
pub struct CompleteRequest {
    #[arg(help = PATTERN_HELP)]
    pub pattern: Source,

    #[arg(long, value_name = "S", default_value_t, help = SYMMETRY_HELP)]
    pub symmetry: Symmetry,

    #[arg(long, value_name = "N", help = margin_help(DEFAULT_MARGIN))]
    pub margin: Option<Margin>,

    /// Stop at a first good completion, with no proof that it is the smallest
    #[arg(long)]
    pub first: bool,

    /// If the drawing cannot be completed, drop as few of its cells as possible first
    #[arg(long)]
    pub nearest: bool,

    #[command(flatten)]
    #[serde(flatten)]
    pub board: BoardOptions,

    #[command(flatten)]
    #[serde(flatten)]
    pub seed: Seed,

    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: Timeout,

    /// For the page's selections, as in [`CompleteOptions`].
    #[arg(skip)]
    #[serde(skip)]
    pub excuse_out_of_reach: bool,
}

#[derive(Serialize)]
struct CompleteKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    dropped: Option<Vec<Point>>,
}

impl Request for CompleteRequest {
    fn shape() -> CommandShape {
        CommandShape { export: true, ..CommandShape::PATTERN }
    }

    fn subject(&mut self) -> Option<&mut Source> {
        Some(&mut self.pattern)
    }

    fn reading(&self) -> ReadOptions {
        self.board.rule.reading()
    }

    fn start(&self, setup: &Setup, report: &mut Report) -> Result<Task> {
        let Self { symmetry, first, nearest, excuse_out_of_reach, .. } = *self;
        let options =
            CompleteOptions { symmetry, first, nearest, seed: self.seed.or_drawn(setup), excuse_out_of_reach };
        let room = BoardRoom { asked: self.margin, default: DEFAULT_MARGIN };
        let mut marks = ReactionMarks::default();
        let read_marks = |pattern: &Pattern| ReactionMarks::of(pattern).map(|found| marks = found);
        let (board, description) = self.board.board(&self.pattern, room, setup, report, read_marks)?;
        // State 1 among unknown cells is also how a part of a still life is drawn, and then there is an answer.
        let may_be_still = !marks.has_background && board.scope().is_some();
        let search = SearchContext::new(&board, options.seed, description);
        let advice = NearestAdvice::new(&board);
        let limit = if first && !nearest { self.timeout.limit() } else { self.timeout.optimising() };
        let task = Task::of("Completing", Complete::new(board, &options)?, limit);
        Ok(task.exporting("the least population", |job, out| job.write_wcnf(out)).resumable(move |stopped, report| {
            let outcome = stopped.job.result()?;
            let has_answer = outcome.board.is_some();
            if marks.has_active_cells && !(may_be_still && has_answer) {
                report.warnings.push(REACTION_WARNING.into());
            } else if !nearest {
                report.advice.extend(advice.about(&outcome));
            }
            let dropped = (nearest && has_answer).then(|| outcome.dropped.clone());
            report.summary.extend(dropped.as_deref().map(dropped_words));
            search.conclude(outcome, CompleteKeys { dropped }, report);
            Ok(())
        }))
    }
}

fn dropped_words(cells: &[Point]) -> String {
    match cells.len() as u64 {
        0 => "no cell dropped".into(),
        count => format!("{} dropped: {}", counted(count, "cell"), listed(cells.iter().copied(), count)),
    }
}

/// What a file with unknown cells has besides. These are the file's own marks, whatever `--fix` makes of them.
#[derive(Default)]
struct ReactionMarks {
    /// Live cells that it leaves free.
    has_active_cells: bool,
    /// Live cells that it fixes.
    has_background: bool,
}

impl ReactionMarks {
    fn of(pattern: &Pattern) -> Result<Self> {
        if !pattern.has_unknown_cells() {
            return Ok(Self::default());
        }
        let fixed = pattern.mask(Layer::Fixed, pattern.frame())?;
        let alive = pattern.mask(Layer::Alive, pattern.frame())?;
        Ok(Self {
            has_active_cells: alive.points().any(|cell| !fixed.contains(cell)),
            has_background: alive.points().any(|cell| fixed.contains(cell)),
        })
    }
}
